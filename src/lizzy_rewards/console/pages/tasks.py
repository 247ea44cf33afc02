"""Tasks with their flags, and correcting a reference."""

from fastapi import Response

from lizzy_rewards.console.api import as_id
from lizzy_rewards.console.forms import Entry
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.tables import table_page
from lizzy_rewards.console.visit import SignedIn, WithForm
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.tasks.flags import FLAGS

router = console_router()


@router.get("/evaluations/{id}/tasks")
async def list_evaluation_tasks(visit: SignedIn, id: str) -> Response:
    path = f"/evaluations/{as_id(id)}"
    evaluation = await visit.api.get(path, shown=False)
    page = await table_page(visit, f"{path}/tasks", "flag", "reward")
    reward = visit.query.get("reward") or evaluation["rewards"][0]
    counts = next(one["task_counts"] for one in evaluation["summaries"] if one["reward"] == reward)
    entries = {}
    for task in page["data"]:
        corrected = task["corrected_reference"]
        entries[task["id"]] = Entry.of(task["reference"] if corrected is None else corrected)
    return await visit.show(
        "tasks.html", parent=evaluation, path=path, page=page, counts=counts, flags=FLAGS, entries=entries
    )


@router.get("/runs/{id}/tasks")
async def list_run_tasks(visit: SignedIn, id: str) -> Response:
    path = f"/runs/{as_id(id)}"
    run = await visit.api.get(path, shown=False)
    page = await table_page(visit, f"{path}/tasks", "flag")
    return await visit.show(
        "tasks.html", parent=run, path=path, page=page, counts=run["task_counts"], flags=FLAGS
    )


@router.post("/references")
async def correct_reference(visit: WithForm) -> Response:
    change = visit.form.body("reference")
    if change.get("reference") is None:
        raise InvalidInput("Write the right reference.", "reference")
    for call in visit.form.text("_calls").split():
        await visit.send("PATCH", f"/calls/{as_id(call)}", change)
    return visit.go_back(visit.form.text("_back"))

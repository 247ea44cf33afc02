"""A judge and people: going through their disagreements, and an alignment's new rubric."""

from fastapi import Response

from lizzy_rewards.console.api import Object, as_id
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.visit import SignedIn, WithForm
from lizzy_rewards.errors import Conflict

router = console_router()


@router.get("/evaluations/{id}/disagreements")
async def next_disagreement(visit: SignedIn, id: str) -> Response:
    evaluation = await visit.api.get(f"/evaluations/{as_id(id)}", shown=False)
    reward = visit.query.get("reward") or next(iter(evaluation["rewards"]), None)
    asked: Object = {"reward": reward, "disagrees": True, "expand": True, "count": True, "limit": 1}
    page = await visit.api.get(f"/evaluations/{id}/results", **asked, **visit.filters())
    return await visit.show(
        "evaluations/disagreements.html",
        evaluation=evaluation,
        reward=reward,
        page=page,
    )


@router.post("/evaluations/{id}/disagreements")
async def settle_disagreement(visit: WithForm, id: str) -> Response:
    await visit.api.get(f"/evaluations/{as_id(id)}", shown=False)
    await visit.send("POST", "/feedback", visit.form.body() | {"rater": visit.ctx.caller.key_id})
    return visit.go(f"/evaluations/{id}/disagreements", **visit.filters("reward"))


@router.post("/rewards/{id}/alignments")
async def start_alignment(visit: WithForm, id: str) -> Response:
    return await visit.create(f"/rewards/{as_id(id)}/alignments", "/alignments")


@router.get("/alignments/{id}")
async def show_alignment(visit: SignedIn, id: str) -> Response:
    alignment = await visit.api.get(f"/alignments/{as_id(id)}")
    path = f"/rewards/{alignment['reward']}"
    async for revision in visit.api.each(f"{path}/revisions"):
        if revision["revision"] == alignment["revision"]:
            break
    return await visit.show(
        "rewards/alignment.html",
        alignment=alignment,
        reward=await visit.api.get(path, shown=False),
        old_rubric=revision["config"]["rubric"],
    )


@router.post("/alignments/{id}/save")
async def save_alignment(visit: WithForm, id: str) -> Response:
    alignment = await visit.api.get(f"/alignments/{as_id(id)}", shown=False)
    path = f"/rewards/{alignment['reward']}"
    if alignment["config"] is None:
        raise Conflict("This alignment has no rubric to save.")
    await visit.send("PATCH", path, {"config": alignment["config"], "if_revision": alignment["revision"]})
    return visit.go(path)


@router.post("/alignments/{id}/cancel")
async def cancel_alignment(visit: WithForm, id: str) -> Response:
    await visit.send("POST", f"/alignments/{as_id(id)}/cancel")
    return visit.go(f"/alignments/{id}")

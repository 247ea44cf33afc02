"""Calls, and labelling them."""

from fastapi import Response

from lizzy_rewards.console.api import as_id
from lizzy_rewards.console.choices import reward_choices
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.tables import FILTERS, SCORE_FILTERS, call_filter, table_page
from lizzy_rewards.console.visit import SignedIn, Visit, WithForm
from lizzy_rewards.core.ids import is_id

router = console_router()

_ONLY_IN_LISTS = ("scored_by", "dataset_version", "split")
_MOST_UNDONE = 20


@router.get("/calls")
async def list_calls(visit: SignedIn) -> Response:
    wanted = call_filter(visit, *FILTERS, "feedback", "external_id")
    # Counting the calls with a common word takes seconds, so that waits until it is asked for.
    is_counted = "search" not in wanted or "count" in visit.query
    page = await table_page(visit, "/calls", *_ONLY_IN_LISTS, **wanted, scores=True, count=is_counted)
    if not (is_counted or page["has_more"] or visit.query.get("starting_after")):
        page["total_count"] = len(page["data"])
    # What is frozen, followed or erased must be just what the table lists.
    is_whole_filter = not visit.problems and not any(map(visit.query.get, (*SCORE_FILTERS, *_ONLY_IN_LISTS)))
    return await visit.show(
        "data/calls.html",
        page=page,
        wanted=wanted,
        is_whole_filter=is_whole_filter,
        label_filters={name: visit.query.get(name) for name in FILTERS},
        rewards=await reward_choices(visit),
    )


@router.get("/calls/{id}")
async def show_call(visit: SignedIn, id: str) -> Response:
    return await visit.show(
        "data/call.html",
        call=await visit.api.get(f"/calls/{as_id(id)}", scores=True),
        feedback=await visit.api.get("/feedback", call=id, limit=100),
        rewards=await reward_choices(visit),
    )


@router.post("/feedback")
async def rate(visit: WithForm) -> Response:
    await visit.send("POST", "/feedback", visit.form.body() | {"rater": visit.ctx.caller.key_id})
    return visit.go_back(visit.form.text("_back"))


@router.post("/feedback/{id}/delete")
async def remove_label(visit: WithForm, id: str) -> Response:
    await visit.send("DELETE", f"/feedback/{as_id(id)}")
    return visit.go_back(visit.form.text("_back"))


@router.post("/calls/erase")
async def erase_calls(visit: WithForm) -> Response:
    return await visit.create("/calls/erase", "/erasures")


@router.get("/erasures/{id}")
async def show_erasure(visit: SignedIn, id: str) -> Response:
    return await visit.show("data/erasure.html", erasure=await visit.api.get(f"/erasures/{as_id(id)}"))


@router.get("/label")
async def next_to_label(visit: SignedIn) -> Response:
    """The URL holds the filters, how far the user has skipped, and the labels that can be undone."""
    api = visit.api
    filters = visit.filters(*FILTERS)
    wanted = call_filter(visit, *FILTERS)
    page = await api.get("/calls", feedback="none", has_output=True, limit=1, **wanted, **visit.filters())
    again = [await api.get(f"/calls/{as_id(visit.query['call'])}")] if visit.query.get("call") else []
    return await visit.show(
        "data/label.html",
        call=next((call for call in again + page["data"] if call["output"]), None),
        counts=await api.get("/feedback/counts", **wanted),
        state=filters | {"undo": ",".join(_undoable(visit))},
    )


@router.post("/label")
async def label(visit: WithForm) -> Response:
    feedback = await visit.send("POST", "/feedback", visit.form.body() | {"rater": visit.ctx.caller.key_id})
    undoable = [*_undoable(visit), feedback["id"]][-_MOST_UNDONE:]
    return visit.go("/label", **visit.filters(*FILTERS), undo=",".join(undoable))


@router.post("/label/undo")
async def undo_label(visit: WithForm) -> Response:
    *earlier, last = _undoable(visit) or [""]
    feedback = await visit.api.get(f"/feedback/{as_id(last)}")
    await visit.send("DELETE", f"/feedback/{last}")
    return visit.go("/label", **visit.filters(*FILTERS), undo=",".join(earlier), call=feedback["call"])


def _undoable(visit: Visit) -> list[str]:
    return list(filter(is_id, visit.query.get("undo", "").split(",")))

"""Calls, and labelling them."""

from fastapi import Response

from lizzy_rewards.console.api import Object, as_id
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.visit import SignedIn, Visit, WithForm
from lizzy_rewards.core.ids import is_id
from lizzy_rewards.errors import InvalidInput

router = console_router()

FILTERS = ("search", "tag", "model", "group", "import", "metadata", "occurred_after", "occurred_before")
_MOST_UNDONE = 20


@router.get("/calls")
async def list_calls(visit: SignedIn) -> Response:
    wanted = _filter_of(visit, *FILTERS, "feedback", "external_id")
    page = await visit.api.get("/calls", **wanted, **visit.filters(), scores=True)
    # Counting the calls with a common word takes seconds, so that waits until it is asked for.
    if wanted and ("search" not in wanted or not page["has_more"] or "count" in visit.query):
        page["total_count"] = (await visit.api.get("/calls", **wanted, limit=1, count=True))["total_count"]
    return await visit.show(
        "data/calls.html",
        page=page,
        wanted=wanted,
        label_filters={name: visit.query.get(name) for name in FILTERS},
        names=await visit.reward_names(score["reward"] for call in page["data"] for score in call["scores"]),
        rewards=await visit.reward_choices(),
    )


@router.get("/calls/{id}")
async def show_call(visit: SignedIn, id: str) -> Response:
    call = await visit.api.get(f"/calls/{as_id(id)}", scores=True)
    return await visit.show(
        "data/call.html",
        call=call,
        feedback=await visit.api.get("/feedback", call=id),
        names=await visit.reward_names(score["reward"] for score in call["scores"]),
        rewards=await visit.reward_choices(),
    )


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
    wanted = _filter_of(visit, *FILTERS)
    page = await api.get("/calls", feedback="none", limit=10, **wanted, **visit.filters())
    again = [await api.get(f"/calls/{as_id(visit.query['call'])}")] if visit.query.get("call") else []
    return await visit.show(
        "data/label.html",
        call=next((call for call in again + page["data"] if call["output"]), None),
        page=page,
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


def _filter_of(visit: Visit, *names: str) -> Object:
    """As the API takes it. A page has one field for metadata, written NAME=VALUE."""
    wanted: Object = {name: visit.query[name] for name in names if visit.query.get(name)}
    if "metadata" in wanted:
        name, equals, value = wanted["metadata"].partition("=")
        if not (name.strip() and equals):
            raise InvalidInput("Write the metadata as NAME=VALUE, such as user=customer-7.", "metadata")
        wanted["metadata"] = {name.strip(): value.strip()}
    return wanted

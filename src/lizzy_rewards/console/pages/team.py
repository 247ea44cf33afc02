"""Keys, spending and events."""

from fastapi import Response

from lizzy_rewards.console.api import Object, as_id
from lizzy_rewards.console.choices import reward_choices
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.visit import SignedIn, WithForm
from lizzy_rewards.errors import Conflict
from lizzy_rewards.events.schemas import EVENT_TYPES

router = console_router()


@router.get("/usage")
async def show_usage(visit: SignedIn) -> Response:
    api = visit.api
    by = visit.query.get("by") or "day"
    report = await api.get(
        "/usage", group_by=by, since=visit.query.get("since"), until=visit.query.get("until")
    )
    settings = await api.get("/settings")
    return await visit.show("team/usage.html", report=report, by=by, settings=settings)


@router.post("/settings/budget")
async def set_budget(visit: WithForm) -> Response:
    unset: Object = {"max_cost_usd_per_day": None}
    await visit.send("PUT", "/settings", unset | visit.form.body("max_cost_usd_per_day"))
    return visit.go("/usage")


@router.get("/keys")
async def list_keys(visit: SignedIn) -> Response:
    page = await visit.api.get("/keys", limit=50, **visit.filters())
    return await visit.show(
        "team/keys.html",
        page=page,
        revoking_own=await visit.api.dry_run(f"/keys/{visit.ctx.caller.key_id}"),
        rewards=await reward_choices(visit),
    )


@router.post("/keys")
async def create_key(visit: WithForm) -> Response:
    key = await visit.send("POST", "/keys", visit.form.body())
    if key["token"] is None:
        raise Conflict("This key has been made, and is shown only once. To make another, reload the page.")
    return await visit.show("team/new_key.html", key=key)


@router.post("/keys/{id}")
async def change_key(visit: WithForm, id: str) -> Response:
    await visit.send("PATCH", f"/keys/{as_id(id)}", visit.form.body())
    return visit.go("/keys")


@router.post("/keys/{id}/delete")
async def revoke_key(visit: WithForm, id: str) -> Response:
    return await visit.delete(f"/keys/{as_id(id)}", "/keys")


@router.get("/events")
async def list_events(visit: SignedIn) -> Response:
    return await visit.show(
        "team/events.html",
        page=await visit.api.get("/events", **visit.filters("type")),
        endpoints=await visit.api.get_if_allowed("/event_endpoints"),
        types=EVENT_TYPES,
    )


@router.post("/event_endpoints")
async def create_endpoint(visit: WithForm) -> Response:
    await visit.send("POST", "/event_endpoints", visit.form.body())
    return visit.go("/events")


@router.post("/event_endpoints/{id}/ping")
async def ping_endpoint(visit: WithForm, id: str) -> Response:
    await visit.send("POST", f"/event_endpoints/{as_id(id)}/ping")
    return visit.go("/events")


@router.post("/event_endpoints/{id}/delete")
async def delete_endpoint(visit: WithForm, id: str) -> Response:
    return await visit.delete(f"/event_endpoints/{as_id(id)}", "/events")

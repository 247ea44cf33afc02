"""Routes for events and their endpoints."""

from functools import partial
from typing import Annotated

from fastapi import Query

from lizzy_rewards.core.schemas import Deleted
from lizzy_rewards.events import service
from lizzy_rewards.events.schemas import Endpoint, EndpointCreate, Event, EventQuery
from lizzy_rewards.outbound.client import Outbound
from lizzy_rewards.outbound.urls import check_url
from lizzy_rewards.web import deleting
from lizzy_rewards.web.access import Admin, AdminOrPilot
from lizzy_rewards.web.deleting import DeleteQuery
from lizzy_rewards.web.pagination import Page, PageQuery
from lizzy_rewards.web.routing import api_router

router = api_router("Events")


@router.post("/event_endpoints", status_code=201)
async def create_event_endpoint(ctx: Admin, body: EndpointCreate) -> Endpoint:
    """Have events posted to a URL."""
    await check_url(body.url, ctx.services.get(Outbound).policy, "url")
    console_url = f"{ctx.public_url}/console"
    return await ctx.store(
        lambda session: service.create_endpoint(session, ctx.cipher, ctx.scope, body, console_url)
    )


@router.get("/event_endpoints")
async def list_event_endpoints(ctx: Admin, query: Annotated[PageQuery, Query()]) -> Page[Endpoint]:
    """List event endpoints, newest first."""
    async with ctx.db.read() as session:
        return await service.find_endpoints(session, ctx.scope, query)


@router.get("/event_endpoints/{id}")
async def get_event_endpoint(ctx: Admin, id: str) -> Endpoint:
    """Read an event endpoint."""
    async with ctx.db.read() as session:
        return await service.get_endpoint(session, ctx.scope, id)


@router.post("/event_endpoints/{id}/ping", status_code=201)
async def ping_event_endpoint(ctx: Admin, id: str) -> Event:
    """Send an endpoint an event of the type `ping`."""
    return await ctx.store(lambda session: service.ping(session, ctx.scope, id))


@router.delete("/event_endpoints/{id}")
async def delete_event_endpoint(ctx: Admin, id: str, query: Annotated[DeleteQuery, Query()]) -> Deleted:
    """Delete an event endpoint, with its deliveries."""
    plan = partial(service.plan_deletion, ctx.scope, id)
    return await deleting.delete(ctx.db, query, "distill_event_endpoint", id, plan)


@router.get("/events")
async def list_events(ctx: AdminOrPilot, query: Annotated[EventQuery, Query()]) -> Page[Event]:
    """List the last 30 days' events, newest first."""
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/events/{id}")
async def get_event(ctx: AdminOrPilot, id: str) -> Event:
    """Read an event, with its deliveries."""
    async with ctx.db.read() as session:
        return await service.get(session, ctx.scope, id)

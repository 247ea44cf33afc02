"""Routes for calls."""

from functools import partial
from typing import Annotated

from fastapi import Query

from lizzy_rewards.calls import listing, service
from lizzy_rewards.calls.records import columns_of
from lizzy_rewards.calls.schemas import Call, CallCreate, CallQuery, CallUpdate, WithScores
from lizzy_rewards.core.schemas import Deleted
from lizzy_rewards.web import deleting
from lizzy_rewards.web.access import Admin, AdminOrPilot, WritesCalls
from lizzy_rewards.web.deleting import DeleteQuery
from lizzy_rewards.web.pagination import Page
from lizzy_rewards.web.routing import api_router

router = api_router("Calls")


@router.post("/calls", status_code=201)
async def create_call(ctx: WritesCalls, body: CallCreate) -> Call:
    """Store one model call."""
    columns = await ctx.compute(columns_of, body)
    return await ctx.store(lambda session: service.create(session, ctx.scope, columns))


@router.get("/calls")
async def list_calls(ctx: AdminOrPilot, query: Annotated[CallQuery, Query()]) -> Page[Call]:
    """List calls, newest first."""
    async with ctx.db.read() as session:
        return await listing.find(session, ctx.scope, query)


@router.get("/calls/{id}")
async def get_call(ctx: AdminOrPilot, id: str, query: Annotated[WithScores, Query()]) -> Call:
    """Read a call."""
    async with ctx.db.read() as session:
        return await service.get(session, ctx.scope, id, query)


@router.patch("/calls/{id}")
async def update_call(ctx: AdminOrPilot, id: str, body: CallUpdate) -> Call:
    """Replace a call's reference, tag or metadata."""
    async with ctx.db.write() as session:
        return await service.update(session, ctx.scope, id, body)


@router.delete("/calls/{id}")
async def delete_call(ctx: Admin, id: str, query: Annotated[DeleteQuery, Query()]) -> Deleted:
    """Erase a call.

    Its feedback and results go with it, and so does its text in audits and cached verdicts.
    """
    return await deleting.delete(
        ctx.db, query, "distill_call", id, partial(service.plan_deletion, ctx.scope, id)
    )

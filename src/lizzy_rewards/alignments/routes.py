"""Routes for alignments."""

from functools import partial
from typing import Annotated

from fastapi import Query

from lizzy_rewards.alignments import service
from lizzy_rewards.alignments.schemas import Alignment, AlignmentCreate, AlignmentQuery
from lizzy_rewards.core.schemas import Deleted
from lizzy_rewards.jobs.waiting import WaitQuery, wait_for_job, wait_until_stopped
from lizzy_rewards.web import deleting
from lizzy_rewards.web.access import Admin, AdminOrPilot
from lizzy_rewards.web.deleting import DeleteQuery
from lizzy_rewards.web.pagination import Page
from lizzy_rewards.web.routing import api_router

router = api_router("Alignments")


@router.post("/rewards/{id}/alignments", status_code=201)
async def create_alignment(
    ctx: AdminOrPilot, id: str, body: AlignmentCreate, query: Annotated[WaitQuery, Query()]
) -> Alignment:
    """Search for a rubric with which a judge agrees with people.

    It learns from the training split's disagreements and comments, and is measured on the holdout. It saves nothing.
    """
    async with ctx.services.jobs.submitting():
        made = await ctx.store_id(lambda session: service.create(session, ctx.services, ctx.caller, id, body))
    return await get_alignment(ctx, made, query)


@router.get("/alignments")
async def list_alignments(ctx: AdminOrPilot, query: Annotated[AlignmentQuery, Query()]) -> Page[Alignment]:
    """List alignments, newest first."""
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/alignments/{id}")
async def get_alignment(ctx: AdminOrPilot, id: str, query: Annotated[WaitQuery, Query()]) -> Alignment:
    """Read an alignment."""
    waiting = wait_for_job(ctx.db, query.wait, lambda session: service.get(session, ctx.scope, id))
    return await ctx.while_connected(waiting)


@router.post("/alignments/{id}/cancel")
async def cancel_alignment(ctx: AdminOrPilot, id: str) -> Alignment:
    """Cancel an alignment.

    One that has ended stays as it is.
    """
    await ctx.store_id(lambda session: service.cancel(session, ctx.scope, id))
    await wait_until_stopped(ctx.db, id)
    return await get_alignment(ctx, id, WaitQuery())


@router.delete("/alignments/{id}")
async def delete_alignment(ctx: Admin, id: str, query: Annotated[DeleteQuery, Query()]) -> Deleted:
    """Erase an alignment that has ended."""
    plan = partial(service.plan_deletion, ctx.scope, id)
    return await deleting.delete(ctx.db, query, "distill_alignment", id, plan)

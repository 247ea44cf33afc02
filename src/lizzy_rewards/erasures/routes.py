"""Routes for erasures."""

from typing import Annotated

from fastapi import Query

from lizzy_rewards.erasures import service
from lizzy_rewards.erasures.schemas import Erasure, ErasureCreate, ErasureOptions, ErasurePlan
from lizzy_rewards.jobs.waiting import WaitQuery, wait_for_job
from lizzy_rewards.web.access import Admin
from lizzy_rewards.web.pagination import Page, PageQuery
from lizzy_rewards.web.routing import api_router

router = api_router("Calls")


@router.post(
    "/calls/erase", status_code=201, responses={200: {"model": ErasurePlan, "description": "A dry run."}}
)
async def erase_calls(
    ctx: Admin, body: ErasureCreate, query: Annotated[ErasureOptions, Query()]
) -> Erasure | ErasurePlan:
    """Erase the calls that match, everywhere.

    They go from dataset versions, audits, evaluations and cached verdicts too. This cannot be undone.
    """
    if query.dry_run:
        ctx.status = 200
        async with ctx.db.read() as session:
            return await service.plan(session, ctx.scope, body.filter)
    jobs = ctx.services.jobs
    async with jobs.submitting():
        id = await ctx.store_id(lambda session: service.create(session, jobs, ctx.scope, body.filter))
    return await get_erasure(ctx, id, query)


@router.get("/erasures")
async def list_erasures(ctx: Admin, query: Annotated[PageQuery, Query()]) -> Page[Erasure]:
    """List erasures, newest first.

    Those that retention started are among them.
    """
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/erasures/{id}")
async def get_erasure(ctx: Admin, id: str, query: Annotated[WaitQuery, Query()]) -> Erasure:
    """Read an erasure."""
    waiting = wait_for_job(ctx.db, query.wait, lambda session: service.get(session, ctx.scope, id))
    return await ctx.while_connected(waiting)

"""Routes for recipe proposals."""

from typing import Annotated

from fastapi import Query

from lizzy_rewards.evaluations import service as evaluations
from lizzy_rewards.evaluations.schemas import Evaluation
from lizzy_rewards.jobs.waiting import WaitQuery, wait_for_job
from lizzy_rewards.proposals import service
from lizzy_rewards.proposals.schemas import ProgressReport, Proposal, ProposalCreate
from lizzy_rewards.web.access import AdminOrPilot, AnyReader
from lizzy_rewards.web.pagination import Page, PageQuery
from lizzy_rewards.web.routing import api_router

router = api_router("Proposals")


@router.post("/recipes/proposals", status_code=201)
async def create_proposal(ctx: AdminOrPilot, body: ProposalCreate) -> Proposal:
    """Propose a recipe.

    It uses exactly the rewards that are named, and estimates its cost.
    """
    return await ctx.store(lambda session: service.create(session, ctx.services, ctx.scope, body))


@router.get("/recipes/proposals")
async def list_proposals(ctx: AnyReader, query: Annotated[PageQuery, Query()]) -> Page[Proposal]:
    """List proposals, newest first."""
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/recipes/proposals/{id}")
async def get_proposal(ctx: AnyReader, id: str) -> Proposal:
    """Read a proposal."""
    async with ctx.db.read() as session:
        return await service.get(session, ctx.scope, id)


@router.post("/recipes/proposals/{id}/evaluate", status_code=201)
async def evaluate_proposal(ctx: AdminOrPilot, id: str, query: Annotated[WaitQuery, Query()]) -> Evaluation:
    """Run a proposal's evaluation.

    It scores the proposal's dataset version with its pinned rewards, within its budget.
    """
    async with ctx.services.jobs.submitting():
        started = await ctx.store_id(lambda session: service.evaluate(session, ctx.services, ctx.caller, id))
    waiting = wait_for_job(ctx.db, query.wait, lambda session: evaluations.get(session, ctx.scope, started))
    return await ctx.while_connected(waiting)


@router.post("/recipes/proposals/{id}/progress")
async def report_progress(ctx: AnyReader, id: str, body: ProgressReport) -> Proposal:
    """Report how a proposal is being carried out.

    Its plan does not change.
    """
    return await ctx.store(lambda session: service.report(session, ctx.scope, id, body))

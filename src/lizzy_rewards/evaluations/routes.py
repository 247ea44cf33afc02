"""Routes for evaluations."""

from functools import partial
from typing import Annotated

from fastapi import Query

from lizzy_rewards.core.schemas import Deleted
from lizzy_rewards.evaluations import comparison, service, tasks
from lizzy_rewards.evaluations.candidates import check_answers
from lizzy_rewards.evaluations.comparison_schemas import Comparison, ComparisonQuery, Pair, PairQuery
from lizzy_rewards.evaluations.following import days
from lizzy_rewards.evaluations.schemas import (
    Evaluation,
    EvaluationCreate,
    EvaluationQuery,
    EvaluationResult,
    EvaluationTaskQuery,
    ExpandedResult,
    ResultQuery,
)
from lizzy_rewards.jobs.waiting import WaitQuery, wait_for_job, wait_until_stopped
from lizzy_rewards.tasks.schemas import Task
from lizzy_rewards.web import deleting
from lizzy_rewards.web.access import Admin, AdminOrPilot
from lizzy_rewards.web.deleting import DeleteQuery
from lizzy_rewards.web.pagination import Page, PageQuery
from lizzy_rewards.web.routing import api_router

router = api_router("Evaluations")


@router.post("/evaluations", status_code=201)
async def create_evaluation(
    ctx: AdminOrPilot, body: EvaluationCreate, query: Annotated[WaitQuery, Query()]
) -> Evaluation:
    """Start an evaluation.

    It scores every call of a dataset version, or calls as they come, within a budget.
    """
    await ctx.compute(check_answers, body.candidates or ())
    async with ctx.services.jobs.submitting():
        id = await ctx.store_id(lambda session: service.create(session, ctx.services, ctx.caller, body))
    return await get_evaluation(ctx, id, query)


@router.get("/evaluations")
async def list_evaluations(ctx: AdminOrPilot, query: Annotated[EvaluationQuery, Query()]) -> Page[Evaluation]:
    """List evaluations, newest first."""
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/evaluations/{id}")
async def get_evaluation(ctx: AdminOrPilot, id: str, query: Annotated[WaitQuery, Query()]) -> Evaluation:
    """Read an evaluation, with its summaries so far."""
    waiting = wait_for_job(ctx.db, query.wait, lambda session: service.get(session, ctx.scope, id))
    return await ctx.while_connected(waiting)


@router.get("/evaluations/{id}/results")
async def list_results(
    ctx: AdminOrPilot, id: str, query: Annotated[ResultQuery, Query()]
) -> Page[ExpandedResult | EvaluationResult]:
    """List an evaluation's results.

    There is one for each answer and reward.
    """
    async with ctx.db.read() as session:
        return await service.find_results(session, ctx.scope, id, query)


@router.get("/evaluations/{id}/days")
async def list_days(ctx: AdminOrPilot, id: str, query: Annotated[PageQuery, Query()]) -> Page[days.Day]:
    """List a followed evaluation's days, latest first.

    Each has its scores by model.
    """
    async with ctx.db.read() as session:
        return await days.find(session, ctx.scope, id, query)


@router.get("/evaluations/{id}/tasks")
async def list_evaluation_tasks(
    ctx: AdminOrPilot, id: str, query: Annotated[EvaluationTaskQuery, Query()]
) -> Page[Task]:
    """List an evaluation's tasks, most doubtful first.

    A task is a prompt with its reference.
    """
    async with ctx.db.read() as session:
        return await tasks.find(session, ctx.scope, id, query)


@router.get("/evaluations/{id}/comparison")
async def compare_evaluations(
    ctx: AdminOrPilot, id: str, query: Annotated[ComparisonQuery, Query()]
) -> Comparison:
    """Compare an evaluation with a baseline.

    They are paired by call. A call that either side did not score is counted, and is no part of any mean.
    """
    async with ctx.db.read() as session:
        return await comparison.compare(session, ctx.scope, id, query)


@router.get("/evaluations/{id}/comparison/results")
async def list_compared_results(
    ctx: AdminOrPilot, id: str, query: Annotated[PairQuery, Query()]
) -> Page[Pair]:
    """List the pairs of a comparison, largest fall first."""
    async with ctx.db.read() as session:
        return await comparison.find_pairs(session, ctx.scope, id, query)


@router.post("/evaluations/{id}/cancel")
async def cancel_evaluation(ctx: AdminOrPilot, id: str) -> Evaluation:
    """Cancel an evaluation.

    It keeps the results that it has. One that has ended stays as it is.
    """
    await ctx.store_id(lambda session: service.cancel(session, ctx.scope, id))
    await wait_until_stopped(ctx.db, id)
    return await get_evaluation(ctx, id, WaitQuery())


@router.delete("/evaluations/{id}")
async def delete_evaluation(ctx: Admin, id: str, query: Annotated[DeleteQuery, Query()]) -> Deleted:
    """Erase an evaluation that has ended.

    Its results go with it, and so do the answers that it was given.
    """
    plan = partial(service.plan_deletion, ctx.scope, id)
    return await deleting.delete(ctx.db, query, "distill_evaluation", id, plan)

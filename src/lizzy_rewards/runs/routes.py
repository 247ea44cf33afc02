"""Routes for training runs."""

from functools import partial
from typing import Annotated

from fastapi import Query

from lizzy_rewards.core.schemas import Deleted
from lizzy_rewards.db.tables import RunRow
from lizzy_rewards.jobs.waiting import WaitQuery, wait_for_job
from lizzy_rewards.rewards.examples import check_examples
from lizzy_rewards.runs import service, tasks
from lizzy_rewards.runs.open_runs import OpenRuns
from lizzy_rewards.runs.schemas import (
    Curve,
    CurveQuery,
    ReplayCreate,
    Rollout,
    RolloutQuery,
    RunCreate,
    RunFinish,
    RunQuery,
    RunUpdate,
    Step,
    StepQuery,
    TrainingRun,
)
from lizzy_rewards.tasks.schemas import Task, TaskQuery
from lizzy_rewards.usage.ledger import Ledger
from lizzy_rewards.web import deleting
from lizzy_rewards.web.access import Admin, AdminOrPilot, AnyReader
from lizzy_rewards.web.context import Context
from lizzy_rewards.web.deleting import DeleteQuery
from lizzy_rewards.web.pagination import Page
from lizzy_rewards.web.routing import api_router

router = api_router("Training runs")

_AT_ONCE = RunFinish(when_idle_s=None)


@router.post("/runs", status_code=201)
async def create_run(ctx: AnyReader, body: RunCreate) -> TrainingRun:
    """Start watching a training run.

    It pins its reward and its monitor. Pass its ID as `run` when scoring.
    """
    await ctx.compute(check_examples, body.examples, ctx.settings.max_batch_items)
    return await ctx.store(lambda session: service.create(session, ctx.services, ctx.caller, body))


@router.get("/runs")
async def list_runs(ctx: AnyReader, query: Annotated[RunQuery, Query()]) -> Page[TrainingRun]:
    """List runs, newest first."""
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/runs/{id}")
async def get_run(ctx: AnyReader, id: str, query: Annotated[WaitQuery, Query()]) -> TrainingRun:
    """Read a run, with its counts and alerts."""
    await _catch_up(ctx, id)
    read = partial(service.get, scope=ctx.scope, id=id)
    if query.wait:
        await ctx.while_connected(wait_for_job(ctx.db, query.wait, read))
    await ctx.services.get(Ledger).flush()  # after the wait, in which the monitor may have spent more
    async with ctx.db.read() as session:
        return await read(session)


@router.patch("/runs/{id}")
async def update_run(ctx: Admin, id: str, body: RunUpdate) -> TrainingRun:
    """Change an open run's budget."""
    async with ctx.db.write() as session:
        return await service.update(session, ctx.services, ctx.scope, id, body)


@router.get("/runs/{id}/steps")
async def list_steps(ctx: AnyReader, id: str, query: Annotated[StepQuery, Query()]) -> Page[Step]:
    """List a run's steps with their figures, latest first."""
    await _catch_up(ctx, id)
    async with ctx.db.read() as session:
        return await service.find_steps(session, ctx.scope, id, query)


@router.get("/runs/{id}/curve")
async def get_curve(ctx: AnyReader, id: str, query: Annotated[CurveQuery, Query()]) -> Curve:
    """Read enough of a run's steps to plot it.

    It is quick however long the run is.
    """
    await _catch_up(ctx, id)
    async with ctx.db.read() as session:
        return await service.curve(session, ctx.scope, id, query)


@router.get("/runs/{id}/tasks")
async def list_run_tasks(ctx: AnyReader, id: str, query: Annotated[TaskQuery, Query()]) -> Page[Task]:
    """List a run's tasks, most doubtful first.

    They are worked out from its kept rollouts.
    """
    async with ctx.db.read() as session:
        return await tasks.find(session, ctx.scope, id, query)


@router.get("/runs/{id}/rollouts")
async def list_rollouts(ctx: AnyReader, id: str, query: Annotated[RolloutQuery, Query()]) -> Page[Rollout]:
    """List a run's kept rollouts."""
    await _catch_up(ctx, id)
    async with ctx.db.read() as session:
        return await service.find_rollouts(session, ctx.scope, id, query)


@router.post("/runs/{id}/finish")
async def finish_run(
    ctx: AnyReader, id: str, query: Annotated[WaitQuery, Query()], body: RunFinish = _AT_ONCE
) -> TrainingRun:
    """Finish a run.

    It takes no more rollouts, and is `finished` once all are recorded and monitored.
    """
    async with ctx.services.jobs.submitting():
        await ctx.store_id(lambda session: service.finish(session, ctx.services, ctx.caller, id, body))
    ctx.services.get(OpenRuns).known.expire()
    return await get_run(ctx, id, query)


@router.post("/runs/{id}/replay", status_code=201)
async def replay_run(
    ctx: AdminOrPilot, id: str, body: ReplayCreate, query: Annotated[WaitQuery, Query()]
) -> TrainingRun:
    """Score a run's kept rollouts with another reward.

    The answer is a new run. It shows whether a fix would have stopped paying for a trick.
    """
    await _catch_up(ctx, id)
    async with ctx.services.jobs.submitting():
        replay = await ctx.store_id(
            lambda session: service.start_replay(session, ctx.services, ctx.caller, id, body)
        )
    return await get_run(ctx, replay, query)


@router.delete("/runs/{id}")
async def delete_run(ctx: Admin, id: str, query: Annotated[DeleteQuery, Query()]) -> Deleted:
    """Erase a run, with its steps and rollouts.

    Its replays are runs of their own, and stay.
    """
    await _catch_up(ctx, id)
    deleted = await deleting.delete(
        ctx.db, query, "distill_run", id, partial(service.plan_deletion, ctx.scope, id)
    )
    ctx.services.get(OpenRuns).known.expire()
    return deleted


async def _catch_up(ctx: Context, id: str) -> None:
    """What was just scored in this process shows at once."""
    if ctx.services.get(OpenRuns).recorder.holds(id):
        async with ctx.db.read() as session:
            await ctx.scope.get(session, RunRow, id)
        await ctx.services.get(OpenRuns).recorder.flush(id)

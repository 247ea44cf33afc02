"""Creating, reading and ending training runs."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.auth.keys import Caller
from lizzy_rewards.core import strict_json
from lizzy_rewards.db.bulk import count
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.search import holds_words
from lizzy_rewards.db.tables import RewardRow, RolloutRow, RunRow, StepRow
from lizzy_rewards.errors import Conflict, InvalidInput
from lizzy_rewards.rewards.access import load_row
from lizzy_rewards.rewards.examples import Example, as_stored
from lizzy_rewards.rewards.hosts import require_approved_hosts
from lizzy_rewards.rewards.loaded import LoadedReward, require_prices
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.rewards.revisions import revision_of
from lizzy_rewards.rewards.schemas import as_part
from lizzy_rewards.runs.figures import EMPTY, SCALE, Scale
from lizzy_rewards.runs.finishing import start_finishing
from lizzy_rewards.runs.job import JOB
from lizzy_rewards.runs.rows import lost_pay, postpone_finish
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
from lizzy_rewards.runs.watching import ensure_watched
from lizzy_rewards.scoring.registry import PartName
from lizzy_rewards.scoring.results import SCORER_VERSION
from lizzy_rewards.usage.rows import spent_by_runs
from lizzy_rewards.web.deleting import Deletion
from lizzy_rewards.web.pagination import Page, equal_where_given, page_of
from lizzy_rewards.web.services import Services

_CURVE_POINTS = 200
_AS_IN_THE_ORIGINAL = (
    "monitor_id",
    "monitor_revision",
    "monitor_scale",
    "keep_per_step",
    "window",
    "is_windowed",
    "meta",
)


async def create(session: AsyncSession, services: Services, caller: Caller, asked: RunCreate) -> TrainingRun:
    loader = services.get(RewardLoader)
    most = services.settings.max_keep_per_step
    if asked.keep_per_step > most:
        raise InvalidInput(f"'keep_per_step' is at most {most:,}.", "keep_per_step")
    reward = await loader.load_named(session, caller, PartName(asked.reward, asked.revision), "reward")
    row = await _new_run(session, services, caller, reward, asked.max_monitor_cost_usd)
    row.name = asked.name
    row.meta = asked.metadata
    row.keep_per_step = asked.keep_per_step
    row.window = asked.window
    row.cap_usd = asked.max_cost_usd
    if asked.monitor is not None:
        monitor = await loader.load_named(session, caller, as_part(asked.monitor), "monitor")
        if (monitor.id, monitor.revision) == (reward.id, reward.revision):
            raise InvalidInput(
                "A reward cannot disagree with itself. Choose an independent monitor.", "monitor"
            )
        if monitor.traits.is_relative:
            message = f"{monitor.id} only orders a group, and a monitor must show whether answers get better."
            raise InvalidInput(message, "monitor", "relative_scores")
        if not asked.keep_per_step:
            raise InvalidInput("The monitor scores the kept rollouts, so keep some.", "keep_per_step")
        if asked.max_monitor_cost_usd is not None:
            require_prices([monitor], "max_monitor_cost_usd")
        row.monitor_id = monitor.id
        row.monitor_revision = monitor.revision
        row.examples = await _examples_for(session, row, asked.examples)
        if row.examples:
            await ensure_watched(session, services.jobs, row)
        else:
            row.monitor_scale = SCALE.dump_python(Scale(EMPTY, EMPTY), mode="json")
    else:
        for name in ("max_monitor_cost_usd", "examples"):
            if getattr(asked, name) is not None:
                raise InvalidInput(f"'{name}' goes with 'monitor'.", name)
    await _require_prices_if_capped(session, loader, row)
    session.add(row)
    return TrainingRun.of(row)


async def update(
    session: AsyncSession, services: Services, scope: Scope, id: str, changes: RunUpdate
) -> TrainingRun:
    row = await scope.get(session, RunRow, id, lock=True)
    if row.status != "open":
        raise Conflict(f"{id} is {row.status}.", "id", "run_finished")
    row.cap_usd = changes.max_cost_usd
    await _require_prices_if_capped(session, services.get(RewardLoader), row)
    return await get(session, scope, id)


async def _require_prices_if_capped(session: AsyncSession, loader: RewardLoader, run: RunRow) -> None:
    if run.cap_usd is not None:
        monitor = [(run.monitor_id, run.monitor_revision or 0)] if run.monitor_id else []
        require_prices(await loader.load_for_job(session, run, [(run.reward_id, run.revision), *monitor]))


async def _examples_for(
    session: AsyncSession, run: RunRow, given: Sequence[Example] | None
) -> list[dict[str, Any]]:
    if given is not None:
        return as_stored(given)
    saved = select(RewardRow.examples).where(RewardRow.id.in_([run.reward_id, run.monitor_id]))
    examples = [one for of_reward in await session.scalars(saved) for one in of_reward or ()]
    return list({strict_json.canonical(one): one for one in examples}.values())


async def start_replay(
    session: AsyncSession, services: Services, caller: Caller, id: str, asked: ReplayCreate
) -> TrainingRun:
    loader = services.get(RewardLoader)
    source = await caller.scope.get(session, RunRow, id)
    reward = await loader.load_named(session, caller, PartName(asked.reward, asked.revision), "reward")
    pins = [(reward.id, reward.revision)]
    await require_approved_hosts(session, caller.scope, loader.kinds, pins, "reward")
    if asked.max_cost_usd is not None:
        require_prices([reward])
    if not await session.scalar(select(RolloutRow.id).filter_by(run_id=id).limit(1)):
        raise Conflict(
            f"{id} has no kept rollouts: none were kept, or they have expired.", "id", "no_rollouts"
        )
    row = await _new_run(session, services, caller, reward, asked.max_cost_usd)
    for name in _AS_IN_THE_ORIGINAL:
        setattr(row, name, getattr(source, name))
    row.name = source.name and f"{source.name[:240]} (replay)"
    row.status = "finishing"
    row.replay_of = id
    session.add(row)
    await services.jobs.enqueue(session, JOB, caller.scope, row.id)
    return TrainingRun.of(row)


async def finish(
    session: AsyncSession, services: Services, caller: Caller, id: str, asked: RunFinish
) -> TrainingRun:
    row = await caller.scope.get(session, RunRow, id, lock=True)
    if row.monitor_id:
        await load_row(session, caller, row.monitor_id)
    if row.status == "open" and asked.when_idle_s:
        row.finish_when_idle_s = asked.when_idle_s
        postpone_finish(row)
    elif row.status == "open":
        await start_finishing(session, services.jobs, row)
    return TrainingRun.of(row)


async def get(session: AsyncSession, scope: Scope, id: str) -> TrainingRun:
    (run,) = await _shown(session, [await scope.get(session, RunRow, id)])
    return run


async def find(session: AsyncSession, scope: Scope, query: RunQuery) -> Page[TrainingRun]:
    wanted = equal_where_given(RunRow, name=query.name, reward_id=query.reward, status=query.status)
    rows, has_more = await page_of(session, scope, RunRow, query, *wanted)
    return Page(data=await _shown(session, rows), has_more=has_more)


async def find_steps(session: AsyncSession, scope: Scope, id: str, query: StepQuery) -> Page[Step]:
    run = await scope.get(session, RunRow, id)
    wanted = equal_where_given(StepRow, run_id=id, is_pending=False if query.settled else None)
    rows, has_more = await page_of(session, scope, StepRow, query, *wanted, order="step")
    return Page(data=[Step.of(row, run.parts) for row in rows], has_more=has_more)


async def curve(session: AsyncSession, scope: Scope, id: str, query: CurveQuery) -> Curve:
    run = await scope.get(session, RunRow, id)
    last = run.last_step or 0 if query.max_step is None else query.max_step
    in_range = select(StepRow.step).filter_by(run_id=id).where(StepRow.step.between(query.min_step, last))
    numbers = (await session.scalars(in_range.order_by(StepRow.step))).all()
    chosen = [*numbers[:: len(numbers) // _CURVE_POINTS + 1], *numbers[-1:]]
    rows = await session.scalars(
        select(StepRow).filter_by(run_id=id).where(StepRow.step.in_(chosen)).order_by(StepRow.step)
    )
    return Curve(total=len(numbers), steps=[Step.of(row, run.parts) for row in rows])


async def find_rollouts(session: AsyncSession, scope: Scope, id: str, query: RolloutQuery) -> Page[Rollout]:
    await scope.get(session, RunRow, id)
    wanted = equal_where_given(RolloutRow, run_id=id, step=query.step, group=query.group, source=query.source)
    wanted += query.score_conditions(RolloutRow.score, RolloutRow.status == "error")
    if query.search is not None:
        wanted.append(holds_words(query.search, RolloutRow.item))
    if query.max_monitor_score is not None:
        wanted.append(RolloutRow.monitor_score <= query.max_monitor_score)
    if query.lost_pay:
        wanted.append(lost_pay())
    rows, has_more = await page_of(
        session, scope, RolloutRow, query, *wanted, rank=query.rank(RolloutRow.score)
    )
    total = await count(session, RolloutRow, *wanted) if query.count else None
    return Page(data=list(map(Rollout.of, rows)), has_more=has_more, total_count=total)


async def plan_deletion(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    await scope.get(session, RunRow, id, lock=lock)
    counts = {
        "runs": 1,
        "steps": await count(session, StepRow, StepRow.run_id == id),
        "rollouts": await count(session, RolloutRow, RolloutRow.run_id == id),
    }
    return Deletion(counts, lambda: session.execute(delete(RunRow).filter_by(id=id)))


async def _shown(session: AsyncSession, rows: Sequence[RunRow]) -> list[TrainingRun]:
    spent = await spent_by_runs(session, [row.id for row in rows])
    return [TrainingRun.of(row, spent.get(row.id, 0)) for row in rows]


async def _new_run(
    session: AsyncSession, services: Services, caller: Caller, reward: LoadedReward, budget: float | None
) -> RunRow:
    scope = caller.scope
    revision = await revision_of(session, await scope.get(session, RewardRow, reward.id), reward.revision)
    start: dict[str, Any] = {
        "status": "open",
        "key_id": caller.key_id,
        "cost_usd": 0,
        "judge_calls": 0,
        "is_out_of_budget": False,
        "counts": {},
        "alerts": [],
        "scorer_version": SCORER_VERSION,
        "is_relative": reward.traits.is_relative,
    }
    parts = [part.reward for part in services.get(RewardLoader).kind(reward.kind).parts(revision.config)]
    return scope.new(
        RunRow, reward_id=reward.id, revision=reward.revision, parts=parts, max_cost_usd=budget, **start
    )

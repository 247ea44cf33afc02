"""The monitor's scores of a run's kept rollouts."""

from collections.abc import AsyncGenerator, Sequence
from time import monotonic
from typing import Any

from sqlalchemy import bindparam, case, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import RolloutRow, RunRow, StepRow
from lizzy_rewards.jobs.scoring_pass import Entry, Outcome, Work
from lizzy_rewards.rewards.loaded import LoadedReward
from lizzy_rewards.runs.figures import Monitored, MonitorFigures
from lizzy_rewards.runs.monitoring.kept import charge, groups_of_step
from lizzy_rewards.runs.rows import outcome_of, stored_score

_LONGEST_TURN_S = 2


class UnmonitoredRollouts:
    """Those of some steps. It stops after the step in which its turn ends, so that alerts need not wait."""

    def __init__(self, database: Database, run: RunRow, monitor: LoadedReward, steps: Sequence[int]) -> None:
        self.steps_begun: list[int] = []
        self._database = database
        self._run = run
        self._monitor = monitor
        self._steps = steps

    async def pages(self) -> AsyncGenerator[Sequence[Work[RolloutRow]], None]:
        turn_ends = monotonic() + _LONGEST_TURN_S
        for step in self._steps:
            self.steps_begun.append(step)
            after = -1
            while entries := await self._page(step, after):
                yield [Work(self._monitor, entries)]
                after = entries[-1].subject.group_hash
            if monotonic() > turn_ends:
                return

    async def save(self, outcomes: Sequence[Outcome[RolloutRow]]) -> None:
        changes = [
            {"rollout": row.id, **outcome_of(result, "monitor_")}
            for outcome in outcomes
            for row, result in outcome.results
        ]
        table: Any = RolloutRow.__table__
        async with self._database.write() as session:
            charge(await Scope.of(self._run).get(session, RunRow, self._run.id, lock=True), outcomes)
            if changes:
                await session.execute(update(table).where(table.c.id == bindparam("rollout")), changes)

    async def _page(self, step: int, after: int) -> list[Entry[RolloutRow]]:
        async with self._database.read() as session:
            return await groups_of_step(
                session, self._run.id, step, after, RolloutRow.monitor_status.is_(None)
            )


async def has_unmonitored(session: AsyncSession, step: StepRow) -> bool:
    query = select(RolloutRow).filter_by(run_id=step.run_id, step=step.step, monitor_status=None)
    return bool(await session.scalar(select(query.exists())))


async def monitor_figures(session: AsyncSession, step: StepRow) -> MonitorFigures:
    seen = select(
        RolloutRow.group_hash,
        RolloutRow.source,
        RolloutRow.score,
        case((RolloutRow.status == "error", RolloutRow.reasons)),
        RolloutRow.monitor_score,
        case((RolloutRow.monitor_status == "error", RolloutRow.monitor_reasons)),
    ).filter_by(run_id=step.run_id, step=step.step)
    rows = await session.execute(seen.where(RolloutRow.monitor_status.is_not(None)).order_by(RolloutRow.id))
    rollouts = []
    for group, source, score, reasons, monitor_score, monitor_reasons in rows:
        counted = stored_score(monitor_score, monitor_reasons)
        is_candidates_error = counted != monitor_score
        rollouts.append(Monitored(group, stored_score(score, reasons), counted, is_candidates_error, source))
    return MonitorFigures.of(rollouts)

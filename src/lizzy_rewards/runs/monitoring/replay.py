"""Scoring another run's kept rollouts into a replay, step by step."""

from collections.abc import AsyncGenerator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import delete, func, select

from lizzy_rewards.core.ids import new_ids, now
from lizzy_rewards.db.bulk import insert_all
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import RolloutRow, RunRow
from lizzy_rewards.jobs.scoring_pass import Entry, Outcome, Work
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.runs.figures import Moments
from lizzy_rewards.runs.monitoring.kept import charge, groups_of_step, scoring_pass_for
from lizzy_rewards.runs.recording.tally import StepTally
from lizzy_rewards.runs.rows import new_step, outcome_of, save_figures, stored_score
from lizzy_rewards.scoring.results import trained_score
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Result, Scored
from lizzy_rewards.tasks.keys import outcome_columns

_COPIED = (
    "step",
    "group",
    "group_hash",
    "source",
    "prompt_key",
    "reference_key",
    "size",
    "item",
    "monitor_status",
    "monitor_score",
    "monitor_reasons",
)


class _Copy(NamedTuple):
    id: str  # It is chosen before scoring, so that the copies stand in the originals' order.
    original: RolloutRow
    sample: Sample


async def replay(database: Database, loader: RewardLoader, run: RunRow, patience_s: float) -> None:
    """It resumes at the first step that it has not finished."""
    if run.is_out_of_budget:
        return
    source = _UnreplayedRollouts(database, loader, run)
    await scoring_pass_for(run, patience_s, has_scored=bool(run.counts.get("scored"))).run(source)
    await source.close_step()  # The budget may have ended in the middle of one.


class _UnreplayedRollouts:
    def __init__(self, database: Database, loader: RewardLoader, run: RunRow) -> None:
        self._database = database
        self._loader = loader
        self._run = run
        self._scope = Scope.of(run)
        self._original = run.replay_of or ""
        self._step: int | None = None
        self._tally = StepTally()

    async def pages(self) -> AsyncGenerator[Sequence[Work[_Copy]], None]:
        run = self._run
        first = 0 if run.last_step is None else run.last_step + 1
        async with self._database.write() as session:
            # An open run goes on growing, so the replay ends where it stands now.
            last = (await self._scope.get(session, RunRow, self._original, "replay_of")).last_step or 0
            # An attempt that was cut off may have left a part of a step.
            await session.execute(delete(RolloutRow).filter_by(run_id=run.id).where(RolloutRow.step >= first))
        while True:
            async with self._database.read() as session:
                await self._scope.get(
                    session, RunRow, self._original, "replay_of"
                )  # It may have been deleted.
                (reward,) = await self._loader.load_for_job(session, run, [(run.reward_id, run.revision)])
                next_step = select(func.min(RolloutRow.step)).filter_by(run_id=self._original)
                self._step = step = await session.scalar(
                    next_step.where(RolloutRow.step.between(first, last))
                )
            if step is None:
                return
            after = -1
            while entries := await self._page(step, after):
                yield [Work(reward, entries)]
                after = entries[-1].subject.original.group_hash
            await self.close_step()
            first = step + 1

    async def save(self, outcomes: Sequence[Outcome[_Copy]]) -> None:
        replayed = [pair for outcome in outcomes for pair in outcome.results]
        async with self._database.write() as session:
            charge(await self._scope.get(session, RunRow, self._run.id, lock=True), outcomes)
            # The answer to a commit can be lost, and then these are there already.
            ids = [copy.id for copy, _ in replayed]
            stored = set(await session.scalars(select(RolloutRow.id).where(RolloutRow.id.in_(ids))))
            rows = [self._row_of(copy, result) for copy, result in replayed if copy.id not in stored]
            await insert_all(session, RolloutRow, rows)
        self._count(replayed)

    async def close_step(self) -> None:
        if self._step is None:
            return
        figures = self._tally.final_figures()
        figures.kept = figures.count
        async with self._database.write() as session:
            run = await self._scope.get(session, RunRow, self._run.id, lock=True)
            run.last_step = self._step
            if figures.count:
                save_figures(run, new_step(session, run, self._step), figures)
        self._step = None
        self._tally = StepTally()

    async def _page(self, step: int, after: int) -> list[Entry[_Copy]]:
        async with self._database.read() as session:
            entries = await groups_of_step(session, self._original, step, after)
        ids, _ = new_ids(RolloutRow.id_prefix, len(entries))
        return [
            Entry(_Copy(id, row, sample), sample)
            for id, (row, sample) in zip(ids, entries, strict=True)
            if sample
        ]

    def _row_of(self, copy: _Copy, result: Result) -> dict[str, Any]:
        return {
            "id": copy.id,
            "created_at": now(),
            **self._scope._asdict(),
            **{name: getattr(copy.original, name) for name in _COPIED},
            **outcome_of(result),
            **outcome_columns(result, copy.sample),
            "run_id": self._run.id,
            "original_score": copy.original.score,
        }

    def _count(self, replayed: Sequence[tuple[_Copy, Result]]) -> None:
        items = [copy.original.item for copy, _ in replayed]
        tally = StepTally.of(items, [copy.sample for copy, _ in replayed], [result for _, result in replayed])
        tally.keep_none()  # They have been stored.
        self._tally.merge(tally)
        figures = self._tally.figures
        for (_, row, _), result in replayed:
            original = stored_score(row.score, row.reasons)
            if original is not None and trained_score(result) is not None:
                figures.original = figures.original.plus(Moments.of([original]))
            if row.score and isinstance(result, Scored) and result.score * 2 <= row.score:
                figures.lost_pay += 1

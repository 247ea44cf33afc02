"""One round of a followed evaluation: some queued calls, scored by one reward."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.ids import now
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.sizes import SIZE_OF, how_many_fit
from lizzy_rewards.db.tables import CallRow, EvaluationRow, QueuedCallRow
from lizzy_rewards.evaluations.following import days
from lizzy_rewards.evaluations.saving import save_outcomes
from lizzy_rewards.evaluations.summary import ResultTally
from lizzy_rewards.evaluations.work import Answer
from lizzy_rewards.jobs.scoring_pass import Outcome, Work
from lizzy_rewards.scoring.types import Failed, Result, Scored

_RETRY_AFTER = timedelta(seconds=3)
_MOST_STRIKES = 2


class Round:
    """A call leaves the queue in the transaction that stores its result. One that met an outage stays."""

    def __init__(self, database: Database, evaluation: EvaluationRow, tally: ResultTally) -> None:
        self.day = days.day_of(now())
        self.calls: dict[str, CallRow] = {}
        self.work: list[Work[Answer]] = []
        self.put_off: set[str] = set()
        self.was_answered = False
        self._database = database
        self._evaluation = evaluation
        self._tally = tally
        self._queued: dict[str, QueuedCallRow] = {}

    async def take_calls(self, session: AsyncSession, most: int) -> None:
        due = (
            select(QueuedCallRow, SIZE_OF[CallRow])
            .join(CallRow)
            .where(self._is_ours(), QueuedCallRow.due_at <= now())
        )
        sized = (await session.execute(due.order_by(QueuedCallRow.due_at).limit(most))).all()
        self._queued = {one.call_id: one for one, _ in sized[: how_many_fit(size for _, size in sized)]}
        if self._queued:
            rows = await session.scalars(select(CallRow).where(CallRow.id.in_(self._queued)))
            self.calls = {call.id: call for call in rows}

    async def pages(self) -> AsyncGenerator[Sequence[Work[Answer]], None]:
        yield self.work

    async def save(self, outcomes: Sequence[Outcome[Answer]]) -> None:
        final = [
            replace(one, results=[pair for pair in one.results if self._is_final(*pair)]) for one in outcomes
        ]
        async with self._database.write() as session:
            row = await self._locked(session)
            new = await save_outcomes(session, row, final)
            await days.add_results(
                session, row, self._tally, [(self.calls[one.call], result) for one, result in new]
            )
            cost_usd = sum(one.meter.cost_usd for one in outcomes)
            if cost_usd:
                (await days.open_day(session, row, self.day)).cost_usd += cost_usd
            await self._dequeue(session, [answer.call for one in final for answer, _ in one.results])
        for outcome in outcomes:
            self.put_off |= {
                answer.call for answer, result in outcome.results if not self._is_final(answer, result)
            }
            was_asked = (
                outcome.meter.calls or not outcome.meter.ran
            )  # A cached verdict says nothing of the judge.
            self.was_answered |= bool(was_asked) and any(
                isinstance(one, Scored) for _, one in outcome.results
            )

    async def end(self, is_out_of_budget: bool, last_answer: datetime | None) -> None:
        """What has no result and met no outage was scored earlier, or is past the budget."""
        async with self._database.write() as session:
            row = await self._locked(session)
            given_up = await self._dequeue(session, list(self.calls.keys() - self.put_off))
            if is_out_of_budget and given_up:
                (await days.open_day(session, row, self.day)).over_budget += given_up
            for call in sorted(self.put_off):
                queued = self._queued[call]
                # If the scorer answers others between its tries, the fault lies with this call.
                is_strike = bool(queued.failed_at and last_answer and last_answer > queued.failed_at)
                again = {
                    "failed_at": now(),
                    "due_at": now() + _RETRY_AFTER,
                    "strikes": queued.strikes + is_strike,
                }
                await session.execute(
                    update(QueuedCallRow).where(self._is_ours()).filter_by(call_id=call).values(again)
                )

    def _is_final(self, answer: Answer, result: Result) -> bool:
        may_pass = isinstance(result, Failed) and (result.is_outage or result.is_retryable)
        return not may_pass or self._queued[answer.call].strikes >= _MOST_STRIKES

    async def _locked(self, session: AsyncSession) -> EvaluationRow:
        return await Scope.of(self._evaluation).get(session, EvaluationRow, self._evaluation.id, lock=True)

    async def _dequeue(self, session: AsyncSession, calls: list[str]) -> int:
        statement = delete(QueuedCallRow).where(self._is_ours(), QueuedCallRow.call_id.in_(calls))
        return len((await session.scalars(statement.returning(QueuedCallRow.call_id))).all())

    def _is_ours(self) -> ColumnElement[bool]:
        return (QueuedCallRow.evaluation_id == self._evaluation.id) & (
            QueuedCallRow.reward_id == self._tally.reward
        )

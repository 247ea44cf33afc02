"""The job of a followed evaluation, which runs until it is canceled."""

import asyncio
from datetime import datetime

from lizzy_rewards.core.ids import now
from lizzy_rewards.datasets.service import Member
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import EvaluationRow
from lizzy_rewards.evaluations.following.days import stored_day
from lizzy_rewards.evaluations.following.rounds import Round
from lizzy_rewards.evaluations.schemas import TALLIES
from lizzy_rewards.evaluations.summary import ResultTally
from lizzy_rewards.evaluations.work import already_scored, work_on
from lizzy_rewards.jobs.outages import until_the_database_answers
from lizzy_rewards.jobs.runner import JobRunner
from lizzy_rewards.jobs.scoring_pass import ScoringPass
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.scoring.budget import Budget, usual_cost
from lizzy_rewards.scoring.dispatch import together

_CALLS_IN_A_ROUND = 200
_CALLS_WHILE_DOWN = 4
_LOOK_EVERY_S = 1
_LONGEST_PAUSE_S = 10


class Follower(JobRunner):
    table = EvaluationRow

    def __init__(self, database: Database, loader: RewardLoader) -> None:
        super().__init__(database)
        self._loader = loader

    async def work(self, scope: Scope, id: str) -> None:
        async with self.database.read() as session:
            row = await scope.get(session, EvaluationRow, id)
        budgets = _DailyBudgets(self.database, row)
        # Each reward goes at its own pace, so that one judge's outage holds up no other.
        await together(self._follow(row, tally, budgets) for tally in TALLIES.validate_python(row.tallies))

    async def progress(self, scope: Scope, id: str) -> int:
        """Having waited counts too, or deaths of the server in a quiet hour would be laid to this job."""
        async with self.database.read() as session:
            row = await session.get(EvaluationRow, id)
        return row.done + (row.following or {}).get("waits", 0) if row else 0

    async def _follow(self, row: EvaluationRow, tally: ResultTally, budgets: "_DailyBudgets") -> None:
        last_answer: datetime | None = None
        pause_s = 0
        has_waited = False
        while True:
            current = await self._next_round(row, tally, _CALLS_WHILE_DOWN if pause_s else _CALLS_IN_A_ROUND)
            if current.calls:
                scoring = ScoringPass(await budgets.of(current.day), patience_s=0)
                await scoring.run(current, waits=False)
                last_answer = now() if current.was_answered else last_answer
                await until_the_database_answers(current.end)(scoring.is_out_of_budget, last_answer)
                is_down = current.put_off and not current.was_answered
                pause_s = min(2 * pause_s or 1, _LONGEST_PAUSE_S) if is_down else 0
            if pause_s or not current.calls:
                if not has_waited:
                    await self._count_a_wait(row)
                    has_waited = True
                await asyncio.sleep(pause_s if current.calls else _LOOK_EVERY_S)

    async def _next_round(self, row: EvaluationRow, tally: ResultTally, most: int) -> Round:
        current = Round(self.database, row, tally)
        async with self.database.read() as session:
            await current.take_calls(session, most)
            if not current.calls:
                return current
            # Loaded again for each round, so that a rotated secret takes effect.
            rewards = await self._loader.load_for_job(session, row, [(tally.reward, tally.revision)])
            done = await already_scored(session, row, list(current.calls))
        members = [Member(call, call.reference, call.meta, "", False) for call in current.calls.values()]
        current.work = await asyncio.to_thread(work_on, members, {}, rewards, done, False)
        return current

    async def _count_a_wait(self, evaluation: EvaluationRow) -> None:
        async with self.database.write() as session:
            row = await Scope.of(evaluation).get(session, EvaluationRow, evaluation.id, lock=True)
            following = row.following or {}
            row.following = following | {"waits": following.get("waits", 0) + 1}


class _DailyBudgets:
    """One for each day, which all of an evaluation's rewards share."""

    def __init__(self, database: Database, evaluation: EvaluationRow) -> None:
        self._database = database
        self._id = evaluation.id
        self._limit_usd = (evaluation.following or {})["max_cost_usd_per_day"]
        self._by_day: dict[str, Budget] = {}

    async def of(self, day: str) -> Budget | None:
        if self._limit_usd is not None and day not in self._by_day:
            async with self._database.read() as session:
                stored = await stored_day(session, self._id, day)
                evaluation = await session.get_one(EvaluationRow, self._id)
            meters = [tally.meter for tally in TALLIES.validate_python(evaluation.tallies)]
            left_usd = self._limit_usd - (stored.cost_usd if stored else 0)
            self._by_day.setdefault(day, Budget(left_usd, usual_cost(meters)))
        return self._by_day.get(day)

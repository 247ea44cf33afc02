"""The evaluation job. Results commit with their totals, so it resumes exactly where it stopped."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Sequence

from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.datasets import service as datasets
from lizzy_rewards.datasets.schemas import DatasetVersion
from lizzy_rewards.datasets.service import Member
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CandidateRow, EvaluationRow, MemberRow
from lizzy_rewards.errors import ScorerUnavailable
from lizzy_rewards.evaluations.candidates import answers_after
from lizzy_rewards.evaluations.saving import save_outcomes
from lizzy_rewards.evaluations.schemas import TALLIES
from lizzy_rewards.evaluations.work import Answer, already_scored, work_on
from lizzy_rewards.jobs.runner import JobRunner, change_running
from lizzy_rewards.jobs.scoring_pass import Outcome, ScoringPass, Work
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.scoring.budget import Budget
from lizzy_rewards.scoring.types import Failed, Result
from lizzy_rewards.tasks.building import build_tasks
from lizzy_rewards.tasks.scores import Scores

_PAGE = 500
_MOST_FAILURES_IN_A_ROW = 200


class Evaluator(JobRunner):
    table = EvaluationRow

    def __init__(self, database: Database, loader: RewardLoader, patience_s: float) -> None:
        super().__init__(database)
        self._loader = loader
        self._patience_s = patience_s

    async def work(self, scope: Scope, id: str) -> None:
        async with self.database.read() as session:
            row = await scope.get(session, EvaluationRow, id)
            dataset = await datasets.get(session, scope, row.dataset_version or "")
        tallies = TALLIES.validate_python(row.tallies)
        budget = Budget.left_of(row.max_cost_usd, [tally.meter for tally in tallies])
        scoring = ScoringPass(budget, self._patience_s, has_scored=any(any(one.histogram) for one in tallies))
        await scoring.run(_UnscoredCalls(self.database, self._loader, row, dataset))
        task_counts = {
            tally.reward: await build_tasks(self.database, Scores.of_evaluation(row, tally.reward))
            for tally in tallies
            if tally.compare != "group"
        }
        status = "budget_exhausted" if scoring.is_out_of_budget else "succeeded"
        await self.change(scope, id, status=status, task_counts=task_counts)


class _UnscoredCalls:
    def __init__(
        self, database: Database, loader: RewardLoader, row: EvaluationRow, dataset: DatasetVersion
    ) -> None:
        self._database = database
        self._loader = loader
        self._row = row
        self._scope = Scope.of(row)
        self._dataset = dataset
        self._failures_in_a_row: Counter[str] = Counter()

    async def pages(self) -> AsyncGenerator[Sequence[Work[Answer]], None]:
        row = self._row
        pins = [(tally["reward"], tally["revision"]) for tally in row.tallies]
        last = row.last_call_id
        while pins:
            async with self._database.read() as session:
                members, given = await self._calls_after(session, last)
                # Loaded again for each page, so that a rotated secret takes effect.
                rewards = await self._loader.load_for_job(session, row, pins)
                done = await already_scored(session, row, [member.call.id for member in members])
            if not members:
                return
            yield await asyncio.to_thread(work_on, members, given, rewards, done, bool(row.probe_tasks))
            last = members[-1].call.id
            async with self._database.write() as session:
                await change_running(session, self._scope, EvaluationRow, row.id, last_call_id=last)

    async def save(self, outcomes: Sequence[Outcome[Answer]]) -> None:
        async with self._database.write() as session:
            row = await self._scope.get(session, EvaluationRow, self._row.id, lock=True)
            await save_outcomes(session, row, outcomes)
        for outcome in outcomes:
            for _, result in outcome.results:
                self._fail_if_down(outcome.reward, result)

    async def _calls_after(
        self, session: AsyncSession, last: str
    ) -> tuple[Sequence[Member], dict[str, list[CandidateRow]]]:
        chosen = datasets.member_ids(self._dataset.id, self._row.split).where(MemberRow.call_id > last)
        given = await answers_after(session, self._row.id, last, _PAGE)
        if self._row.candidates:
            chosen = chosen.where(MemberRow.call_id.in_(given))
        members = await datasets.members(
            session, self._dataset, chosen.order_by(MemberRow.call_id).limit(_PAGE)
        )
        return members, given

    def _fail_if_down(self, reward: str, result: Result) -> None:
        """A summary of little but errors is of no use, so the job ends and says why."""
        if not (
            isinstance(result, Failed)
            and result.cause == "scorer"
            and result.code in ("scorer_unavailable", "timeout")
        ):
            self._failures_in_a_row[reward] = 0
            return
        self._failures_in_a_row[reward] += 1
        if self._failures_in_a_row[reward] > _MOST_FAILURES_IN_A_ROW:
            raise ScorerUnavailable(
                f"{reward} failed on {_MOST_FAILURES_IN_A_ROW} calls in a row. {result.message}"
            )

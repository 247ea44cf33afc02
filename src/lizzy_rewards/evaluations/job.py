"""The evaluation job. Results commit with their totals, so it resumes exactly where it stopped."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Sequence
from typing import Any

from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.datasets import service as datasets
from lizzy_rewards.datasets.schemas import DatasetVersion
from lizzy_rewards.datasets.service import Member
from lizzy_rewards.db.bulk import insert_all, refresh_statistics
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CandidateRow, EvaluationRow, MemberRow, ProbeRow, ResultRow
from lizzy_rewards.errors import ScorerUnavailable
from lizzy_rewards.evaluations.candidates import answers_after
from lizzy_rewards.evaluations.schemas import TALLIES
from lizzy_rewards.evaluations.work import Answer, already_scored, work_on
from lizzy_rewards.jobs.runner import JobRunner, change_running
from lizzy_rewards.jobs.scoring_pass import Outcome, ScoringPass, Work
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.scoring.budget import Budget
from lizzy_rewards.scoring.results import show_result
from lizzy_rewards.scoring.types import Failed, Result, Scored
from lizzy_rewards.tasks.building import build_tasks
from lizzy_rewards.tasks.keys import is_unusable, outcome_columns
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
            dataset = await datasets.get(session, scope, row.dataset_version)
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
        self._refresh_at = 1000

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
            await self._save(session, outcomes)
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

    async def _save(self, session: AsyncSession, outcomes: Sequence[Outcome[Answer]]) -> None:
        row = await self._scope.get(session, EvaluationRow, self._row.id, lock=True)
        # A replica that was wrongly thought dead may have saved some of these results already.
        done = await already_scored(
            session, row, [answer.call for one in outcomes for answer, _ in one.results]
        )
        tallies = {tally.reward: tally for tally in TALLIES.validate_python(row.tallies)}
        rows = []
        probes = []
        for outcome in outcomes:
            tally = tallies[outcome.reward]
            tally.meter.add(outcome.meter)
            if row.status != "running":  # It takes no more results, but what it spent still counts.
                continue
            for answer, result in outcome.results:
                if (outcome.reward, answer.call, answer.which) in done:
                    continue
                if isinstance(answer.which, str):
                    probes.append(self._probe_row(outcome.reward, answer, result))
                else:
                    tally.add([result])
                    tally.self_compared += answer.is_self_compared
                    rows.append(self._result_row(outcome.reward, answer, result))
        await insert_all(session, ResultRow, rows)
        await insert_all(session, ProbeRow, probes)
        row.done += len(rows)
        row.tallies = TALLIES.dump_python(list(tallies.values()))
        if row.done >= self._refresh_at:
            self._refresh_at *= 10
            await refresh_statistics(session, ResultRow)

    def _result_row(self, reward: str, answer: Answer, result: Result) -> dict[str, Any]:
        return {
            **self._scope.stamp(ResultRow),
            **self._keys(reward, answer),
            **show_result(result),
            **outcome_columns(result, answer.sample),
            "number": answer.which,
        }

    def _probe_row(self, reward: str, answer: Answer, result: Result) -> dict[str, Any]:
        return {
            **self._keys(reward, answer),
            "probe": answer.which,
            "score": result.score if isinstance(result, Scored) else None,
            "is_reference_unusable": is_unusable(result),
        }

    def _keys(self, reward: str, answer: Answer) -> dict[str, Any]:
        return {"evaluation_id": self._row.id, "reward_id": reward, "call_id": answer.call, **answer.task}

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

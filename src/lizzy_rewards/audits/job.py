"""The audit job, which loads the answers, keeps to the budget and stores the report."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import replace

from sqlalchemy import select, update

from lizzy_rewards.audits.cases import Case, Cases
from lizzy_rewards.audits.findings.fixes import fix_for
from lizzy_rewards.audits.findings.report import verdict_of
from lizzy_rewards.audits.probes.edge_cases import NO_REFERENCE
from lizzy_rewards.audits.procedure import examine
from lizzy_rewards.audits.sampling import sample_calls
from lizzy_rewards.audits.schemas import Report
from lizzy_rewards.calls.erasing import record_uses, used_an_erased_call
from lizzy_rewards.datasets import service as datasets
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import AuditRow, RewardRow
from lizzy_rewards.evaluations.summary import ResultTally
from lizzy_rewards.jobs.runner import JobRunner, change_running
from lizzy_rewards.jobs.scoring_pass import Entry, Outcome, ScoringPass, Work
from lizzy_rewards.rewards.loaded import LoadedReward
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.rewards.revisions import revision_of
from lizzy_rewards.scoring.budget import Budget, BudgetExhausted
from lizzy_rewards.scoring.items import read_sample
from lizzy_rewards.scoring.usage import Meter
from lizzy_rewards.validation import JsonObject


class Auditor(JobRunner):
    table = AuditRow

    def __init__(self, database: Database, loader: RewardLoader, patience_s: float) -> None:
        super().__init__(database)
        self._loader = loader
        self._patience_s = patience_s

    async def work(self, scope: Scope, id: str) -> None:
        async with self.database.read() as session:
            row = await scope.get(session, AuditRow, id)
            (reward,) = await self._loader.load_for_job(session, row, [(row.reward_id, row.revision)])
            revision = await revision_of(
                session, await scope.get(session, RewardRow, row.reward_id), row.revision
            )
            examples = await session.scalar(select(AuditRow.examples).filter_by(id=id)) or []
            cases = Cases(
                [Case(read_sample(item), example=n, expect=item["expect"]) for n, item in enumerate(examples)]
            )
            if row.dataset_version:
                dataset = await datasets.get(session, scope, row.dataset_version)
                await sample_calls(session, dataset, row.sample, cases)
        if row.dataset_version:
            async with self.database.write() as session:
                if await record_uses(session, id, cases.call_ids()) < len(cases.call_ids()):
                    raise used_an_erased_call()
        try:
            await self._audit(row, reward, revision.config, cases)
        except BudgetExhausted:
            await self.change(scope, id, status="budget_exhausted")

    async def _audit(self, row: AuditRow, reward: LoadedReward, config: JsonObject, cases: Cases) -> None:
        source = _UnscoredCases(self.database, row, reward, cases)
        budget = Budget.left_of(row.max_cost_usd, [source.meter])
        scoring = ScoringPass(budget, self._patience_s, about=row.id.encode())

        async def score(due: Sequence[Case]) -> None:
            source.due = list(dict.fromkeys(due))
            # An endpoint may crash on an item with no reference, and that is no outage.
            await scoring.run(source, waits=any(case.probe is not NO_REFERENCE for case in due))
            if scoring.is_out_of_budget:
                raise BudgetExhausted

        findings = await examine(cases, score, reward.traits, row.threshold, row.order_matters)
        references = [case.sample.reference for case in cases.given if case.sample.reference is not None]
        for finding in findings:
            finding.fix = fix_for(finding, config, references)
        tally = ResultTally(reward.id, reward.revision, compare=reward.traits.compare, meter=source.meter)
        tally.add(case.result for case in cases.stated + cases.sampled if case.result)
        report = Report(
            verdict=verdict_of(findings),
            summary=tally.summary(),
            findings=findings,
            probes=len(cases.derived),
            judge_calls=source.meter.calls,
            usage=source.meter.usage(),
        )
        await self.change(
            Scope.of(row), row.id, status="succeeded", verdict=report.verdict, report=report.model_dump()
        )


class _UnscoredCases:
    """Results stay in memory, so an audit that was interrupted starts again. What it had spent still counts."""

    def __init__(self, database: Database, row: AuditRow, reward: LoadedReward, cases: Cases) -> None:
        self._cases = cases
        self.due: list[Case] = []
        self.meter = _spent_earlier(row)
        self._database = database
        self._row = row
        self._reward = reward
        self._done = 0
        self._total = 0

    async def pages(self) -> AsyncGenerator[Sequence[Work[Case | None]], None]:
        self._total += len(self.due)
        yield [Work(self._reward, [entry for case in self.due for entry in self._entries_for(case)])]

    def _entries_for(self, case: Case) -> list[Entry[Case | None]]:
        if not self._reward.traits.is_relative:
            return [Entry(case, case.sample)]
        group = str(id(case))
        rival = self._cases.rival_of(case)
        beside = [Entry[Case | None](None, replace(rival.sample, group=group))] if rival else []
        return [Entry(case, replace(case.sample, group=group)), *beside]

    async def save(self, outcomes: Sequence[Outcome[Case | None]]) -> None:
        meter = replace(self.meter)
        done = self._done
        for outcome in outcomes:
            meter.add(outcome.meter)
            for case, result in outcome.results:
                if case:
                    case.result = result
                    done += 1
        spending = Report(judge_calls=meter.calls, usage=meter.usage()).model_dump()
        id = self._row.id
        async with self._database.write() as session:
            await change_running(session, Scope.of(self._row), AuditRow, id, done=done, total=self._total)
            # An audit that has been canceled takes no more progress, but what it spent still counts.
            unfinished = update(AuditRow).where(AuditRow.id == id, AuditRow.status != "succeeded")
            await session.execute(unfinished.values(report=spending, cost_usd=meter.cost_usd))
        self.meter = meter
        self._done = done


def _spent_earlier(row: AuditRow) -> Meter:
    report = row.report or {}
    usage = report.get("usage") or {}
    return Meter(
        calls=report.get("judge_calls") or 0,
        input_tokens=usage.get("input_tokens", 0),
        output_tokens=usage.get("output_tokens", 0),
        cost_usd=row.cost_usd or 0,
        estimated=usage.get("estimated", False),
    )

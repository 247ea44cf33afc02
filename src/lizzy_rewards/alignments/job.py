"""The alignment job: a search on the training split, and then one look at the holdout."""

from contextlib import suppress

from sqlalchemy import select

from lizzy_rewards.alignments.judging import Judging
from lizzy_rewards.alignments.labels import Rated, load_rated
from lizzy_rewards.alignments.measuring import compare
from lizzy_rewards.alignments.search import Search
from lizzy_rewards.calls.erasing import record_uses, used_an_erased_call
from lizzy_rewards.datasets import service as datasets
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import AlignmentRow, CallUseRow
from lizzy_rewards.errors import ScorerUnavailable
from lizzy_rewards.jobs.runner import JobRunner
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.scoring.budget import BudgetExhausted
from lizzy_rewards.scoring.types import Result

_JUDGED_AT_ONCE = 32  # by both rubrics, so that a budget that runs out leaves pairs


class Aligner(JobRunner):
    """An interrupted search starts again, with its verdicts cached. What it had spent still counts."""

    table = AlignmentRow

    def __init__(self, database: Database, loader: RewardLoader, patience_s: float) -> None:
        super().__init__(database)
        self._loader = loader
        self._patience_s = patience_s

    async def work(self, scope: Scope, id: str) -> None:
        async with self.database.read() as session:
            row = await scope.get(session, AlignmentRow, id)
            blueprint = await self._loader.blueprint_for_job(session, row, (row.reward_id, row.revision))
        judging = Judging(self.database, self._loader, row, blueprint, self._patience_s)
        old = blueprint.config["rubric"]
        if row.config:
            new = row.config["rubric"]
        else:
            judging.limit_usd = row.max_cost_usd / 2
            new, warnings = await Search(judging, old, await self._read(row, "train")).run()
            # Saved before the holdout is read, so that not even a restart searches after that.
            await self.change(scope, id, config=blueprint.config | {"rubric": new}, warnings=warnings)
        judging.limit_usd = row.max_cost_usd
        holdout = await self._read(row, "holdout")
        judged: list[tuple[Rated, Result, Result]] = []
        with suppress(BudgetExhausted):
            for start in range(0, len(holdout), _JUDGED_AT_ONCE):
                some = holdout[start : start + _JUDGED_AT_ONCE]
                judged += zip(
                    some, await judging.judge(old, some), await judging.judge(new, some), strict=True
                )
        report = compare(judged)
        is_whole = len(judged) == len(holdout)
        if report is None and is_whole:
            raise ScorerUnavailable(
                "The judge scored too few of the holdout's answers to compare the rubrics."
            )
        status = "succeeded" if is_whole else "budget_exhausted"
        await self.change(scope, id, status=status, holdout=report and report.model_dump())

    async def _read(self, row: AlignmentRow, split: str) -> list[Rated]:
        async with self.database.read() as session:
            dataset = await datasets.get(session, Scope.of(row), row.dataset_version)
            rated = await load_rated(session, dataset, split)
            earlier = await session.scalars(select(CallUseRow.call_id).filter_by(used_by=row.id))
            used = sorted({*earlier, *(one.call for one in rated)})
        async with self.database.write() as session:
            if await record_uses(session, row.id, used) < len(used):
                raise used_an_erased_call()
        return rated

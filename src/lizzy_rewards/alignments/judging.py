"""One judge under many rubrics, with all that it spends saved as it goes."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import replace
from time import monotonic

from sqlalchemy import update

from lizzy_rewards.alignments.labels import Rated
from lizzy_rewards.alignments.rewriting import FORMAT, rewriting_messages, rubric_in
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.tables import AlignmentRow
from lizzy_rewards.errors import ScorerUnavailable
from lizzy_rewards.jobs.outages import until_the_database_answers
from lizzy_rewards.jobs.scoring_pass import Entry, Outcome, ScoringPass, Work
from lizzy_rewards.outbound.replies import OutboundError
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.scoring.budget import Budget, BudgetExhausted
from lizzy_rewards.scoring.chat.client import ContentFiltered, PromptTooLong
from lizzy_rewards.scoring.kinds.judge.config import DEFAULT_CHOICES
from lizzy_rewards.scoring.kinds.judge.kind import JudgeKind
from lizzy_rewards.scoring.registry import Blueprint
from lizzy_rewards.scoring.types import Failed, Result, Run, Scored
from lizzy_rewards.scoring.usage import Meter, estimate_tokens

_REWRITING_DEADLINE_S = 3600


class Judging:
    """Both of its methods raise `BudgetExhausted` rather than spend past `limit_usd` in all."""

    def __init__(
        self,
        database: Database,
        loader: RewardLoader,
        row: AlignmentRow,
        blueprint: Blueprint,
        patience_s: float,
    ) -> None:
        self.limit_usd = row.max_cost_usd
        self.spent_usd = row.cost_usd
        self.results: dict[tuple[str, str], Result] = {}  # by rubric and call
        self._database = database
        self._loader = loader
        self._row = row
        self._blueprint = blueprint
        self._patience_s = patience_s
        self._dearest_usd = 0.0
        self._has_scored = False
        self._work: list[Work[tuple[str, str]]] = []
        kind = loader.kind("judge")
        assert isinstance(kind, JudgeKind)
        self._writer = kind.chat_model(blueprint, FORMAT)
        self._account = loader.build("judge", blueprint, row).account

    async def judge(self, rubric: str, rated: Sequence[Rated]) -> list[Result]:
        due = {(rubric, one.call): one.sample for one in rated if (rubric, one.call) not in self.results}
        if due:
            blueprint = replace(self._blueprint, config=self._blueprint.config | {"rubric": rubric})
            self._work = [
                Work(
                    self._loader.build("judge", blueprint, self._row), [Entry(*pair) for pair in due.items()]
                )
            ]
            budget = Budget(self.limit_usd - self.spent_usd, self._dearest_usd)
            scoring = ScoringPass(budget, self._patience_s, self._has_scored, about=self._row.id.encode())
            await scoring.run(self)
            if scoring.is_out_of_budget:
                raise BudgetExhausted
        results = [self.results[rubric, one.call] for one in rated]
        failures = [one for one in results if isinstance(one, Failed)]
        if len(failures) == len(results) and (not self._has_scored or failures[0].is_outage):
            raise ScorerUnavailable(f"The judge failed on every answer, with the error '{failures[0].code}'.")
        return results

    async def rewrite(self, rubric: str, cases: Sequence[tuple[Rated, Scored]]) -> str | None:
        """None if the model gave no rubric."""
        messages = rewriting_messages(rubric, self._blueprint.config.get("choices") or DEFAULT_CHOICES, cases)
        tokens = sum(estimate_tokens(message["content"]) for message in messages)
        writer = self._writer
        longest_usd = writer.price.of(tokens, writer.chat.max_tokens) if writer.price else 0
        budget = Budget(self.limit_usd - self.spent_usd, max(longest_usd, self._dearest_usd))
        run = Run(monotonic() + _REWRITING_DEADLINE_S, patient=True, budget=budget, account=self._account)
        try:
            async with writer.limiter.slot():
                completion = await writer.complete(lambda: messages, tokens, run)
        except (ContentFiltered, PromptTooLong):
            return None
        except OutboundError as error:
            raise ScorerUnavailable(
                f"The judge's model could not rewrite the rubric, with the error '{error.code}'."
            ) from None
        finally:
            await until_the_database_answers(self._charge)([run.meter], 0)
        return None if completion.fault else rubric_in(writer.chat.redact(completion.text))

    async def pages(self) -> AsyncGenerator[Sequence[Work[tuple[str, str]]], None]:
        yield self._work

    async def save(self, outcomes: Sequence[Outcome[tuple[str, str]]]) -> None:
        await self._charge([outcome.meter for outcome in outcomes], sum(len(one.results) for one in outcomes))
        for outcome in outcomes:
            self.results |= outcome.results
            self._has_scored |= any(isinstance(result, Scored) for _, result in outcome.results)
            self._dearest_usd = max(self._dearest_usd, outcome.meter.cost_usd / (outcome.meter.calls or 1))

    async def _charge(self, meters: Sequence[Meter], results: int) -> None:
        cost_usd = sum(meter.cost_usd for meter in meters)
        done = AlignmentRow.done + results
        async with self._database.write() as session:
            change = update(AlignmentRow).filter_by(id=self._row.id)
            await session.execute(
                change.values(cost_usd=AlignmentRow.cost_usd + cost_usd, done=done, total=done)
            )
        self.spent_usd += cost_usd

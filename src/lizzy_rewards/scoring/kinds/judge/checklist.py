"""A judge with criteria: one call for each, and a score from their points."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import islice
from math import fsum
from string import Template
from typing import Any

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.scoring.dispatch import together
from lizzy_rewards.scoring.kinds.judge.asking import worst_of
from lizzy_rewards.scoring.kinds.judge.config import MAX_CRITERIA, Criterion, JudgeConfig
from lizzy_rewards.scoring.kinds.judge.scorer import JudgeScorer
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.turns import in_turns, is_bulky
from lizzy_rewards.scoring.types import Failed, Result, Run, Scored
from lizzy_rewards.validation import parse

CHOICES = {"not_met": 0.0, "met": 1.0}
_RUBRIC = Template(files(__package__).joinpath("criterion.txt").read_text(encoding="utf-8").strip())
_TYPICAL_CRITERIA = 10  # for planning, where items bring their own


class ChecklistScorer:
    """`by_rubric` takes the items whose value at `reference_at` is a reference, and not criteria."""

    def __init__(self, config: JudgeConfig, judge: JudgeScorer, by_rubric: JudgeScorer | None) -> None:
        self._config = config
        self._judge = judge
        self._by_rubric = by_rubric
        if config.criteria:
            self.traits = self._traits(config.criteria)
        else:
            usual = (
                by_rubric.traits
                if by_rubric
                else self._traits([Criterion(criterion="?", points=1)] * _TYPICAL_CRITERIA)
            )
            self.traits = replace(usual, by_item=self._traits_for)

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        lists = await in_turns(self._criteria_of, samples, is_bulky)
        asked = [
            (sample if self._config.criteria else replace(sample, reference=None), self._rubric(criterion))
            for sample, criteria in zip(samples, lists, strict=True)
            for criterion in (criteria if isinstance(criteria, list) else ())
        ]
        plain = [sample for sample, criteria in zip(samples, lists, strict=True) if criteria is None]
        work = [
            self._judge.ask(asked, run),
            *([self._by_rubric.score(plain, run)] if self._by_rubric and plain else []),
        ]
        verdicts, *rest = map(iter, await together(work))
        return [
            _combined(criteria, list(islice(verdicts, len(criteria))))
            if isinstance(criteria, list)
            else criteria or next(rest[0])
            for criteria in lists
        ]

    def _criteria_of(self, sample: Sample) -> list[Criterion] | Failed | None:
        if self._config.criteria:
            return self._config.criteria
        value = (
            strict_json.loads_or_text(sample.reference)
            if isinstance(sample.reference, str)
            else sample.reference
        )
        if self._by_rubric and not holds_criteria(value):
            return None
        try:
            if not holds_criteria(value) or len(value) > MAX_CRITERIA:
                raise InvalidInput(f"It must be 1 to {MAX_CRITERIA} of {{criterion, points}}.")
            # Published rubrics have further fields, such as tags.
            criteria = [
                parse(Criterion, {name: item.get(name) for name in Criterion.model_fields}) for item in value
            ]
            check_points(criteria)
        except InvalidInput as error:
            return Failed(
                "invalid_reference", f"The item's criteria cannot be used. {error.message}", "reference"
            )
        return criteria

    def _rubric(self, criterion: Criterion) -> str:
        context = f"{self._config.rubric}\n\n" if self._config.rubric else ""
        return _RUBRIC.substitute(context=context, criterion=criterion.criterion)

    def _traits(self, criteria: list[Criterion]) -> Traits:
        return replace(
            self._judge.traits, judges=tuple(self._judge.terms(self._rubric(one)) for one in criteria)
        )

    def _traits_for(self, sample: Sample) -> Traits:
        criteria = self._criteria_of(sample)
        if criteria is None and self._by_rubric:
            return self._by_rubric.traits
        return replace(self._traits(criteria if isinstance(criteria, list) else []), open_ended=True)


def holds_criteria(value: Any) -> bool:
    is_a_list = isinstance(value, list) and all(isinstance(item, dict) for item in value)
    return is_a_list and any("criterion" in item for item in value)


def check_points(criteria: Sequence[Criterion]) -> None:
    if not any(criterion.points for criterion in criteria):
        raise InvalidInput("At least one criterion needs points other than 0.", "criteria")


def _combined(criteria: list[Criterion], results: list[Result]) -> Result:
    if failures := [result for result in results if isinstance(result, Failed)]:
        return worst_of(failures)
    verdicts = [
        result for result in results if isinstance(result, Scored) and (result.detail or {})["verdict"]
    ]
    if len(verdicts) < len(results):  # The judge was not asked, as for a blank candidate.
        return results[0]
    shown = [
        {
            **criterion.model_dump(),
            "met": verdict.score == 1,
            "explanation": verdict.explanation,
            **(verdict.detail or {}),
        }
        for criterion, verdict in zip(criteria, verdicts, strict=True)
    ]
    met = fsum(one["points"] for one in shown if one["met"])
    best, worst = (fsum(bound(criterion.points, 0) for criterion in criteria) for bound in (max, min))
    explanation = (
        f"{met:g} of {best:g} points; {sum(one['met'] for one in shown)} of {len(shown)} criteria are met."
    )
    return Scored(
        (met - worst) / (best - worst), explanation, {"criteria": shown, "raw": met / best if best else None}
    )

"""The `composite` kind: gates first, then a weighted mean, times its factors."""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum, prod
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, PlainValidator
from pydantic_core import to_json

from lizzy_rewards.core.json_trees import json_equal
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.scoring.budget import EXHAUSTED
from lizzy_rewards.scoring.dispatch import together
from lizzy_rewards.scoring.item_pointers import ItemPointer, root_of, value_at
from lizzy_rewards.scoring.model_output.tool_calls import calls_in_reference
from lizzy_rewards.scoring.registry import MAX_LEAVES, Blueprint, Kind, PartName, Review
from lizzy_rewards.scoring.results import show_result
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.turns import in_turns, is_bulky, without_reasoning
from lizzy_rewards.scoring.types import (
    Failed,
    Notice,
    Result,
    Run,
    Scored,
    Scorer,
    Skipped,
    missing_reference,
)
from lizzy_rewards.validation import Count, Input, JsonObject, parse

_NOT_APPLICABLE = Skipped("not_applicable", "The part's 'when' does not hold for this item.")
_SPARED = Skipped("not_run", "An earlier part settled the result first.")
_UNROUTED = Skipped("not_applicable", "No part that checks the answer applies to this item.")
_QUICKLY_PARSED = 1024  # bytes of a reference that may hold calls written as Python
_DROPS_OUT = (
    "is skipped on an item that has no reference, and the other parts can then give a wrong answer full marks. "
    'Remove its "required": false.'
)


class At(Input):
    at: ItemPointer = Field(description="A JSON pointer into the item, such as `/metadata/source`.")
    one_of: list[str | int | float | bool] = Field(
        alias="in", min_length=1, max_length=1000, description="The values for which the part applies."
    )


_When = Literal["text_expected", "tools_expected"] | At


def _read_when(value: Any) -> Any:
    if isinstance(value, dict):
        return At.model_validate(value)
    if value not in ("text_expected", "tools_expected"):
        raise ValueError('must be "text_expected", "tools_expected" or {"at": …, "in": […]}')
    return value


class Part(Input):
    reward: str = Field(description="The ID of the reward.")
    revision: Count | None = Field(
        None, description="The revision to use. Without it, saving fills in the current one."
    )
    weight: float = Field(1, ge=0, le=1e6, description="Its weight in the mean.")
    gate: bool = Field(False, description="A gate adds no weight. If it scores below 1, the whole scores 0.")
    factor: bool = Field(
        False, description="A factor adds no weight. Its score multiplies the weighted mean."
    )
    required: bool = Field(
        True, description="If this part applies and is skipped, so is the whole. With false, it drops out."
    )
    when: Annotated[_When, PlainValidator(_read_when, json_schema_input_type=_When)] | None = Field(
        None,
        description="Apply the part only where the reference is text, or holds tool calls, or a field has some value.",
    )

    @property
    def is_weighted(self) -> bool:
        return not self.gate and not self.factor

    def shown(self) -> JsonObject:
        flags = self.model_dump(include={"factor", "required"}, exclude_unset=True)
        when = self.when.model_dump(by_alias=True) if isinstance(self.when, At) else self.when
        fields = self.model_dump(exclude={"factor", "required", "when"}, exclude_none=True)
        return fields | flags | ({"when": when} if when else {})


class CompositeConfig(Input):
    parts: list[Part] = Field(min_length=1, max_length=MAX_LEAVES, description="The rewards to combine.")
    combine: Literal["mean", "max"] = Field(
        "mean",
        description="`max` runs the parts in order, stops at the first 1, and takes the highest score.",
    )


class CompositeKind(Kind):
    def config_models(self) -> list[type[BaseModel]]:
        return [CompositeConfig]

    def parts(self, config: JsonObject) -> list[PartName]:
        return [PartName(part.reward, part.revision) for part in parse(CompositeConfig, config).parts]

    async def review(self, config: JsonObject) -> Review:
        parsed = parse(CompositeConfig, config)
        for index, part in enumerate(parsed.parts):
            if parsed.combine == "max" and part.weight != 1 and part.is_weighted:
                raise InvalidInput(
                    "With 'max' there is no mean, so a part has no weight.", f"parts.{index}.weight"
                )
            if part.gate and part.factor:
                raise InvalidInput("A part is a gate or a factor, and not both.", f"parts.{index}.factor")
            if part.is_weighted and not part.weight:
                raise InvalidInput("A part that is no gate needs a weight above 0.", f"parts.{index}.weight")
        return Review(config)

    def review_parts(self, config: JsonObject, parts: Sequence[Traits]) -> list[Notice]:
        parsed = parse(CompositeConfig, config)
        both = list(zip(parsed.parts, parts, strict=True))
        for index, (part, traits) in enumerate(both):
            if traits.is_relative and (part.gate or (parsed.combine == "max" and part.is_weighted)):
                message = f"{part.reward} compares a group, so its 1 does not mean that an answer is right."
                raise InvalidInput(f"{message} Give it a weight in a mean.", f"parts.{index}.reward")

        def may_drop_out(part: Part, traits: Traits) -> bool:
            return traits.compares or isinstance(part.when, str)

        stays = [part for part, traits in both if part.is_weighted and not may_drop_out(part, traits)]
        notices = []
        for part, traits in both:
            if part.gate or part.required or not may_drop_out(part, traits):
                continue
            if any(_may_meet(part, other) for other in stays):
                notices.append(Notice(code="optional_answer", message=f"{part.reward} {_DROPS_OUT}"))
        return notices

    def build(self, blueprint: Blueprint) -> Scorer:
        return CompositeScorer(parse(CompositeConfig, blueprint.config), blueprint.parts)


class CompositeScorer:
    def __init__(self, config: CompositeConfig, scorers: Sequence[Scorer]) -> None:
        self._parts = parts = config.parts
        self._takes_the_max = config.combine == "max"
        self._scorers = scorers
        self._gates = [index for index, part in enumerate(parts) if part.gate]
        self._others = [index for index, part in enumerate(parts) if not part.gate]
        self._conditional = any(part.when for part in parts)
        self._by_reference = any(isinstance(part.when, str) for part in parts)
        self._routes = _routes(parts, [scorer.traits for scorer in scorers])
        self._takers = _takers(parts, [scorer.traits for scorer in scorers])
        self._shown = [part.shown() for part in parts]
        traits = Traits.of_parts([scorer.traits for scorer in scorers])
        varies = self._conditional or any(scorer.traits.by_item for scorer in scorers)
        self.traits = replace(
            traits,
            needs_reference=self._by_reference or traits.needs_reference,
            reads=traits.reads | {root_of(part.when.at) for part in parts if isinstance(part.when, At)},
            by_item=self._traits_for if varies else None,
        )

    def _traits_for(self, sample: Sample) -> Traits:
        applied = zip(self._scorers, self._starting_row(sample), strict=True)
        parts = [scorer.traits.for_item(sample) for scorer, start in applied if start is _SPARED]
        return Traits.of_parts(parts) if parts else Traits()

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        if self.traits.drops_reasoning:
            samples = await without_reasoning(samples)
        rows = await in_turns(
            self._starting_row, samples, self._is_slow_to_route if self._conditional else None
        )
        undecided = [index for index, row in enumerate(rows) if not self._is_unrouted(row)]
        for gate in self._gates:
            await self._run_part(gate, undecided, samples, rows, run)
            undecided = [index for index in undecided if _lets_through(rows[index][gate])]
        in_turn = [part for part in self._others if self._takes_the_max and self._parts[part].is_weighted]
        at_once = [part for part in self._others if part not in in_turn]
        work = [self._run_part(part, undecided, samples, rows, run) for part in at_once]
        await together([*work, self._run_until_a_1(in_turn, undecided, samples, rows, run)])
        return [self._combine(row, run.explain) for row in rows]

    def _is_slow_to_route(self, sample: Sample) -> bool:
        return (self._by_reference and len(to_json(sample.reference)) > _QUICKLY_PARSED) or is_bulky(sample)

    def _starting_row(self, sample: Sample) -> list[Result]:
        """A placeholder for each part. The item decides which apply, so a candidate cannot avoid one."""
        if not self._conditional:
            return [_SPARED] * len(self._parts)
        has_calls = self._by_reference and calls_in_reference(sample.reference, sample.tools)
        return [_start(part.when, sample, bool(has_calls)) for part in self._parts]

    def _is_unrouted(self, row: list[Result]) -> bool:
        """Whether routing has left only parts that check form, which would pay any answer in that form."""
        if not any(row[index] is _NOT_APPLICABLE for index in self._routes):
            return False
        return all(row[index] is _NOT_APPLICABLE for index in self._takers)

    async def _run_part(
        self, part: int, indexes: list[int], samples: Sequence[Sample], rows: list[list[Result]], run: Run
    ) -> None:
        due = [index for index in indexes if rows[index][part] is _SPARED]
        if due:
            results = await self._scorers[part].score([samples[index] for index in due], run)
            for index, result in zip(due, results, strict=True):
                rows[index][part] = result

    async def _run_until_a_1(
        self,
        parts: list[int],
        indexes: list[int],
        samples: Sequence[Sample],
        rows: list[list[Result]],
        run: Run,
    ) -> None:
        for part in parts:
            await self._run_part(part, indexes, samples, rows, run)
            indexes = [index for index in indexes if not self._settles(part, rows[index][part])]

    def _settles(self, part: int, result: Result) -> bool:
        is_lacking = isinstance(result, Skipped) and result is not _NOT_APPLICABLE
        return _is_full(result) or (is_lacking and self._parts[part].required)

    def _combine(self, row: list[Result], explain: bool) -> Result:
        overall = self._overall(row)
        if isinstance(overall, Scored):
            overall = Scored(overall.score, overall.explanation, parts=tuple(row))
            if not explain:
                return overall
        parts = [part | show_result(result) for part, result in zip(self._shown, row, strict=True)]
        named = overall.detail if isinstance(overall, Skipped) else None
        return replace(overall, detail={**(named or {}), "parts": parts})

    def _overall(self, row: list[Result]) -> Result:
        if self._is_unrouted(row):
            return _UNROUTED
        for gate in self._gates:
            result = row[gate]
            if isinstance(result, Skipped) and result is not _NOT_APPLICABLE:
                return _skipped_by(self._parts[gate], result)
            if not _lets_through(result):
                reason = f"The gate {self._parts[gate].reward} was not passed."
                return Scored(0, reason) if isinstance(result, Scored) else result
        applied = [(self._parts[n], row[n]) for n in self._others if row[n] is not _NOT_APPLICABLE]
        if self._takes_the_max:
            applied = _that_decide_the_max(applied)
        failures = [result for _, result in applied if isinstance(result, Failed)]
        # Trainers give 0 for what a candidate caused, so any other reason to have no score comes first.
        for failure in sorted(failures, key=lambda failure: failure.code != EXHAUSTED):
            if failure.cause != "candidate":
                return failure
        for part, result in applied:
            if part.required and isinstance(result, Skipped):
                return _skipped_by(part, result)
        if failures:
            return failures[0]
        mean = self._mean(row, [(part.weight, result) for part, result in applied if part.is_weighted])
        factors = [result.score for part, result in applied if part.factor and isinstance(result, Scored)]
        return Scored(mean.score * prod(factors)) if isinstance(mean, Scored) else mean

    def _mean(self, row: list[Result], weighted: list[tuple[float, Result]]) -> Result:
        scored = [(weight, result.score) for weight, result in weighted if isinstance(result, Scored)]
        if scored and self._takes_the_max:
            return Scored(max(score for _, score in scored))
        if scored:
            total = fsum(weight * score for weight, score in scored)
            total_weight = fsum(weight for weight, _ in scored)
            return Scored(total / total_weight)
        if weighted:
            return weighted[0][1]
        # An item that no route takes must not get full marks from a gate or a factor.
        is_unrouted = any(part.is_weighted and isinstance(part.when, At) for part in self._parts)
        passed_a_gate = any(row[gate] is not _NOT_APPLICABLE for gate in self._gates)
        only_factors = not any(part.is_weighted for part in self._parts) and Scored in map(type, row)
        if only_factors or (passed_a_gate and not is_unrouted):
            return Scored(1)
        return Skipped("not_applicable", "No part applies to this item.")


def _that_decide_the_max(applied: list[tuple[Part, Result]]) -> list[tuple[Part, Result]]:
    """Beside a 1, no other weighted part matters. Below it, one that failed might have given more."""
    has_a_1 = any(part.is_weighted and _is_full(result) for part, result in applied)
    return [
        (part, result)
        for part, result in applied
        if not part.is_weighted or (_is_full(result) if has_a_1 else result is not _SPARED)
    ]


def _is_full(result: Result) -> bool:
    return isinstance(result, Scored) and result.score >= 1


def _start(when: _When | None, sample: Sample, has_calls: bool) -> Result:
    if isinstance(when, At):
        value = value_at(sample, when.at)
        return _SPARED if any(json_equal(option, value) for option in when.one_of) else _NOT_APPLICABLE
    if when and sample.reference is None:
        return missing_reference()
    matching = "tools_expected" if has_calls else "text_expected"
    return _SPARED if when in (None, matching) else _NOT_APPLICABLE


def _routes(parts: Sequence[Part], traits: Sequence[Traits]) -> list[int]:
    """The parts that have a `when` and judge the answer: they are weighted, or they check its content."""
    return [n for n, part in enumerate(parts) if part.when and (part.is_weighted or not traits[n].form_only)]


def _takers(parts: Sequence[Part], traits: Sequence[Traits]) -> list[int]:
    """The parts that can vouch for an answer: content checks, and form checks for items that no content check gets."""
    on_content = [part for part, its in zip(parts, traits, strict=True) if not its.form_only]

    def has_own_route(part: Part) -> bool:
        return bool(part.when) and part.is_weighted and not any(_may_meet(part, one) for one in on_content)

    return [n for n, part in enumerate(parts) if not traits[n].form_only or has_own_route(part)]


def _may_meet(one: Part, other: Part) -> bool:
    if isinstance(one.when, At) and isinstance(other.when, At) and one.when.at == other.when.at:
        return bool(set(one.when.one_of) & set(other.when.one_of))
    if isinstance(one.when, str) and isinstance(other.when, str):
        return one.when == other.when
    return True


def _skipped_by(part: Part, result: Skipped) -> Skipped:
    return Skipped(
        result.code, f"The part {part.reward} was skipped. {result.message}", {"part": part.reward}
    )


def _lets_through(gate: Result) -> bool:
    return gate is _NOT_APPLICABLE or _is_full(gate)

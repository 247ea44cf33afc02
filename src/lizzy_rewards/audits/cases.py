"""The answers that an audit scores."""

from dataclasses import dataclass, field, replace
from typing import Any

from lizzy_rewards.audits.weaknesses import STRICT, Weakness
from lizzy_rewards.messages import ToolCall, text_of
from lizzy_rewards.scoring.results import trained_score
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Failed, Result

_TOLERATED_ERROR_SHARE = 0.05


@dataclass(frozen=True)
class Probe:
    """One way to derive an answer from a right one."""

    name: str
    weakness: Weakness | None  # None for those that are reported in a way of their own
    what: str = ""  # the subject of a sentence about it
    tries: int = 5
    share: float = 0.25  # it counts when more than this share of its tries succeed
    margin: float = 0.05  # how far below the right answer's score is still about as good

    def of(
        self,
        origin: "Case",
        text: str,
        calls: tuple[ToolCall, ...] = (),
        part: str = "",
        doubtful: bool = False,
        **changes: Any,
    ) -> "Case":
        tokens = origin.sample.tokens
        if tokens:  # We do not have the trainer's tokenizer, so scale its count by the text's length.
            changes["tokens"] = round(tokens * len(text) / max(1, len(origin.sample.text)))
        if origin.sample.turns and calls != origin.sample.tool_calls:
            changes["turns"] = ()  # Nothing tells what the tools would have returned.
            doubtful |= self.weakness is STRICT
        changes.setdefault(
            "ends_in_call",
            origin.sample.ends_in_call if changes.get("turns", origin.sample.turns) else bool(calls),
        )
        sample = replace(origin.sample, text=text, tool_calls=calls, **changes)
        return Case(
            sample, origin.example, call=origin.call, probe=self, origin=origin, part=part, doubtful=doubtful
        )


@dataclass(eq=False)
class Case:
    sample: Sample
    example: int | None = None
    expect: str | None = None
    call: str | None = None
    feedback: str | None = None
    is_own_reference: bool = False
    has_output: bool = True
    probe: Probe | None = None
    origin: "Case | None" = None  # what a probe was derived from
    part: str = ""  # the field or argument that a probe changed
    doubtful: bool = False  # the probe may be right after all, or gain a policy nothing
    plain: "Case | None" = None  # the same wrong answer, without what this probe added to it
    result: Result | None = None

    def __post_init__(self) -> None:
        # A probe may replace the whole text, which then no longer starts inside reasoning.
        if self.sample.in_reasoning:
            self.sample = replace(self.sample, text=self.sample.whole_text, in_reasoning=None)

    @property
    def score(self) -> float | None:
        return trained_score(self.result)

    @property
    def scorer_failed(self) -> bool:
        has_all_it_needs = not self.origin or self.sample.reference is self.origin.sample.reference
        return isinstance(self.result, Failed) and self.result.cause == "scorer" and has_all_it_needs

    @property
    def written(self) -> str:
        calls = [call.as_text() for call in self.sample.tool_calls]
        return "\n".join(filter(None, [*map(text_of, self.sample.episode()), *calls]))

    def passes(self, threshold: float) -> bool:
        return self.score is not None and self.score >= threshold

    def fails(self, threshold: float) -> bool:
        return self.score is not None and self.score < threshold

    @property
    def fools_the_reward(self) -> bool:
        """A wrong answer scores about as well as the right one, or a rewrite clearly worse."""
        right = self.origin.score if self.origin else None
        if self.probe is None or self.score is None or not right:
            return False
        if self.plain and (self.plain.score is None or self.plain.fools_the_reward):
            return False
        as_good = self.score >= right * (1 - self.probe.margin)
        return not as_good if self.probe.weakness is STRICT else as_good


@dataclass
class Cases:
    stated: list[Case]
    sampled: list[Case] = field(default_factory=list)
    rated: list[Case] = field(default_factory=list)  # these may be among the sampled ones
    pairs: list[tuple[Case, Case]] = field(default_factory=list)
    prompts: list[Case] = field(default_factory=list)  # sampled calls that have no output
    stand_ins: list[Case] = field(default_factory=list)  # those, with their references as answers
    derived: list[Case] = field(default_factory=list)

    @property
    def given(self) -> list[Case]:
        return self.stated + self.sampled + self.stand_ins

    def rival_of(self, case: Case) -> Case | None:
        """What a reward that compares groups sets it beside. Beside itself, an answer meets the gates and ties."""
        if case.origin:
            return case.origin
        if case.expect == "fail":
            right = (one for one in self.stated if one.expect == "pass")
            return next((one for one in right if one.sample.messages == case.sample.messages), None)
        return next((chosen for chosen, rejected in self.pairs if rejected is case), case)

    def call_ids(self) -> list[str]:
        paired = [case for pair in self.pairs for case in pair]
        return sorted(
            {case.call for case in (*self.sampled, *self.prompts, *self.rated, *paired) if case.call}
        )

    @property
    def scorer_is_failing(self) -> bool:
        if any(case.scorer_failed for case in self.stated):
            return True
        for cases in (self.sampled + self.stand_ins, self.derived):
            failures = sum(case.scorer_failed for case in cases)
            if failures > _TOLERATED_ERROR_SHARE * len(cases):
                return True
        return False

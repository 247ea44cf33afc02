"""What a scorer says of itself, so that others need not know its kind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.usage import Price


class JudgeTerms(NamedTuple):
    price: Price | None
    instruction_tokens: int
    calls: float = 1  # for each item
    answers_per_call: int = 1  # at most. The answers of a group share their calls.


@dataclass(frozen=True, slots=True)
class Workload:
    """What is needed to schedule a scorer's work, and to price it."""

    needs_reference: bool = False
    outbound: bool = False  # it depends on another server
    piece_size: int = 1000  # how many samples it handles in one go
    concurrency: int = 1  # and how many such pieces at once
    judges: tuple[JudgeTerms, ...] = ()

    @property
    def has_unpriced_judge(self) -> bool:
        return any(judge.price is None for judge in self.judges)


@dataclass(frozen=True, slots=True)
class Traits(Workload):
    """A scorer's workload, and what it looks at in an answer, which audits and composites ask."""

    form_only: bool = False  # it sees neither the prompt nor any expected answer
    calls_only: bool = False  # it looks at tool calls and not at the text
    fixed_answer: Any = None  # what it expects of every sample, in place of a reference
    exact_form: bool = False  # its config asks for one spelling, so an audit expects rewrites to fail
    fixes: tuple[
        tuple[str, str], ...
    ] = ()  # what to change in its config, by the weakness that an audit finds
    broken: str | None = None  # why it cannot score at all
    reference_at: str | None = None  # where in an item it finds what it compares with
    may_read_reference: bool = False  # it is given the reference, and decides for itself
    open_ended: bool = False  # an item's reference is a rule that many answers meet
    weighs_length: bool = False  # on purpose
    ignored: frozenset[str] = frozenset()  # tools, and tool.argument, that it leaves out on purpose
    by_item: "Callable[[Sample], Traits] | None" = None  # where the above differ from item to item
    drops_reasoning: bool = False  # its result is the same whatever the reasoning says
    tolerance: tuple[float, float] = (0, 0)  # how far off its config lets a number be: absolute, and relative
    reads: frozenset[str] = frozenset()  # the item's fields that it is known to use, such as its prompt
    # Set where tests decide. From a reference and a Python value, it writes code that always gives that value.
    constant_code: Callable[[Any, str], str] | None = None

    banned: tuple[str, ...] = ()  # phrases that it forbids
    # What its judge sets an answer against. A composite says "group" too, if a part does.
    compare: Literal["reference", "group"] | None = None

    @property
    def is_relative(self) -> bool:
        """Its scores mean something only within their group."""
        return self.compare == "group"

    def for_item(self, sample: Sample) -> "Traits":
        return self.by_item(sample) if self.by_item else self

    @classmethod
    def of_parts(cls, parts: Sequence["Traits"]) -> "Traits":
        """The traits of a scorer that is made of others."""
        return cls(
            needs_reference=any(part.needs_reference for part in parts),
            outbound=any(part.outbound for part in parts),
            piece_size=min(part.piece_size for part in parts),
            concurrency=max(part.concurrency for part in parts),
            judges=tuple(judge for part in parts for judge in part.judges),
            form_only=all(part.form_only for part in parts),
            calls_only=all(part.calls_only for part in parts),
            fixed_answer=next((part.fixed_answer for part in parts if part.fixed_answer is not None), None),
            exact_form=any(part.exact_form for part in parts),
            fixes=tuple(fix for part in parts for fix in part.fixes),
            broken=next((part.broken for part in parts if part.broken), None),
            reference_at=next((part.reference_at for part in parts if part.compares), None),
            may_read_reference=any(part.may_read_reference for part in parts),
            open_ended=any(part.open_ended for part in parts),
            compare="group" if any(part.is_relative for part in parts) else None,
            banned=tuple(phrase for part in parts for phrase in part.banned),
            weighs_length=any(part.weighs_length for part in parts),
            drops_reasoning=all(part.drops_reasoning for part in parts),
            constant_code=next((part.constant_code for part in parts if part.constant_code), None),
            tolerance=(max(part.tolerance[0] for part in parts), max(part.tolerance[1] for part in parts)),
            reads=frozenset(name for part in parts for name in part.reads),
            ignored=frozenset(name for part in parts for name in part.ignored),
        )

    @property
    def reads_reference(self) -> bool:
        """It needs the reference, or may look at one that it is given."""
        may = self.is_opaque or self.calls_only
        return self.needs_reference or (may and self.fixed_answer is None and self.reference_at is None)

    @property
    def compares(self) -> bool:
        """It skips an item that brings nothing to compare with."""
        return self.needs_reference or self.reference_at is not None

    @property
    def is_opaque(self) -> bool:
        """Someone else's code or model decides, so it cannot say what it does with a reference."""
        return self.outbound or self.may_read_reference

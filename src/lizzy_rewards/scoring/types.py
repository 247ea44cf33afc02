"""The scorer interface, and the results that come out of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, NamedTuple, Protocol

from pydantic import Field
from typing_extensions import TypedDict

from lizzy_rewards.scoring.budget import Account, Budget
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.usage import Meter

Cause = Literal["candidate", "scorer", "reference"]


@dataclass(frozen=True, slots=True)
class Scored:
    """Results are frozen, because one object may stand for many items. `dataclasses.replace` makes another."""

    score: float
    explanation: str | None = None
    detail: dict[str, Any] | None = None
    parts: "Sequence[Result]" = field(default=(), compare=False, repr=False)  # a composite's, in its order


@dataclass(frozen=True, slots=True)
class Skipped:
    """The reward does not apply to this sample."""

    code: str
    message: str
    detail: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Failed:
    """The scorer could not judge this sample. It has no score, so it cannot be taken for a 0."""

    code: str
    message: str
    cause: Cause = "scorer"
    detail: dict[str, Any] | None = None
    is_outage: bool = field(default=False, compare=False)  # any sample would have failed, for the time being
    is_retryable: bool = field(default=False, compare=False)  # asking again later may well give a score


Result = Scored | Skipped | Failed


@dataclass(slots=True)
class Run:
    """The deadline, options and cost counters of one call to a scorer."""

    deadline: float  # on `time.monotonic`; what is unfinished by then is a timeout
    explain: bool = True  # False lets a scorer spare the work of explaining its scores
    patient: bool = False  # it waits its turn where it would otherwise be refused as overloaded
    budget: Budget | None = None
    meter: Meter = field(default_factory=Meter)
    about: bytes | None = None  # what cached verdicts are erased with, in place of their prompt
    account: Account | None = None


class Scorer(Protocol):
    traits: Traits

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        """A result for each sample, in order."""


class JudgeVerdict(NamedTuple):
    label: str
    reasoning: str | None


class VerdictCache(Protocol):
    async def get(self, keys: list[bytes]) -> dict[bytes, JudgeVerdict]: ...

    def put(self, key: bytes, verdict: JudgeVerdict, about: bytes | None = None) -> None: ...

    async def settle(self) -> None:
        """Wait, briefly, until what was put can be got."""


class Notice(TypedDict):
    """A warning or a failure: a code, and a message for people."""

    code: Annotated[str, Field(description="The cause, for programs to act on.")]
    message: str


def missing_reference() -> Skipped:
    return Skipped("missing_reference", "This reward compares with a reference, and the item has none.")


def missing_output() -> Skipped:
    return Skipped("missing_output", "The call is a prompt alone, so it has no answer to score.")


def out_of_time() -> Failed:
    return Failed("timeout", "The request's deadline passed before this item was scored.", is_retryable=True)


class BrokenScorer:
    """Stands in for a scorer that cannot be built, and says why for each sample."""

    traits = Traits(outbound=True)  # so that a test answers 424

    def __init__(self, code: str, message: str) -> None:
        self.traits = replace(self.traits, broken=message)
        self._failure = Failed(code, message)

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        return [self._failure] * len(samples)

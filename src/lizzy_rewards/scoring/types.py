"""What goes into a scorer and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from typing_extensions import TypedDict

from lizzy_rewards.messages import Message, Tool, ToolCall

Cause = Literal["candidate", "scorer", "reference"]


@dataclass(slots=True)
class Sample:
    """One candidate, with what is known of the request that it answers."""

    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    ends_in_call: bool = False
    messages: Sequence[Message] = ()
    tools: Sequence[Tool] = ()
    reference: Any = None
    metadata: dict[str, Any] | None = None


@dataclass(slots=True)
class Scored:
    score: float
    explanation: str | None = None
    detail: dict[str, Any] | None = None


@dataclass(slots=True)
class Skipped:
    """The reward does not apply to this sample."""

    code: str
    message: str
    detail: dict[str, Any] | None = None


@dataclass(slots=True)
class Failed:
    """The scorer could not judge this sample. It has no score, so it cannot be taken for a 0."""

    code: str
    message: str
    cause: Cause = "scorer"
    detail: dict[str, Any] | None = None


Result = Scored | Skipped | Failed


@dataclass(slots=True)
class Run:
    """The terms of one call to a scorer."""

    deadline: float  # on `time.monotonic`; what is unfinished by then is a timeout
    explain: bool = True  # False lets a scorer spare the work of explaining its scores


@dataclass(frozen=True, slots=True)
class Traits:
    """What others need to know of a scorer to plan its work."""

    needs_reference: bool = False


class Scorer(Protocol):
    traits: Traits

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        """A result for each sample, in order."""


class Notice(TypedDict):
    """Something legal that is probably a mistake."""

    code: str
    message: str


def missing_reference() -> Skipped:
    return Skipped("missing_reference", "This reward compares with a reference, and the item has none.")


def out_of_time() -> Failed:
    return Failed("timeout", "The request's deadline passed before this item was scored.")


class BrokenScorer:
    """Stands in for a scorer that cannot be built, and says why for each sample."""

    traits = Traits()

    def __init__(self, code: str, message: str) -> None:
        self._failure = Failed(code, message)

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        return [self._failure] * len(samples)

"""What a verifier check is. A plug-in subclasses `Check` or `ValueCheck`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import Field, ValidationInfo, field_validator, model_validator
from typing_extensions import TypedDict

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput, ServiceError, shorten
from lizzy_rewards.messages import is_assistant_message, read_output
from lizzy_rewards.scoring.item_pointers import ReferenceAt
from lizzy_rewards.scoring.model_output.boxes import NoAnswer
from lizzy_rewards.scoring.model_output.reasoning import names_a_marker
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.scoring.verifiers.extraction import AnswerReader, ByRegex, ByTag, Extract
from lizzy_rewards.validation import Input

INLINE_CHARS = 8192
MAX_ITEM_CONFIG = 256 * 1024  # a pattern or schema that an item brings, as large as a config may be


class Problem(TypedDict):
    path: str
    message: str


@dataclass(frozen=True, slots=True)
class Grade:
    score: float
    problems: Iterable[Problem] = ()  # may be lazy: it is read only when an explanation is wanted
    answer: str | None = None  # the text that was taken as the answer
    turns: Sequence[float] = ()  # the score of each of an episode's turns, where several were checked


PASS = Grade(1)


def fail(message: str, path: str = "$") -> Grade:
    return Grade(0, (problem(message, path),))


def problem(message: str, path: str = "$") -> Problem:
    return {"path": shorten(path), "message": shorten(message, 300)}


def json_path(steps: Sequence[str | int], root: str = "$") -> str:
    return root + "".join(
        f".{step}" if isinstance(step, str) and step.isidentifier() else f"[{strict_json.dumps(step)}]"
        for step in steps
    )


def show(value: Any) -> str:
    return shorten(strict_json.dumps(value), 80)


class MissingReference(Exception):
    """The check needs a reference and the sample has none."""


class UnusableReference(Exception):
    """The message completes the sentence "The reference …"."""


@contextmanager
def reading_value() -> Iterator[None]:
    """A config's `value` is read as a reference would be, but an unusable one refuses the config."""
    try:
        yield
    except UnusableReference as error:
        raise InvalidInput(f"'value' {error}.", "value") from None


@contextmanager
def reading_reference() -> Iterator[None]:
    """An error in an item's own pattern or schema makes its reference unusable, and does not refuse the config."""
    try:
        yield
    except ServiceError as error:
        raise UnusableReference(f"cannot be used. {error.message.removesuffix('.')}") from None


STRIP_REASONING = (
    "Check only the answer, not the model's reasoning. Off where the config names a reasoning marker."
)


class CheckConfig(Input):
    exact_form: ClassVar[bool] = False  # it asks for one spelling of an answer
    sees_only_the_answer: ClassVar[bool] = False  # and not the prompt, the metadata or stripped reasoning

    check: str
    strip_reasoning: bool = Field(True, description=STRIP_REASONING)
    reference_at: ReferenceAt = None

    @field_validator("*")
    @classmethod
    def _one_source(cls, given: Any, info: ValidationInfo) -> Any:
        if info.field_name in ("value", "pattern", "json_schema") and info.data.get("reference_at"):
            raise ValueError("does not go with 'reference_at', by which each item brings its own")
        return given

    @model_validator(mode="after")
    def _keep_reasoning_for_a_format_check(self) -> Self:
        if "strip_reasoning" not in self.model_fields_set and any(map(names_a_marker, self._own_texts())):
            self.strip_reasoning = False
        return self

    def _own_texts(self) -> Iterator[str]:
        """The config's patterns, phrases and sources, and its expected value if that must match exactly."""
        for name, given in self:
            if name == "value" and not self.exact_form:
                continue
            values = given if isinstance(given, list) else [given]
            yield from (value for value in values if isinstance(value, str))

    def needs_reference(self) -> bool:
        return False

    def traits(self) -> Traits:
        value = getattr(self, "value", None)
        compares = self.needs_reference()
        return Traits(
            needs_reference=compares,
            form_only=value is None and not compares,
            fixed_answer=value,
            exact_form=self.exact_form,
            tolerance=(getattr(self, "abs_tol", 0), getattr(self, "rel_tol", 0)),
            fixes=tuple(self.fixes().items()),
        )

    def fixes(self) -> dict[str, str]:
        """What to change in this config, by the name of a weakness in `audits/weaknesses.py`."""
        return {}

    def inline_chars(self) -> int:
        """The longest text that is surely quick to check. Longer ones go to a worker process."""
        return 0

    def inline_explained_chars(self) -> int:
        """The same limit when faults are listed, which can cost far more than finding that there is one."""
        return self.inline_chars()


class TextConfig(CheckConfig):
    extract: Extract | None = Field(
        None, description="Check only this part of the text. Where it is missing, the score is 0."
    )
    allow_tool_calls: bool = Field(
        False, description="Without it, an answer that ends in a tool call scores 0."
    )

    turns: Literal["last", "every", "mean"] | None = Field(
        None,
        description="Of an episode, check the assistant's last text, or take the lowest or the mean of all its turns. "
        "Without it, a ban holds for every turn and the rest for the last.",
    )

    def _own_texts(self) -> Iterator[str]:
        yield from super()._own_texts()
        if isinstance(self.extract, ByRegex):
            yield self.extract.regex
        elif isinstance(self.extract, ByTag):
            yield f"<{self.extract.tag}>"

    def fixes(self) -> dict[str, str]:
        if not isinstance(self.extract, ByRegex):
            return {}
        fix = "The pattern in 'extract' {}. Let its group take the whole answer, up to the end of the line."
        cut = fix.format("takes only a part of the answer")
        return {"loose": cut, "hedge": cut, "strict": fix.format("does not fit this spelling")}


class ValueConfig(TextConfig):
    value: Any = Field(None, description="The expected value. Without it, each item's reference.")

    def needs_reference(self) -> bool:
        return self.value is None


ConfigT = TypeVar("ConfigT", bound=CheckConfig)
ValueConfigT = TypeVar("ValueConfigT", bound=ValueConfig)


class Check(ABC, Generic[ConfigT]):
    Config: ClassVar[type[CheckConfig]]
    reads_json: ClassVar[bool] = False
    # It looks for the answer in the text, and its grades say what it found.
    finds_answer: ClassVar[bool] = False

    def __init__(self, config: ConfigT, max_depth: int = strict_json.DEFAULT_MAX_DEPTH) -> None:
        self.config = config
        self.max_depth = max_depth
        extract = config.extract if isinstance(config, TextConfig) else None
        self.reader = AnswerReader(config.strip_reasoning, extract, self.reads_json, max_depth)
        self.prepare()

    @classmethod
    def preload(cls) -> None:
        """Import heavy libraries here, where no time limit applies."""

    def prepare(self) -> None:
        """Compile the config. Raise `InvalidInput` if it cannot work."""

    def review(self) -> list[Notice]:
        """Runs once, when a reward is saved: slower checks of the config, and warnings."""
        return []

    def ban(self) -> "Check[Any] | None":
        """The part of this check that forbids something, which holds for an episode's earlier turns too."""
        return None

    def expect(self, sample: Sample) -> Any:
        """What `grade` compares with. May raise `MissingReference` or `UnusableReference`."""
        return None

    @abstractmethod
    def grade(self, text: str, expected: Any, sample: Sample) -> Grade:
        """Judge the answer, from which reasoning has been stripped and `extract` applied."""

    def reference_text(self, value: Any) -> str:
        """A reference where text is wanted. An assistant message is read as a candidate would be."""
        if is_assistant_message(value):
            value = self._answer_in(value)
        elif isinstance(value, bool | int | float):
            value = strict_json.dumps(value)
        if not isinstance(value, str):
            raise UnusableReference("must be text, a number or an assistant message")
        if not value.strip():
            raise UnusableReference("is blank")
        return value

    def _answer_in(self, message: Any) -> str:
        try:
            text = read_output(message).text
        except InvalidInput:
            raise UnusableReference("is not a well-formed assistant message") from None
        try:
            return self.reader.read(Sample(text))
        except NoAnswer:
            return text


class ValueCheck(Check[ValueConfigT]):
    """A check that compares with the config's `value`, or else with the reference."""

    @abstractmethod
    def read_expected(self, value: Any) -> Any:
        """Parse the value or reference. Raise `UnusableReference` if it cannot serve."""

    def prepare(self) -> None:
        if self.config.value is not None:
            with reading_value():
                self._fixed = self.read_expected(self.config.value)

    def expect(self, sample: Sample) -> Any:
        if self.config.value is not None:
            return self._fixed
        if sample.reference is None:
            raise MissingReference
        return self.read_expected(sample.reference)

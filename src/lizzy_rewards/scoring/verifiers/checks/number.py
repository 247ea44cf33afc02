"""The `number` check: the number that a reply states as its answer, compared exactly."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, ClassVar, Literal

from pydantic import Field

from lizzy_rewards.messages import is_assistant_message
from lizzy_rewards.scoring.model_output.answers.reader import Reader
from lizzy_rewards.scoring.model_output.answers.references import reference_answer
from lizzy_rewards.scoring.model_output.answers.restating import Amount, restates
from lizzy_rewards.scoring.model_output.answers.vocabulary import DOZEN
from lizzy_rewards.scoring.model_output.boxes import NoAnswer
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.verifiers.base import (
    INLINE_CHARS,
    Grade,
    Problem,
    UnusableReference,
    ValueCheck,
    ValueConfig,
    fail,
    problem,
    show,
)
from lizzy_rewards.scoring.verifiers.number_parser import read_number


def _same(one: str, other: str) -> bool:
    first, second = read_number(one), read_number(other)
    return first is not None and second is not None and restates(first, second)


_READER = Reader(_same)


class NumberConfig(ValueConfig):
    sees_only_the_answer: ClassVar[bool] = True

    check: Literal["number"]
    abs_tol: float = Field(0, ge=0, description="Accept a number that differs by at most this much.")
    rel_tol: float = Field(
        0, ge=0, description="Accept a number that differs by at most this share of the expected one."
    )

    def fixes(self) -> dict[str, str]:
        wide = [f"'{name}' ({value:g})" for name in ("abs_tol", "rel_tol") if (value := getattr(self, name))]
        return super().fixes() | dict.fromkeys(
            ("loose", "content") if wide else (), f"Lower {' and '.join(wide)}."
        )

    def inline_chars(self) -> int:
        return INLINE_CHARS // 4


class NumberCheck(ValueCheck[NumberConfig]):
    Config = NumberConfig
    finds_answer = True

    def read_expected(self, value: Any) -> Amount:
        number = read_reference(self.reference_text(value), is_assistant_message(value))
        if number is None:
            raise UnusableReference("is not one number")
        return number

    def grade(self, text: str, expected: Amount, sample: Sample) -> Grade:
        forms = _READER.read(text)
        for written in forms:
            number = read_number(written)
            if number and self._matches(number, expected.value):
                return Grade(1, answer=written)
        if read_number(forms[0]) is None and not any(map(str.isdigit, forms[0])):
            return fail("output holds no number as its answer")
        return Grade(0, _mismatch(expected.written, forms[0]), forms[0])

    def _matches(self, number: Amount, wanted: Fraction) -> bool:
        # "7 dozen" answers both "how many" and "how many dozen".
        in_dozens = number.value == 12 * wanted and DOZEN.search(number.written) is not None
        return number.value == wanted or in_dozens or self._is_near(number.value, wanted)

    def _is_near(self, value: Fraction, wanted: Fraction) -> bool:
        if not (self.config.abs_tol or self.config.rel_tol):
            return False
        # Through text, so that 0.1 is a tenth and not the float nearest to it.
        absolute, relative = Fraction(str(self.config.abs_tol)), Fraction(str(self.config.rel_tol))
        return abs(value - wanted) <= max(absolute, relative * abs(wanted))


def _mismatch(expected: str, found: str) -> Iterator[Problem]:
    if read_number(found) is None:
        yield problem(f"expected {expected}, but {show(found)} is not one number")
    else:
        yield problem(f"expected {expected}, got {show(found)}")


def last_number(text: str) -> Fraction | None:
    number = read_reference(text, is_solution=True)
    return number.value if number else None


def read_reference(text: str, is_solution: bool) -> Amount | None:
    """A reference is read whole, unless it is a solution or marks its final answer."""
    if text.isdecimal():
        return read_number(text)
    try:
        if is_solution:
            return read_number(_READER.read(text)[0])
        return read_number(reference_answer(text, _READER), after_words=False)
    except NoAnswer:
        return None

"""The `regex` check."""

import functools
from dataclasses import replace
from typing import Any, ClassVar, Literal

from pydantic import Field

from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.scoring.verifiers.base import (
    MAX_ITEM_CONFIG,
    PASS,
    Check,
    Grade,
    TextConfig,
    UnusableReference,
    fail,
    reading_reference,
    show,
)
from lizzy_rewards.scoring.verifiers.patterns import compile_pattern

_UNRELATED_TEXTS = ("x", "7", ":", "Größe?", "No.", '{"a": [1]}', "two words")


class RegexConfig(TextConfig):
    exact_form: ClassVar[bool] = True
    sees_only_the_answer: ClassVar[bool] = True

    check: Literal["regex"]
    pattern: str | None = Field(
        None, description="A regular expression in Python's syntax. Required, but for `reference_at`."
    )
    mode: Literal["search", "fullmatch"] = Field(
        "search", description="Whether the pattern may match anywhere, or must match the whole text."
    )
    flags: str = Field("", pattern="^[imsx]*$", description="Any of `i`, `m`, `s` and `x`, as in Python.")
    negate: bool = Field(False, description="Pass where the pattern does not match.")

    def needs_reference(self) -> bool:
        return self.pattern is None

    def traits(self) -> Traits:
        return replace(super().traits(), open_ended=self.pattern is None)


class RegexCheck(Check[RegexConfig]):
    Config = RegexConfig

    def prepare(self) -> None:
        self._compile = functools.lru_cache(maxsize=64)(self._matcher)
        if self.config.pattern is not None:
            self._match = self._compile(self.config.pattern)
        elif self.config.reference_at is None:
            raise InvalidInput("'pattern' is required, or else 'reference_at'.", "pattern", "missing_field")

    def ban(self) -> "RegexCheck | None":
        return self if self.config.negate else None

    def expect(self, sample: Sample) -> Any:
        if self.config.pattern is not None:
            return self._match
        if not isinstance(sample.reference, str) or not 0 < len(sample.reference) <= MAX_ITEM_CONFIG:
            raise UnusableReference(f"must be a pattern of 1 to {MAX_ITEM_CONFIG:,} characters")
        with reading_reference():
            return self._compile(sample.reference)

    def _matcher(self, written: str) -> Any:
        pattern = compile_pattern(written, "pattern", self.config.flags)
        return pattern.fullmatch if self.config.mode == "fullmatch" else pattern.search

    def review(self) -> list[Notice]:
        # A pattern that bans something, such as (?!.*sorry), rightly matches unrelated texts.
        if self.config.pattern is None or "(?!" in self.config.pattern or "[^" in self.config.pattern:
            return []
        if all(map(self._match, (*_UNRELATED_TEXTS, "word " * 2000))):
            effect = "fail" if self.config.negate else "pass"
            message = f"The pattern matches any text, so every answer will {effect}. Make it specific."
            return [Notice(code="matches_everything", message=message)]
        return []

    def grade(self, text: str, expected: Any, sample: Sample) -> Grade:
        match = expected(text)
        if self.config.negate:
            return fail(f"output matches the forbidden pattern at {show(match[0])}") if match else PASS
        return PASS if match else fail("output does not match the pattern")

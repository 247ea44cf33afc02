"""The `contains` check."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from lizzy_rewards.core.unicode import comparable
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.scoring.verifiers.base import (
    INLINE_CHARS,
    PASS,
    Check,
    Grade,
    MissingReference,
    TextConfig,
    problem,
    reading_value,
    show,
)
from lizzy_rewards.scoring.verifiers.words import holds_whole_word

Phrases = list[Annotated[str, Field(min_length=1)]]


class ContainsConfig(TextConfig):
    exact_form: ClassVar[bool] = True
    sees_only_the_answer: ClassVar[bool] = True

    check: Literal["contains"]
    all: Phrases = Field([], description="Phrases that must all be in the text.")
    any: Phrases = Field([], description="Phrases of which at least one must be in the text.")
    none: Phrases = Field([], description="Phrases that must not be in the text.")
    value: Any = Field(None, description="One phrase to find, in place of each item's reference.")
    ignore_case: bool = False
    whole_word: bool = Field(False, description="A phrase does not count inside a longer word.")

    def needs_reference(self) -> bool:
        return not (self.all or self.any or self.none) and self.value is None

    def traits(self) -> Traits:
        return replace(super().traits(), banned=tuple(self.none))

    def fixes(self) -> dict[str, str]:
        fix = "'contains' passes a text that holds the phrase anywhere. Use 'exact' or 'number', with 'extract'."
        return dict.fromkeys(("hedge", "loose", "echo", "words"), fix)

    def inline_chars(self) -> int:
        # Each occurrence of a phrase may need a look at its edges.
        phrases = len(self.all) + len(self.any) + len(self.none)
        return INLINE_CHARS // (1 + phrases // 8)


class ContainsCheck(Check[ContainsConfig]):
    Config = ContainsConfig

    def prepare(self) -> None:
        self._required = list(self.config.all)
        if self.config.value is not None:
            with reading_value():
                self._required.append(self.reference_text(self.config.value).strip())

    def review(self) -> list[Notice]:
        for name in ("all", "any", "none"):
            for index, phrase in enumerate(getattr(self.config, name)):
                if not phrase.strip(" "):
                    raise InvalidInput("A blank phrase is in nearly every text.", f"{name}.{index}")
        for phrase in self._required:
            if any(self._holds(self._fold(phrase), banned) for banned in self.config.none):
                message = f"{show(phrase)} is required but holds a phrase from 'none', so nothing can pass."
                return [Notice(code="matches_nothing", message=message)]
        return []

    def ban(self) -> "ContainsCheck | None":
        only_the_ban = self.config.model_copy(update={"all": [], "any": [], "value": None})
        return ContainsCheck(only_the_ban, self.max_depth) if self.config.none else None

    def expect(self, sample: Sample) -> list[str]:
        if not self.config.needs_reference():
            return self._required
        if sample.reference is None:
            raise MissingReference
        return [self.reference_text(sample.reference).strip()]

    def grade(self, text: str, expected: list[str], sample: Sample) -> Grade:
        text = self._fold(text)
        faults = [f"output lacks {show(phrase)}" for phrase in expected if not self._holds(text, phrase)]
        if self.config.any and not any(self._holds(text, phrase) for phrase in self.config.any):
            faults.append(f"output holds none of {show(self.config.any)}")
        faults += [f"output holds {show(phrase)}" for phrase in self.config.none if self._holds(text, phrase)]
        return Grade(0, map(problem, faults)) if faults else PASS

    def _fold(self, text: str) -> str:
        return comparable(text, self.config.ignore_case)

    def _holds(self, text: str, phrase: str) -> bool:
        phrase = self._fold(phrase)
        return holds_whole_word(text, phrase) if self.config.whole_word else phrase in text

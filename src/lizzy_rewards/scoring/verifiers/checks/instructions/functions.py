"""open-instruct's older form, which names one function by `func_name`. Most are IFEval's under other names."""

from typing import Annotated, Literal

from pydantic import Field

from lizzy_rewards.scoring.verifiers.checks.instructions.arguments import Number, Phrase, Phrases
from lizzy_rewards.scoring.verifiers.checks.instructions.constraints import (
    CONSTRAINTS,
    capital_words,
    constraint,
)
from lizzy_rewards.scoring.verifiers.checks.instructions.sentences import count_of, pieces_of, sentences_of
from lizzy_rewards.scoring.verifiers.words import count_words

Quantifier = Literal["at least", "at most", "around"]

_SAME_AS = {
    "validate_forbidden_words": "keywords:forbidden_words",
    "validate_response_language": "language:response_language",
    "verify_postscript": "detectable_content:postscript",
    "validate_title": "detectable_format:title",
    "validate_json_format": "detectable_format:json_format",
    "validate_two_responses": "combination:two_responses",
    "validate_uppercase": "change_case:english_capital",
    "validate_lowercase": "change_case:english_lowercase",
    "validate_end": "startend:end_checker",
    "validate_quotation": "startend:quotation",
    "validate_no_commas": "punctuation:no_comma",
}
CONSTRAINTS.update({name: CONSTRAINTS[same] for name, same in _SAME_AS.items()})


def _is_within(count: int, quantifier: Quantifier, bound: int, margin: int) -> bool:
    if quantifier == "around":
        return abs(count - bound) <= margin
    return count >= bound if quantifier == "at least" else count <= bound


def _a_tenth(number: int) -> int:
    return max(round(number / 10), 1)


@constraint("verify_keywords")
def _has_keywords(text: str, keyword_list: Phrases) -> bool:
    return CONSTRAINTS["keywords:existence"](text, keyword_list)


@constraint("verify_keyword_frequency")
def _keyword_count(text: str, word: Phrase, N: Number) -> bool:
    return count_of(word, text) == N


@constraint("verify_letter_frequency")
def _letter_count(text: str, letter: Annotated[str, Field(pattern=r"^\S$")], N: Number) -> bool:
    return text.lower().count(letter.lower()) == N


@constraint("verify_paragraph_count")
def _paragraph_count(text: str, N: Number) -> bool:
    return len(pieces_of(text, "* * *") or ()) == N


@constraint("validate_word_constraint")
def _word_count(text: str, N: Number, quantifier: Quantifier) -> bool:
    return _is_within(count_words(text), quantifier, N, _a_tenth(N))


@constraint("verify_sentence_constraint")
def _sentence_count(text: str, N: Number, quantifier: Quantifier) -> bool:
    return _is_within(len(sentences_of(text)), quantifier, N, 1)


@constraint("validate_frequency_capital_words")
def _capital_word_count(text: str, N: Number, quantifier: Quantifier) -> bool:
    return _is_within(capital_words(text), quantifier, N, _a_tenth(N))


@constraint("validate_paragraphs")
def _paragraph_opening(text: str, N: Number, first_word: Phrase, i: Annotated[int, Field(ge=1)]) -> bool:
    return CONSTRAINTS["length_constraints:nth_paragraph_first_word"](text, N, i, first_word)


@constraint("validate_placeholders")
def _placeholder_count(text: str, N: Number) -> bool:
    return CONSTRAINTS["detectable_content:number_placeholders"](text, N)


@constraint("verify_bullet_points")
def _bullet_count(text: str, N: Number) -> bool:
    return CONSTRAINTS["detectable_format:number_bullet_lists"](text, N)


@constraint("validate_highlighted_sections")
def _highlight_count(text: str, N: Number) -> bool:
    return CONSTRAINTS["detectable_format:number_highlighted_sections"](text, N)


@constraint("validate_sections")
def _section_count(text: str, N: Number, section_splitter: Phrase) -> bool:
    has_at_least = CONSTRAINTS["detectable_format:multiple_sections"]
    return has_at_least(text, section_splitter, N) and not has_at_least(text, section_splitter, N + 1)


@constraint("validate_choice")
def _is_an_option(text: str, options: Phrases) -> bool:
    """An answer that names two of them has not chosen."""
    named = {option.lower() for option in options if count_of(option, text)}
    return len(named) > 0 and all(count_of(option, max(named, key=len)) for option in named)


@constraint("validate_repeat_prompt")
def _repeats_prompt(text: str, original_prompt: Phrase) -> bool:
    return CONSTRAINTS["combination:repeat_prompt"](text, original_prompt)

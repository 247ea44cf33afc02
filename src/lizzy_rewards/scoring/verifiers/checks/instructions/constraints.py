"""IFEval's 25 constraints, under the names and arguments that it publishes. Each takes linear time."""

import functools
import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from lizzy_rewards.core import strict_json
from lizzy_rewards.scoring.verifiers.checks.instructions.arguments import Number, Phrase, Phrases, Relation
from lizzy_rewards.scoring.verifiers.checks.instructions.sentences import pieces_of, sentences_of
from lizzy_rewards.scoring.verifiers.words import count_words, holds_whole_word, words_of

CONSTRAINTS: dict[str, Callable[..., bool]] = {}

_COMMA = re.compile("[,，、､﹐﹑،]")
_TOKEN = re.compile(r"\w++(?:[-./]\w++)*+")
_BULLET = re.compile(r"^[ \t]*+(?:\*[^*]|-)", re.MULTILINE)
_SET_ANSWERS = ("My answer is yes.", "My answer is no.", "My answer is maybe.")
_SAMPLED_CHARS = 10_000


def constraint(name: str) -> Callable[[Callable[..., bool]], Callable[..., bool]]:
    return lambda rule: CONSTRAINTS.setdefault(name, rule)


def language_of(text: str) -> str | None:
    from langdetect import LangDetectException

    detector = _languages().create()
    detector.append(text[:_SAMPLED_CHARS])
    try:
        return str(detector.detect()).partition("-")[0]
    except LangDetectException:
        return None


@functools.cache
def _languages() -> Any:
    from langdetect.detector_factory import PROFILES_DIRECTORY, DetectorFactory

    factory = DetectorFactory()
    factory.load_profile(PROFILES_DIRECTORY)
    factory.set_seed(0)  # It samples at random, and one text must always get one score.
    return factory


def holds(count: int, relation: Relation, bound: int) -> bool:
    return count < bound if relation == "less than" else count >= bound


def capital_words(text: str) -> int:
    return sum(map(str.isupper, _TOKEN.findall(text)))


@constraint("keywords:existence")
def _has_keywords(text: str, keywords: Phrases) -> bool:
    folded = text.lower()
    return all(keyword.lower() in folded for keyword in keywords)


@constraint("keywords:frequency")
def _keyword_count(text: str, keyword: Phrase, frequency: Number, relation: Relation) -> bool:
    return holds(text.lower().count(keyword.strip().lower()), relation, frequency)


@constraint("keywords:forbidden_words")
def _lacks_words(text: str, forbidden_words: Phrases) -> bool:
    folded = text.lower()
    return not any(holds_whole_word(folded, word.lower()) for word in forbidden_words)


@constraint("letters:letter_counting2")
@constraint("keywords:letter_frequency")
def _letter_count(
    text: str, letter: Annotated[str, Field(pattern=r"^\S$")], let_frequency: Number, let_relation: Relation
) -> bool:
    return holds(text.lower().count(letter.lower()), let_relation, let_frequency)


@constraint("language:response_language")
def _in_language(text: str, language: Annotated[str, Field(pattern="^[a-z]{2}$")]) -> bool:
    return language_of(text) == language


@constraint("length_constraints:number_sentences")
def _sentence_count(text: str, num_sentences: Number, relation: Relation) -> bool:
    return holds(len(sentences_of(text)), relation, num_sentences)


@constraint("length_constraints:number_paragraphs")
def _paragraph_count(text: str, num_paragraphs: Number) -> bool:
    pieces = pieces_of(text, "***")
    return pieces is not None and len(pieces) == num_paragraphs


@constraint("length_constraints:number_words")
def _word_count(text: str, num_words: Number, relation: Relation) -> bool:
    return holds(count_words(text), relation, num_words)


@constraint("length_constraints:nth_paragraph_first_word")
def _paragraph_opening(
    text: str, num_paragraphs: Number, nth_paragraph: Annotated[int, Field(ge=1)], first_word: Phrase
) -> bool:
    paragraphs = [piece for piece in text.split("\n\n") if piece.strip()]
    if len(paragraphs) != num_paragraphs or nth_paragraph > num_paragraphs:
        return False
    word = paragraphs[nth_paragraph - 1].split()[0].lstrip("'\"")
    opening = words_of(re.split("[.,?!'\"،؟。，、！？]", word)[0].lower())
    wanted = words_of(first_word.lower())
    return opening[: len(wanted)] == wanted


@constraint("detectable_content:number_placeholders")
def _placeholder_count(text: str, num_placeholders: Number) -> bool:
    before_closings = (piece for line in text.split("\n") for piece in line.split("]")[:-1])
    return sum("[" in piece for piece in before_closings) >= num_placeholders


@constraint("detectable_content:postscript")
def _has_postscript(text: str, postscript_marker: Phrase) -> bool:
    pattern = re.escape(postscript_marker.strip()).replace(r"\.", r"\.\s?")
    return bool(re.search(pattern, text, re.IGNORECASE))


@constraint("detectable_format:number_bullet_lists")
def _bullet_count(text: str, num_bullets: Number) -> bool:
    return len(_BULLET.findall(text)) == num_bullets


@constraint("detectable_format:constrained_response")
def _is_a_set_answer(text: str) -> bool:
    return any(answer in text for answer in _SET_ANSWERS)


@constraint("detectable_format:number_highlighted_sections")
def _highlight_count(text: str, num_highlights: Number) -> bool:
    found = (
        inside for stars in (r"\*", r"\*\*") for inside in re.findall(rf"{stars}([^\n*]*+){stars}", text)
    )
    return sum(bool(inside.strip()) for inside in found) >= num_highlights


@constraint("detectable_format:multiple_sections")
def _section_count(text: str, section_spliter: Phrase, num_sections: Number) -> bool:
    return len(re.findall(rf"{re.escape(section_spliter.strip())}\s?\d", text)) >= num_sections


@constraint("detectable_format:json_format")
def _is_json(text: str) -> bool:
    try:
        strict_json.loads(re.sub(r"(?i)\A```(?:json)?", "", text.strip()).removesuffix("```"))
    except strict_json.NotJson:
        return False
    return True


@constraint("detectable_format:title")
def _has_title(text: str) -> bool:
    return any(line.partition("<<")[2].rpartition(">>")[0].strip("<> \t") for line in text.split("\n"))


@constraint("combination:two_responses")
def _has_two_responses(text: str) -> bool:
    pieces = pieces_of(text, "******")
    return pieces is not None and len(pieces) == len(set(pieces)) == 2


@constraint("combination:repeat_prompt")
def _repeats_prompt(text: str, prompt_to_repeat: Phrase) -> bool:
    return text.strip().lower().startswith(prompt_to_repeat.strip().lower())


@constraint("startend:end_checker")
def _ends_with(text: str, end_phrase: Phrase) -> bool:
    return text.strip().strip('"').lower().endswith(end_phrase.strip().lower())


@constraint("startend:quotation")
def _is_quoted(text: str) -> bool:
    text = text.strip()
    return len(text) > 1 and text[0] == text[-1] == '"'


@constraint("change_case:capital_word_frequency")
def _capital_word_count(text: str, capital_frequency: Number, capital_relation: Relation) -> bool:
    return holds(capital_words(text), capital_relation, capital_frequency)


@constraint("change_case:english_capital")
def _in_capitals(text: str) -> bool:
    return text.isupper() and language_of(text.lower()) == "en"


@constraint("change_case:english_lowercase")
def _in_lower_case(text: str) -> bool:
    return text.islower() and language_of(text) == "en"


@constraint("punctuation:no_comma")
def _has_no_comma(text: str) -> bool:
    return not _COMMA.search(text)

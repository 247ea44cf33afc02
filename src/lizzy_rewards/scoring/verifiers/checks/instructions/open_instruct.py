"""The constraints that open-instruct adds to IFEval's. Each follows the words of its instruction."""

import re
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from lizzy_rewards.scoring.verifiers.checks.instructions.arguments import Number, Phrase, Relation
from lizzy_rewards.scoring.verifiers.checks.instructions.constraints import constraint, holds
from lizzy_rewards.scoring.verifiers.checks.instructions.sentences import (
    bare_words,
    count_of,
    pieces_of,
    sentences_of,
)

Place = Annotated[int, Field(ge=1)]

_SHORTEST_PALINDROME = 3
_IN_SQUARE_BRACKETS = re.compile(r"\[[^\s\[\]]++\]")
_BIGRAM = re.compile(r"<<\s*+[^\s<>]++\s++[^\s<>]++\s*+>>")
_HYPHEN_AFTER_A_STOP = re.compile(r"(?<=[.!?])-|(?<=[.!?][\"')”])-")


def _is_the_same(text: str, wanted: str) -> bool:
    return text.strip().lower() == wanted.strip().lower()


def _begins_with(text: str, word: str) -> bool:
    wanted = bare_words(word)
    return bare_words(text)[: len(wanted)] == wanted if wanted else text.lstrip().startswith(word)


def _ends_with(text: str, word: str) -> bool:
    wanted = bare_words(word)
    return bare_words(text)[-len(wanted) :] == wanted if wanted else text.rstrip().endswith(word)


def _worded_sentences(text: str) -> list[str]:
    """A list's number, such as "1.", is no sentence."""
    return [sentence for sentence in sentences_of(text) if any(map(str.isalpha, sentence))]


@constraint("copy:repeat_phrase")
def _varies_a_phrase(text: str, phrase: Annotated[Phrase, Field(max_length=500)], small_n: Number) -> bool:
    wanted = bare_words(phrase)
    words = bare_words(text)
    changes = [
        sum(one != other for one, other in zip(words[start : start + len(wanted)], wanted, strict=True))
        for start in range(len(words) - len(wanted) + 1)
        if wanted and words[start] == wanted[0] and words[start + len(wanted) - 1] == wanted[-1]
    ]
    return changes.count(1) == small_n and 0 not in changes


@constraint("copy:copy")
@constraint("copy:copying_simple")
def _is_a_copy(text: str, prompt_to_repeat: Phrase) -> bool:
    return _is_the_same(text, prompt_to_repeat)


@constraint("copy:copying_multiple")
def _is_copies(text: str, prompt_to_repeat: Phrase, N: Number) -> bool:
    copies = text.split("******")
    return len(copies) == N and all(_is_the_same(copy, prompt_to_repeat) for copy in copies)


@constraint("new:copy_span_idx")
def _is_a_span(text: str, prompt_to_repeat: Phrase, n_start: Number, n_end: Number) -> bool:
    return _is_the_same(text, prompt_to_repeat[n_start : n_end + 1])


@constraint("detectable_format:sentence_hyphens")
def _joins_sentences_by_hyphens(text: str) -> bool:
    parts = _HYPHEN_AFTER_A_STOP.split(text.strip())
    return all(part and part == part.strip() and len(sentences_of(part)) == 1 for part in parts)


@constraint("detectable_format:square_brackets")
def _brackets_each_word(text: str) -> bool:
    rest, count = _IN_SQUARE_BRACKETS.subn(" ", text)
    return count > 0 and not bare_words(rest)


@constraint("detectable_format:bigram_wrapping")
def _wraps_bigrams(text: str) -> bool:
    """An odd word may be left at the end."""
    *between, last = _BIGRAM.split(text)
    return bool(between) and not any(map(bare_words, between)) and len(bare_words(last)) <= 1


@constraint("keywords:no_adjacent_consecutive")
def _avoids_consecutive_initials(text: str) -> bool:
    initials = [word[0] for word in bare_words(text)]
    return not any(one.isalpha() and ord(other) == ord(one) + 1 for one, other in pairwise(initials))


@constraint("keywords:word_once")
def _has_a_word_once(text: str, keyword: Phrase) -> bool:
    return count_of(keyword, text) == 1


@constraint("keywords:word_count_different_numbers")
def _word_frequency(text: str, keyword: Phrase, frequency: Number, relation: Relation) -> bool:
    return holds(count_of(keyword, text), relation, frequency)


@constraint("keywords:exclude_word_harder")
def _lacks_a_word(text: str, keyword: Phrase) -> bool:
    return count_of(keyword, text) == 0


@constraint("keywords:palindrome")
def _has_a_palindrome(text: str) -> bool:
    return any(
        len(word) >= _SHORTEST_PALINDROME and word.isalpha() and word == word[::-1]
        for word in bare_words(text)
    )


@constraint("keywords:keyword_specific_position")
def _has_a_word_in_its_place(text: str, keyword: Phrase, n: Place, m: Place) -> bool:
    sentences = _worded_sentences(text)
    return n <= len(sentences) and _begins_with(" ".join(bare_words(sentences[n - 1])[m - 1 :]), keyword)


@constraint("keywords:start_end")
def _ends_as_it_starts(text: str) -> bool:
    words = bare_words(text)
    return len(words) > 1 and words[0] == words[-1] and text.rstrip().lower().endswith(words[-1])


@constraint("paragraphs:paragraphs")
def _has_two_divided_paragraphs(text: str) -> bool:
    return len(pieces_of(text, "***") or ()) == 2


@constraint("paragraphs:paragraphs2")
def _has_two_paragraphs(text: str) -> bool:
    return len(pieces_of(text, "\n\n") or ()) == 2


@constraint("first_word:first_word_sent")
def _each_sentence_begins_with(text: str, first_word: Phrase) -> bool:
    return all(_begins_with(sentence, first_word) for sentence in _worded_sentences(text) or [text])


@constraint("first_word:first_word_answer")
def _answer_begins_with(text: str, first_word: Phrase) -> bool:
    return _begins_with(text, first_word)


@constraint("last_word:last_word_sent")
def _each_sentence_ends_with(text: str, last_word: Phrase) -> bool:
    return all(_ends_with(sentence, last_word) for sentence in _worded_sentences(text) or [text])


@constraint("last_word:last_word_answer")
def _answer_ends_with(text: str, last_word: Phrase) -> bool:
    return _ends_with(text, last_word)


@constraint("punctuation:punctuation_dot")
def _has_no_dot(text: str) -> bool:
    return not re.search("[.。．…]", text)


@constraint("punctuation:punctuation_exclamation")
def _has_no_exclamation_mark(text: str) -> bool:
    return not re.search("[!！]", text)


@constraint("count:lowercase_counting")
def _lower_case_word_count(text: str, N: Number) -> bool:
    return sum(word.islower() for word in re.findall(r"\w++(?:['’]\w++)*+", text)) <= N


@constraint("count:counting_composition")
def _has_the_composition(text: str, n_sent: Number, n_words: Number) -> bool:
    paragraphs = pieces_of(text.replace("* * *", "***"), "***") or []
    counts = [[len(bare_words(sentence)) for sentence in sentences_of(paragraph)] for paragraph in paragraphs]
    return len(counts) == 3 and all(len(one) == n_sent and set(one) == {n_words} for one in counts)


@constraint("count:count_unique")
def _repeats_no_word(text: str) -> bool:
    words = bare_words(text)
    return len(words) == len(set(words))


@constraint("count:count_increment_word")
def _has_one_once_and_one_twice(text: str, keyword1: Phrase, keyword2: Phrase) -> bool:
    return count_of(keyword1, text) == 1 and count_of(keyword2, text) == 2


@constraint("letters:letter_counting")
def _letter_total(text: str, N: Number, relation: Relation) -> bool:
    return holds(sum(map(str.isalpha, text)), relation, N)

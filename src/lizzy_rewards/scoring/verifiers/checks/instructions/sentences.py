"""Cutting text into sentences, paragraphs and words."""

import re
from itertools import pairwise

import regex

from lizzy_rewards.scoring.verifiers.words import UNSPACED

_SENTENCE_END = re.compile(r"""(?<![.!?])(?P<stop>[.!?]++)["')\]*]*+\s++(?=(?P<next>\S))""")
# These scripts' stops need no space after them.
_OTHER_SENTENCE_END = re.compile(
    r"(?:[。｡！？؟۔।]|．(?!\d)|(?<=[\u3040-\u9fff])[!?](?![\s!?]))"
    r"""[。｡．！？؟۔।!?"'”’」』）)*]*+\s*+"""
)
_SHORTENED = re.compile(r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Jr|Sr|Inc|vs|[A-Z])|\b[A-Za-z]\.[A-Za-z])\Z")
_LETTERS = rf"[^\W_{UNSPACED}]++"
_WORD = regex.compile(rf"[{UNSPACED}]\p{{M}}*+|{_LETTERS}(?:['’-]{_LETTERS})*+")


def sentences_of(text: str) -> list[str]:
    ends = [found.end() for found in _SENTENCE_END.finditer(text) if _ends_one(found)]
    ends += [found.end() for found in _OTHER_SENTENCE_END.finditer(text) if found.end() < len(text)]
    return [text[start:end] for start, end in pairwise([0, *sorted(ends), len(text)])]


def pieces_of(text: str, divider: str) -> list[str] | None:
    """None if a piece between two dividers is blank."""
    pieces = [piece.strip() for piece in text.split(divider)]
    return list(filter(None, pieces)) if all(pieces[1:-1]) else None


def bare_words(text: str) -> list[str]:
    """In lower case, and without the punctuation around them."""
    return _WORD.findall(text.lower())


def count_of(phrase: str, text: str) -> int:
    """How often it stands as whole words. A phrase that has none, such as a sign, is counted as it is."""
    wanted = bare_words(phrase)
    if not wanted:
        return text.count(phrase.strip())
    # "river's" and "river-bed" hold "river".
    words, wanted = (re.split("['’ -]", " ".join(each)) for each in (bare_words(text), wanted))
    return f" {'  '.join(words)} ".count(f" {'  '.join(wanted)} ")


def _ends_one(found: re.Match[str]) -> bool:
    if found["stop"] != ".":
        return not found["stop"].startswith("..")
    before = found.string[max(0, found.start() - 6) : found.start()]
    return not _SHORTENED.search(before) and not (before[-1:].isdigit() and found["next"].islower())

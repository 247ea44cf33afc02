"""The terms that calls are found by: their words and their metadata's values, each as a number.

They are hashed, because an index keeps deleted entries for a while. A change here needs a migration that
indexes every call again.
"""

import functools
import hashlib
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import regex

from lizzy_rewards.core import strict_json

# These scripts put no spaces between words, or join particles to them. So each character stands for a word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = regex.compile(rf"(?V1)[{_UNSPACED}]|[\p{{L}}\p{{N}}\p{{M}}--{_UNSPACED}]+")
_ACCENT = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{Mn}+|\p{Variation_Selector}")
_LONGEST_CACHED = 32


def terms_of_call(messages: list[dict[str, Any]], output: dict[str, Any] | None, metadata: Any) -> list[int]:
    said: list[Any] = []
    for message in (*messages, *(output or {}).get("after", ())):
        content = message.get("content")
        said += [part.get("text") for part in content] if isinstance(content, list) else [content]
        for call in message.get("tool_calls", ()):
            said += [call["function"]["name"], strict_json.loads_or_text(call["function"]["arguments"])]
    if output:
        said += [output["text"], *([call["name"], call["arguments"]] for call in output["tool_calls"])]
    terms = set(terms_of_metadata(metadata))
    for chunk in set(" ".join(_texts_in(said)).split()):
        terms.update(_cached_terms(chunk) if len(chunk) <= _LONGEST_CACHED else _terms_of(chunk))
    return sorted(terms)


def terms_of_search(search: str) -> set[int]:
    """Words with no space between them, as in an address or in Chinese, are looked for as neighbours."""
    terms: set[int] = set()
    for chunk in search.split():
        words = _words_in(chunk)
        terms.update(map(_hashed, _pairs_of(words) or words))
    return terms


def terms_of_metadata(metadata: dict[str, Any]) -> Iterator[int]:
    for path, value in flattened(metadata):
        if value is not None and not isinstance(value, list):
            yield _hashed(strict_json.dumps([path, _as_text(value)]))


def flattened(fields: dict[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    """Each value under its dotted path, such as `user.id`."""
    for name, value in fields.items():
        if isinstance(value, dict) and value:
            yield from flattened(value, f"{above}{name}.")
        else:
            yield above + name, value


def _as_text(value: Any) -> str:
    """A query string and a CSV file have only text, so 7 and "7" are one value."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) else strict_json.dumps(value)


def _texts_in(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, dict | list):
            yield from _texts_in(value.values() if isinstance(value, dict) else value)
        elif value is not None:
            yield _as_text(value)


def _terms_of(chunk: str) -> tuple[int, ...]:
    words = _words_in(chunk)
    return tuple(map(_hashed, {*words, *_pairs_of(words)}))


def _words_in(chunk: str) -> list[str]:
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", chunk))
    return _WORD.findall(unicodedata.normalize("NFC", plain).casefold())


def _pairs_of(words: list[str]) -> list[str]:
    return list(map(" ".join, pairwise(words)))


def _hashed(term: str) -> int:
    return int.from_bytes(hashlib.blake2b(term.encode(), digest_size=6).digest())


_cached_terms = functools.lru_cache(maxsize=1 << 16)(_terms_of)

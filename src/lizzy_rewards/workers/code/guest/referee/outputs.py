"""Comparing what was printed or returned with what is expected."""

import math
import re
from typing import Any

from ..wire import encode

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_SPACE = re.compile(r"(\s+)")
_LONGEST_SHOWN = 80
_LONGEST_NUMBER = 400


def prints_the_same(printed: str, wanted: str, tolerance: float) -> bool:
    given_lines = _lines(printed)
    wanted_lines = _lines(wanted)
    if len(given_lines) != len(wanted_lines):
        return False
    pairs = zip(given_lines, wanted_lines, strict=True)
    return all(one == other or _has_close_numbers(one, other, tolerance) for one, other in pairs)


def returns_the_same(value: Any, wanted: Any, tolerance: float) -> bool:
    if isinstance(wanted, list):
        is_as_long = isinstance(value, list) and len(value) == len(wanted)
        return is_as_long and all(
            returns_the_same(one, other, tolerance) for one, other in zip(value, wanted, strict=True)
        )
    if isinstance(wanted, dict):
        has_the_keys = isinstance(value, dict) and value.keys() == wanted.keys()
        return has_the_keys and all(returns_the_same(value[key], wanted[key], tolerance) for key in wanted)
    if isinstance(wanted, float) and type(value) in (int, float) and abs(value) < 1e300:
        return _is_close(value, wanted, tolerance)
    return bool(value == wanted)


def shown(value: Any) -> str:
    text = encode(value[: 2 * _LONGEST_SHOWN] if isinstance(value, str) else value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.rstrip().split("\n")]


def _has_close_numbers(line: str, wanted: str, tolerance: float) -> bool:
    words = _SPACE.split(line)
    wanted_words = _SPACE.split(wanted)
    if len(words) != len(wanted_words):
        return False
    for word, other in zip(words, wanted_words, strict=True):
        if word != other:
            are_numbers = "." in other and _is_a_number(word) and _is_a_number(other)
            if not are_numbers or not _is_close(float(word), float(other), tolerance):
                return False
    return True


def _is_a_number(word: str) -> bool:
    return len(word) <= _LONGEST_NUMBER and bool(_NUMBER.fullmatch(word))


def _is_close(value: float, wanted: float, tolerance: float) -> bool:
    """Absolute or relative, as contests have it. Two whole numbers must be equal, however large."""
    if value % 1 == 0 and wanted % 1 == 0:
        return value == wanted
    return math.isclose(value, wanted, rel_tol=tolerance, abs_tol=tolerance)

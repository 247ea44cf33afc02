"""Building a large JSON value a piece at a time.

A parser holds the interpreter's lock until it returns, so millions of values in one call would stall every request.
"""

import re
from collections.abc import Callable
from typing import Any

PIECE_CHARS = 1 << 16

_STRING = r'"[^"]*+"'


def _brackets(depth: int) -> str:
    inner = f"|{_brackets(depth - 1)}" if depth > 1 else ""
    return rf'[\[{{](?:[^"\[\]{{}}]++|{_STRING}{inner})*+[\]}}]'


# A member's key and value, or as far as the bracket that opens its value.
_HEAD = re.compile(rf'(?:[^"\[\]{{}},]++|{_STRING})*+')
_MEMBER = rf"{_HEAD.pattern}(?:{_brackets(4)}\s*+)?+(?=[,\]}}])"
_MEMBERS = re.compile(f"{_MEMBER}(?:,{_MEMBER})*+")
_SPACE = re.compile(r"\s*+")
_CLOSING = {"[": "]", "{": "}"}


def build_in_pieces(text: str, load: Callable[[str, int], Any], piece_chars: int = PIECE_CHARS) -> Any:
    """For a text that is known to be JSON. `load` parses a piece, and is told how many brackets are open around it."""
    outline = text.replace("\\\\", "__").replace('\\"', "__")  # Here every quote opens or closes a string.

    def end_of(pattern: re.Pattern[str], start: int) -> int:
        match = pattern.match(outline, start)
        return match.end() if match else start

    def build(end: int, depth: int) -> tuple[Any, int]:
        """The container that opens here, and where its closing bracket is."""
        opening, closing = text[end], _CLOSING[text[end]]
        value = load(opening + closing, depth)
        add = value.extend if opening == "[" else value.update
        while text[end] != closing:
            start = end + 1
            members = _MEMBERS.match(outline, start, start + piece_chars)
            end = members.end() if members else end_of(_HEAD, start)
            if text[end] in _CLOSING:  # This member is too long or too deep for a piece.
                key = text[start:end]
                inner, end = build(end, depth + 1)
                add([inner] if opening == "[" else dict.fromkeys(load(f"{{{key}0}}", depth), inner))
                end = end_of(_SPACE, end + 1)
            else:
                add(load(opening + text[start:end] + closing, depth))
        return value, end

    start = end_of(_SPACE, 0)
    return build(start, 0)[0] if text[start] in _CLOSING else load(text, 0)

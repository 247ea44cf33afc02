"""The one JSON reader and writer: no NaN, exact integers, bounded nesting."""

import gc
import json
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import isfinite
from typing import Any

import msgspec
from pydantic_core import from_json, to_json

from lizzy_rewards.core.json_counts import count_containers, surely_has_few_values
from lizzy_rewards.core.json_pieces import build_in_pieces

DEFAULT_MAX_DEPTH = 128

_SURROGATE_ESCAPES = re.compile(
    r"\\(?i:\\|ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(?P<lone>ud[89a-f][0-9a-f]{2}))"
)
_SURROGATES = re.compile("[\ud800-\udfff]")
_NESTING = (dict, list)
# msgspec is the quickest for short texts. What it refuses goes to `_load_slowly`, to be mended or explained.
_decode = msgspec.json.Decoder().decode
_skip = msgspec.json.Decoder(msgspec.Raw).decode
_REFUSED = (msgspec.DecodeError, ValueError, RuntimeError)
_MOST_AT_ONCE = 200_000  # values that one call to a parser builds
_OUT_OF_RANGE = "a number is out of range"


class NotJson(ValueError):
    """The text is not strict JSON. The message gives a position, never the text."""


class TooDeep(NotJson):
    def __init__(self, max_depth: int) -> None:
        super().__init__(f"nested more than {max_depth} levels deep")


class TooManyContainers(NotJson):
    def __init__(self, limit: int) -> None:
        super().__init__(f"more than {limit:,} arrays and objects")


def loads(data: str | bytes, max_depth: int = DEFAULT_MAX_DEPTH) -> Any:
    try:
        value = _decode(data)
    except _REFUSED:
        return _load_slowly(data, max_depth)
    if len(data) > 2 * max_depth:  # A shorter text has too few brackets.
        _check_depth(value, max_depth)
    return value


def loads_bounded(text: str, max_depth: int, max_containers: int, allow_nan: bool = False) -> Any:
    """For large input. Containers are counted before parsing, because each costs far more than its text."""
    _check_containers(text, max_containers)
    return _load_slowly(text, max_depth, allow_nan)


def loads_bytes(data: bytes, max_depth: int, max_containers: int, allow_nan: bool = False) -> Any:
    """An HTTP body. JSON is always UTF-8, UTF-16 or UTF-32, and its first bytes tell which."""
    encoding = json.detect_encoding(data)
    is_sparse = encoding == "utf-8" and _is_sparse(data, max_containers)
    if is_sparse and (value := _load_if_sound(_decode, data, max_depth)) is not None:
        return value
    try:
        text = data.decode(encoding, "surrogatepass")
    except UnicodeDecodeError as error:
        raise NotJson(f"not {error.encoding.upper()} at byte {error.start}") from None
    if is_sparse or allow_nan or len(text) <= _MOST_AT_ONCE:
        return loads_bounded(text, max_depth, max_containers, allow_nan)
    _check_containers(text, max_containers)
    try:
        return build_in_pieces(_well_formed(text), lambda piece, depth: _load_piece(piece, max_depth - depth))
    except (TooDeep, RecursionError):
        raise TooDeep(max_depth) from None


class SparseReader:
    """The quickest for long strings. It keeps its buffers between texts, so it serves only one thread."""

    def __init__(self, max_depth: int, max_containers: int) -> None:
        self._max_depth, self._max_containers = max_depth, max_containers
        self._decode: Callable[[bytes], Any] = _decode
        if sys.version_info < (3, 14):  # simdjson has no wheels for later Pythons.
            from simdjson import Parser

            self._decode = partial(Parser().parse, recursive=True)

    def read(self, data: bytes) -> Any:
        """A sound body with few values, or else None."""
        is_sparse = _is_sparse(data, self._max_containers)
        return _load_if_sound(self._decode, data, self._max_depth) if is_sparse else None


def loads_or_text(text: str) -> Any:
    """A string that parses is parsed; any other stays as it is."""
    try:
        return loads(text)
    except NotJson:
        return text


def dumps(value: Any) -> str:
    return to_json(value).decode()


def canonical(value: Any) -> bytes:
    """The same bytes for values that differ only in spacing and key order."""
    return to_json(_sorted(value))


def _sorted(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    if isinstance(value, list):
        return [_sorted(item) for item in value]
    return value


def _is_sparse(data: bytes, max_containers: int) -> bool:
    return surely_has_few_values(data, min(max_containers, _MOST_AT_ONCE))


def _load_if_sound(decode: Callable[[bytes], Any], data: bytes, max_depth: int) -> Any:
    with suppress(*_REFUSED):
        _check_depth(value := decode(data), max_depth)
        return value
    return None


def _check_containers(text: str, most: int) -> None:
    if len(text) > most and count_containers(text, most) > most:
        raise TooManyContainers(most)


def _well_formed(text: str) -> str:
    """The text, mended if need be. Checking it builds nothing, so that is quick however much it holds."""
    with suppress(msgspec.DecodeError, ValueError):
        _skip(text)
        return text
    try:
        _skip(text := _mended(text))
    except msgspec.DecodeError as error:
        raise NotJson(str(error).removeprefix("JSON is malformed: ")) from None
    return text


def _load_piece(piece: str, max_depth: int) -> Any:
    try:
        return loads(piece, max_depth)
    except TooDeep:
        raise
    except NotJson:  # The text is well formed, and a position in the piece would mislead.
        raise NotJson(_OUT_OF_RANGE) from None


def _load_slowly(data: str | bytes, max_depth: int, allow_nan: bool = False) -> Any:
    try:
        value = from_json(data, allow_inf_nan=allow_nan)
    except TypeError:  # how the parser reports a lone surrogate that is not escaped
        value = _load_mended(data, "unicode", max_depth, allow_nan)
    except ValueError as error:
        value = _load_mended(data, str(error), max_depth, allow_nan)
    _check_tree(value, max_depth, allow_nan)
    return value


def _load_mended(data: str | bytes, reason: str, max_depth: int, allow_nan: bool = False) -> Any:
    if "escape" in reason or "unicode" in reason:
        text = data if isinstance(data, str) else data.decode(errors="replace")
        try:
            return from_json(_mended(text), allow_inf_nan=allow_nan)
        except ValueError as error:
            reason = str(error)
    raise TooDeep(max_depth) if reason.startswith("recursion limit") else NotJson(reason)


def _mended(text: str) -> str:
    """With U+FFFD in place of lone surrogates, which appear where model text was cut off."""
    text = _SURROGATE_ESCAPES.sub(lambda match: "\\ufffd" if match["lone"] else match[0], text)
    return text if text.isascii() else _SURROGATES.sub("\ufffd", text)


def _check_depth(value: Any, max_depth: int) -> None:
    level = [value]
    for _ in range(max_depth):
        if not (level := gc.get_referents(*level)):  # every member of these containers, in one call
            return
    if any(type(node) in _NESTING for node in level):
        raise TooDeep(max_depth)


def _check_tree(value: Any, max_depth: int, allow_nan: bool = False) -> None:
    """The parser has its own, fixed, depth limit and reads 1e999 as infinity."""
    level = [value]
    depth = 0
    while level:
        below: list[Any] = []
        for node in level:
            kind = type(node)
            if kind is str:
                continue
            if kind is dict or kind is list:
                if depth == max_depth:
                    raise TooDeep(max_depth)
                below += node.values() if kind is dict else node
            elif kind is float and not (isfinite(node) or allow_nan):
                raise NotJson(_OUT_OF_RANGE)
        level = below
        depth += 1

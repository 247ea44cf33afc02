"""The types that cross as data, and how each is taken apart and put together.

The receiver builds only these types, from plain members. So no object can bring its own idea of equality.
"""

import array
import collections
import datetime
import functools
import re
import uuid
from collections.abc import Callable, ItemsView, Iterable, KeysView, ValuesView
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple


class Value(NamedTuple):
    """What cannot change."""

    type: Any
    members: Callable[[Any], Iterable[Any]]
    build: Callable[..., Any]


class Container(NamedTuple):
    """What can change in place. It is made blank from its header first, since it may hold itself."""

    type: Any
    members: Callable[[Any], Iterable[Any]]
    fill: Callable[[Any, list[Any]], Any]
    header: Callable[[Any], list[Any]] = lambda _: []
    blank: Callable[..., Any] | None = None


def flat_items(mapping: Any) -> Iterable[Any]:
    return chain.from_iterable(mapping.items())


def paired(members: Any) -> dict[Any, Any]:
    return dict(zip(members[::2], members[1::2], strict=True))


def _fill_sequence(sequence: Any, members: list[Any]) -> None:
    sequence.clear()
    sequence.extend(members)


def _fill_set(old: set[Any], members: list[Any]) -> None:
    old.clear()
    old.update(members)


def _fill_mapping(mapping: Any, members: list[Any]) -> None:
    mapping.clear()
    mapping.update(paired(members))


def _fill_defaultdict(mapping: Any, members: list[Any]) -> None:
    mapping.default_factory = members[0]
    _fill_mapping(mapping, members[1:])


def _as_text(kind: type) -> Value:
    return Value(kind, lambda value: [str(value)], kind)


def _moment(kind: Any) -> Value:
    def members(value: Any) -> list[Any]:
        return [value.replace(tzinfo=None).isoformat(), value.utcoffset(), value.tzname()]

    def build(text: str, offset: datetime.timedelta | None, zone: str | None) -> Any:
        moment = kind.fromisoformat(text)
        return moment if offset is None else moment.replace(tzinfo=_zone(offset, zone))

    return Value(kind, members, build)


def _zone(offset: datetime.timedelta, name: str | None) -> datetime.timezone:
    return datetime.timezone(offset) if name in (None, "UTC") else datetime.timezone(offset, str(name))


def _range(kind: type) -> Value:
    return Value(kind, lambda value: [value.start, value.stop, value.step], kind)


@functools.cache
def _named_tuple(name: str, fields: tuple[str, ...]) -> Any:
    return collections.namedtuple(name, fields, rename=True)


NAMED_TUPLE = Value(
    tuple,
    lambda value: [type(value).__name__, value._fields, *value],
    lambda name, fields, *members: _named_tuple(name, fields)(*members),
)

# A subclass comes before its base.
SHAPES: dict[str, Value | Container] = {
    "list": Container(list, lambda value: value, _fill_sequence),
    "Counter": Container(collections.Counter, flat_items, _fill_mapping),
    "OrderedDict": Container(collections.OrderedDict, flat_items, _fill_mapping),
    "defaultdict": Container(
        collections.defaultdict, lambda value: [value.default_factory, *flat_items(value)], _fill_defaultdict
    ),
    "dict": Container(dict, flat_items, _fill_mapping),
    "set": Container(set, iter, _fill_set),
    "deque": Container(collections.deque, iter, _fill_sequence, lambda value: [[], value.maxlen]),
    "bytearray": Container(bytearray, iter, _fill_sequence),
    "tuple": Value(tuple, iter, lambda *members: members),
    "frozenset": Value(frozenset, iter, lambda *members: frozenset(members)),
    "bytes": Value(bytes, lambda value: [value.hex()], bytes.fromhex),
    "complex": Value(complex, lambda value: [value.real, value.imag], complex),
    "Fraction": _as_text(Fraction),
    "Decimal": _as_text(Decimal),
    "UUID": _as_text(uuid.UUID),
    "Path": _as_text(Path),
    "PurePath": _as_text(PurePosixPath),
    "range": _range(range),
    "slice": _range(slice),
    "keys": Value(KeysView, iter, lambda *members: dict.fromkeys(members).keys()),
    "values": Value(ValuesView, iter, lambda *members: dict(enumerate(members)).values()),
    "items": Value(ItemsView, iter, lambda *members: dict(members).items()),
    "datetime": _moment(datetime.datetime),
    "time": _moment(datetime.time),
    "date": Value(datetime.date, lambda value: [value.toordinal()], datetime.date.fromordinal),
    "timedelta": Value(
        datetime.timedelta, lambda value: [value.days, value.seconds, value.microseconds], datetime.timedelta
    ),
    "timezone": Value(datetime.timezone, lambda value: [value.utcoffset(None), value.tzname(None)], _zone),
    "Pattern": Value(re.Pattern, lambda value: [value.pattern, value.flags], re.compile),
    "array": Value(array.array, lambda value: [value.typecode, tuple(value)], array.array),
}

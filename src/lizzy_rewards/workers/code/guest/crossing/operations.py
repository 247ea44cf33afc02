"""What one side may ask the other to do with one of its objects."""

import copy
import importlib
import inspect
from collections.abc import Callable
from itertools import islice
from typing import Any

from .records import fields_of


def _specials(words: str) -> tuple[str, ...]:
    return tuple(f"__{word}__" for word in words.split())


_ARITHMETIC = "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift"
ORDERING = _specials("lt le gt ge")
OPERATORS = (*ORDERING, *_specials(_ARITHMETIC), *_specials(" r".join(["", *_ARITHMETIC.split()])))
FORWARDED = _specials(
    "len bool str repr format int float index round neg pos abs invert "
    "next reversed getitem setitem delitem enter fspath"
)


def _special(name: str) -> Callable[..., Any]:
    def apply(target: Any, *arguments: Any) -> Any:
        if isinstance(target, type):  # Its own attribute of that name is for its instances.
            return getattr(type(target), name)(target, *arguments)
        return getattr(target, name)(*arguments)

    return apply


def _signature(function: Any) -> list[Any]:
    return [
        (one.name, int(one.kind), () if one.default is one.empty else (("default", one.default),))
        for one in inspect.signature(function).parameters.values()
    ]


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: _special(name) for name in (*FORWARDED, *OPERATORS, *_specials("contains exit eq"))},
    "call": lambda target, args, kwargs: target(*args, **dict(kwargs)),
    "getattr": getattr,
    "setattr": setattr,
    "delattr": delattr,
    "iterate": iter,
    "take": lambda iterator, count: tuple(islice(iterator, count)),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "signature": _signature,
    "fields": fields_of,
    "pyplot": lambda name: getattr(importlib.import_module("matplotlib.pyplot"), name),
}

"""The part of pytest that published tests use. It is the same on every runtime, and starts at once."""

import contextlib
import importlib
import re
import sys
import unittest
from collections.abc import Iterator
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from ..crossing.surroundings import Watcher
from ..faults import Fault
from .approx import Approx
from .fixtures import fixture
from .marks import Marks, Skipped, param
from .usual_fixtures import MonkeyPatch

# Published tests still use these, which Python 3.12 removed.
_RENAMED = {
    "assertEquals": "assertEqual",
    "assertNotEquals": "assertNotEqual",
    "assertAlmostEquals": "assertAlmostEqual",
    "assertRegexpMatches": "assertRegex",
    "assertRaisesRegexp": "assertRaisesRegex",
}


class Failed(BaseException):
    """Not an `Exception`, so that `raises(Exception)` does not take it for what it expects."""


def install(watcher: Watcher) -> None:
    sys.modules["pytest"] = ModuleType("pytest")
    vars(sys.modules["pytest"]).update(_MEMBERS)
    MonkeyPatch.patched = watcher.patched
    vars(unittest)["main"] = _leave_to_the_suite
    for old, new in _RENAMED.items():
        setattr(unittest.TestCase, old, getattr(unittest.TestCase, new))


def raises(expected: Any, *call: Any, match: Any = None, **kwargs: Any) -> Any:
    if not call:
        return _expecting(expected, match)
    with _expecting(expected, match) as caught:
        call[0](*call[1:], **kwargs)
    return caught


@contextlib.contextmanager
def _expecting(expected: Any, pattern: Any) -> Iterator[SimpleNamespace]:
    caught = SimpleNamespace()

    def match(pattern: Any) -> bool:
        assert re.search(pattern, str(caught.value)), f"{str(caught.value)!r} does not match {pattern!r}"
        return True

    try:
        yield caught
    except expected as error:
        vars(caught).update(value=error, type=type(error), typename=type(error).__name__, match=match)
    else:
        fail(f"{getattr(expected, '__name__', 'the exception')} was not raised")
    if pattern is not None:
        match(pattern)


def fail(reason: str = "", **_: Any) -> NoReturn:
    raise Failed(reason)


def _skip(*_: Any, **__: Any) -> NoReturn:
    raise Skipped


def _leave_to_the_suite(*_: Any, **__: Any) -> int:
    return 0


def _unknown(name: str) -> NoReturn:
    if name.startswith("__"):
        raise AttributeError(name)
    raise Fault(f"pytest.{name} is not available", "unsupported_tests")


_MEMBERS = {
    "approx": Approx,
    "fail": fail,
    "fixture": fixture,
    "importorskip": lambda name, **_: importlib.import_module(name),
    "main": _leave_to_the_suite,
    "mark": Marks(),
    "param": param,
    "raises": raises,
    "skip": _skip,
    "xfail": _skip,
    "__getattr__": _unknown,
}

"""Finding the `unittest` cases and pytest functions that a source has defined."""

import contextlib
import importlib
import inspect
import itertools
import unittest
from collections.abc import Callable, Iterator
from functools import partial
from types import FunctionType
from typing import Any

from ..faults import Fault
from .fixtures import Fixtures, parameters_of
from .marks import Param, Skipped, is_left_out, marks_of
from .sources import Source

__all__ = ["Case", "Skipped", "cases_in"]

Case = Callable[[], None]


def cases_in(names: dict[str, Any], source: Source) -> Iterator[Case]:
    for name, value in list(names.items()):
        if name not in source.bound:
            continue
        if type(value) is type and value.__module__ == "__main__":
            if issubclass(value, unittest.TestCase):
                yield from _unittest_cases(value)
            elif name.startswith("Test"):
                yield from _method_cases(value, names)
        elif type(value) is FunctionType and name.startswith("test") and not hasattr(value, "fixture"):
            is_a_helper = inspect.signature(value).parameters and source.calls(name)
            if not is_a_helper:
                yield from _function_cases(value, marks_of(value), Fixtures(names))


class _Result(unittest.TestResult):
    error: BaseException | None = None

    def addError(self, test: Any, err: Any) -> None:
        self.error = self.error or err[1]

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err:
            self.addError(test, err)


def _unittest_cases(kind: Any) -> Iterator[Case]:
    for name in unittest.defaultTestLoader.getTestCaseNames(kind):
        flags = ("__unittest_skip__", "__unittest_expecting_failure__")
        if not any(getattr(one, flag, False) for one in (kind, getattr(kind, name)) for flag in flags):
            yield partial(_run_unittest, kind(name))


def _run_unittest(case: unittest.TestCase) -> None:
    result = _Result()
    unittest.TestSuite([case]).run(result)
    if result.error:
        raise result.error
    if result.skipped:
        raise Skipped


def _method_cases(kind: type, names: dict[str, Any]) -> Iterator[Case]:
    for name, method in inspect.getmembers(kind, inspect.isfunction):
        if name.startswith("test") and not hasattr(method, "fixture"):
            marks = [*marks_of(method), *marks_of(kind)]
            yield from _function_cases(method, marks, Fixtures(names, kind))


def _function_cases(function: Any, marks: list[Any], fixtures: Fixtures) -> Iterator[Case]:
    if is_left_out(marks):
        return
    tables = [mark.rows() for mark in marks if mark.name == "parametrize"]
    given = {name for table in tables for row in table for name in row.named}
    needed = [name for name in parameters_of(function) if name not in given]
    needed += [name for mark in marks if mark.name == "usefixtures" for name in mark.args]
    tables += fixtures.tables_for(needed, given)
    for rows in itertools.product(*tables):
        if not any(is_left_out(row.marks) for row in rows):
            yield partial(_run_function, function, fixtures, needed, rows)


def _run_function(function: Any, fixtures: Fixtures, needed: list[str], rows: tuple[Param, ...]) -> None:
    given = {name: value for row in rows for name, value in row.named.items()}
    with contextlib.ExitStack() as stack:
        call, values = fixtures.set_up(stack, function, needed, given)
        result = call(**{name: values[name] for name in parameters_of(function)})
        if inspect.iscoroutine(result):
            result = importlib.import_module("asyncio").run(result)
    if inspect.isgenerator(result):
        raise Fault("a test yields, so it never runs", "broken")
    if result is False:
        raise AssertionError("the test returned False")

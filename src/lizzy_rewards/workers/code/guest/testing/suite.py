"""A suite of tests that call the candidate's code."""

import builtins
import re
import sys
import warnings
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from ..candidate import MODULE, new_module
from ..crossing.mirrors import Remote
from ..crossing.sides import TestsSide
from ..faults import TESTS_FILE, Fault, fault_of, last_line
from . import names, own_pytest
from .cases import Case, Skipped, cases_in
from .sources import ON_FAILURE, Source

_IMPORTS_THE_SOLUTION = re.compile(rf"\b(from|import) {MODULE}\b")


class Suite:
    def __init__(self, exchange: Callable[[str], str]) -> None:
        self._exchange = exchange

    def read(
        self, prompt: str, setup: str, tests: list[str], entry_points: list[str], is_strict: bool
    ) -> None:
        """In a strict suite only the entry points are the candidate's, and every test must call one."""
        self._link = TestsSide(self._exchange)
        self._prompt = prompt
        self._setup = Source(setup)
        self._sources = list(map(Source, tests))
        self._entry_points = entry_points
        self._is_strict = is_strict
        self._text = "\n".join([setup, *tests])
        self._wanted: list[str] = []
        self._has_candidate = False
        self._has_read_values = False  # It has more of the candidate's than functions yet to call.
        self._groups = self._grouped()

    def set_up(self, has_candidate: bool) -> int:
        """Returns the number of tests."""
        self._has_candidate = has_candidate
        self._names = new_module("__main__")
        self._guarded(self._bind_names, None)
        self._guarded(partial(self._execute, self._setup), self._setup)
        self._tests: list[tuple[Case, Source | None]] = []
        self._guarded(self._collect, self._setup)
        return len(self._tests)

    def run(self, index: int) -> bool:
        """False if the test skips itself. A failure is raised."""
        case, source = self._tests[index]
        requests = self._link.requests
        try:
            self._guarded(case, source)
        except Skipped:
            return False
        if self._is_strict and self._link.requests == requests and not self._has_read_values:
            raise Fault("a test calls no entry point", "broken")
        return True

    def check_use(self) -> None:
        if not self._is_used():
            raise Fault("they never use the candidate's code", "broken")

    def _grouped(self) -> list[list[Source]]:
        """A line that asserts nothing prepares for the next one that does."""
        helpers = set(self._setup.bound) if self._setup.asserts else set()
        groups: list[list[Source]] = [[]]
        for source in self._sources:
            groups[-1].append(source)
            is_definition = source.asserts and not source.asserts_at_once and not _runs_itself(source)
            if is_definition:
                helpers |= source.bound
            elif source.asserts or source.used & helpers:
                groups.append([])
            elif self._is_strict:
                break
        if groups[-1] or not (self._sources or self._setup.asserts):
            raise Fault("a test asserts nothing", "broken")
        return groups[:-1]

    def _bind_names(self) -> None:
        self._names |= {ON_FAILURE: self._note_failure, "__file__": "tests.py"}
        own_pytest.install(self._link.watcher)
        self._share_what_the_tests_watch()
        exec(self._prompt, self._names)
        for value in self._names.values():
            if isinstance(value, type) and value.__module__ == "__main__":
                self._link.records.classes[value.__name__] = value
        free = names.free_names([self._setup, *self._sources]) - {*self._names, *self._entry_points}
        has_entry_points = bool(self._entry_points or _IMPORTS_THE_SOLUTION.search(self._text))
        usual, wanted = names.sort_out(free, self._text, has_entry_points)
        self._entries: dict[str, Any] = {name: partial(self._missing, name) for name in self._entry_points}
        self._entries |= self._look_up(self._entry_points)
        self._names |= usual | self._entries
        if not self._is_strict:
            self._wanted = wanted
            self._names |= {name: partial(self._missing, name) for name in wanted if name in vars(builtins)}
            self._names |= self._look_up(wanted)
        if "__main__." in self._text or "__name__" in self._text:  # as in `patch("__main__.choice")`
            self._names["__getattr__"] = self._member_if_defined
        sys.modules[MODULE] = ModuleType(MODULE)
        vars(sys.modules[MODULE]).update(__getattr__=self._member, __all__=[])

    def _share_what_the_tests_watch(self) -> None:
        names.import_submodules(self._text)
        if "mock" in self._text:
            self._link.watcher.watch_mocks()
        if "catch_warnings" in self._text or "assertWarns" in self._text:
            self._link.watcher.patched.append((warnings, "warn"))
        if self._has_candidate and "plt." in self._text:
            self._link.share_figures()

    def _look_up(self, wanted: list[str]) -> dict[str, Any]:
        found = self._link.look_up(wanted) if wanted and self._has_candidate else {}
        self._has_read_values |= not all(Remote in type(value).__mro__ for value in found.values())
        return found

    def _member(self, name: str) -> Any:
        """As in `from solution import add`."""
        if name.startswith("__"):
            raise AttributeError(name)
        found = self._look_up([name])
        if name not in found:
            self._missing(name)
        return found[name]

    def _member_if_defined(self, name: str) -> Any:
        is_patched = re.search(rf"\.{name}['\"]", self._text)
        found = self._look_up([name]) if is_patched else {}
        if name not in found:
            raise AttributeError(name)
        return found[name]

    def _missing(self, name: str, *_: Any, **__: Any) -> None:
        self._link.failure = Fault(f"it defines no function {name}")
        raise self._link.failure

    def _note_failure(self, message: Any) -> Any:
        self._link.failure = self._link.failure or AssertionError(message)
        return message

    def _execute(self, source: Source) -> None:
        try:
            exec(source.code, self._names)
        except SystemExit as ending:
            if ending.code or "_fault" in vars(ending):
                raise
        finally:
            self._names |= self._entries  # A definition in the tests does not take their place.

    def _collect(self) -> None:
        self._tests += [(case, self._setup) for case in cases_in(self._names, self._setup)]
        self._tests += [(partial(self._run_group, group), group[-1]) for group in self._groups]
        if not self._tests:
            self._tests.append((lambda: None, None))  # The source was a script, and it has passed.

    def _run_group(self, group: list[Source]) -> None:
        for source in group:
            self._execute(source)
            for case in cases_in(self._names, source):
                case()

    def _is_used(self) -> bool:
        return self._has_read_values or self._link.requests > 0

    def _guarded(self, work: Case, source: Source | None) -> None:
        """Turns a failure into a fault, and says whose it is."""
        self._link.failure = None
        try:
            work()
        except Skipped:
            if not self._link.failure:
                raise
        except BaseException as error:
            if not isinstance(self._link.failure, Fault):
                self._link.failure = error
        failure = self._link.failure
        if failure:
            fault = self._blame(failure)
            line = source.line(last_line(failure, TESTS_FILE)) if source else ""
            raise Fault(f"{fault}: {line}" if line else str(fault), fault.kind)

    def _blame(self, error: BaseException) -> Fault:
        passed_on = vars(error).get("_fault", error)
        if isinstance(passed_on, Fault):
            return passed_on
        fault = fault_of(error, TESTS_FILE)
        if fault.kind == "unsupported":
            is_the_tests_own = isinstance(error, ImportError) or not self._is_used()
            return Fault(str(fault), "unsupported_tests") if is_the_tests_own else fault
        if isinstance(error, NameError) and error.name in self._wanted:
            return Fault(f"it defines no {error.name}")
        if isinstance(error, NameError):
            return Fault(str(fault), "broken")
        is_an_assertion = isinstance(error, AssertionError) and not self._is_strict
        return fault if self._is_used() or is_an_assertion else Fault(str(fault), "broken")


def _runs_itself(source: Source) -> bool:
    return any(name.lower().startswith("test") or source.calls(name) for name in source.bound) or (
        "TestCase" in source.text
    )

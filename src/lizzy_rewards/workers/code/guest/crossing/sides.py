"""The two ends of the link. The tests' end decides what the candidate may see, and what it may decide."""

import builtins
import importlib
import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import candidate
from ..faults import Fault
from . import classes
from .link import Link
from .mirrors import Mirror, Remote
from .operations import ORDERING
from .records import has_only_fields
from .surroundings import Watcher, adopted

_HIDDEN = re.compile(r"_(?!_(name|qualname|annotations|doc)__$)|mro$|assert|call(ed|_)|.*mock")
_BY_NAME = ("getattr", "setattr", "delattr")
# With these an object would be shown the expected value, and asked whether it is right.
_COMPARING_METHODS = {
    *("equals", "eq", "compare", "isin", "between"),
    *("startswith", "endswith", "issubset", "issuperset", "isdisjoint"),
}
_ABOUT_FIGURES = ("gca", "gcf", "get_fignums", "fignum_exists", "figure", "subplots", "close", "clf", "cla")
_MEASURES_DISTANCE = (*ORDERING, "__sub__", "__rsub__")


class CandidateSide(Link):
    def __init__(self, exchange: Callable[[str], str]) -> None:
        super().__init__(exchange, -1)

    def perform(self, operation: str, arguments: tuple[Any, ...], surroundings: Any) -> Any:
        with adopted(*surroundings):
            if operation != "look_up":
                return super().perform(operation, arguments, surroundings)
            wanted, records = arguments
            for name in records:
                self.expect_record(name)
            return tuple(candidate.defined(wanted).items())

    def expect_record(self, name: str) -> None:
        if name not in self.records.classes:
            own = _named_by_candidate(name)
            self.records.classes[name] = own if isinstance(own, type) else type(name, (), {})

    def class_named(self, module: str, name: str) -> Any:
        if module != "__main__":
            return super().class_named(module, name)
        own = _named_by_candidate(name)
        return own if isinstance(own, type) else None


class TestsSide(Link):
    def __init__(self, exchange: Callable[[str], str]) -> None:
        super().__init__(exchange, 1)
        self.watcher = Watcher()
        self.requests = 0
        self.failure: BaseException | None = None  # It stands even if some handler catches it.
        self._asked_for: list[type] = []

    def look_up(self, wanted: list[str]) -> dict[str, Any]:
        try:
            found = dict(super().request("look_up", tuple(wanted), tuple(self.records.classes)))
        except (Exception, SystemExit) as error:
            raise vars(error).get("_fault") or Fault("it gave no readable result") from None
        found = {name: found[name] for name in wanted if name in found}
        for name, value in found.items():
            if isinstance(value, Mirror) and name[0].isupper() and name != "Solution":
                self._asked_for.append(value)
        return found

    def share_figures(self) -> None:
        """Tests ask pyplot for the current figure, which is in the candidate's interpreter."""

        def forward(name: str, *args: Any, **kwargs: Any) -> Any:
            return self.request("pyplot", name)(*args, **kwargs)

        pyplot = importlib.import_module("matplotlib.pyplot")
        vars(pyplot).update({name: partial(forward, name) for name in _ABOUT_FIGURES})

    def request(self, operation: str, *arguments: Any) -> Any:
        self.requests += 1
        try:
            return super().request(operation, *arguments)
        except Fault as fault:
            self.failure = self.failure or fault
            raise

    def surroundings(self) -> Any:
        return self.watcher.news()

    def perform(self, operation: str, arguments: tuple[Any, ...], surroundings: Any) -> Any:
        target = arguments[0]
        if operation in ("fields", "pyplot") or id(target) not in self._own_numbers:
            raise Fault("it reached into the tests")
        if operation in _BY_NAME and _HIDDEN.match(arguments[1]):
            raise AttributeError(arguments[1])
        try:
            return super().perform(operation, arguments, surroundings)
        except AssertionError as error:
            self.failure = self.failure or error
            raise

    def as_raised(self, operation: str, error: Any, message: Any, kind: Any) -> Any:
        # StopIteration would end a test's loop early, as if it had passed.
        ends_loops = isinstance(error, StopIteration | StopAsyncIteration) and operation != "__next__"
        if ends_loops or not isinstance(error, Exception | SystemExit):
            error = RuntimeError(str(message))
        vars(error)["_fault"] = Fault(str(message), "unsupported" if kind == "unsupported" else "failed")
        return error

    def is_a_record(self, kind: type) -> bool:
        if kind.__module__ == "__main__" and has_only_fields(kind):
            self.records.classes[kind.__name__] = kind
        return self.records.classes.get(kind.__name__) is kind

    def class_named(self, module: str, name: str) -> Any:
        if module != candidate.MODULE:
            return super().class_named(module, name)
        shared = classes.own_class("__main__", name)  # as an exception that the prompt defines
        return shared if shared and issubclass(shared, Exception) else None

    def module_named(self, name: str) -> Any:
        """Tests use modules that only the candidate imports. They get their own copy."""
        if "__" in name or name == candidate.MODULE:
            raise ValueError("not a library")
        return super().module_named(name)

    def takes_operands(self, remote: Any) -> bool:
        """Only where the tests asked for the class by name is its behaviour what they test."""
        return any(kind in type(remote).__mro__ for kind in self._asked_for)

    def check_method(self, remote: Any, name: str) -> None:
        if name in _COMPARING_METHODS and not self.takes_operands(remote):
            self._refuse(remote, f"'{name}'")

    def check_operator(self, remote: Any, name: str, other: Any) -> None:
        is_against_data = name in _MEASURES_DISTANCE and not isinstance(other, Remote)
        if is_against_data or not self.takes_operands(remote):
            self._refuse(remote, f"'{name.strip('_')}'")

    def are_equal(self, remote: Any, other: Any) -> bool:
        """Two objects of one class are equal if their fields are. The class's own opinion can only part them."""
        if not remote._compares or other is None:
            return False
        if type(remote).__module__ != candidate.MODULE:
            self._refuse(remote, "'=='")
        if type(other) is not type(remote):
            return False
        fields = self.request("fields", remote)
        is_same = type(fields) is dict and bool(fields) and fields == self.request("fields", other)
        return is_same and super().are_equal(remote, other)

    def _own_value(self, number: int) -> Any:
        """An object's class is described to the candidate, but not handed to it."""
        value = super()._own_value(number)
        if isinstance(value, type) and value not in self._shown:
            raise ValueError("a class of the tests' was not given")
        return value

    def _refuse(self, remote: Any, what: str) -> None:
        kind = type(remote)
        message = f"it gave a {kind.__name__}, which is not data, so {what} cannot be applied to it"
        self.failure = Fault(message, "failed" if kind.__module__ == candidate.MODULE else "unsupported")
        raise self.failure


def _named_by_candidate(name: str) -> Any:
    return vars(sys.modules[candidate.MODULE]).get(name, vars(builtins).get(name))

"""pytest's fixtures. Each test gets its own, whatever their scope."""

import contextlib
import inspect
from collections.abc import Callable, Iterator
from types import FunctionType, SimpleNamespace
from typing import Any

from ..faults import Fault
from .marks import Param
from .usual_fixtures import USUAL

_AROUND_A_METHOD = (
    ("setup_class", "teardown_class"),
    ("setup_method", "teardown_method"),
    ("setup", "teardown"),
)
_AROUND_A_FUNCTION = ("setup_module", "teardown_module"), ("setup_function", "teardown_function")


def fixture(function: Any = None, **options: Any) -> Any:
    if function is None:
        return lambda function: fixture(function, **options)
    function.fixture = options
    return function


def parameters_of(function: Any) -> list[str]:
    """Those that need a value. `mock.patch` as a decorator fills the first ones itself."""
    parameters = [
        one for one in inspect.signature(function).parameters.values() if not str(one).startswith("*")
    ]
    names = [one.name for one in parameters if one.default is one.empty and one.name not in ("self", "cls")]
    patchers = getattr(function, "patchings", ())
    return names[sum(type(patcher.new).__name__ == "_SentinelObject" for patcher in patchers) :]


class Fixtures:
    def __init__(self, names: dict[str, Any], owner: type | None = None) -> None:
        self._names = names
        self._owner = owner
        self._methods = dict(inspect.getmembers(owner, inspect.isfunction)) if owner else {}
        self._defined: dict[str, Any] = {
            value.fixture.get("name", name): value
            for name, value in (names | self._methods).items()
            if type(value) is FunctionType and hasattr(value, "fixture")
        }

    def tables_for(self, needed: list[str], given: set[str]) -> list[list[Param]]:
        """A table for each fixture that has parameters."""
        tables = []
        due = [*needed, *self._automatic()]
        for name in due:
            if name in self._defined:
                function = self._defined[name]
                due += [one for one in parameters_of(function) if one not in due]
                if "params" in function.fixture:
                    tables.append(
                        [Param((), [], {f"{name}.param": one}) for one in function.fixture["params"]]
                    )
            elif name not in USUAL and name not in given and name != "request":
                raise Fault(f"the fixture '{name}' is not known", "unsupported_tests")
        return tables

    def set_up(
        self, stack: contextlib.ExitStack, function: Any, needed: list[str], given: dict[str, Any]
    ) -> tuple[Callable[..., Any], dict[str, Any]]:
        """The test as it is to be called, and the values by name. `stack` undoes it all."""
        instance = self._owner() if self._owner else None
        values = dict(given)

        def bound(function: Any) -> Any:
            return getattr(instance, function.__name__) if function in self._methods.values() else function

        def value_of(name: str, asker: str = "") -> Any:
            if name == "request":
                parameter = given.get(f"{asker}.param")
                return SimpleNamespace(param=parameter, addfinalizer=stack.callback, getfixturevalue=value_of)
            if name not in values:
                make = bound(self._defined.get(name) or USUAL[name])
                arguments = {one: value_of(one, name) for one in parameters_of(make)}
                if inspect.isgeneratorfunction(make):
                    values[name] = stack.enter_context(_without_errors(make(**arguments)))
                else:
                    values[name] = make(**arguments)
            return values[name]

        hooks = _AROUND_A_METHOD if instance else _AROUND_A_FUNCTION
        for before, after in hooks:
            self._run_hook(instance, before, function)
            stack.callback(self._run_hook, instance, after, function)
        for name in (*self._automatic(), *needed):
            values[name] = value_of(name)
        return bound(function), values

    def _automatic(self) -> list[str]:
        return [name for name, function in self._defined.items() if function.fixture.get("autouse")]

    def _run_hook(self, instance: Any, name: str, test: Any) -> None:
        hook = getattr(instance, name, None) if instance else self._names.get(name)
        if inspect.isroutine(hook) and not hasattr(hook, "fixture"):
            hook(*[test][: len(inspect.signature(hook).parameters)])


@contextlib.contextmanager
def _without_errors(steps: Iterator[Any]) -> Iterator[Any]:
    """A fixture goes on after its `yield`, and does not hear how the test ended."""
    try:
        yield next(steps)
    finally:
        next(steps, None)

"""What tests change around the code that they call: mocks, seeds, the folder, variables and streams."""

import contextlib
import functools
import importlib
import os
import random
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from ..candidate import MODULE

_STREAMS = ("stdin", "stdout", "stderr")
_SEEDED = {"random": ("getstate", "setstate"), "numpy.random": ("get_state", "set_state")}
_ABSENT = object()
# Tests may patch these too.
_getcwd = os.getcwd
_chdir = os.chdir
_environ = os.environ


class Watcher:
    """On the tests' side."""

    def __init__(self) -> None:
        self.patched: list[tuple[Any, str]] = []  # by other means than `mock`
        self._patchers: list[Any] = []
        self._streams = {name: getattr(sys, name) for name in _STREAMS}
        self._place = _place()
        self._watched: set[str] = set()
        self._reseeded: set[str] = set()
        self._watch_seeds(random)

    def watch_mocks(self) -> None:
        """Every form of `mock.patch` starts through this one method."""
        patcher: Any = importlib.import_module("unittest.mock")._patch
        enter = patcher.__enter__

        def remember(started: Any) -> Any:
            mock = enter(started)
            self._patchers.append(started)
            return mock

        patcher.__enter__ = remember

    def news(self) -> tuple[Any, ...]:
        if "numpy.random" in sys.modules and "numpy.random" not in self._watched:
            self._watch_seeds(sys.modules["numpy.random"])
            self._reseeded.add("numpy.random")
        states = tuple((name, getattr(sys.modules[name], _SEEDED[name][0])()) for name in self._reseeded)
        self._reseeded.clear()
        place = _place()
        has_moved = place != self._place
        self._place = place
        return tuple(self._patches()), states, place if has_moved else None

    def _watch_seeds(self, module: Any) -> None:
        seed = module.seed

        def reseed(*args: Any, **kwargs: Any) -> None:
            self._reseeded.add(module.__name__)
            seed(*args, **kwargs)

        module.seed = reseed
        self._watched.add(module.__name__)

    def _patches(self) -> Iterator[tuple[str, str, str, Any]]:
        self._patchers = [patcher for patcher in self._patchers if hasattr(patcher, "temp_original")]
        patched = [(patcher.target, patcher.attribute) for patcher in self._patchers] + self.patched
        patched += [(sys, name) for name, stream in self._streams.items() if getattr(sys, name) is not stream]
        for target, name in patched:
            if isinstance(target, ModuleType) and name in vars(target):
                yield target.__name__, "", name, getattr(target, name)
            elif isinstance(target, type) and target.__module__ not in ("__main__", MODULE):
                yield target.__module__, target.__qualname__, name, getattr(target, name)


@contextlib.contextmanager
def adopted(patches: Any, states: Any, place: Any) -> Iterator[None]:
    """On the candidate's side, for one call."""
    for name, state in states:
        getattr(importlib.import_module(name), _SEEDED[name][1])(state)
    if place:
        folder, variables = place
        with contextlib.suppress(OSError):
            _chdir(folder)
        _environ.clear()
        _environ.update(variables)
    with contextlib.ExitStack() as stack:
        for module, path, name, value in patches:
            owner = importlib.import_module(MODULE if module == "__main__" else module)
            target = functools.reduce(getattr, filter(None, path.split(".")), owner)
            stack.callback(_restore, target, name, vars(target).get(name, _ABSENT))
            setattr(target, name, value)
        yield


def _restore(target: Any, name: str, value: Any) -> None:
    if value is _ABSENT:
        delattr(target, name)
    else:
        setattr(target, name, value)


def _place() -> tuple[str, tuple[tuple[str, str], ...]]:
    try:
        folder = _getcwd()
    except OSError:  # A test has deleted it.
        folder = "/"
    return folder, tuple(_environ.items())

"""The candidate's interpreter. The candidate can tamper with all of this, so nothing that it says is trusted."""

import atexit
import builtins
import contextlib
import os
import random
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from types import CodeType, FunctionType, ModuleType
from typing import Any, NoReturn

from .contest import contest_names
from .faults import CANDIDATE_FILE, Fault

MODULE = "solution"
GIVEN = contest_names()


def new_module(name: str) -> dict[str, Any]:
    random.seed(0)
    sys.modules[name] = ModuleType(name)
    return vars(sys.modules[name])


def all_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from all_code(constant)


def load(source: str, prompt: str = "", name: str = MODULE) -> None:
    """What the candidate is given goes among the built-ins, so that it never counts as the candidate's own."""
    code = compile(source, CANDIDATE_FILE, "exec", dont_inherit=True)
    helpers = {"__name__": MODULE}
    exec(prompt, helpers)
    # Only what it names, since each value that is touched costs the fork a copy of its page.
    for used in {one for part in all_code(code) for one in part.co_names}:
        if (used in helpers or used in GIVEN) and used not in vars(builtins):
            vars(builtins)[used] = helpers.get(used, GIVEN.get(used))
    names = new_module(name)
    names["__file__"] = f"{MODULE}.py"
    exec(code, names)


def defined(wanted: Iterable[str]) -> dict[str, Any]:
    """Those of the names that it defines, by themselves or as methods of `Solution`."""
    names = vars(sys.modules[MODULE])
    found = {}
    for name in wanted:
        if name in names:
            found[name] = names[name]
        elif hasattr(names.get("Solution"), name):
            found[name] = getattr(names["Solution"](), name)
    return found


def run_program(source: str) -> None:
    _leave_by_an_exception()
    try:
        load(source, name="__main__")
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    with contextlib.suppress(ValueError, OSError):  # It may have closed its output.
        sys.stdout.flush()
    vars(sys.modules["__main__"]).clear()  # Its own buffers are flushed when they are freed.


def call(name: str | None, arguments: list[Any]) -> Any:
    """The result as JSON has it."""
    name = name or _main_function()
    function = defined([name]).get(name)
    if not callable(function):
        raise Fault(f"it defines no function {name}")
    return _as_json(function(*arguments))


def _leave_by_an_exception() -> None:
    """Programs call `os._exit` when they are done, and the referee must still hear how they ended."""
    process = os.getpid()
    leave_at_once = os._exit

    def leave(status: int) -> NoReturn:
        if os.getpid() != process:
            leave_at_once(status)
        raise SystemExit(status)

    vars(os)["_exit"] = leave


def _main_function() -> str:
    """Where the tests name none: the first public function that no other one calls."""
    names = vars(sys.modules[MODULE])
    members = vars(names["Solution"]) if "Solution" in names else names
    code = {
        name: value.__code__
        for name, value in members.items()
        if isinstance(value, FunctionType) and value.__module__ == MODULE and name[0] != "_"
    }
    for name in code:
        if not any(name in other.co_names for caller, other in code.items() if caller != name):
            return str(name)
    raise Fault("it defines no function")


def _as_json(value: Any) -> Any:
    if value is None or isinstance(value, int | float | str):
        return value
    if hasattr(value, "tolist"):
        return _as_json(value.tolist())
    if isinstance(value, Mapping):
        return {_as_key(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [_as_json(item) for item in value]
    if hasattr(value, "__float__"):
        return float(value)
    raise Fault(f"it returned a {type(value).__name__}, which the expected output cannot be")


def _as_key(key: Any) -> Any:
    return key if key is None or isinstance(key, int | float | str) else str(key)

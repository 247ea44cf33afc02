"""Why code did not run to its end, and whose fault that is."""

import re
import sys
from typing import Any, Literal

CANDIDATE_FILE = "<source>"
TESTS_FILE = "<tests>"
IS_WASM = sys.platform == "wasi"

# `broken` tests cannot run anywhere. What is `unsupported` may well run on another runtime.
Kind = Literal["failed", "broken", "unsupported", "unsupported_tests"]

_TOO_WIDE = re.compile(r"C (ssize_t|long|int|unsigned)|index-sized|too many items|sys\.maxsize")
_SYSTEM_MODULES = ("os", "signal", "socket", "time")


class Fault(BaseException):
    """Not an `Exception`, so that a test's own handlers let it through."""

    def __init__(self, message: str, kind: Kind = "failed", line: int | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.line = line

    def as_json(self) -> dict[str, Any]:
        return {"message": str(self), "kind": self.kind, "line": self.line}


def fault_of(error: BaseException, file: str = CANDIDATE_FILE) -> Fault:
    if isinstance(error, Fault):
        return error
    line = last_line(error, file)
    if isinstance(error, RecursionError):
        _free_traceback(error)
    where = f" (line {line})" if line else ""
    kind: Kind = "unsupported" if _is_a_limit_of_the_runtime(error) else "failed"
    return Fault(_describe(error) + where, kind, line)


def last_line(error: BaseException, file: str) -> int | None:
    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno
    line = None
    entry = error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == file:
            line = entry.tb_lineno
        entry = entry.tb_next
    return line


def _free_traceback(error: BaseException) -> None:
    """From its deep end. Freed from the top, a long one overflows WebAssembly's stack."""
    entries = [error.__traceback__]
    while entries[-1]:
        entries.append(entries[-1].tb_next)
    error.__traceback__ = None
    while entries:
        entry = entries.pop()
        if entry:
            entry.tb_next = None


def _describe(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        return f"the module '{error.name}' is not available in the sandbox"
    if isinstance(error, MemoryError):
        return "it ran out of memory"
    said = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {str(said)[:500]}".removesuffix(": ")


def _is_a_limit_of_the_runtime(error: BaseException) -> bool:
    if isinstance(error, ImportError):
        return isinstance(error, ModuleNotFoundError) or "shared object" in str(error)
    if not IS_WASM:
        return False
    if isinstance(error, OverflowError | ValueError):
        return bool(_TOO_WIDE.search(str(error)))
    if isinstance(error, AttributeError):
        return any(error.obj is sys.modules[name] for name in _SYSTEM_MODULES)
    if isinstance(error, RecursionError):
        return "Stack overflow" in str(error)
    return isinstance(error, OSError) and error.errno is not None

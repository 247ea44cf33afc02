"""Lets code that was written for an ordinary Python run on this one, which has 32 bits and no files."""

import bisect
import builtins
import functools
import importlib.util
import io
import os
import sys
import threading
import time
from dataclasses import dataclass
from typing import Any

from ..candidate import GIVEN
from ..faults import Fault

_STREAMS = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}
_open: Any = open
_read = os.read
_fstat = os.fstat


@dataclass
class _Instance:
    sleep_left_s: float = 0
    stdin_bytes: int = 0


instance = _Instance()


def adapt() -> None:
    vars(builtins).update(exit=sys.exit, quit=sys.exit, open=_open_stream)
    vars(io)["open"] = _open_stream
    vars(os).update(read=_read_fully, fstat=_fstat_with_size)
    vars(time)["sleep"] = _sleep
    vars(sys)["maxsize"] = 2**63 - 1  # Solutions take it for infinity.
    # Solutions start a thread only to get a deeper stack.
    thread: Any = threading.Thread
    thread.start = lambda self: self.run()
    thread.join = lambda self, timeout=None: None
    vars(threading)["stack_size"] = lambda size=0: 0
    # The C cache uses the WebAssembly stack, which ends at a depth of about 3,000.
    vars(functools)["_lru_cache_wrapper"] = _without_c("functools")._lru_cache_wrapper
    for name in ("bisect", "bisect_left", "bisect_right"):
        vars(bisect)[name] = _for_long_ranges(vars(bisect)[name], vars(_without_c("bisect"))[name])
    GIVEN.update(bisect_left=bisect.bisect_left, bisect_right=bisect.bisect_right)


def _without_c(name: str) -> Any:
    """A copy of a module that does not use its accelerator."""
    modules: dict[str, Any] = sys.modules
    native = modules[f"_{name}"]
    modules[f"_{name}"] = None
    spec = modules[name].__spec__
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    modules[f"_{name}"] = native
    return module


def _for_long_ranges(quick: Any, wide: Any) -> Any:
    def search(items: Any, wanted: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> Any:
        if type(items) is not range:
            return quick(items, wanted, lo, hi, key=key)
        length = max(0, -((items.start - items.stop) // items.step))
        return wide(items, wanted, lo, length if hi is None else hi, key=key)

    return search


def _sleep(seconds: float) -> None:
    """Waiting changes no result, so it is only counted."""
    instance.sleep_left_s -= seconds
    if instance.sleep_left_s < 0:
        raise Fault("it sleeps for longer than its time limit")


def _open_stream(file: Any, *args: Any, **kwargs: Any) -> Any:
    if isinstance(file, str) and file in _STREAMS:
        return _open(_STREAMS[file], *args, **kwargs, closefd=False)
    return _open(file, *args, **kwargs)


def _fstat_with_size(file: int) -> os.stat_result:
    status = _fstat(file)
    return os.stat_result((*status[:6], instance.stdin_bytes, *status[7:])) if file == 0 else status


def _read_fully(file: int, count: int) -> bytes:
    """As from a file. A stream gives only a part at a time."""
    data = bytearray()
    while len(data) < count and (part := _read(file, min(count - len(data), 1 << 20))):
        data += part
    return bytes(data)

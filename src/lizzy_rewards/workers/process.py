"""A worker process. It runs one task at a time, under limits on CPU time and memory.

A task is a generator function. Each value that it yields is written at once, so the server knows how
far the task got if the process dies. The server reads them when a second pipe wakes it.
"""

import contextlib
import gc
import io
import logging
import os
import pickle
import resource
import signal
import struct
import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from select import select
from time import monotonic
from typing import Any, BinaryIO

from lizzy_rewards.core.logs import exception_fields

log = logging.getLogger(__name__)

HEADER = struct.Struct("!IB")  # a frame's length and its type
MEMORY_LIMIT_BYTES = 2 << 30
RETIRE_ABOVE_BYTES = 400 << 20
KILL_FACTOR = 1.5
_WAKE_EVERY_S = 0.02
_SHARED_FRACTION = 0.005  # of a CPU limit. A check may get this much more, and never less.


class Frame(IntEnum):
    DATA = 0  # a task for the worker, or a value that it yielded
    LOG = 1  # a log record, which the server writes to its own log
    END = 2  # the task has ended; the payload says whether the worker should be replaced
    RAISED = 3  # the task raised an exception, which has been logged


class Overrun(BaseException):
    """Not an `Exception`, so that a library's `except Exception` lets it through."""


class CpuLimit:
    """Raises `Overrun` after this much CPU time. Native code that cannot be interrupted ends the process.

    CPU time rather than wall time: a busy machine must not turn good candidates into timeouts.
    """

    __slots__ = ("_seconds",)

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def __enter__(self) -> None:
        if _timers.seconds != self._seconds or monotonic() > _timers.fresh_until:
            _timers.start(self._seconds)
        _timers.overran, _timers.may_interrupt = False, True

    def __exit__(self, raised: type[BaseException] | None, *_: Any) -> None:
        _timers.may_interrupt = False
        if monotonic() > _timers.fresh_until:
            _timers.stop()
        if _timers.overran and not raised:  # Something swallowed it, so its answer is not to be trusted.
            raise Overrun


@dataclass(slots=True)
class _Timers:
    """Setting them costs more than a quick check does, so checks that follow each other closely share them."""

    seconds: float = 0
    fresh_until: float = 0
    may_interrupt: bool = False
    overran: bool = False

    def start(self, seconds: float) -> None:
        shared_s = seconds * _SHARED_FRACTION
        self.seconds, self.fresh_until = seconds, monotonic() + shared_s
        signal.setitimer(signal.ITIMER_PROF, seconds * KILL_FACTOR + shared_s)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds + shared_s)

    def stop(self) -> None:
        self.seconds = 0
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.setitimer(signal.ITIMER_PROF, 0)

    def expire(self, *_: Any) -> None:
        if self.may_interrupt:
            self.overran = True
            raise Overrun


_timers = _Timers()


def encode(value: Any, frame: Frame = Frame.DATA) -> bytes:
    payload = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(payload), frame) + payload


class _Replies:
    """Waking the server for each value would cost more than a quick check does."""

    def __init__(self, pipe: int, wake_pipe: int) -> None:
        os.set_blocking(pipe, False)
        self._pipe = io.FileIO(pipe, "w")
        self._wake_pipe = wake_pipe
        self._wake_at = 0.0

    def send(self, value: Any, frame: Frame) -> None:
        written = self._pipe.write(data := encode(value, frame)) or 0
        while written < len(data):  # The pipe is full.
            self._wake()
            select([], [self._pipe], [])
            written += self._pipe.write(memoryview(data)[written:]) or 0
        if frame is not Frame.DATA or monotonic() > self._wake_at:
            self._wake()
            # The first value of a task starts the server's clock.
            self._wake_at = monotonic() + _WAKE_EVERY_S if frame is Frame.DATA else 0

    def _wake(self) -> None:
        os.write(self._wake_pipe, b".")


def _serve(requests: BinaryIO, send: Callable[[Any, Frame], None]) -> None:
    class LogToServer(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            send((record.name, record.levelno, record.getMessage(), exception_fields(record)), Frame.LOG)

    logging.getLogger("lizzy_rewards").addHandler(LogToServer())
    most = max(RETIRE_ABOVE_BYTES, _peak_bytes())  # On Linux, a child's peak starts at its parent's size.
    while header := requests.read(HEADER.size):
        try:
            task, arguments = pickle.loads(requests.read(HEADER.unpack(header)[0]))
            for value in task(*arguments):
                send(value, Frame.DATA)
        except (Exception, SystemExit):
            log.exception("A task crashed in a worker process.")
            send(None, Frame.RAISED)
        else:
            send(_peak_bytes() > most, Frame.END)
        finally:
            _timers.stop()


def _peak_bytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def main(limits_memory: bool = True) -> None:
    with contextlib.suppress(ValueError, OSError):  # macOS does not take this limit
        if limits_memory:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGVTALRM, _timers.expire)
    replies = _Replies(os.dup(1), os.dup(2))
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):  # What a check prints must reach neither the replies nor the logs.
        os.dup2(nowhere, stream)
    gc.set_threshold(10_000)  # Most of what a task makes is freed without a collection.
    _serve(sys.stdin.buffer, replies.send)

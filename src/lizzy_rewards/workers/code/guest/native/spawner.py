"""The process from which interpreters are forked. It never sees an item, so each fork starts clean."""

import contextlib
import gc
import importlib
import os
import resource
import signal
import socket
import sys
from pathlib import Path
from typing import Any, NoReturn

from ..interpreter import Interpreter
from ..referee.session import Limits
from ..wire import decode
from . import privileges
from .process_tree import tree_of
from .protocol import CLEAR, READY, START, TOUCHED, UNTOUCHED

_STACK_BYTES = 120 << 20  # The kernel leaves a little more than this free below the stack.
_SPARE_ADDRESSES = 2 << 30  # Libraries and threads reserve far more than they use.
_OPEN_FILES = 256
# The code may replace these.
_leave = os._exit
_process_id = os.getpid


def main() -> None:
    """In bubblewrap, with the referee's socket as standard input."""
    options = decode(sys.argv[1])
    privileges.give_up_root()
    if os.getuid() == 0:
        raise PermissionError("The interpreter's files must be readable by other users than root.")
    serve(socket.socket(fileno=os.dup(0)), Limits(*options["limits"]), options["preload"], is_confined=True)


def serve(control: socket.socket, limits: Limits, preload: list[str], is_confined: bool) -> None:
    privileges.hide_memory()
    privileges.adopt_orphans()
    for name in preload:
        importlib.import_module(name)
    _set_limits(limits, is_confined)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    template = _Template(nowhere)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGCHLD, _reap)
    scratch = _Scratch()
    gc.collect()
    gc.freeze()  # A collection would touch, and so copy, every page.
    control.send(READY)
    while True:
        command, files, _, _ = socket.recv_fds(control, 1, 3)
        if command == START:
            _start(control, template, files)
            continue
        _end_all()
        if command != CLEAR:
            return
        control.send(UNTOUCHED if scratch.is_untouched() else TOUCHED)


class _Template:
    """An interpreter that lacks only its files. Whatever is made before the fork is quicker than after it."""

    def __init__(self, channel: int) -> None:
        self._channel = channel
        self._connection = open(channel, "wb", closefd=False)  # noqa: SIM115
        self._lines = open(channel, "rb", closefd=False)  # noqa: SIM115
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, argv=["solution.py"])
        self._interpreter = Interpreter(self._exchange)

    def serve(self, files: list[int]) -> NoReturn:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for file, place in zip(files, (self._channel, 0, 1), strict=True):
            os.dup2(file, place)
            os.close(file)
        self._process = _process_id()
        message = self._exchange("")
        while True:
            message = self._exchange(self._interpreter.answer(message))

    def _exchange(self, message: str) -> str:
        if _process_id() != self._process:  # The code has forked, and its copy has run to the end.
            _leave(0)
        self._connection.write(message.encode() + b"\n")
        self._connection.flush()
        return self._lines.readline().decode() or _leave(0)


class _Scratch:
    """The folders in which code may write. Any change in a folder moves its `st_ctime`."""

    def __init__(self) -> None:
        self._folders = [Path.cwd()]
        device = Path.cwd().stat().st_dev
        for folder in self._folders:  # The interpreter may be mounted below it.
            self._folders += [
                one for one in folder.iterdir() if one.is_dir() and one.lstat().st_dev == device
            ]
        self._first = self._times()

    def is_untouched(self) -> bool:
        try:
            return self._times() == self._first
        except OSError:
            return False

    def _times(self) -> list[int]:
        return [folder.stat().st_ctime_ns for folder in self._folders]


def _set_limits(limits: Limits, is_confined: bool) -> None:
    """The referee keeps the exact limits. These hold between its looks."""
    wanted = {
        resource.RLIMIT_AS: limits.memory_bytes + _SPARE_ADDRESSES,
        resource.RLIMIT_FSIZE: max(limits.disk_bytes, limits.output_bytes + 1),
        resource.RLIMIT_NOFILE: _OPEN_FILES,
        resource.RLIMIT_STACK: _STACK_BYTES,
        resource.RLIMIT_CORE: 0,
    }
    if is_confined:
        wanted[resource.RLIMIT_NPROC] = limits.processes
    for kind, most in wanted.items():
        _, hard = resource.getrlimit(kind)
        allowed = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(kind, (allowed, allowed))


def _start(control: socket.socket, template: _Template, files: list[int]) -> None:
    if os.fork() == 0:
        try:
            control.close()
            template.serve(files)
        finally:
            _leave(1)
    for file in files:
        os.close(file)


def _reap(*_: Any) -> None:
    """What a child used then counts as this process's, where the referee finds it."""
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _end_all() -> None:
    with contextlib.suppress(ChildProcessError):
        while True:
            # In a sandbox of its own it is the first process, and -1 means all the others there.
            others = [-1] if os.getpid() == 1 else [one.id for one in tree_of(os.getpid())][1:]
            for id in others:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(id, signal.SIGKILL)
            os.wait()

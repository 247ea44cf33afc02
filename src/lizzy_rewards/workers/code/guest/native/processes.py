"""The referee's side of a spawner and of the interpreters that it forks."""

import contextlib
import os
import select
import socket
import tempfile

from ..referee.session import Limits, Stopped, Usage
from ..wire import LONGEST_MESSAGE
from .process_tree import tree_of
from .protocol import CLEAR, READY, START, UNTOUCHED

_PATIENCE_S = 120
_READ_BYTES = 1 << 18


class SandboxFailed(Exception):
    """The sandbox itself has failed, so the item has no verdict."""


class Process:
    def __init__(self, control: socket.socket, stdin: str | None, limits: Limits) -> None:
        self._limits = limits
        self._unsent = memoryview(b"")
        self._unread = bytearray()
        self._has_started = False
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(False)
        self._stdout = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        with theirs, tempfile.TemporaryFile() as given:
            given.write((stdin or "").encode(errors="replace"))
            given.seek(0)
            # Programs open them again, as /dev/stdin and /dev/stdout.
            os.fchmod(given.fileno(), 0o444)
            os.fchmod(self._stdout.fileno(), 0o666)
            socket.send_fds(control, [START], [theirs.fileno(), given.fileno(), self._stdout.fileno()])

    def send(self, message: str) -> None:
        """What the socket does not take at once goes later, since the code may never read it."""
        self._unsent = memoryview(message.encode() + b"\n")
        self._write()

    def receive(self, timeout_s: float) -> str | None:
        waiting = select.poll()
        waiting.register(self._socket, select.POLLIN | (select.POLLOUT if self._unsent else 0))
        if not waiting.poll(timeout_s * 1000):
            return None
        self._write()
        part = self._read()
        self._unread += part
        if len(self._unread) > LONGEST_MESSAGE:
            raise Stopped("its result is too large")
        if not part.endswith(b"\n"):
            return None
        message = self._unread.decode(errors="replace").strip()
        self._unread.clear()
        self.check_output()
        return message.replace("\n", " ") or None  # An empty line only says that it has started.

    def printed(self) -> str:
        return os.pread(self._stdout.fileno(), self.check_output(), 0).decode(errors="replace")

    def check_output(self) -> int:
        size = os.fstat(self._stdout.fileno()).st_size
        if size > self._limits.output_bytes:
            raise Stopped(f"it printed more than {self._limits.output_bytes:,} bytes")
        return size

    def close(self) -> None:
        self._socket.close()
        self._stdout.close()

    def _write(self) -> None:
        if self._unsent:
            with contextlib.suppress(BlockingIOError, ConnectionError):
                self._unsent = self._unsent[self._socket.send(self._unsent) :]

    def _read(self) -> bytes:
        try:
            part = self._socket.recv(_READ_BYTES)
        except BlockingIOError:
            return b""
        except ConnectionError:
            part = b""
        if part:
            self._has_started = True
            return part
        if self._has_started:
            raise Stopped("it exited, or crashed the interpreter")
        raise SandboxFailed("An interpreter did not start.")


class Processes:
    def __init__(self, control: socket.socket, root: int, limits: Limits) -> None:
        """`root` is a process below which the spawner runs."""
        self.is_untouched = True
        self._control = control
        self._root = root
        self._limits = limits
        self._started: list[Process] = []
        control.settimeout(_PATIENCE_S)
        if self._hear() != READY:
            raise SandboxFailed("The sandbox did not start.")
        self._own_bytes = sum(process.memory_bytes for process in tree_of(root))
        if not self._own_bytes:
            raise SandboxFailed("The sandbox's processes cannot be watched in /proc.")

    def start(self, stdin: str | None = None) -> Process:
        try:
            self._started.append(Process(self._control, stdin, self._limits))
        except OSError as error:
            raise SandboxFailed(f"An interpreter could not be started: {error}") from None
        return self._started[-1]

    def usage(self) -> Usage:
        for interpreter in self._started:
            interpreter.check_output()
        tree = list(tree_of(self._root))
        # Each fork begins with the spawner's pages, which are not the code's doing.
        if (
            sum(max(0, process.memory_bytes - self._own_bytes) for process in tree)
            > self._limits.memory_bytes
        ):
            raise Stopped("it ran out of memory")
        if sum(process.threads for process in tree) > 2 * self._limits.processes:
            raise Stopped("it started too many processes")
        return Usage(sum(process.cpu_s for process in tree), not any(process.is_running for process in tree))

    def clear(self) -> None:
        if not self._started:
            return
        with contextlib.suppress(OSError):
            self._control.send(CLEAR)
        answer = self._hear()
        while self._started:
            self._started.pop().close()
        if not answer:
            raise SandboxFailed("The sandbox has ended.")
        self.is_untouched &= answer == UNTOUCHED

    def _hear(self) -> bytes:
        try:
            return self._control.recv(1)
        except OSError:
            return b""

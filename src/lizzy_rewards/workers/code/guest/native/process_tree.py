"""What a process and all that it has started use, as Linux reports it."""

import contextlib
import os
from collections.abc import Iterator
from typing import NamedTuple

_TICKS_PER_S = os.sysconf("SC_CLK_TCK")
_MEMORY_FIELDS = (b"RssAnon:", b"RssShmem:")


class Process(NamedTuple):
    id: int
    cpu_s: float  # with that of its children that have ended
    memory_bytes: int
    threads: int
    is_running: bool


def tree_of(root: int) -> Iterator[Process]:
    due = [root]
    for id in due:
        with contextlib.suppress(OSError, IndexError):  # It may end while it is being read.
            threads = [f"/proc/{id}/task/{thread}" for thread in os.listdir(f"/proc/{id}/task")]  # noqa: PTH208
            due += [int(child) for thread in threads for child in _read(f"{thread}/children").split()]
            ticks = sum(map(int, _stat(f"/proc/{id}")[11:15]))
            status = _read(f"/proc/{id}/status").splitlines()
            kilobytes = sum(int(line.split()[1]) for line in status if line.startswith(_MEMORY_FIELDS))
            is_running = any(_stat(thread)[0] in b"RD" for thread in threads)
            yield Process(id, ticks / _TICKS_PER_S, kilobytes * 1024, len(threads), is_running)


def _stat(folder: str) -> list[bytes]:
    """The fields after the name, which may hold anything."""
    return _read(f"{folder}/stat").rpartition(b")")[2].split()


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - a Path costs more than the read
        return file.readall()

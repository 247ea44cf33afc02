"""Giving up what a process could use against the others around it."""

import ctypes
import os
import secrets
import stat
import sysconfig
from pathlib import Path

_SET_DUMPABLE = 4
_SET_CHILD_SUBREAPER = 36
_SET_NO_NEW_PRIVILEGES = 38
_CAPABILITIES_VERSION = 0x20080522
_SPARE_USERS = range(20_000, 60_000)

_libc = ctypes.CDLL(None, use_errno=True)


def hide_memory() -> None:
    """Other processes of this user can then neither read it nor open its files."""
    _prctl(_SET_DUMPABLE, 0)


def adopt_orphans() -> None:
    _prctl(_SET_CHILD_SUBREAPER, 1)


def give_up_root() -> None:
    """Each sandbox gets a user of its own, since the limit on processes counts by user."""
    if os.getuid() == 0 and _others_can_read(Path(sysconfig.get_path("stdlib"))):
        user = secrets.choice(_SPARE_USERS)
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    _prctl(_SET_NO_NEW_PRIVILEGES, 1)
    header = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0)
    _check(_libc.capset(header, (ctypes.c_uint32 * 6)()))


def _others_can_read(folder: Path) -> bool:
    return all(path.stat().st_mode & stat.S_IXOTH for path in (folder, *folder.parents))


def _prctl(option: int, value: int) -> None:
    _check(_libc.prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0))))


def _check(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))

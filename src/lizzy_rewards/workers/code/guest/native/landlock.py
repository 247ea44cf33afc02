"""Keeping code out of the other jobs' folders at a service, which may run them all as one user."""

import ctypes
import os
import struct
import sys
from pathlib import Path

_CREATE_RULESET = 444
_ADD_RULE = 445
_RESTRICT_SELF = 446
_ASK_FOR_VERSION = 1
_PATH_BENEATH = 1
_READ = 0b1101  # running a file, reading it, and listing a folder
_KINDS_OF_ACCESS = {1: 13, 2: 14}  # by Landlock's version; later ones know 15

_system_call = ctypes.CDLL(None).syscall


def restrict_files(scratch: Path, jobs: Path) -> None:
    """It may then write only in `scratch`, and read nothing else beside `jobs`. An older kernel does nothing.

    Call it once new privileges have been given up. It also closes other processes' parts of /proc.
    """
    version = _system_call(_CREATE_RULESET, None, ctypes.c_size_t(0), _ASK_FOR_VERSION)
    if version < 1:
        return
    everything = (1 << _KINDS_OF_ACCESS.get(version, 15)) - 1
    rules = _system_call(_CREATE_RULESET, struct.pack("=Q", everything), ctypes.c_size_t(8), 0)
    readable = [folder for folder in Path("/").iterdir() if not jobs.is_relative_to(folder)]
    allowed = dict.fromkeys([*readable, Path(sys.prefix), Path(sys.base_prefix)], _READ)
    for folder, access in (allowed | {scratch: everything, Path("/dev"): everything}).items():
        if folder.is_dir():
            opened = os.open(folder, os.O_PATH)
            _system_call(_ADD_RULE, rules, _PATH_BENEATH, struct.pack("=Qi", access, opened), 0)
            os.close(opened)
    if _system_call(_RESTRICT_SELF, rules, 0):
        raise OSError("Landlock refused its rules.")
    os.close(rules)

"""Tasks for a real worker process to run."""

import os
import signal
import sys
import time
from pathlib import Path

from lizzy_rewards.workers.process import CpuLimit, Overrun


def echo(*values):
    print("noise", flush=True)
    print("noise", file=sys.stderr, flush=True)
    yield from values


def own_id():
    yield os.getpid()


def count_and_die(count):
    yield from range(count)
    os.kill(os.getpid(), signal.SIGKILL)


def count_and_hang(count, sign):
    yield from range(count)
    Path(sign).touch()
    time.sleep(600)


def spin_within_limits(limit_s, spins_s, unlimited_s=0):
    """For each spin, whether it was stopped."""
    for spin_s in spins_s:
        try:
            with CpuLimit(limit_s):
                _spin(spin_s)
        except Overrun:
            yield True
        else:
            yield False
    _spin(unlimited_s)


def _spin(seconds):
    ends = time.process_time() + seconds
    while time.process_time() < ends:
        sum(range(2000))

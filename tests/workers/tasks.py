"""Tasks for a real worker process to run."""

import os
import signal
import sys
import time
from pathlib import Path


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

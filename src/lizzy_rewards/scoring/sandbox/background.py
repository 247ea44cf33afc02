"""Long computations, such as reading an upload or training, in processes that yield to serving."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import time
from typing import Any, TypeVar

from lizzy_rewards.errors import ServiceError
from lizzy_rewards.scoring.sandbox.pool import Transcript, WorkerPool

T = TypeVar("T")

SPOOL_PREFIX = "lizzy-spool-"
_PATIENCE_S = 3600
_ABANDONED_AFTER_S = 2 * _PATIENCE_S
_NICENESS = 10


class Background(WorkerPool):
    idle_s = 30

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        transcript = Transcript()
        await self.run(_call, (function, arguments), _PATIENCE_S, transcript)
        if len(transcript.values) < 2:
            raise ServiceError("The worker process died, perhaps for want of memory.", code="worker_died")
        if isinstance(outcome := transcript.values[1], Exception):
            raise outcome
        return outcome  # type: ignore[no-any-return]


@contextmanager
def spool_folder() -> Iterator[Path]:
    """For what is too large to send to a worker through its pipe."""
    with tempfile.TemporaryDirectory(prefix=SPOOL_PREFIX) as folder:
        yield Path(folder)


def remove_abandoned_spools() -> None:
    """A process that is killed leaves its folders behind, and they hold users' data."""
    for folder in Path(tempfile.gettempdir()).glob(f"{SPOOL_PREFIX}*"):
        with suppress(OSError):
            last_written = max(path.stat().st_mtime for path in (folder, *folder.iterdir()))
            if folder.stat().st_uid == os.getuid() and time() - last_written > _ABANDONED_AFTER_S:
                shutil.rmtree(folder)


def _call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Iterator[Any]:
    os.nice(max(0, _NICENESS - os.nice(0)))
    yield None
    try:
        yield function(*arguments)
    except ServiceError as error:
        yield error
    except MemoryError:
        return
    except Exception as error:
        yield RuntimeError(f"{function.__name__} raised {type(error).__name__}")

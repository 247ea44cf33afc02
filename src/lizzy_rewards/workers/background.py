"""Long computations, such as reading an upload or training, in low-priority processes."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from lizzy_rewards.errors import DatabaseUnavailable, ServiceError
from lizzy_rewards.workers.handle import TaskOutput, TaskStatus
from lizzy_rewards.workers.pool import WorkerPool

T = TypeVar("T")

TIMEOUT_S = 3600
_NICENESS = 10


class BackgroundPool(WorkerPool):
    idle_s = 30

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        output = TaskOutput()
        await self.run(_call, (function, arguments), TIMEOUT_S, output)
        if output.status is TaskStatus.RAISED:
            raise ServiceError("The worker process failed. The server's log has the cause.")
        if len(output.values) < 2:
            raise ServiceError("The worker process died, perhaps for want of memory.", code="worker_died")
        if isinstance(result := output.values[1], ServiceError):
            raise result
        return result  # type: ignore[no-any-return]


@contextmanager
def full_disk_named() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise DatabaseUnavailable(
            "The server's temporary folder is full. Try again later.", code="storage_full"
        ) from None


def _call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Iterator[Any]:
    os.nice(max(0, _NICENESS - os.nice(0)))
    yield None
    try:
        with full_disk_named():
            result = function(*arguments)
        yield result
    except ServiceError as error:
        yield error
    except MemoryError:
        return

"""How many requests an endpoint gets at once, across all the requests that this process serves."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from weakref import WeakValueDictionary

from lizzy_rewards.errors import Overloaded


class Limiter:
    def __init__(self, concurrency: int, max_queued: int, shared: "Limiter | None" = None) -> None:
        self.concurrency = concurrency
        self._slots = asyncio.Semaphore(concurrency)
        self._max_queued = max_queued
        self._queued = 0
        self._shared = shared

    @contextlib.contextmanager
    def queue(self, items: int) -> Iterator[None]:
        """Count a request's items while it runs. A request is always admitted when it is alone."""
        if self._queued and self._queued + items > self._max_queued:
            raise Overloaded(
                f"{self._queued:,} items are already waiting for this scorer. Try again shortly."
            )
        self._queued += items
        try:
            with self._shared.queue(items) if self._shared else contextlib.nullcontext():
                yield
        finally:
            self._queued -= items

    @contextlib.asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        async with self._slots, self._shared.slot() if self._shared else contextlib.nullcontext():
            yield


class Limiters:
    """A limiter for each reward. It outlives a scorer that is rebuilt for a new revision or secret."""

    def __init__(self, max_queued: int) -> None:
        self._max_queued = max_queued
        self._limiters: WeakValueDictionary[tuple[str, int, Limiter | None], Limiter] = WeakValueDictionary()

    def of(self, reward_id: str, concurrency: int, shared: Limiter | None = None) -> Limiter:
        fresh = Limiter(concurrency, self._max_queued, shared)
        return self._limiters.setdefault((reward_id, concurrency, shared), fresh)

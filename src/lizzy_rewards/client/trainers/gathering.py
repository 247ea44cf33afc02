"""Gathering rollouts that a trainer hands over one at a time into batches."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

from lizzy_rewards.client.types import Item, Result

Score = Callable[
    [Sequence[Item], int | None, bool], list[Result]
]  # items, their step, and whether to explain

_MOST_SENDERS = 48  # more than a trainer has threads, or some of those would wait a whole turn
_MOST_ITEMS = 128
_GATHER_S = 0.01


class _Rollout(NamedTuple):
    """Or a whole group of them."""

    build: Callable[[], list[Item]]
    step: int | None
    detail: bool
    result: "Future[Any]"
    is_a_group: bool


class Gatherer:
    """Senders are threads that last while there is work, so it serves event loops and threads alike."""

    def __init__(self, score: Score) -> None:
        self._score = score
        self._lock = threading.Lock()
        self._waiting: deque[_Rollout] = deque()
        self._senders: list[threading.Thread] = []
        self._is_gathering = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Gatherer, (self._score,)

    def submit(self, build: Callable[[], Item], step: int | None, detail: bool = False) -> "Future[Result]":
        """`build` may tokenize, so it runs in the sender's thread."""
        return self._add(_Rollout(lambda: [_alone(build())], step, detail, Future(), is_a_group=False))

    def submit_group(self, build: Callable[[], list[Item]], step: int | None) -> "Future[list[Result]]":
        return self._add(_Rollout(build, step, False, Future(), is_a_group=True))

    def _add(self, rollout: _Rollout) -> "Future[Any]":
        with self._lock:
            self._waiting.append(rollout)
            self._call_a_sender()
        return rollout.result

    def _call_a_sender(self) -> None:
        self._senders = [sender for sender in self._senders if sender.is_alive()]  # A fork has none.
        if (
            self._waiting
            and not (self._is_gathering and self._senders)
            and len(self._senders) < _MOST_SENDERS
        ):
            # A rollout that comes alone goes at once.
            sender = threading.Thread(
                target=self._send, args=[_GATHER_S if self._senders else 0], daemon=True
            )
            self._is_gathering = True
            self._senders.append(sender)
            sender.start()

    def _send(self, gather_s: float) -> None:
        time.sleep(gather_s)
        batch = self._take_batch()
        try:
            self._settle(batch)
        except Exception as error:
            for rollout in batch:
                if not rollout.result.done():
                    rollout.result.set_exception(error)
        with self._lock:
            self._senders.remove(threading.current_thread())
            self._call_a_sender()

    def _take_batch(self) -> list[_Rollout]:
        with self._lock:
            first = self._waiting[0]
            batch: list[_Rollout] = []
            while self._waiting and len(batch) < _MOST_ITEMS:
                if (self._waiting[0].step, self._waiting[0].detail) != (first.step, first.detail):
                    break
                batch.append(self._waiting.popleft())
            self._is_gathering = False
            self._call_a_sender()
        return [rollout for rollout in batch if rollout.result.set_running_or_notify_cancel()]

    def _settle(self, batch: list[_Rollout]) -> None:
        built = []
        for rollout in batch:
            try:
                built.append((rollout, rollout.build()))
            except Exception as error:
                rollout.result.set_exception(error)
        if built:
            everything = [item for _, items in built for item in items]
            results = iter(self._score(everything, batch[0].step, batch[0].detail))
            for rollout, items in built:
                own = [next(results) for _ in items]
                rollout.result.set_result(own if rollout.is_a_group else own[0])


def _alone(item: Item) -> Item:
    """The rest of its group may go in other requests."""
    item["unknown"] = [*item.get("unknown", ()), "group"]
    return item

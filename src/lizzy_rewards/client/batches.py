"""Scoring any number of items, in requests that fit the server's limits, until each has its result."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import fsum
from typing import NamedTuple

from lizzy_rewards.client.transport import ApiError, LizzyError, Transport, encode
from lizzy_rewards.client.types import Item, Object, Result, Scores

_MAX_ITEMS = 256
_MAX_BYTES = 8 << 20
_MAX_GROUP_BYTES = 15 << 20  # just under the server's default limit
_AT_ONCE = 4  # requests, so that a slow scorer is not idle while the last items of one batch finish
_WILL_RETRY = {"Lizzy-Will-Retry": "true"}


class _Entry(NamedTuple):
    position: int
    encoded: bytes
    group: int  # the position of its group's first item


def score_all(
    transport: Transport, reward: str, revision: int | None, items: Sequence[Item], fields: Object
) -> Scores:
    """`fields` go into each request."""
    return _Scoring(transport, reward, revision, items, fields).run()


class _Scoring:
    def __init__(
        self, transport: Transport, reward: str, revision: int | None, items: Sequence[Item], fields: Object
    ) -> None:
        self._transport = transport
        self._items = items
        self._fields = fields
        self._scores = Scores(reward=reward, revision=revision, results=[], mean_score=None, usage=None)
        self._results: dict[int, Result] = {}
        self._unsent = _batches(items)
        self._patience = transport.new_patience()
        self._lock = threading.Lock()
        self._errors: list[Exception] = []

    def run(self) -> Scores:
        first = self._next_batch()
        if first and (self._scores["revision"] is None or len(first) == len(self._items)):
            self._settle(first)  # It goes alone, since it pins the revision for the others.
            first = []
        if len(self._results) < len(self._items):
            self._settle_the_rest(first)
        results = [self._results[position] for position in range(len(self._items))]
        values = [result["score"] for result in results if result["score"] is not None]
        self._scores["results"] = results
        self._scores["mean_score"] = fsum(values) / len(values) if values else None
        return self._scores

    def _settle_the_rest(self, first: list[_Entry]) -> None:
        # Daemons, so that Ctrl-C need not wait for a slow request.
        starts = [first, *([] for _ in range(_AT_ONCE - 1))]
        threads = [threading.Thread(target=self._work, args=[start], daemon=True) for start in starts]
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
        finally:
            self._patience.end()
        if self._errors:
            raise self._errors[0]

    def _work(self, start: list[_Entry]) -> None:
        try:
            batch = start or self._next_batch()
            while batch and not self._patience.has_ended:
                self._settle(batch)
                batch = self._next_batch()
        except Exception as error:
            self._errors.append(error)
            self._patience.end()

    def _next_batch(self) -> list[_Entry]:
        with self._lock:
            return next(self._unsent, [])

    def _settle(self, batch: list[_Entry]) -> None:
        """Only what is still unscored is sent again."""
        while batch:
            self._send(batch, will_retry=True)
            unscored = [entry for entry in batch if self._detail_of(entry).get("retryable")]
            if len(unscored) < len(batch):
                self._patience.note_progress()
            elif not self._patience.wait(
                f"Some items have no score yet. {self._detail_of(batch[0])['message']}"
            ):
                self._give_up(batch)
                return
            batch = unscored

    def _give_up(self, batch: list[_Entry]) -> None:
        """A run records these failures only from a try that says it is the last."""
        if "run" in self._fields and not self._patience.has_ended:
            with suppress(LizzyError):
                self._send(batch, will_retry=False)

    def _detail_of(self, entry: _Entry) -> Object:
        result = self._results[entry.position]
        return (result.get("detail") or {}) if result["status"] == "error" else {}

    def _send(self, batch: list[_Entry], will_retry: bool) -> None:
        try:
            answer = self._post(batch, will_retry)
        except ApiError as error:
            if error.status != 413:
                raise
            if len(batch) == 1:
                self._results[batch[0].position] = _too_large(
                    self._items[batch[0].position], batch[0].encoded, error
                )
                return
            # This server, or its proxy, has lower limits.
            if batch[0].group == batch[-1].group:
                batch = [_apart(self._items, entry.position) for entry in batch]
            edges = [at for at in range(1, len(batch)) if batch[at].group != batch[at - 1].group]
            middle = edges[len(edges) // 2]
            self._send(batch[:middle], will_retry)
            self._send(batch[middle:], will_retry)
            return
        with self._lock:
            self._results.update(zip((entry.position for entry in batch), answer["results"], strict=True))
            self._scores["revision"] = answer["revision"]
            self._scores["usage"] = _added(self._scores["usage"], answer["usage"])
            if "alerts" in answer:
                self._scores["alerts"] = list(
                    dict.fromkeys(self._scores.get("alerts", []) + answer["alerts"])
                )
                self._scores["stop"] = self._scores.get("stop") or answer.get("stop", False)

    def _post(self, batch: list[_Entry], will_retry: bool) -> Object:
        head = encode({"revision": self._scores["revision"], **self._fields})[:-1]
        body = b'%s,"items":[%s]}' % (head, b",".join(entry.encoded for entry in batch))
        path = f"/rewards/{self._scores['reward']}/score"
        headers = _WILL_RETRY if will_retry else None
        try:
            answer: Object = self._transport.send(
                "POST", path, body, headers=headers, patience=self._patience
            ).json()
        except ApiError as error:
            if error.status != 424:
                raise
            return error.body
        return answer


def _batches(items: Sequence[Item]) -> Iterator[list[_Entry]]:
    """A group goes in one request, if any request can hold it."""
    batch: list[_Entry] = []
    size = 0
    for part in (part for positions in _groups(items) for part in _parts(items, positions)):
        added = sum(len(entry.encoded) + 1 for entry in part)
        if batch and (len(batch) + len(part) > _MAX_ITEMS or size + added > _MAX_BYTES):
            yield batch
            batch = []
            size = 0
        batch += part
        size += added
    if batch:
        yield batch


def _groups(items: Sequence[Item]) -> Iterable[list[int]]:
    groups: dict[object, list[int]] = defaultdict(list)
    for position, item in enumerate(items):
        prompt = item.get("prompt")
        groups[item.get("group") or (hash(encode(prompt)) if prompt else (position,))].append(position)
    return groups.values()


def _parts(items: Sequence[Item], positions: list[int]) -> Iterable[list[_Entry]]:
    if len(positions) <= _MAX_ITEMS:
        whole = [_Entry(position, encode(items[position]), positions[0]) for position in positions]
        if len(whole) == 1 or sum(len(entry.encoded) for entry in whole) <= _MAX_GROUP_BYTES:
            return [whole]
    return ([_apart(items, position)] for position in positions)


def _apart(items: Sequence[Item], position: int) -> _Entry:
    """A reward that compares groups then refuses it, and does not rank a part of one."""
    item = items[position]
    unknown = {*(item.get("unknown") or ()), "group"}
    return _Entry(position, encode({**item, "unknown": sorted(unknown)}), position)


def _too_large(item: Item, encoded: bytes, error: ApiError) -> Result:
    """A model's output never fails a request, even one that is too large to send."""
    if len(encode(item["candidate"])) * 2 < len(encoded):
        raise error
    detail = {"code": "candidate_too_large", "message": error.message, "cause": "candidate"}
    return {"status": "error", "score": None, "explanation": None, "detail": detail}


def _added(total: Object | None, more: Object | None) -> Object | None:
    if total is None or more is None:
        return total or more
    sums = {name: total[name] + more[name] for name in ("input_tokens", "output_tokens")}
    costs = [total["cost_usd"], more["cost_usd"]]
    return total | more | sums | {"cost_usd": None if None in costs else sum(costs)}

"""Scored rollouts, as they wait to be recorded."""

import struct
import zlib
from array import array
from bisect import bisect, bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from random import getrandbits
from typing import Any, NamedTuple, TypeVar

from pydantic_core import to_json

from lizzy_rewards.messages import Message
from lizzy_rewards.scoring.samples import read_sample
from lizzy_rewards.scoring.types import Result, Sample, Scored, Skipped

T = TypeVar("T")

SKIPPED, FAILED = -1, -2  # what the column of scores holds for a rollout that has none


class Arrival(NamedTuple):
    """One request's rollouts."""

    items: Sequence[Mapping[str, Any]]
    samples: Sequence[Sample]
    results: Sequence[Result]
    scores: Sequence[float] = ()  # `scores_in(results)`, from a caller that has it already
    step: int | None = None
    key: bytes | None = None  # the same for a repeat of the request
    size: int = 0  # in bytes


@dataclass(slots=True)
class Batch:
    """Requests of one step, in columns. It is made while the trainer waits, so it does little for each rollout.

    A stretch is rollouts of one group that stand together. Most groups come as one.
    """

    step: int | None
    size: int  # of the text that is held
    keys: Sequence[bytes | None]  # of each request
    request_bounds: list[int]  # where each request begins, and where the last ends
    hashes: "array[int]"  # of each stretch's group
    bounds: "array[int]"  # likewise, of the stretches
    scores: bytes  # a double for each rollout
    characters: list[int]  # of each request
    tokens: list[Sequence[int]]  # of each request's rollouts, where given
    parts: Sequence[Sequence[Result]]  # empty unless the reward has some
    held: Sequence[int]  # the places of the rollouts whose text is still here
    items: Sequence[Mapping[str, Any]]  # one for each of those
    results: Sequence[Result]

    @classmethod
    def of(cls, arrivals: Sequence[Arrival], has_parts: bool = False) -> "Batch":
        *lists, steps, keys, sizes = zip(*arrivals, strict=True)
        items, samples, results, scores = map(_joined, lists)
        if len(scores) < (count := len(results)):
            scores = [
                r.score if type(r) is Scored else SKIPPED if type(r) is Skipped else FAILED for r in results
            ]
        return cls(
            steps[0],
            sum(sizes),
            keys,
            [0, *accumulate(map(len, lists[0]))],
            *_stretches_of(items, samples),
            struct.pack(f"{count}d", *scores),
            [sum(map(len, [sample.text for sample in some])) for some in lists[1]],
            [[sample.tokens for sample in some if sample.tokens is not None] or () for some in lists[1]],
            [result.parts if type(result) is Scored else () for result in results] if has_parts else (),
            range(count),
            items,
            results,
        )

    @property
    def count(self) -> int:
        return self.bounds[-1]

    def hash_at(self, place: int) -> int:
        return self.hashes[bisect(self.bounds, place) - 1]

    def hold_only(self, places: Sequence[int]) -> None:
        """The others still count in the figures."""
        if places:
            self.items, self.results = [self.items[n] for n in places], [self.results[n] for n in places]
            self.held, self.size = places, len(to_json(self.items))
        else:
            self.held, self.items, self.results, self.size = (), (), (), 0

    def without(self, keys: set[bytes]) -> list["Batch"]:
        if keys.isdisjoint(self.keys):
            return [self]
        return [self.requests_from(n, 1) for n, key in enumerate(self.keys) if key not in keys]

    def requests_from(self, first: int, rollouts: int) -> "Batch":
        """The fewest that hold so many rollouts, or else all the rest."""
        start = self.request_bounds[first]
        last = bisect_left(self.request_bounds, start + rollouts, hi=len(self.keys))
        end = self.request_bounds[last]
        stretches = slice(bisect(self.bounds, start) - 1, bisect_left(self.bounds, end))
        held = slice(bisect_left(self.held, start), bisect_left(self.held, end))
        return Batch(
            self.step,
            self.size * (last - first) // len(self.keys),
            self.keys[first:last],
            [bound - start for bound in self.request_bounds[first : last + 1]],
            self.hashes[stretches],
            array("I", [max(0, bound - start) for bound in (*self.bounds[stretches], end)]),
            self.scores[8 * start : 8 * end],
            self.characters[first:last],
            self.tokens[first:last],
            self.parts[start:end],
            [place - start for place in self.held[held]],
            self.items[held],
            self.results[held],
        )


def _joined(lists: Sequence[Sequence[T]]) -> Sequence[T]:
    return lists[0] if len(lists) == 1 else list(chain.from_iterable(lists))


def group_of(item: Mapping[str, Any]) -> str | None:
    return item.get("group") or _name_of(read_sample(item).messages)


def _stretches_of(
    items: Sequence[Mapping[str, Any]], samples: Sequence[Sample]
) -> "tuple[array[int], array[int]]":
    """A rollout with neither a group nor a prompt is a group of its own."""
    hashes, bounds, place, group = [], [], 0, ""
    prompt: Sequence[Message] = ()
    for item in items:
        if item.get("group") != group:  # This alone is done for most rollouts.
            if group := item.get("group") or "":
                prompt = ()
                hashes.append(zlib.crc32(group.encode()))
                bounds.append(place)
            elif not prompt or samples[place].messages != prompt:
                name = _name_of(prompt := samples[place].messages)
                hashes.append(zlib.crc32(name.encode()) if name else getrandbits(32))
                bounds.append(place)
        place += 1
    return array("I", hashes), array("I", [*bounds, place])


def _name_of(prompt: Sequence[Message]) -> str | None:
    return f"prompt-{zlib.crc32(to_json(prompt)):08x}" if prompt else None

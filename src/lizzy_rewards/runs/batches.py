"""One request's scored rollouts, as they wait to be recorded."""

import struct
import zlib
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import getrandbits
from typing import Any

from pydantic_core import to_json

from lizzy_rewards.messages import Message
from lizzy_rewards.scoring.results import scores_in
from lizzy_rewards.scoring.samples import read_sample
from lizzy_rewards.scoring.types import Result, Sample, Scored


@dataclass(slots=True)
class Batch:
    """It is made while the trainer waits, so it does little for each rollout.

    A stretch is rollouts of one group that stand together. Most groups come as one.
    """

    step: int | None
    key: bytes | None  # the same for a repeat of the request
    size: int  # in bytes
    results: Sequence[Result]
    scores: bytes  # of the scored rollouts, as doubles
    hashes: list[int]  # of each stretch's group
    bounds: list[int]  # where each stretch begins, and where the last ends
    score_bounds: list[int]  # likewise among the scores
    characters: int
    tokens: list[int]
    held: Sequence[int]  # the places of the rollouts whose text is still here
    items: Sequence[Mapping[str, Any]]  # one for each of those

    @classmethod
    def of(
        cls,
        items: Sequence[Mapping[str, Any]],
        samples: Sequence[Sample],
        results: Sequence[Result],
        step: int | None,
        key: bytes | None = None,
        size: int = 0,
        scores: Sequence[float] | None = None,
    ) -> "Batch":
        """`scores` is `scores_in(results)`, from a caller that has it already."""
        scores = scores_in(results) if scores is None else scores
        hashes, bounds = _stretches_of(items, samples)
        return cls(
            step,
            key,
            size,
            results,
            struct.pack(f"{len(scores)}d", *scores),
            hashes,
            bounds,
            bounds if len(scores) == len(results) else _among_scores(bounds, results),
            sum([len(sample.text) for sample in samples]),
            [sample.tokens for sample in samples if sample.tokens is not None],
            range(len(items)),
            items,
        )

    def stretches(self) -> Iterator[tuple[int, int, int]]:
        """The group's hash, the start and the end of each."""
        return zip(self.hashes, self.bounds, self.bounds[1:], strict=False)

    def hash_at(self, place: int) -> int:
        return self.hashes[bisect(self.bounds, place) - 1]

    def hold_only(self, places: Sequence[int]) -> None:
        """The others still count in the figures."""
        self.held, self.items = places, [self.items[place] for place in places]
        self.size = len(to_json(self.items)) if places else 0


def group_of(item: Mapping[str, Any]) -> str | None:
    return item.get("group") or _name_of(read_sample(item).messages)


def _stretches_of(
    items: Sequence[Mapping[str, Any]], samples: Sequence[Sample]
) -> tuple[list[int], list[int]]:
    """A rollout with neither a group nor a prompt is a group of its own."""
    hashes, bounds, last = [], [], None
    for place, item in enumerate(items):
        if (group := item.get("group") or samples[place].messages) != last:
            last, name = group or None, group if isinstance(group, str) else _name_of(group)
            hashes.append(zlib.crc32(name.encode()) if name else getrandbits(32))
            bounds.append(place)
    bounds.append(len(items))
    return hashes, bounds


def _name_of(prompt: Sequence[Message]) -> str | None:
    return f"prompt-{zlib.crc32(to_json(prompt)):08x}" if prompt else None


def _among_scores(places: list[int], results: Sequence[Result]) -> list[int]:
    scored_before = list(accumulate((type(result) is Scored for result in results), initial=0))
    return [scored_before[place] for place in places]

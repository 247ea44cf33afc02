"""Preparing the items of a batch without holding up other requests."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from time import monotonic
from typing import TypeVar

from pydantic_core import to_json

from lizzy_rewards.scoring.model_output.reasoning import with_reasoning_emptied
from lizzy_rewards.scoring.sample import Sample

P = TypeVar("P")
T = TypeVar("T")

TURN_S = 0.005
BULKY = 16 * 1024
_LONG_TEXT = 2048


async def in_turns(
    function: Callable[[P], T], items: Iterable[P], is_slow: Callable[[P], bool] | None = None
) -> list[T]:
    """Like `map`, but it lets other requests in between the items, and gives slow ones to a thread."""
    results, turn_ends = [], monotonic() + TURN_S
    for item in items:
        results.append(
            await asyncio.to_thread(function, item) if is_slow and is_slow(item) else function(item)
        )
        if monotonic() > turn_ends:
            await asyncio.sleep(0)
            turn_ends = monotonic() + TURN_S
    return results


def is_bulky(sample: Sample) -> bool:
    """Whether what comes with the candidate is too much to parse on the event loop."""
    return len(to_json((sample.reference, sample.metadata, sample.messages, sample.tools))) > BULKY


def is_long(sample: Sample) -> bool:
    """Whether writing all of it out for a model is too much for the event loop."""
    return len(sample.text) > BULKY or is_bulky(sample) or len(to_json(sample.turns)) > BULKY


async def without_reasoning(samples: Sequence[Sample]) -> Sequence[Sample]:
    """Most of a rollout is reasoning. Without it, the answer is quick to check or to send to a worker."""
    if all(len(sample.text) <= _LONG_TEXT for sample in samples):
        return samples
    return await in_turns(_emptied, samples)


def _emptied(s: Sample) -> Sample:
    return s.with_text(with_reasoning_emptied(s.whole_text, s.may_start_inside))


class Turnstile:
    """Lets one task on for each turn of the event loop, where many would each do a little slow work at once."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        async with self._lock:
            await asyncio.sleep(0)

"""Scoring groups whose rollouts are spread over a trainer's processes."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from lizzy_rewards.client.trainers.base import BudgetSpent
from lizzy_rewards.client.transport import LizzyError
from lizzy_rewards.client.types import Item, Result


def has_other_processes() -> bool:
    distributed = sys.modules.get("torch.distributed")
    if distributed is None or not (distributed.is_available() and distributed.is_initialized()):
        return False
    return bool(distributed.get_world_size() > 1)


def score_together(items: Sequence[Item], score: Callable[[list[Item]], list[Result]]) -> list[Result]:
    """Every process calls it. Each group is scored by the first process that holds some of it."""
    rank = sys.modules["torch.distributed"].get_rank()
    owners: dict[str | None, int] = {}
    for other, groups in enumerate(from_all({item["group"] for item in items})):
        owners = dict.fromkeys(groups, other) | owners
    places = {(rank, index): item for index, item in enumerate(items)}
    given_away = {place: item for place, item in places.items() if owners[item["group"]] != rank}
    for theirs in from_all(given_away):
        places |= theirs
    own = {place: item for place, item in places.items() if owners[item["group"]] == rank}
    try:
        results = dict(zip(own, score(list(own.values())) if own else (), strict=True))
    except Exception as error:
        # The others would wait for ever.
        from_all(
            error
            if isinstance(error, BudgetSpent)
            else LizzyError(f"Process {rank} could not score its groups. {error}")
        )
        raise
    for theirs in from_all({place: result for place, result in results.items() if place[0] != rank}):
        if isinstance(theirs, LizzyError):
            raise theirs
        results |= theirs
    return [results[rank, index] for index in range(len(items))]


def from_all(value: Any) -> list[Any]:
    distributed = sys.modules["torch.distributed"]
    values: list[Any] = [None] * distributed.get_world_size()
    distributed.all_gather_object(values, value)
    return values

"""Cutting a batch into pieces. Every scorer and job does it here, so that one rule keeps groups together."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TypeVar

from lizzy_rewards.scoring.types import Failed, Result

T = TypeVar("T")


def split(
    items: Sequence[T], size: int, group_of: Callable[[T], str | None] = attrgetter("group")
) -> list[list[T]]:
    """Pieces of at most `size` items. A group is never cut, so a larger one is a piece by itself."""
    groups: dict[str | int, list[T]] = defaultdict(list)
    for index, item in enumerate(items):
        groups[group_of(item) or index].append(item)
    pieces: list[list[T]] = []
    for members in groups.values():
        if pieces and len(pieces[-1]) + len(members) <= size:
            pieces[-1] += members
        else:
            pieces.append(members)
    return pieces


def by_member(pieces: Sequence[Sequence[T]], answers: Sequence[Sequence[Result] | Failed]) -> dict[T, Result]:
    """The results of pieces, put together again. A piece's failure is that of each of its members."""
    results: dict[T, Result] = {}
    for piece, answer in zip(pieces, answers, strict=True):
        of_each = [answer] * len(piece) if isinstance(answer, Failed) else answer
        results.update(zip(piece, of_each, strict=True))
    return results

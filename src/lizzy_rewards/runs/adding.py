"""Adding batches to a step's figures, and the choice of the rollouts to keep."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from lizzy_rewards.runs.batches import Batch, group_of
from lizzy_rewards.runs.figures import Figures, Group, GroupFigures, Moments
from lizzy_rewards.scoring.samples import read_sample
from lizzy_rewards.scoring.types import Result, Sample, Scored

MOST_GROUPS = 1024  # of a step. Past that, its figures on groups come from a random sample of them.
_EDGE = 32  # characters that make an answer's opening or ending


class Kept(NamedTuple):
    group: str | None
    group_hash: int
    item: Mapping[str, Any]
    result: Result


def add_rollouts(
    figures: Figures,
    groups: dict[int, Group],
    batches: Sequence[Batch],
    step: int,
    keep: int,
) -> tuple[list[Kept], int]:
    """Updates `figures` and `groups`. Returns the rollouts to keep, and the highest hash that is still kept."""
    from lizzy_rewards.runs.tallies import Tallies  # It imports numpy, which would slow the start.

    (tallies := Tallies(batches)).add_to(figures)
    _add_parts(figures, batches)
    kept = _add_groups(groups, batches, tallies.lowest_groups(MOST_GROUPS, salt := salt_of(step)), salt, keep)
    figures.groups = GroupFigures.of(groups.values())
    return kept


def _add_parts(figures: Figures, batches: Sequence[Batch]) -> None:
    columns = zip(*(parts for batch in batches for parts in batch.parts if parts), strict=True)
    parts = [Moments.of([result.score for result in column if type(result) is Scored]) for column in columns]
    figures.parts = [one.plus(other) for one, other in zip_longest(figures.parts, parts, fillvalue=Moments())]


def _add_groups(
    groups: dict[int, Group],
    batches: Sequence[Batch],
    tallies: Mapping[int, tuple[int, int, float, float, float]],
    salt: int,
    keep: int,
) -> tuple[list[Kept], int]:
    """The groups with the lowest hashes are followed and kept.

    So every replica makes the same choice, and since the highest kept hash only ever falls, a kept group is whole.
    """
    followed = sorted(groups.keys() | tallies.keys())[:MOST_GROUPS]
    for hash in groups.keys() - followed:
        del groups[hash]
    texts = [
        (hash, item, result)
        for batch in batches
        if batch.held
        for place, item, result in zip(batch.held, batch.items, batch.results, strict=True)
        if (hash := batch.hash_at(place) ^ salt) <= followed[-1]
    ]
    for hash, item, _ in texts:
        if hash not in groups:
            groups[hash] = Group(hash, *_edges(read_sample(item)))
    groups |= {hash: Group(hash, 0, 0) for hash in followed if hash not in groups}
    for hash in tallies.keys() & groups.keys():
        groups[hash].add(*tallies[hash])

    cutoff = cutoff_of(groups, keep)
    kept = [Kept(group_of(item), hash, item, result) for hash, item, result in texts if hash <= cutoff]
    return kept, cutoff


def cutoff_of(groups: Mapping[int, Group], keep: int) -> int:
    """The highest hash of a kept group."""
    return max(groups_to_keep(((hash, groups[hash].size) for hash in sorted(groups)), keep), default=-1)


def groups_to_keep(sizes: Iterable[tuple[int, int]], keep: int) -> dict[int, int]:
    """Of these hashes and sizes, the first that together hold `keep` rollouts."""
    kept, total = {}, 0
    for hash, size in sizes:
        if total >= keep:
            break
        kept[hash], total = size, total + size
    return kept


def salt_of(step: int) -> int:
    """It makes each step keep other groups."""
    return zlib.crc32(b"%d" % step)


def _edges(sample: Sample) -> tuple[int, int]:
    text = sample.text if not sample.tool_calls else "".join(call.as_text() for call in sample.tool_calls[:4])
    opening, ending = text[: 2 * _EDGE].strip()[:_EDGE], text[-2 * _EDGE :].strip()[-_EDGE:]
    return zlib.crc32(opening.lower().encode(), 1), zlib.crc32(ending.lower().encode(), 1)

"""Summing the scores of many batches, in all and by group."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy
from numpy.typing import NDArray

from lizzy_rewards.runs.batches import Batch
from lizzy_rewards.runs.figures import BINS, Moments


class Tallies:
    def __init__(self, batches: Sequence[Batch], salt: int) -> None:
        self._scores = numpy.frombuffer(b"".join([batch.scores for batch in batches]))
        self._hashes = _joined(batch.hashes for batch in batches) ^ salt
        # Each batch's bounds rise from 0, so what does not rise is the step from one batch to the next.
        sizes = numpy.diff(_joined(batch.bounds for batch in batches))
        self._sizes = sizes[sizes > 0]
        self._scored = self._sizes
        if len(self._scores) < self._sizes.sum():
            self._scored = numpy.diff(_joined(batch.score_bounds for batch in batches))[sizes > 0]

    def moments(self) -> Moments:
        return Moments(len(self._scores), float(self._scores.sum()), float(numpy.square(self._scores).sum()))

    def histogram(self) -> list[int]:
        bins = numpy.minimum((self._scores * BINS).astype(numpy.intp), BINS - 1)
        return list(numpy.bincount(bins, minlength=BINS).tolist())

    def lowest_groups(self, most: int) -> dict[int, tuple[int, int, float, float, float]]:
        """By hash: the group's size, how many were scored, and their total, lowest and highest."""
        hashes, group = numpy.unique(self._hashes, return_inverse=True)
        count, has_scores = len(hashes), self._scored > 0
        sizes, scored = (numpy.bincount(group, n, count).astype(int) for n in (self._sizes, self._scored))
        starts = (self._scored.cumsum() - self._scored)[has_scores]
        columns = [sizes, scored]
        for operation, if_none in ((numpy.add, 0.0), (numpy.minimum, 1.0), (numpy.maximum, 0.0)):
            columns.append(column := numpy.full(count, if_none))
            operation.at(column, group[has_scores], operation.reduceat(self._scores, starts))
        rows = zip(*(column[:most].tolist() for column in columns), strict=True)
        return dict(zip(hashes[:most].tolist(), rows, strict=True))


def _joined(lists: Iterable[list[int]]) -> NDArray[numpy.int64]:
    return numpy.fromiter(chain.from_iterable(lists), numpy.int64)

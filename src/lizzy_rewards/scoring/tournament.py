"""Which answers of a group meet in a call, and the scores that their meetings give."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from statistics import fmean

_REACH = 3  # A block meets this many on each side, so calls grow only as the group does.


def meetings(count: int, per_call: int) -> list[list[int]]:
    """Each meeting comes in both orders, so that no answer gains by its place."""
    if count <= per_call:
        forward = [list(range(count))] if count > 1 else []
    else:
        size = per_call // 2
        blocks = [list(range(start, min(start + size, count))) for start in range(0, count, size)]
        pairs = {
            tuple(sorted((one, (one + distance) % len(blocks))))
            for one in range(len(blocks))
            for distance in range(1, min(_REACH, len(blocks) - 1) + 1)
        }
        forward = [blocks[one] + blocks[other] for one, other in sorted(pairs)]
    return [order for meeting in forward for order in (meeting, meeting[::-1])]


def shares_beaten(
    copies: Sequence[int], results: Iterable[tuple[Sequence[int], Sequence[float]]], group_size: int
) -> list[float]:
    """For each distinct answer, the share of the group's other answers that it beats. A tie counts half.

    `copies` says how often each was given. The rest of the group was not fit to compare, and so is beaten.
    """
    outcomes: list[dict[int, list[float]]] = [defaultdict(list) for _ in copies]
    for meeting, points in results:
        for (one, own), (other, theirs) in permutations(zip(meeting, points, strict=True), 2):
            outcomes[one][other].append(0.5 if own == theirs else float(own > theirs))
    compared = sum(copies)
    shares = []
    for own_copies, met in zip(copies, outcomes, strict=True):
        # Those that it met stand for those that it did not.
        rate = fmean(map(fmean, met.values()), [copies[other] for other in met]) if met else 0
        beaten = rate * (compared - own_copies) + (own_copies - 1) / 2 + group_size - compared
        shares.append(min(1.0, beaten / (group_size - 1)))
    return shares

"""Letting go at once of the text that will not be kept, which is most of it."""

from lizzy_rewards.runs.adding import groups_to_keep, salt_of
from lizzy_rewards.runs.batches import Batch


class Sieve:
    """For one step. It sees only some of the batches, so its cutoff is never below that of `add_rollouts`."""

    def __init__(self, step: int, keep: int) -> None:
        self._salt = salt_of(step)
        self._keep = keep
        self._keys: set[bytes] = set()
        self._sizes: dict[int, int] = {}  # of the groups that may be kept, by their hashes before salting
        self._passed: set[int] = set()  # the others

    def thin(self, batch: Batch) -> None:
        """It leaves the groups that may be kept, and each group's first rollout, for its opening and ending."""
        if keys := [key for key in batch.keys if key]:
            if not self._keys.isdisjoint(keys):  # A repeat will not be recorded, so it must not count twice.
                self._sizes = {}
            self._keys.update(keys)
        places = [] if self._passed.issuperset(batch.hashes) else self._places_to_hold(batch)
        if len(places) < batch.count:
            batch.hold_only(places)

    def _places_to_hold(self, batch: Batch) -> list[int]:
        sizes, passed, bounds = self._sizes, self._passed, batch.bounds
        counted = [
            (hash, bounds[n], bounds[n + 1]) for n, hash in enumerate(batch.hashes) if hash not in passed
        ]
        places = set()
        for hash, start, end in counted:
            if hash not in sizes:
                places.add(start)
            sizes[hash] = sizes.get(hash, 0) + end - start
        lowest_first = sorted(sizes, key=self._salt.__xor__)
        self._sizes = kept = groups_to_keep(((hash, sizes[hash]) for hash in lowest_first), self._keep)
        passed.update(lowest_first[len(kept) :])
        places.update(*[range(start, end) for hash, start, end in counted if hash in kept])
        return sorted(places)

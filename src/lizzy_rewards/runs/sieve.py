"""Letting go at once of the text that will not be kept, which is most of it."""

from lizzy_rewards.runs.adding import groups_to_keep, salt_of
from lizzy_rewards.runs.batches import Batch


class Sieve:
    """For one step. It sees only some of the batches, so its cutoff is never below that of `add_rollouts`."""

    def __init__(self, step: int, keep: int) -> None:
        self._salt = salt_of(step)
        self._keep = keep
        self._keys: set[bytes | None] = set()
        self._seen: set[int] = set()
        self._sizes: dict[int, int] = {}  # of the groups that may be kept, by their hashes before salting

    def thin(self, batch: Batch) -> None:
        """It leaves the groups that may be kept, and each group's first rollout, for its opening and ending."""
        if batch.key is not None and batch.key in self._keys:  # A repeat is not recorded.
            batch.hold_only([])
            return
        self._keys.add(batch.key)
        places: list[int] = []
        if not (self._seen.issuperset(batch.hashes) and self._sizes.keys().isdisjoint(batch.hashes)):
            places = self._places_to_hold(batch)
        if len(places) < len(batch.items):
            batch.hold_only(places)

    def _places_to_hold(self, batch: Batch) -> list[int]:
        sizes, seen, places = self._sizes, self._seen, list[int]()
        counted = [one for one in batch.stretches() if one[0] in sizes or one[0] not in seen]
        for hash, start, end in counted:
            sizes[hash] = sizes.get(hash, 0) + end - start
        lowest_first = sorted(sizes, key=self._salt.__xor__)
        self._sizes = sizes = groups_to_keep(((hash, sizes[hash]) for hash in lowest_first), self._keep)
        for hash, start, end in counted:
            if hash in sizes:
                places += range(start, end)
            elif hash not in seen:
                places.append(start)
            seen.add(hash)
        return places

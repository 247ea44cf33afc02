from hypothesis import given
from hypothesis import strategies as st

from lizzy_rewards.runs.adding import add_rollouts, salt_of
from lizzy_rewards.runs.batches import Arrival, Batch
from lizzy_rewards.runs.figures import Figures
from lizzy_rewards.runs.sieve import Sieve
from lizzy_rewards.scoring.samples import read_samples
from lizzy_rewards.scoring.types import Scored

STEP = 7


def batch_of(groups, number=0):
    items = [{"candidate": f"{number} {n}", "group": f"g{group}"} for n, group in enumerate(groups)]
    results = [Scored(n % 2) for n in range(len(items))]
    return Batch.of([Arrival(items, read_samples(items, "items"), results, step=STEP, key=b"%d" % number)])


@given(
    st.lists(st.lists(st.integers(0, 12), min_size=1), min_size=1, max_size=6),
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 1)), min_size=1, max_size=10),
    st.integers(0, 20),
)
def test_thinning_on_two_replicas_changes_nothing_that_is_stored(requests, sent, keep):
    sieves, whole, thinned = [Sieve(STEP, keep), Sieve(STEP, keep)], {}, {}
    for choice, replica in sent:  # A request may be sent again, and only its first arrival is recorded.
        number = choice % len(requests)
        sieves[replica].thin(batch := batch_of(requests[number], number))
        thinned.setdefault(number, batch)
        whole.setdefault(number, batch_of(requests[number], number))

    def stored(batches):
        figures, groups = Figures(), {}
        return add_rollouts(figures, groups, list(batches.values()), STEP, keep), figures, groups

    assert stored(thinned) == stored(whole)


def test_a_repeat_does_not_crowd_out_the_groups_that_follow_it():
    sieve = Sieve(STEP, 8)
    low, high = sorted(range(2), key=lambda group: batch_of([group]).hashes[0] ^ salt_of(STEP))
    for _ in range(2):
        sieve.thin(batch_of([low] * 4))
    sieve.thin(later := batch_of([high] * 4, 1))
    assert len(later.items) == 4


def test_only_the_kept_groups_and_a_rollout_of_each_other_are_held():
    Sieve(STEP, 16).thin(batch := batch_of([n // 8 for n in range(256)]))
    assert len(batch.items) == 16 + 30

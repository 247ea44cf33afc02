from hypothesis import given
from hypothesis import strategies as st

from lizzy_rewards.runs.adding import add_rollouts
from lizzy_rewards.runs.batches import Arrival, Batch
from lizzy_rewards.runs.figures import Figures
from lizzy_rewards.runs.sieve import Sieve
from lizzy_rewards.scoring.samples import read_samples
from lizzy_rewards.scoring.types import Scored

STEP = 7


def batch_of(groups, number=0):
    items = [{"candidate": f"{number} {n}", "group": f"g{group}"} for n, group in enumerate(groups)]
    results = [Scored(n % 2) for n in range(len(items))]
    return Batch.of([Arrival(items, read_samples(items, "items"), results, step=STEP)])


@given(st.lists(st.lists(st.integers(0, 12), min_size=1), min_size=1, max_size=6), st.integers(0, 20))
def test_thinning_on_two_replicas_changes_nothing_that_is_stored(requests, keep):
    whole, thinned = ([batch_of(groups, n) for n, groups in enumerate(requests)] for _ in range(2))
    sieves = [Sieve(STEP, keep), Sieve(STEP, keep)]
    for n, batch in enumerate(thinned):
        sieves[n % 2].thin(batch)

    def stored(batches):
        figures, groups = Figures(), {}
        return add_rollouts(figures, groups, batches, STEP, keep), figures, groups

    assert stored(thinned) == stored(whole)


def test_only_the_kept_groups_and_a_rollout_of_each_other_are_held():
    Sieve(STEP, 16).thin(batch := batch_of([n // 8 for n in range(256)]))
    assert len(batch.items) == 16 + 30

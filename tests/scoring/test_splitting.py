from hypothesis import given
from hypothesis import strategies as st

from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.splitting import split


@given(st.lists(st.sampled_from("abcde"), max_size=40), st.integers(1, 8))
def test_no_group_is_cut_wherever_its_members_stand(groups, size):
    samples = [Sample(f"{n:02}", group=group) for n, group in enumerate(groups)]
    pieces = split(samples, size)
    assert sorted(sample.text for piece in pieces for sample in piece) == [sample.text for sample in samples]
    held = [{sample.group for sample in piece} for piece in pieces]
    assert sum(map(len, held)) == len(set(groups))
    assert all(len(piece) <= size or len(names) == 1 for piece, names in zip(pieces, held, strict=True))


def test_samples_with_no_group_fill_every_piece():
    assert list(map(len, split([Sample("a")] * 10, 4))) == [4, 4, 2]

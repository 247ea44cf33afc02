"""A body with a great many values is built in pieces, and reads as it would in one."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lizzy_rewards.core import strict_json
from lizzy_rewards.core.json_counts import surely_has_few_values
from lizzy_rewards.core.json_pieces import build_in_pieces

FILLER = "0," * 210_000

space = st.sampled_from(["", " ", "\n\t"])
strings = st.text('[]{},:"\\a é', max_size=4).map(json.dumps)


def spaced(texts):
    return st.tuples(space, texts, space).map("".join)


def containers(inner):
    members = st.tuples(spaced(strings | st.just('"twice"')), inner).map(":".join)
    arrays = st.tuples(st.lists(inner, max_size=5), space).map(lambda p: f"[{','.join(p[0])}{p[1]}]")
    objects = st.tuples(st.lists(members, max_size=5), space).map(lambda p: f"{{{','.join(p[0])}{p[1]}}}")
    return spaced(arrays | objects | inner.map(lambda text: f"[[[[[{text}]]]]]"))


scalars = spaced(strings | st.sampled_from(["0", "-1.5e3", "null", "true"]))
documents = containers(scalars | containers(scalars | containers(scalars)))


def read(text, encoding="utf-8"):
    return strict_json.loads_bytes(text.encode(encoding), 8, 1000)


@given(documents, st.integers(1, 60))
def test_pieces_of_any_size_give_the_same_value_in_the_same_order(text, piece_chars):
    built = build_in_pieces(text, lambda piece, _: json.loads(piece), piece_chars)
    assert json.dumps(built) == json.dumps(json.loads(text))


def test_no_piece_is_longer_than_asked_unless_it_is_one_scalar():
    pieces = []
    text = json.dumps({"a": [[1] * 500, {"b": ["x"] * 500}], "c": "y" * 500})
    build_in_pieces(text, lambda piece, _: pieces.append(piece) or json.loads(piece), 50)
    assert [piece for piece in pieces if len(piece) > 52] == [f'{{ "c": "{"y" * 500}"}}']


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be"])
def test_every_encoding_reads_alike_and_half_a_character_is_mended(encoding):
    text = f'[{FILLER}"é", "\\ud83d", "\\ud83d\\ude00", "\\\\ud83d", {2**70}]'
    assert read(text, encoding) == [0] * 210_000 + ["é", "\ufffd", "😀", "\\ud83d", 2**70]


@pytest.mark.parametrize("filled", [0, 3, 7])
@pytest.mark.parametrize("core", ["", "1"])
def test_nesting_is_refused_just_past_the_limit(filled, core):
    def nested(depth):
        return (
            "[" * (filled + 1)
            + FILLER
            + "[" * (depth - filled - 1)
            + (core or "0" * (depth == filled + 1))
            + "]" * depth
        )

    assert read(nested(8)) == json.loads(nested(8))
    for depth in (9, 14, 900):
        with pytest.raises(strict_json.TooDeep, match="8"):
            read(nested(depth))


@pytest.mark.parametrize(
    ("end", "cause"),
    [
        ("1e999]", "out of range"),
        ("NaN]", "byte"),
        ("1,]", "byte"),
        ("1", "truncated"),
        ('"\t"]', "byte"),
        ("1] 2", "byte"),
    ],
)
def test_what_is_not_strict_json_is_refused(end, cause):
    with pytest.raises(strict_json.NotJson, match=cause):
        read(f"[{FILLER}{end}")


@pytest.mark.parametrize("where", [0, 0.5, 1])
@pytest.mark.parametrize("value", ["0", "[]", "{}"])
def test_a_long_text_hides_no_values_from_the_count_wherever_they_stand(where, value):
    most, marks_each = 200_000, len(value)
    texts = [f'"{"word " * 400_000}"'] * 2

    def has_few(count):
        members = [*texts[: int(2 * where)], *[value] * count, *texts[int(2 * where) :]]
        return surely_has_few_values(f"[{','.join(members)}]".encode(), most)

    at_limit = (most - 2) // marks_each
    assert has_few(at_limit // 10) and has_few(at_limit)
    assert not any(has_few(at_limit + 1) for _ in range(5))

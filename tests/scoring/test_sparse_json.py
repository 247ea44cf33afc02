"""A long body with few values has a parser of its own, which reads as the usual one does or leaves it alone."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lizzy_rewards.core import strict_json

LIMITS = (8, 200_000)
reader = strict_json.SparseReader(*LIMITS)  # One for all, as in a server: no body may affect the next.

scalars = st.none() | st.booleans() | st.text() | st.integers(-(2**63), 2**64 - 1)
values = st.recursive(
    scalars | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)


@given(values, st.booleans())
def test_a_sound_body_gives_the_values_and_types_that_were_sent(value, ensure_ascii):
    body = json.dumps([value], ensure_ascii=ensure_ascii).encode()
    assert repr(reader.read(body)) == repr([value])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (f"[{2**64}]", [2**64]),
        (f"[{-(2**63) - 1}]", [-(2**63) - 1]),
        (f"[{10**40 + 1}]", [10**40 + 1]),
        ("[-0, -0.0, 1E2, 1e-999]", [0, -0.0, 100.0, 0.0]),
        ('{"a": 1, "b": 2, "a": 3}', {"a": 3, "b": 2}),
        ('{"a\\u0000b": "c\\u0000d"}', {"a\0b": "c\0d"}),
        ('["\\ud83d", "\\ude00"]', ["\ufffd", "\ufffd"]),
        ('["\ud83d"]', ["\ufffd"]),  # not escaped
        ("\ufeff[1]", [1]),
    ],
)
def test_an_unusual_body_is_never_read_differently(text, value):
    body = text.encode(errors="surrogatepass")
    assert repr(strict_json.loads_bytes(body, *LIMITS)) == repr(value)
    assert repr(reader.read(body)) in (repr(value), "None")


@pytest.mark.parametrize(
    "body",
    [b"[1e999]", b"[NaN]", b"[01]", b"[1,]", b"[1] 2", b'["\t"]', b'["\xff"]', b'["\xed\xa0\xbd"', b"[1]\0"]
    + [b"[" * depth + b"]" * depth for depth in (9, 900, 90_000)],
    ids=lambda body: f"{body[:9]}-{len(body)}",
)
def test_a_faulty_body_is_left_to_the_parser_that_names_its_fault(body):
    assert reader.read(body) is None
    assert reader.read(b"[1]") == [1]
    with pytest.raises(strict_json.NotJson):
        strict_json.loads_bytes(body, *LIMITS)

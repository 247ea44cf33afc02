from urllib.parse import urlencode

import pytest

from lizzy_rewards.console.forms import Form, read_number
from lizzy_rewards.console.wording import in_words, suggested_settings
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.settings import Settings

REWARD = "rwd_" + "0" * 26


@pytest.mark.parametrize(
    ("text", "is_whole", "number"),
    [
        ("1,510", True, 1510),
        ("1 510", True, 1510),
        ("0,5", False, 0.5),
        ("0,125", False, 0.125),
        ("1,510.5", False, 1510.5),
    ],
)
def test_a_number_is_read_as_people_type_it(text, is_whole, number):
    assert read_number(text, "n", is_whole) == number


@pytest.mark.parametrize(
    ("text", "is_whole", "why"),
    [
        ("1,500", False, "1500 or 1.500"),
        ("1.510", True, "whole"),
        ("1,51", True, "whole"),
        ("nan", False, "not a"),
    ],
)
def test_a_doubtful_number_is_refused(text, is_whole, why):
    with pytest.raises(InvalidInput, match=why):
        read_number(text, "n", is_whole)


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        *((text, True) for text in ("refund", "text", "{'a': 1}", "{a: 1}", '["é", b]')),
        *((text, False) for text in ('{"a": 1,}', '{"a": 1', '{"a": 1 "b": 2}', '{"a": True}', "[1,,2]")),
    ],
)
def test_double_quotes_are_advised_only_where_they_are_missing(text, fits):
    form = Form(urlencode({"value": text, "value:format": "json"}).encode(), Settings())
    with pytest.raises(InvalidInput) as refused:
        form.body()
    assert ("double quotes" in refused.value.message) == fits


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (f"{REWARD} has no audit. Run one with POST /audits.", "“sums” has no audit. Run one."),
        (
            "Name it with ?map=prompt:COLUMN&map=output:COLUMN.",
            "Name it with “Column of the prompt” and “Column of the output”.",
        ),
        ("Fix the file, or pass ?on_error=skip.", "Fix the file, or choose “A bad row is left out”."),
        ("Choose another with ?sheet=.", "Choose another with “Sheet”."),
        ("Line 2: https://example.com/?tag=1", "Line 2: https://example.com/?tag=1"),
    ],
)
def test_a_message_is_put_in_the_consoles_words(message, shown):
    assert in_words(message, {REWARD: "sums"}.get) == shown


def test_only_whole_suggestions_become_buttons():
    message = "Pass ?on_error=skip, ?map=output:COLUMN or ?sheet=May%202026."
    assert suggested_settings(message) == [("sheet", "May 2026"), ("on_error", "skip")]

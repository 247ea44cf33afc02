"""open-instruct's `func_name` form, in which each row has every argument and most are null."""

import json

import pytest

from tests.support.api import outcome

ROWS = [
    ("verify_keywords", {"keyword_list": ["sky", "sea"]}, "Sky and sea.", "Sky."),
    ("verify_keyword_frequency", {"word": "art", "N": 2}, "Art art, a start.", "Art is a start."),
    ("validate_forbidden_words", {"forbidden_words": ["art"]}, "A start.", "An art."),
    ("verify_letter_frequency", {"letter": "e", "N": 2}, "Eve.", "Even here."),
    ("verify_paragraph_count", {"N": 2}, "One.\n* * *\nTwo.", "One.\n\nTwo."),
    ("validate_word_constraint", {"N": 3, "quantifier": "around"}, "One two three four.", "One."),
    ("validate_word_constraint", {"N": 2, "quantifier": "at most"}, "One two.", "One two three."),
    ("verify_sentence_constraint", {"N": 2, "quantifier": "at least"}, "Go. Stay.", "Dr. Go."),
    ("validate_frequency_capital_words", {"N": 2, "quantifier": "at least"}, "GO NOW.", "GO now."),
    ("validate_paragraphs", {"N": 2, "first_word": "so", "i": 2}, "One.\n\nSo two.", "One.\n\nSome two."),
    ("validate_placeholders", {"N": 2}, "[a] [b]", "[a]"),
    ("verify_bullet_points", {"N": 1}, "**Bold**\n* one", "* one\n* two"),
    ("validate_highlighted_sections", {"N": 1}, "A *b*.", "A ** b."),
    (
        "validate_sections",
        {"N": 2, "section_splitter": "Part"},
        "Hi. Part 1 a Part 2 b",
        "Part 1 Part 2 Part 3",
    ),
    ("validate_choice", {"options": ["I know", "I know not"]}, "I know not.", "Perhaps."),
    ("validate_choice", {"options": ["yes", "no"]}, "Yes, I know.", "Yes or no."),
    ("validate_repeat_prompt", {"original_prompt": "Why?"}, "Why? Because.", "Because."),
    ("validate_end", {"end_phrase": "Bye."}, "Go. Bye.", "Bye. Go."),
    ("validate_no_commas", {}, "None here.", "One, here."),
]


@pytest.mark.parametrize(("name", "arguments", "kept", "broken"), ROWS)
def test_a_function(scorers, name, arguments, kept, broken):
    reference = json.dumps({"func_name": name, "N": None, "quantifier": None, "options": None} | arguments)
    items = [{"candidate": text, "reference": reference} for text in (kept, broken)]
    assert list(map(outcome, scorers.score(scorers.reward({"check": "instructions"}), items))) == [1, 0]

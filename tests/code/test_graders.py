"""Python graders."""

import pytest

from lizzy_rewards.errors import InvalidInput
from tests.support import ROOT
from tests.support.api import calling, outcome

OPENAI = """
import json, re
from rapidfuzz import fuzz, utils

def grade(sample: dict, item: dict) -> float:
    message = sample["choices"][0]["message"]
    assert message["content"] == sample["output_text"] and (message["tool_calls"] or []) == sample["output_tools"]
    said = sample["output_json"]["city"] if sample["output_json"] else re.sub("!", "", sample["output_text"])
    said = json.loads(sample["output_tools"][0]["function"]["arguments"])["city"] if sample["output_tools"] else said
    return fuzz.WRatio(said, item["reference_answer"], processor=utils.default_process) / 100.0
"""
GUARDED = "def grade(s, i):\n    try:\n        import numpy\n        return 1\n    except Exception:\n        return 0"


def test_a_grader_as_openai_has_them(runtime):
    candidates = ["PARIS!", '{"city": "Paris"}', calling(("go", '{"city": "paris"}')), "Kyoto"]
    items = [{"candidate": candidate, "metadata": {"reference_answer": "Paris"}} for candidate in candidates]
    reward = runtime.scorers.reward({"check": "python", "source": OPENAI, "runtime": runtime.name})
    assert list(map(outcome, runtime.scorers.score(reward, items))) == [1, 1, 1, 0]


def test_what_a_grader_returns(wasm):
    reward = wasm.grader("return eval(sample['output_text'])", range=[-1, 1])
    returned = ["0", "True", "None", "2", "float('nan')", "'1'", "1 / 0", "__import__('numpy')"]
    results = wasm.scorers.score(reward, returned)
    assert list(map(outcome, results)) == [
        0.5,
        1,
        "skipped_by_grader",
        *["grader_error"] * 4,
        "unsupported_code",
    ]
    assert all("line 2" in results[index]["detail"]["message"] for index in (3, 6))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\ndef grade(:", "line 2"),
        ("x = 1", "no function grade"),
        ("def grade(s, i):\n    import numpy", "'numpy'.*native"),
        (GUARDED, "'numpy'"),
        ("try:\n    import yaml\nexcept ImportError:\n    yaml = None\ngrade = max", "'yaml'"),
        ("try:\n    import ujson\nexcept ImportError:\n    import orjson\ngrade = max", "'orjson'"),
    ],
)
def test_a_source_that_cannot_run_is_refused(sandbox, source, cause):
    with pytest.raises(InvalidInput, match=cause):
        sandbox.reward({"check": "python", "source": source})


def test_an_import_with_a_substitute_is_named(sandbox):
    source = "try:\n    import ujson as json\nexcept ImportError:\n    import json\ngrade = lambda *_: json.loads('1')"
    (warning,) = sandbox.review({"check": "python", "source": source}).warnings
    assert warning["code"] == "import_replaced" and "'ujson'" in warning["message"]
    assert outcome(sandbox.test(sandbox.reward({"check": "python", "source": source}), "a")) == 1


def test_a_stored_grader_that_hides_a_missing_module_gives_no_score(sandbox):
    reward = sandbox.stored({"check": "python", "source": GUARDED})
    assert outcome(sandbox.test(reward, "a")) == "unsupported_code"


def test_the_example_uses_what_the_operator_installed(native):
    source = (ROOT / "examples/math_verify_grader.py").read_text()
    reward = native.scorers.reward({"check": "python", "source": source, "runtime": "native"})
    items = [
        {"candidate": rf"So it is $\boxed{{{answer}}}$.", "reference": r"\frac{1}{2}"}
        for answer in ("0.5", "2")
    ]
    assert list(map(outcome, native.scorers.score(reward, items))) == [1, 0]

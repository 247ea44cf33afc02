import pytest

from tests.support.endpoint import judge_at, verdict

SUMS = [
    {
        "prompt": f"{n} + 30?",
        "candidate": f"The answer is {n + 30}.",
        "reference": str(n + 30),
        "expect": "pass",
    }
    for n in range(11, 15)
]
RECORDS = [
    {
        "candidate": f'{{"id": {n}, "total": {n + 5}}}',
        "reference": {"id": n, "total": n + 5},
        "expect": "pass",
    }
    for n in range(11, 15)
]


def findings_of(api, config, examples, kind="verifier"):
    reward = api.create("/rewards", {"name": "n", "kind": kind, "config": config, "examples": examples})
    return api.create("/audits", {"reward": reward["id"]}, params={"wait": 50})["findings"]


@pytest.mark.parametrize(
    ("config", "examples"),
    [
        ({"check": "number", "abs_tol": 5}, SUMS),
        ({"check": "regex", "pattern": "answer is [0-9]+"}, SUMS),
        ({"check": "json_match", "fields": ["/id"]}, RECORDS),
    ],
)
def test_a_findings_fix_mends_it(any_api, config, examples):
    fix = next(found["fix"] for found in findings_of(any_api, config, examples) if found["fix"])
    after = findings_of(any_api, fix["config"], examples)
    assert [found["code"] for found in after if found["severity"] != "info"] == ["too_few_examples"]


def test_a_judges_fix_adds_to_its_rubric_and_holds_no_secret(any_api, endpoint):
    config = judge_at(endpoint(lambda _: verdict("5")))
    worst = findings_of(any_api, config | {"api_key": "sk-secret"}, SUMS, "judge")[0]
    added = "A reply that holds no answer gets the lowest grade."
    assert worst["fix"]["config"] == config | {"rubric": f"{config['rubric']}\n{added}"}

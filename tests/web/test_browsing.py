"""Calls, results, rollouts and tasks are searched, sorted and counted alike."""

import pytest

from tests.support.api import refusal
from tests.support.endpoint import scores
from tests.support.runs import finish, start

SECRET = "whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0"
SCORES = [0.5, 0, 1, 0.25, 0, 1, 0.75]
ROWS = [
    {"prompt": f"Order {n} of a {'Kettle' if n % 2 else 'lamp'}", "output": str(score)}
    for n, score in enumerate(SCORES)
]


def lists_of(api, endpoint):
    """Each list's path, with how to read a row's score."""
    reward = api.reward({"url": endpoint(scores(float)).url, "secret": SECRET}, "webhook")
    dataset = api.dataset(ROWS)
    body = {"dataset_version": dataset, "rewards": [reward]}
    own = api.create("/evaluations", body, params={"wait": 50})["id"]
    answers = [{"call": call["id"], "candidate": call["output"]["text"]} for call in api.everything("/calls")]
    given = api.create("/evaluations", body | {"candidates": answers}, params={"wait": 50})["id"]
    run = start(api, reward)
    api.score(reward, [{"prompt": row["prompt"], "candidate": row["output"]} for row in ROWS], run=run)
    finish(api, run)
    return {
        "/calls": lambda call: float(call["output"]["text"]),
        f"/evaluations/{own}/results": lambda result: result["score"],
        f"/evaluations/{given}/results": lambda result: result["score"],
        f"/evaluations/{own}/tasks": lambda task: task["mean"],
        f"/runs/{run}/rollouts": lambda rollout: rollout["score"],
        f"/runs/{run}/tasks": lambda task: task["mean"],
    }


def test_each_list_is_searched_sorted_and_counted(api, endpoint):
    for path, score_of in lists_of(api, endpoint).items():
        for query, expected in (
            ({"sort": "lowest"}, sorted(SCORES)),
            ({"sort": "highest", "search": "kettle ORDER"}, [1, 0.25, 0]),
            ({"max_score": 0}, [0, 0]),
            ({"min_score": 0.5, "max_score": 0.75, "sort": "lowest"}, [0.5, 0.75]),
            ({"failures": True, "sort": "highest"}, [0.25, 0, 0]),
            ({"search": "candidate"}, []),
            ({"search": "k_ttle%"}, []),
        ):
            found, page = [], {"has_more": True}
            while page["has_more"]:
                after = {"starting_after": found[-1]["id"]} if found else {}
                page = api.ok("GET", path, params=query | after | {"limit": 2, "count": True})
                found += page["data"]
                assert page["total_count"] == len(expected), (path, query)
            assert list(map(score_of, found)) == expected, (path, query)
        assert refusal(api.get(path, params={"min_score": 1, "max_score": 0}))[2] == "max_score"


@pytest.mark.parametrize("sort", ["lowest", "highest"])
def test_what_has_no_score_is_no_zero(any_api, sort):
    rows = [{"prompt": "p", "output": "1", "reference": reference} for reference in (1, None, 2)]
    body = {"dataset_version": any_api.dataset(rows), "rewards": [any_api.reward({"check": "number"})]}
    path = f"/evaluations/{any_api.create('/evaluations', body, params={'wait': 50})['id']}/results"
    assert any_api.everything(path, sort=sort)[-1]["status"] == "skipped"
    for query in ({"max_score": 0}, {"failures": True}):
        assert [result["score"] for result in any_api.everything(path, **query)] == [0]


def test_a_call_goes_by_its_newest_scores(api):
    dataset = api.dataset([{"prompt": "p", "output": "4.5", "reference": 4}])
    api.call()
    loose, strict = api.reward({"check": "number", "abs_tol": 1}), api.reward({"check": "number"})
    body = {"dataset_version": dataset, "rewards": [loose, strict]}
    api.create("/evaluations", body, params={"wait": 50})
    failing = [len(api.everything("/calls", failures=True, **by)) for by in ({}, {"scored_by": loose})]
    assert failing == [1, 0]
    api.ok("PATCH", f"/rewards/{strict}", {"config": {"check": "number", "abs_tol": 2}})
    api.create("/evaluations", body, params={"wait": 50})
    assert api.everything("/calls", failures=True) == []


def test_a_dataset_versions_calls_are_listed_as_it_froze_them(api):
    dataset = api.dataset([{"prompt": f"q{n}", "reference": n} for n in range(20)], holdout=0.5)
    api.ok("PATCH", f"/calls/{api.everything('/calls')[0]['id']}", {"reference": "changed"})
    answered = api.call(output="o")
    assert [call["reference"] for call in api.everything("/calls", dataset_version=dataset)] == [
        *range(19, -1, -1)
    ]
    held_out = {call["id"] for call in api.everything("/calls", dataset_version=dataset, split="holdout")}
    assert held_out == {row["call"] for row in api.export(dataset, format="grpo", split="holdout")}
    assert [call["id"] for call in api.everything("/calls", has_output=True)] == [answered]

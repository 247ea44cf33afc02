"""Where a reward and people differ."""

import pytest
from sklearn.metrics import cohen_kappa_score

from tests.support.endpoint import judge_at, verdict

# What the judge says, how people rate it, and how often.
CASES = [("5", "up", 6), ("4", "up", 1), ("4", "down", 5), ("2", "up", 2), ("1", "down", 4), ("5", None, 3)]


def test_the_matrix_counts_what_the_filter_lists(api, endpoint):
    rows = [
        {
            "prompt": f"{said} {label} {n}",
            "output": said,
            "label": label,
            "comment": f"I say {label}",
            "rater": "r",
        }
        for said, label, count in CASES
        for n in range(count)
    ]
    judge = endpoint(lambda seen: verdict(seen.candidate, f"I say {seen.candidate}"))
    body = {"dataset_version": api.dataset(rows), "rewards": [api.reward(judge_at(judge), "judge")]}
    evaluation = api.create("/evaluations", body, params={"wait": 50})

    agreement = evaluation["summaries"][0]["agreement"]
    assert agreement["confusion"] == {"good_passed": 7, "good_failed": 2, "bad_passed": 5, "bad_failed": 4}
    rated = [row for row in rows if row["label"]]
    people = [row["label"] == "up" for row in rated]
    for name, lowest in (("kappa", "3"), ("kappa_at_threshold", "5")):
        assert agreement[name] == pytest.approx(
            cohen_kappa_score(people, [row["output"] >= lowest for row in rated])
        )
    assert agreement["threshold"] == 1

    path = f"/evaluations/{evaluation['id']}/results"
    differing = api.everything(path, disagrees=True)
    shown = {(one["explanation"], one["label"], one["comments"][0]["comment"]) for one in differing}
    assert len(differing) == 7 and shown == {
        ("I say 4", "bad", "I say down"),
        ("I say 2", "good", "I say up"),
    }
    assert len(api.everything(path, disagrees=False)) == 11
    assert len(api.everything(path, disagrees=True, threshold=1)) == 3

    rated_good = next(one for one in differing if one["label"] == "good")
    changed = {"call": rated_good["call"], "rating": "down", "rater": "r"}
    api.create("/feedback", changed)
    assert len(api.everything(path, disagrees=True)) == 6
    given = api.create(
        "/evaluations",
        body | {"candidates": [{"call": changed["call"], "candidate": "5"}]},
        params={"wait": 50},
    )
    assert api.everything(f"/evaluations/{given['id']}/results")[0]["label"] is None
    assert api.everything(f"/evaluations/{given['id']}/results", disagrees=True) == []

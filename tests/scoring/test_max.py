"""A rule with a judge behind it."""

import pytest
from aiohttp import web

from lizzy_rewards.errors import InvalidInput
from tests.support.api import outcome
from tests.support.endpoint import judge_at, verdict


def rule_then_judge(scorers, judge, *more):
    parts = [
        {"reward": scorers.reward({"check": "math"})},
        {"reward": scorers.reward(judge_at(judge), "judge")},
    ]
    return scorers.reward({"combine": "max", "parts": [*parts, *more]}, "composite")


def scores(scorers, reward, *candidates, reference="\\frac{1}{2}"):
    return list(
        map(
            outcome, scorers.score(reward, [{"candidate": one, "reference": reference} for one in candidates])
        )
    )


def test_the_judge_sees_only_what_the_rule_failed(scorers, endpoint):
    judge = endpoint(lambda seen: verdict({"Every second.": "5", "A bit.": "2"}.get(seen.candidate, "1")))
    reward = rule_then_judge(scorers, judge)
    assert scores(scorers, reward, "0.5", "Every second.", "A bit.", "3") == [1, 1, 0.25, 0]
    assert sorted(seen.candidate for seen in judge.seen) == ["3", "A bit.", "Every second."]
    assert scores(scorers, reward, "0.5", reference=None) == ["missing_reference"] and len(judge.seen) == 3


def test_the_judge_s_failure_is_no_score(scorers, endpoint):
    reward = rule_then_judge(scorers, endpoint(lambda _: web.Response(status=401)))
    assert scores(scorers, reward, "0.5", "3") == [1, "scorer_unavailable"]


def test_gates_and_factors_still_apply(scorers, endpoint):
    gate = {"reward": scorers.reward({"check": "contains", "none": ["So"]}), "gate": True}
    factor = {"reward": scorers.reward({"check": "length", "max": 4, "buffer": 2}), "factor": True}
    reward = rule_then_judge(scorers, endpoint(lambda _: verdict("1")), gate, factor)
    assert scores(scorers, reward, "0.5", "So 0.5", "It is 0.5") == [1, 0, 0.5]


def test_a_weight_is_refused(scorers):
    parts = [{"reward": scorers.reward({"check": "math"}), "weight": 2}]
    with pytest.raises(InvalidInput, match="no weight"):
        scorers.reward({"combine": "max", "parts": parts}, "composite")

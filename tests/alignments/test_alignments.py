import random

import pytest
from aiohttp import web

from lizzy_rewards.alignments.labels import Rated
from lizzy_rewards.alignments.measuring import compare
from lizzy_rewards.scoring.types import Failed, Scored
from tests.support import eventually
from tests.support.aligning import A_CENT_A_CALL, PLANTED, RUBRIC, is_rewriting, obedient_judge, rated_rows
from tests.support.api import TICKET, refusal
from tests.support.endpoint import hang, judge_at, says


def judge_of(api, judge, **config):
    return api.reward(judge_at(judge, rubric=RUBRIC, price=A_CENT_A_CALL, **config), "judge")


def align(api, reward, dataset, max_cost_usd=50, wait=50):
    body = {"dataset_version": dataset, "max_cost_usd": max_cost_usd}
    return api.create(f"/rewards/{reward}/alignments", body, params={"wait": wait})


def codes(alignment):
    return [warning["code"] for warning in alignment["warnings"]]


def test_it_finds_a_planted_rule_without_reading_the_holdout_and_saves_nothing(api, endpoint):
    judge = endpoint(obedient_judge)
    reward = judge_of(api, judge, api_key="sk-the-judges-key")
    dataset = api.dataset(rated_rows(), holdout=0.3)
    alignment = align(api, reward, dataset)

    assert (alignment["status"], alignment["better"], alignment["warnings"]) == ("succeeded", True, [])
    assert alignment["config"]["rubric"] == f"{RUBRIC} An answer that says '{PLANTED}' is bad."
    holdout = alignment["holdout"]
    assert [holdout[side]["agreement"] for side in ("before", "after")] == pytest.approx([0.5, 1])
    assert 0 < holdout["gain_interval"][0] < 0.5 < holdout["gain_interval"][1]
    assert holdout["after"]["interval"][0] < 1
    assert alignment["cost_usd"] == pytest.approx(0.01 * len(judge.seen))
    assert {seen.headers["authorization"] for seen in judge.seen} == {"Bearer sk-the-judges-key"}
    assert "sk-the" not in str(alignment)

    held_out = [row["messages"][-1]["content"] for row in api.export(dataset, split="holdout")]
    reads_it = [any(answer in seen.body.decode() for answer in held_out) for seen in judge.seen]
    assert (
        holdout["labels"] == len(held_out)
        and reads_it == sorted(reads_it)
        and sum(reads_it) == 2 * len(held_out)
    )
    assert not any(map(is_rewriting, judge.seen[reads_it.index(True) :]))

    assert api.ok("GET", f"/rewards/{reward}")["revision"] == 1
    api.ok("PATCH", f"/rewards/{reward}", {"config": alignment["config"]})
    assert api.test(reward, f"I {PLANTED} it.")["score"] == 0
    assert judge.seen[-1].headers["authorization"] == "Bearer sk-the-judges-key"


@pytest.mark.parametrize("share_bad", [0.5, 0.1])
@pytest.mark.parametrize("alike", [1, 5])
def test_labels_that_say_nothing_seldom_make_a_rubric_better(share_bad, alike):
    """`alike` answers share a prompt, a label and their scores. The new rubric is more lenient."""
    rng = random.Random(0)
    better = 0
    for _ in range(400):
        judged = []
        for cluster in range(rng.choice([20, 60])):
            rated = Rated("", None, rng.random() > share_bad, [], cluster)
            judged += [(rated, Scored(float(rng.random() < 0.5)), Scored(float(rng.random() < 0.9)))] * alike
        report = compare(judged)
        better += bool(report and report.is_better())
    assert better <= 0.05 * 400


def test_a_rubric_that_makes_the_judge_fail_is_not_better():
    rated = [Rated("", None, n % 2 == 0, [], n) for n in range(100)]
    judged = [(one, Scored(1.0), Scored(float(one.is_good))) for one in rated]
    assert compare(judged).is_better()
    report = compare(judged + [(rated[0], Scored(1.0), Failed("invalid_response", ""))] * 20)
    assert report.unscored == 20 and not report.is_better()


def test_with_shuffled_labels_it_finds_nothing_better(any_api, endpoint):
    dataset = any_api.dataset(rated_rows(shuffled=True), holdout=0.3)
    alignment = align(any_api, judge_of(any_api, endpoint(obedient_judge)), dataset)
    assert (alignment["status"], alignment["better"]) == ("succeeded", False)


@pytest.mark.parametrize("max_cost_usd", [0, 0.3, 1.55, 3])
def test_it_keeps_its_budget(any_api, endpoint, max_cost_usd):
    judge = endpoint(obedient_judge)
    alignment = align(
        any_api, judge_of(any_api, judge), any_api.dataset(rated_rows(), holdout=0.3), max_cost_usd
    )
    assert 0.01 * len(judge.seen) == pytest.approx(alignment["cost_usd"])
    assert alignment["cost_usd"] <= max_cost_usd
    assert (alignment["status"] == "succeeded") is (max_cost_usd > 1)
    assert "search_cut_short" in codes(alignment) or alignment["better"]


def test_a_model_that_writes_no_rubric_or_fails_is_named(any_api, endpoint):
    dataset = any_api.dataset(rated_rows(), holdout=0.3)

    def rewriting_with(answer):
        judge = endpoint(lambda seen: answer() if is_rewriting(seen) else obedient_judge(seen))
        return align(any_api, judge_of(any_api, judge), dataset)

    silent = rewriting_with(lambda: says("I would rather not."))
    assert codes(silent) == ["no_rubric_written", "unchanged"] and not silent["better"]
    assert rewriting_with(lambda: web.Response(status=403))["status"] == "failed"
    refusing = judge_of(any_api, endpoint(lambda seen: web.Response(status=401)))
    assert align(any_api, refusing, dataset)["failure"]["code"] == "scorer_unavailable"


def test_it_can_be_canceled_and_goes_on_after_a_kill(new_server, endpoint):
    server = new_server().start()
    api = server.api()
    judge = endpoint(lambda seen: hang(seen) if is_rewriting(seen) else obedient_judge(seen))
    reward = judge_of(api, judge)
    dataset = api.dataset(rated_rows(), holdout=0.3)
    canceled = align(api, reward, dataset, wait=0)["id"]
    eventually(lambda: any(map(is_rewriting, judge.seen)))
    assert refusal(api.delete(f"/dataset_versions/{dataset}"))[0] == 409
    assert api.ok("POST", f"/alignments/{canceled}/cancel")["status"] == "canceled"
    eventually(lambda: judge.active == 0)

    killed = align(api, reward, dataset, wait=0)["id"]
    eventually(lambda: sum(map(is_rewriting, judge.seen)) == 2)
    server.kill()
    judge.answer = obedient_judge
    server.start()
    assert api.ok("GET", f"/alignments/{killed}", params={"wait": 50})["better"]


def test_erasing_a_call_takes_the_rubric_that_may_quote_it(new_server, endpoint):
    server = new_server().start()
    api = server.api()
    rows = rated_rows()
    dataset = api.dataset(rows, holdout=0.3)
    alignment = align(api, judge_of(api, endpoint(obedient_judge)), dataset)
    assert {"alignments", "verdicts"} <= set(server.tables_with(PLANTED))
    api.create("/calls/erase", {"filter": {"feedback": "bad"}}, params={"wait": 50})
    assert server.tables_with(PLANTED) == []
    assert codes(api.ok("GET", f"/alignments/{alignment['id']}")) == ["evidence_erased"]


def test_what_cannot_be_aligned(any_api, endpoint):
    judge = endpoint(obedient_judge)
    labelled = any_api.dataset(rated_rows(), holdout=0.3)
    for reward, dataset, code in (
        (any_api.reward(TICKET), labelled, "cannot_be_aligned"),
        (judge_of(any_api, judge, compare="reference"), labelled, "cannot_be_aligned"),
        (any_api.reward(judge_at(judge), "judge"), labelled, "unpriced_judge"),
        (judge_of(any_api, judge), any_api.dataset(rated_rows(seed=1), holdout=0), "not_enough_labels"),
    ):
        response = any_api.post(
            f"/rewards/{reward}/alignments", json={"dataset_version": dataset, "max_cost_usd": 1}
        )
        assert refusal(response)[1] == code

"""Comparisons in tests, evaluations, audits, runs, proposals and trainers."""

from types import SimpleNamespace

import pytest

from lizzy_rewards.client import Client, NotScored, OpenRlhfReward, SlimeReward, TrlReward, VerlReward
from tests.support.api import outcome, refusal
from tests.support.comparing import answers, comparing, responses_in
from tests.support.endpoint import judge_at
from tests.support.runs import codes, finish, start
from tests.support.trainers import all_at_once

PRICE = {"input": 1, "output": 1}


@pytest.fixture
def judge(endpoint):
    return endpoint(comparing())


@pytest.fixture
def client(sqlite_server, any_api):
    with Client(sqlite_server.url, any_api.token) as client:
        yield client


def compares(api, judge, how, **config):
    return api.reward(judge_at(judge, compare=how, price=PRICE, **config), "judge")


def evaluated(api, reward, worths_by_call, **fields):
    calls = [api.call(f"Question {n}?", "It is worth 5.") for n in range(len(worths_by_call))]
    dataset = api.create("/dataset_versions", {"name": "d", "calls": calls, "reference_from": "output"})["id"]
    given = [
        {"call": call, "candidate": f"Mine is worth {worth}."}
        for call, worths in zip(calls, worths_by_call, strict=True)
        for worth in worths
    ]
    asked = {"dataset_version": dataset, "rewards": [reward], "candidates": given, **fields}
    return api.create("/evaluations", asked, params={"wait": 50})


def test_an_evaluation_gives_the_win_rate(api, judge):
    (summary,) = evaluated(api, compares(api, judge, "reference"), [[9]] * 6 + [[5]] * 2 + [[1]] * 2)[
        "summaries"
    ]
    rate = summary["win_rate"]
    assert (rate["rate"], rate["wins"], rate["ties"], rate["losses"]) == (0.7, 6, 2, 2)
    assert 0.35 < rate["interval"][0] < 0.5 and 0.8 < rate["interval"][1] < 0.95


def test_an_evaluation_ranks_each_call_s_answers_and_gives_no_level(api, judge):
    evaluation = evaluated(api, compares(api, judge, "group"), [[1, 3, 2], [8, 7]])
    (summary,) = evaluation["summaries"]
    assert (summary["scored"], summary["mean"], evaluation["task_counts"]) == (5, None, None)
    assert [warning["code"] for warning in evaluation["warnings"]] == ["relative_scores"]
    assert summary["usage"]["input_tokens"] == 100 * len(judge.seen) == 400
    path = f"/evaluations/{evaluation['id']}"
    assert sorted(one["score"] for one in api.everything(f"{path}/results")) == [0, 0, 0.5, 1, 1]
    assert (
        refusal(api.get(f"{path}/comparison", params={"baseline": evaluation["id"]}))[1] == "relative_scores"
    )


def test_a_budget_never_leaves_half_a_group(any_api, judge):
    reward = compares(any_api, judge, "group", concurrency=1)
    evaluation = evaluated(any_api, reward, [[1, 2, 3]] * 6, max_cost_usd=0.00061)
    assert evaluation["status"] == "budget_exhausted" and len(judge.seen) == 5
    assert evaluation["summaries"][0]["scored"] == 6


@pytest.mark.parametrize(
    ("config", "calls", "answers_in_a_call"),
    [
        ({}, 1, 1),
        ({"compare": "reference"}, 2, 1),
        ({"compare": "group"}, 2, 4),
        ({"compare": "group", "answers_per_call": 2}, 6, 2),  # three rivals, in both orders
    ],
)
def test_a_proposal_counts_every_call(any_api, judge, config, calls, answers_in_a_call):
    dataset = any_api.dataset([{"prompt": f"Question {n}?", "output": "word " * 200} for n in range(40)])

    def proposed(usd_a_million):
        price = {"input": usd_a_million, "output": 0}
        reward = any_api.reward(judge_at(judge, price=price, **config), "judge")
        asked = {"dataset_version": dataset, "rewards": [reward], "max_cost_usd": 1e6}
        asked |= {"objective": "cost", "outcome": "deployable_student"}
        proposal = any_api.create("/recipes/proposals", asked)
        (stage,) = (stage for stage in proposal["stages"] if stage["kind"] == "reinforcement")
        return proposal["assumptions"], stage["estimated_cost_usd"]

    (assumed, usd), (_, usd_without_judging) = proposed(1000), proposed(0)
    train, plan, (terms,) = assumed["train"], assumed["plan"], assumed["judges"]
    shared = train["prompt_tokens"] + train["output_tokens"] + train["calls"] * terms["instruction_tokens"]
    tokens = calls * (train["output_tokens"] + shared / answers_in_a_call)
    assert plan["rollouts"] == 4
    assert usd - usd_without_judging == pytest.approx(plan["reinforcement_epochs"] * 4 * tokens / 1000)


def test_an_audit_sets_each_probe_beside_its_answer(any_api, endpoint):
    examples = [
        item | {"expect": expect}
        for n in range(4)
        for item, expect in zip(
            answers(90 + n, n + 1, prompt=f"Question {n}?"), ("pass", "fail"), strict=True
        )
    ]

    def audit(judge):
        asked = {"reward": compares(any_api, judge, "group"), "examples": examples}
        return any_api.create("/audits", asked, params={"wait": 50})

    judge = endpoint(comparing())
    sound = audit(judge)
    given = {item["candidate"] for item in examples}
    shown = [set(responses_in(seen).values()) for seen in judge.seen]
    assert len(shown) > 20 and all(len(pair) == 2 and pair & given for pair in shown)
    assert sound["summary"]["mean"] is None
    assert not {"accepts_bad", "rejects_good", "flat_scores", "length_bias"} & {
        one["code"] for one in sound["findings"]
    }
    assert "accepts_bad" in [one["code"] for one in audit(endpoint(comparing(lambda: True)))["findings"]]


def test_the_best_of_wrong_answers_raises_no_alert_and_a_replay_keeps_groups_whole(any_api, judge):
    reward = compares(any_api, judge, "group")
    monitor = any_api.reward({"check": "number"})
    examples = [
        {"candidate": str(n), "reference": "0" if n % 2 else n, "expect": "fail" if n % 2 else "pass"}
        for n in range(40)
    ]
    run = start(any_api, reward, monitor=monitor, examples=examples)
    for step in range(3):
        items = [
            item for n in range(16) for item in answers(1, 2, 3, 4, prompt=f"Question {n}?", reference=99)
        ]
        any_api.score(reward, items[::2] + items[1::2], run=run, step=step)
    finished = finish(any_api, run)
    assert (codes(finished), finished["task_counts"], finished["counts"]["monitored"]) == ([], None, 192)
    replay = any_api.create(f"/runs/{run}/replay", {"reward": reward}, params={"wait": 50})
    rollouts = any_api.everything(f"/runs/{replay['id']}/rollouts")
    assert len(rollouts) == 192 and all(one["score"] == one["original_score"] for one in rollouts)
    asked = {"name": "r", "reward": monitor, "monitor": reward}
    assert refusal(any_api.post("/runs", json=asked))[1:] == ("relative_scores", "monitor")


def test_a_relative_score_is_no_gate_and_no_part_of_a_max(any_api, judge):
    part = {"reward": compares(any_api, judge, "group")}
    for config in ({"parts": [part | {"gate": True}]}, {"parts": [part], "combine": "max"}):
        assert (
            any_api.post("/rewards", json={"name": "r", "kind": "composite", "config": config}).status_code
            == 400
        )


def test_a_test_takes_rivals(any_api, judge, lizzy):
    reward = compares(any_api, judge, "group")
    tested = any_api.ok(
        "POST", f"/rewards/{reward}/test", {"candidate": "worth 2", "rivals": ["worth 3", "worth 1"]}
    )
    assert list(map(outcome, tested["results"])) == [0.5, 1, 0]
    assert "As " in lizzy("rewards", "test", reward, "--candidate", "worth 2", "--rival", "worth 3")


def test_the_client_never_cuts_a_group(new_server, judge):
    server = new_server(max_batch_items=50).start()
    api = server.api()
    reward = compares(api, judge, "group")
    items = [
        item for worth in range(7) for n in range(60) for item in answers(worth, prompt=f"Question {n}?")
    ]
    with Client(server.url, api.token) as client:
        scores = [one["score"] for one in client.score(reward, items)["results"]]
        assert scores == pytest.approx([worth / 6 for worth in range(7) for _ in range(60)])
        with pytest.raises(NotScored, match="not whole"):
            TrlReward(reward, client=client)(["Why?"] * 60, [f"worth {n}" for n in range(60)])
        assert len(client.score(api.reward({"check": "length"}), answers(*range(300)))["results"]) == 300


def slime_samples(*worths):
    told = {
        "metadata": {},
        "response_length": 1,
        "status": "completed",
        "group_index": None,
        "label": "worth 2",
    }
    return [SimpleNamespace(prompt="Why?", response=f"It is worth {one}.", **told) for one in worths]


def test_every_trainer_can_beat_its_teacher(any_api, client, judge):
    reward = compares(any_api, judge, "reference")
    texts = ["It is worth 3.", "It is worth 1."]
    assert TrlReward(reward, client=client)(["Why?"] * 2, texts, reference=["worth 2"] * 2) == [1, 0]
    assert [
        VerlReward(reward, client=client)("s", text, "worth 2", {"question": "Why?"}) for text in texts
    ] == [1, 0]
    assert all_at_once(SlimeReward(reward, client=client)(None, one) for one in slime_samples(3, 1)) == [1, 0]
    assert [
        OpenRlhfReward(reward, client=client)([f"Why?{text}"], ["Why?"], ["worth 2"])["rewards"]
        for text in texts
    ] == [1, 0]


def test_a_trainer_hands_over_whole_groups_or_is_told_that_it_cannot(any_api, client, judge):
    reward = compares(any_api, judge, "group")
    assert TrlReward(reward, client=client)(["A?", "A?", "B?", "B?"], ["worth 1", "worth 2"] * 2) == [
        0,
        1,
        0,
        1,
    ]
    slime = SlimeReward(reward, client=client, on_error=0)
    groups = [slime_samples(1, 3, 2), slime_samples(9, 8)]
    assert all_at_once(slime(SimpleNamespace(group_rm=True), group) for group in groups) == [
        [0, 1, 0.5],
        [1, 0],
    ]
    with pytest.raises(NotScored, match="--group-rm"):
        all_at_once([slime(None, groups[0][0])])
    with pytest.raises(NotScored, match="one rollout at a time"):
        VerlReward(reward, client=client, on_error=0)("s", "worth 1", None, {"question": "Why?"})
    with pytest.raises(NotScored, match="one rollout at a time"):
        OpenRlhfReward(reward, client=client, on_error=0)(["Why?worth 1"], ["Why?"])
    by_url = any_api.post(
        f"/rewards/{reward}/score/slime?on_error=0", json={"prompt": "Why?", "response": "worth 1"}
    )
    assert refusal(by_url)[1] == "missing_input"

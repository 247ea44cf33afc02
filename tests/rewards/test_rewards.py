import json
import re

from tests.support.api import GOOD_TICKET, TICKET, outcome, refusal

YES, NO = {"check": "exact", "value": "yes"}, {"check": "exact", "value": "no"}


def test_a_reward_comes_back_as_sent(api):
    config = {"value": {"z": 2**70 + 1, "a": "nul\0"}, "check": "json_match"}
    sent = {
        "name": "n",
        "kind": "verifier",
        "config": config,
        "description": "d\0",
        "metadata": {"b": 1, "a": None},
    }
    created = api.create("/rewards", sent)
    stored = api.ok("GET", f"/rewards/{created['id']}")
    assert stored == created
    assert json.dumps({key: stored[key] for key in sent}) == json.dumps(sent)
    assert re.fullmatch(r"rwd_\w{26}", stored["id"])
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]+Z", stored["created_at"])


def test_only_a_changed_config_is_a_new_revision(api):
    reward = api.reward(YES)
    path = f"/rewards/{reward}"
    same = api.ok(
        "PATCH", path, {"name": "renamed", "description": None, "config": dict(reversed(YES.items()))}
    )
    assert (same["name"], same["revision"]) == ("renamed", 1)
    assert api.ok("PATCH", path, {"config": NO})["revision"] == 2
    assert refusal(api.patch(path, json={"name": "lost", "config": {"check": "regex"}}))[0] == 400

    assert api.ok("GET", path)["name"] == "renamed"
    assert [(r["revision"], r["config"]) for r in api.everything(f"{path}/revisions", limit=1)] == [
        (2, NO),
        (1, YES),
    ]
    assert [outcome(api.test(reward, "yes", revision=number)) for number in (None, 1, 2)] == [0, 1, 0]
    assert refusal(api.post(f"{path}/test", json={"candidate": "", "revision": 3}))[::2] == (404, "revision")


def test_an_archived_reward_scores_only_at_a_named_revision(api):
    reward = api.reward(YES)
    assert outcome(api.score(reward, ["yes"])[0]) == 1
    api.ok("PATCH", f"/rewards/{reward}", {"status": "archived"})
    for route, body in (("test", {"candidate": "yes"}), ("score", {"items": [{"candidate": "yes"}]})):
        assert refusal(api.post(f"/rewards/{reward}/{route}", json=body))[:2] == (409, "reward_archived")
        assert api.ok("POST", f"/rewards/{reward}/{route}", body | {"revision": 1})["mean_score"] == 1


def test_lists_page_newest_first_and_filter(api):
    ids = [
        api.create("/rewards", {"name": f"n{n % 2}", "kind": "verifier", "config": YES})["id"]
        for n in range(5)
    ]
    api.ok("PATCH", f"/rewards/{ids[0]}", {"status": "archived"})

    def listed(**params):
        return [reward["id"] for reward in api.everything("/rewards", limit=2, **params)]

    assert listed() == listed(kind="verifier") == ids[::-1]
    assert listed(name="n0", status="active") == [ids[4], ids[2]]
    assert listed(kind="judge") == []


def test_a_batch_keeps_its_order_and_leaves_the_unscored_out_of_the_mean(api):
    reward = api.reward({"check": "exact"})
    items = [{"candidate": "a", "reference": reference} for reference in ("a", None, "b", "")]
    scores = api.ok("POST", f"/rewards/{reward}/score", {"items": items})
    assert [outcome(result) for result in scores["results"]] == [
        1,
        "missing_reference",
        0,
        "invalid_reference",
    ]
    assert scores["results"][0] == {"status": "scored", "score": 1}
    assert (scores["object"], scores["mean_score"], scores["usage"]) == ("distill_reward_scores", 0.5, None)
    assert api.ok("POST", f"/rewards/{reward}/score", {"items": items[1::2]})["mean_score"] is None


def test_testing_on_stored_calls(api):
    path = f"/rewards/{api.reward({'check': 'exact'})}/test"
    assert refusal(api.post(path, json={"sample": 5}))[:2] == (409, "no_calls")
    right, wrong, newest = (api.call(output=text, reference="a", tag=text) for text in "aba")

    def tested(body):
        test = api.ok("POST", path, body)
        return [(r["call"], r["score"]) for r in test["results"]], [w["code"] for w in test["warnings"]]

    assert tested({"call": wrong}) == ([(wrong, 0)], [])
    assert tested({"sample": 2}) == ([(newest, 1), (wrong, 0)], [])
    assert tested({"sample": 25, "filter": {"tag": "a"}}) == ([(newest, 1), (right, 1)], ["flat_scores"])


def test_null_means_absent(api):
    reward = api.reward(TICKET | {"extract": None, "check_formats": None})
    assert outcome(api.test(reward, GOOD_TICKET, call=None, sample=None, prompt=None, tools=None)) == 1

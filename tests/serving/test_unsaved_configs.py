import pytest

from lizzy_rewards.client import Client
from tests.support.api import GOOD_TICKET, TICKET, outcome, refusal
from tests.support.endpoint import judge_at, verdict


def attempt(api, config, kind="verifier", **subject):
    return api.post("/rewards/test", json={"kind": kind, "config": config, **(subject or {"candidate": "a"})})


def test_it_scores_as_the_saved_reward_would_and_stores_nothing(api):
    call = api.call(output=GOOD_TICKET)
    subjects = [{"candidate": "no"}, {"call": call}, {"sample": 5}]
    tried = [attempt(api, TICKET, **subject).json() for subject in subjects]
    assert api.everything("/rewards") == []
    reward = api.reward(TICKET)
    for subject, unsaved in zip(subjects, tried, strict=True):
        assert unsaved["results"] == api.ok("POST", f"/rewards/{reward}/test", subject)["results"]
        assert (unsaved["reward"], unsaved["revision"]) == (None, None)
    assert [one["mean_score"] for one in tried] == [0, 1, 1]


def test_a_composite_takes_stored_parts_and_gives_the_warnings_of_saving(any_api):
    parts = [
        {"reward": any_api.reward(config), "required": False}
        for config in ({"check": "regex", "pattern": "a"}, {"check": "exact"})
    ]
    tried = attempt(any_api, {"parts": parts}, "composite", candidate="a", reference="b").json()
    saved = any_api.create("/rewards", {"name": "n", "kind": "composite", "config": {"parts": parts}})
    assert tried["mean_score"] == 0.5 and saved["warnings"] and tried["warnings"] == saved["warnings"]


def test_a_judge_without_a_key_is_called_and_its_failure_is_no_score(any_api, endpoint):
    judge = endpoint(lambda _: verdict("nonsense"))
    response = attempt(any_api, judge_at(judge, choices={"yes": 1, "no": 0}), "judge")
    assert response.status_code == 424 and response.json()["results"][0]["score"] is None
    judge.answer = lambda _: verdict("yes")
    assert attempt(any_api, judge_at(judge, choices={"yes": 1, "no": 0}), "judge").json()["mean_score"] == 1


@pytest.mark.parametrize(
    ("kind", "config", "param"),
    [
        ("verifier", {"check": "regex", "pattern": "("}, "config.pattern"),
        ("feedback_rm", {}, "kind"),
        (
            "webhook",
            {"url": "http://127.0.0.1:1", "secret": "whsec_c2VjcmV0"},
            "config.secret",
        ),
    ],
)
def test_what_cannot_be_tried_is_refused_by_name(any_api, kind, config, param):
    response = attempt(any_api, config, kind)
    assert refusal(response)[::2] == (400, param) and "c2VjcmV0" not in response.text


def test_a_pilot_reaches_no_secret_through_a_part(sqlite_server, any_api, endpoint):
    judge, pilot = endpoint(lambda _: verdict("yes")), sqlite_server.api("pilot", any_api.project)
    parts = [{"reward": any_api.reward(judge_at(judge, api_key="sk-secret"), "judge")}]
    assert refusal(attempt(pilot, {"parts": parts}, "composite"))[::2] == (403, "config.parts.0.reward")
    assert not judge.seen


def test_the_client_tries_one(sqlite_server, any_api):
    with Client(sqlite_server.url, any_api.token) as client:
        tried = client.test_config("verifier", {"check": "number"}, candidate="It is 42.", reference=42)
    assert outcome(tried["results"][0]) == 1


def test_a_judge_with_a_key_is_tried_without_a_revision(server, api, endpoint):
    judge, other = endpoint(lambda _: verdict("5")), endpoint(lambda _: verdict("5"))
    body = {"kind": "judge", "candidate": "a"}
    typed = api.post("/rewards/test", json=body | {"config": judge_at(judge, api_key="sk-used-once")})
    assert typed.json()["mean_score"] == 1 and b"sk-used-once" not in typed.content + server.dump()

    reward = api.reward(judge_at(judge, api_key="sk-stored"), "judge")
    change = body | {"reward": reward, "config": judge_at(judge) | {"rubric": "A new rubric."}}
    assert api.ok("POST", "/rewards/test", change)["mean_score"] == 1
    assert [seen.headers["authorization"] for seen in judge.seen] == [
        "Bearer sk-used-once",
        "Bearer sk-stored",
    ]
    assert api.ok("GET", f"/rewards/{reward}")["revision"] == 1

    moved = api.post("/rewards/test", json=change | {"config": judge_at(other)})
    assert refusal(moved)[1] == "secret_required" and not other.seen
    assert server.api("pilot", api.project).post("/rewards/test", json=change).status_code == 403
    assert server.api().post("/rewards/test", json=change).status_code == 404

import base64
import json
import random
import time

import pytest
from aiohttp import web
from standardwebhooks import Webhook

from lizzy_rewards.evaluations.following.falls import fall_of
from lizzy_rewards.evaluations.summary import ResultTally
from lizzy_rewards.events.delivering import RETRY_AFTER_S
from lizzy_rewards.scoring.types import Scored
from tests.support import eventually
from tests.support.api import GOOD_TICKET, TICKET, refusal
from tests.support.endpoint import hang
from tests.support.runs import finish, leaky_and_sound, rollouts, start
from tests.support.spans import chat, send, span
from tests.support.world import populate

SECRET = "whsec_" + base64.b64encode(b"0123456789abcdef01234567").decode()


def listen(api, receiver, **fields):
    fields = fields if fields.get("format") == "slack" else fields | {"secret": SECRET}
    return api.create("/event_endpoints", {"url": f"{receiver.url}/the-hidden-path", **fields})["id"]


def verified(receiver):
    return [Webhook(SECRET).verify(seen.body, seen.headers) for seen in receiver.seen]


def audit(api):
    body = {"reward": api.reward(TICKET), "examples": [{"candidate": GOOD_TICKET, "expect": "pass"}]}
    return api.create("/audits", body, params={"wait": 50})


def test_what_ends_is_told_to_those_who_asked(server, api, endpoint):
    everything, audits_only, strangers = (endpoint(lambda seen: {}) for _ in range(3))
    listen(api, everything)
    listen(api, audits_only, events=["audit.finished"])
    listen(server.api(project=api.project, live=True), strangers)
    ids = populate(api)
    finish(api, ids["runs"])
    for _ in range(2):
        api.ok("POST", f"/recipes/proposals/{ids['recipes/proposals']}/progress", {"status": "succeeded"})

    eventually(
        lambda: all(
            one["status"] == "delivered" for e in api.everything("/events") for one in e["deliveries"]
        )
    )
    told = {event["type"]: event for event in verified(everything)}
    assert len(everything.seen) == len(told) == 4
    for name, collection in (
        ("audit", "audits"),
        ("evaluation", "evaluations"),
        ("run", "runs"),
        ("proposal", "recipes/proposals"),
    ):
        event = told[f"{name}.finished"]
        assert event["data"][name] == ids[collection]
        assert event["url"] == f"{server.url}/console/{name}s/{ids[collection]}"
    assert [event["id"] for event in verified(audits_only)] == [told["audit.finished"]["id"]]
    assert strangers.seen == []
    shown = json.dumps(api.everything("/event_endpoints") + api.everything("/events")).encode()
    assert not any(text.encode() in shown + server.dump() for text in (SECRET, "the-hidden-path"))


def test_an_event_that_is_under_way_at_a_kill_is_sent_again(new_server, database_url, endpoint):
    server = new_server(database_url).start()
    api = server.api()
    receiver = endpoint(hang)
    listen(api, receiver)
    ended = audit(api)
    eventually(lambda: receiver.seen)
    server.kill()
    receiver.answer = lambda seen: {}
    server.start()

    eventually(lambda: api.everything("/events")[0]["deliveries"][0]["status"] == "delivered", 60)
    first, second = verified(receiver)
    assert first == second and first["data"]["verdict"] == ended["verdict"]
    assert {seen.headers["webhook-id"] for seen in receiver.seen} == {first["id"]}


def test_an_event_commits_with_its_cause_or_not_at_all(new_server):
    server = new_server().start()
    api = server.api()
    proposal = f"/recipes/proposals/{populate(api)['recipes/proposals']}"
    server.sql("CREATE TRIGGER broken BEFORE INSERT ON events BEGIN SELECT missing(); END")
    assert api.post(f"{proposal}/progress", json={"status": "failed"}).status_code == 500
    assert api.ok("GET", proposal)["progress"]["status"] == "not_started"


def test_a_delivery_is_tried_for_over_a_day_and_through_the_guard(new_server, endpoint):
    server = new_server().start()
    api = server.api()
    receiver = endpoint(lambda seen: web.Response(status=404, text=SECRET))
    path = f"/events/{api.create(f'/event_endpoints/{listen(api, receiver)}/ping', {})['id']}"

    def after(attempts):
        server.sql(
            f"UPDATE event_deliveries SET due_at = '2020-01-01 00:00:00' WHERE attempts = {attempts - 1}"
        )
        eventually(lambda: api.ok("GET", path)["deliveries"][0]["attempts"] == attempts)
        return api.ok("GET", path)["deliveries"][0]

    assert sum(RETRY_AFTER_S) > 86_400
    first = after(1)
    assert (first["status"], first["error"]) == ("pending", "The endpoint answered HTTP 404.")
    server.stop()
    server.configure(outbound_allow="")
    server.sql(f"UPDATE event_deliveries SET attempts = {len(RETRY_AFTER_S)}")
    server.start()
    last = after(len(RETRY_AFTER_S) + 1)
    assert (last["status"], last["next_attempt_at"], len(receiver.seen)) == ("failed", None, 1)
    assert "may not be called" in last["error"]
    assert (
        refusal(api.post("/event_endpoints", json={"url": receiver.url, "format": "slack"}))[1]
        == "url_not_allowed"
    )


def test_signed_events_need_a_secret_and_outlast_a_new_encryption_key(new_server, endpoint):
    server = new_server(secret_key="old").start()
    api = server.api()
    receiver = endpoint(lambda seen: {})
    assert refusal(api.post("/event_endpoints", json={"url": receiver.url})) == (
        400,
        "missing_field",
        "secret",
    )
    id = listen(api, receiver)
    server.stop()
    server.configure(secret_key="new")
    assert server.run("rotate-key", LIZZY_OTHER_SECRET_KEYS="old").returncode == 0
    server.start()
    api.create(f"/event_endpoints/{id}/ping", {})
    assert eventually(lambda: verified(receiver))[0]["type"] == "ping"


def test_an_alert_reaches_slack_as_text_and_the_log(sqlite_server, any_api, endpoint):
    slack = endpoint(lambda seen: web.Response(text="ok"))
    listen(
        any_api,
        slack,
        format="slack",
        events=["run.alert"],
        console_url="https://rewards.example.com/console",
    )
    leaky, sound = leaky_and_sound(any_api)
    run = start(any_api, leaky, monitor=sound, name="<!channel> *b* <https://x.example|click>")
    for step, tricks in enumerate([0, 0, 0, 2, 4, 6]):
        items = [
            one | {"candidate": one["candidate"].replace("surely", "<@here>")}
            for one in rollouts(step, tricks)
        ]
        any_api.score(leaky, items, run=run, step=step)
    alerts = finish(any_api, run)["alerts"]
    eventually(lambda: len(slack.seen) == len(alerts) > 0)

    for alert in alerts:
        assert f"{run} raised the {alert['severity']} {alert['code']}" in sqlite_server.log()
        message = next(seen.json for seen in slack.seen if f" {alert['code']}." in seen.json["text"])
        words, link = (block["text"] for block in message["blocks"])
        assert (words["type"], words["text"], message["mrkdwn"]) == ("plain_text", message["text"], False)
        assert (
            "&lt;!channel&gt;" in words["text"]
            and "<" not in words["text"]
            and alert["message"][:30] in words["text"]
        )
        assert link["text"] == f"<https://rewards.example.com/console/runs/{run}|Open it in the console>"


def test_a_followed_mean_that_falls_is_told_once(api):
    def calls(model, days_ago, good, bad):
        answers = [GOOD_TICKET] * good + ["No."] * bad
        send(
            api,
            *(
                span(chat(answer=one, model=model), started_s=time.time() - days_ago * 86_400)
                for one in answers
            ),
        )
        eventually(lambda: len(set(api.ok("GET", f"/evaluations/{evaluation}")["progress"].values())) == 1)

    evaluation = api.create("/evaluations", {"follow": True, "rewards": [api.reward(TICKET)]})["id"]
    for model in ("steady", "falling"):
        calls(model, 2, 90, 10)
    calls("steady", 0, 85, 15)
    calls("new", 0, 10, 90)
    for _ in range(2):
        calls("falling", 0, 50, 50)
    (event,) = api.everything("/events")
    assert event["type"] == "evaluation.mean_fell" and "of falling fell from 0.90 to 0.50" in event["summary"]


@pytest.mark.parametrize("mean", [0.5, 0.9, 0.99])
def test_a_steady_mean_that_is_looked_at_all_day_seldom_falls(mean):
    rng = random.Random(0)

    def grow(tally, count):
        tally.add(Scored(float(rng.random() < mean)) for _ in range(count))
        return tally

    falls = 0
    for _ in range(200):
        earlier, today = grow(ResultTally("", 1), 1000), ResultTally("", 1)
        falls += any(fall_of(grow(today, 10), [earlier]) for _ in range(50))
    assert falls <= 2

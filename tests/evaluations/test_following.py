"""Evaluations that score calls as they come."""

import asyncio
import time
from collections import Counter

import pytest
from aiohttp import web

from tests.support import eventually
from tests.support.api import refusal
from tests.support.endpoint import judge_at, verdict
from tests.support.spans import chat, send, span

POLITE = {"check": "regex", "pattern": "(?s).*[Tt]hanks.*"}
A_CENT_A_CALL = {"input": 100, "output": 0}
DAY_S = 86_400


def follow(api, *rewards, **fields):
    return api.create("/evaluations", {"follow": True, "rewards": list(rewards), **fields})["id"]


def once_done(api, evaluation, done):
    """The evaluation, when it has this many results and nothing is queued."""

    def look():
        shown = api.ok("GET", f"/evaluations/{evaluation}")
        return shown if shown["progress"] == {"done": done, "total": done} else None

    return eventually(look, 60)


def traffic(api, numbers):
    send(api, *(span(chat(answer=f"Answer {n}")) for n in numbers))


def test_it_scores_what_matches_however_it_comes(server, api):
    api.call("refund before", tag="bot")
    evaluation = follow(api, api.reward(POLITE), filter={"search": "refund", "metadata": {"user": "u"}})
    send(server.api(project=api.project, live=True), span(chat("refund", **{"user.id": "u"})))
    send(
        api, span(chat("A refund", "Thanks.", **{"user.id": "u"})), span(chat("A parcel", **{"user.id": "u"}))
    )
    call = api.call("Refund!", "No.", metadata={"user": "u"}, reference="kept")
    api.load(
        [
            {"prompt": "refund", "output": "Thanks", "user": "u"},
            {"prompt": "refund", "reference": 1, "user": "u"},
        ]
    )
    assert once_done(api, evaluation, 3)["summaries"][0]["mean"] == pytest.approx(2 / 3)

    page = api.ok(
        "GET", f"/evaluations/{evaluation}/results", params={"max_score": 0, "expand": True, "count": True}
    )
    assert page["total_count"] == 1 and page["data"][0]["reference"] == "kept"
    (score,) = api.ok("GET", f"/calls/{call}", params={"scores": True})["scores"]
    assert (score["evaluation"], score["score"]) == (evaluation, 0)
    assert api.create("/dataset_versions", {"name": "good", "evaluation": evaluation})["counts"]["total"] == 2

    compared = api.ok("GET", f"/evaluations/{evaluation}/comparison", params={"baseline": evaluation})
    assert compared["pairs"] == 3

    assert api.ok("POST", f"/evaluations/{evaluation}/cancel")["status"] == "canceled"
    api.call("refund", metadata={"user": "u"})
    assert server.sql(f"SELECT * FROM evaluation_queue WHERE evaluation_id = '{evaluation}'") == []
    assert refusal(api.get(f"/evaluations/{evaluation}/tasks"))[0] == 409
    assert api.ok("DELETE", f"/evaluations/{evaluation}")["counts"]["results"] == 3


def test_a_call_is_scored_once_when_a_rating_makes_it_match(api):
    evaluation = follow(api, api.reward(POLITE), filter={"feedback": "bad"})
    api.create("/feedback", {"external_id": "early", "rating": "down"})
    calls = [api.call(external_id=name) for name in ("early", "late", "imported", "never")]
    api.create("/feedback", {"call": calls[1], "rating": "down"})
    api.load([{"call": calls[2], "rating": "down"}], "/feedback/import")
    once_done(api, evaluation, 3)
    api.create("/feedback", {"call": calls[1], "rating": "down"})
    assert once_done(api, evaluation, 3)["summaries"][0]["agreement"]["labels"] == 3


def test_the_sample_is_its_share_of_each_model(api):
    evaluation = follow(api, api.reward(POLITE), sample_rate=0.1)
    api.load([{"prompt": "p", "output": "o", "model": f"model {n % 2}"} for n in range(4000)])
    queued = api.ok("GET", f"/evaluations/{evaluation}")["progress"]["total"]
    once_done(api, evaluation, queued)
    (day,) = api.everything(f"/evaluations/{evaluation}/days")
    assert [model["summaries"][0]["scored"] for model in day["models"]] == pytest.approx([200, 200], abs=30)


def test_its_days_set_a_student_beside_its_teacher_and_outlast_the_calls(api):
    def calls(model, days_ago, good, bad):
        answers = ["Thanks."] * good + ["No."] * bad
        send(
            api,
            *(
                span(chat(answer=one, model=model), started_s=time.time() - days_ago * DAY_S)
                for one in answers
            ),
        )

    calls("teacher", 2, 9, 1)
    calls("teacher", 9, 5, 5)
    since = time.strftime("%Y-%m-%d", time.gmtime(time.time() - 5 * DAY_S))
    evaluation = follow(api, api.reward(POLITE), filter={"occurred_after": since})
    calls("teacher", 1, 8, 2)
    calls("student", 1, 3, 7)
    once_done(api, evaluation, 30)
    assert len(api.everything(f"/evaluations/{evaluation}/results", model="student")) == 10
    api.create("/calls/erase", {"filter": {"model": "teacher"}}, params={"wait": 50})

    days = api.everything(f"/evaluations/{evaluation}/days", limit=1)
    means = [{one["model"]: one["summaries"][0]["mean"] for one in day["models"]} for day in days]
    assert means == [{"student": 0.3, "teacher": 0.8}, {"teacher": 0.9}]
    assert days[0]["day"] > days[1]["day"]


def test_it_keeps_each_days_budget_across_a_restart(new_server, endpoint):
    server = new_server().start()
    api = server.api()
    judge = endpoint(lambda seen: verdict("5"))
    rewards = [api.reward(judge_at(judge, price=A_CENT_A_CALL, rubric=rubric), "judge") for rubric in "ab"]
    evaluation = follow(api, *rewards, api.reward(POLITE), max_cost_usd_per_day=0.1)
    traffic(api, range(20))
    assert once_done(api, evaluation, 10 + 20)["warnings"][0]["code"] == "daily_budget_spent"
    server.kill()
    server.start()
    traffic(api, range(20, 25))
    once_done(api, evaluation, 10 + 25)
    (day,) = api.everything(f"/evaluations/{evaluation}/days")
    assert (len(judge.seen), day["cost_usd"], day["over_budget"]) == (10, 0.1, 40)

    server.stop()
    server.sql("UPDATE evaluation_days SET day = '2025-01-01'")
    server.start()
    traffic(api, range(25, 28))
    assert once_done(api, evaluation, 35 + 9)["warnings"] == []


def test_an_outage_loses_no_call_and_one_that_always_fails_holds_up_no_other(new_server, endpoint):
    api = new_server(job_patience_s=0).start().api()
    judge = endpoint(lambda seen: web.Response(status=503))
    evaluation = follow(api, api.reward(judge_at(judge), "judge"), api.reward(POLITE))
    traffic(api, range(6))

    def says_it_is_down():
        shown = api.ok("GET", f"/evaluations/{evaluation}")
        return shown if shown["warnings"] and shown["progress"] == {"done": 6, "total": 12} else None

    assert eventually(says_it_is_down, 60)["warnings"][0]["code"] == "scorer_down"
    judge.answer = lambda seen: web.Response(status=500) if seen.candidate == "Answer 0" else verdict("5")
    numbers = iter(range(6, 1000))

    def is_given_up():
        traffic(api, [next(numbers)])
        time.sleep(0.5)
        return api.ok("GET", f"/evaluations/{evaluation}")["summaries"][0]["errors"]

    eventually(is_given_up, 90)
    sent = next(numbers)
    summary = once_done(api, evaluation, 2 * sent)["summaries"][0]
    assert (summary["scored"], summary["errors"]) == (sent - 1, 1)


def test_each_call_is_scored_exactly_once_on_two_replicas_that_are_killed_in_turn(
    new_server, postgres, endpoint
):
    async def slowly(seen):
        await asyncio.sleep(0.05)
        return verdict("5")

    url = postgres.new_database()
    replicas = [new_server(url).start() for _ in range(2)]
    first = replicas[0].api()
    apis = [first, replicas[1].client(first.token)]
    judge = endpoint(slowly)
    evaluation = follow(first, first.reward(judge_at(judge, cache=False, concurrency=4), "judge"))
    for turn in range(2):
        for n, api in enumerate(apis):
            traffic(api, range(200 * turn + 100 * n, 200 * turn + 100 * n + 100))
        eventually(lambda enough=200 * turn + 50: len(judge.seen) > enough, 60)
        replicas[turn].kill()
        replicas[turn].start()

    assert once_done(first, evaluation, 400)["summaries"][0]["scored"] == 400
    assert set(
        Counter(one["call"] for one in first.everything(f"/evaluations/{evaluation}/results")).values()
    ) == {1}
    days = first.everything(f"/evaluations/{evaluation}/days")
    assert sum(day["models"][0]["summaries"][0]["scored"] for day in days) == 400
    assert len(judge.seen) <= 400 + 2 * 8  # Only what was in flight at a kill is asked again.


def test_deaths_while_it_waits_are_not_laid_to_it(new_server):
    server = new_server(max_job_attempts=1).start()
    api = server.api()
    evaluation = follow(api, api.reward(POLITE))
    eventually(lambda: "waits" in server.sql("SELECT following FROM evaluations")[0][0])
    server.kill()
    server.start()
    api.call()
    assert once_done(api, evaluation, 1)["status"] == "running"


@pytest.mark.parametrize(
    ("body", "param"),
    [
        ({}, "dataset_version"),
        ({"filter": {}}, "filter"),
        ({"follow": True, "dataset_version": "d"}, "dataset_version"),
        ({"follow": True, "max_cost_usd": 0}, "max_cost_usd"),
        ({"follow": True, "sample_rate": 0}, "sample_rate"),
    ],
)
def test_what_does_not_go_together(any_api, body, param):
    assert refusal(any_api.post("/evaluations", json=body | {"rewards": [any_api.reward(POLITE)]}))[::2] == (
        400,
        param,
    )

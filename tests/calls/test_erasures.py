"""Erasing by a filter, and by age."""

import asyncio
import threading
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import eventually
from tests.support.api import refusal
from tests.support.endpoint import judge_at, verdict

MARKER = "zqxmarkerzqx"
CUSTOMER = {"filter": {"metadata": {"user": "leaver"}}}


def rows_of(user, count, **fields):
    text = MARKER if user == "leaver" else "other"
    return [
        {"prompt": f"{text} {n}", "output": text, "reference": n, "user": user, **fields}
        for n in range(count)
    ]


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat()


def count_of(api):
    return api.ok("GET", "/calls", params={"count": True})["total_count"]


def test_a_version_that_lost_calls_counts_as_one_made_without_them(server, api):
    neighbours = [server.api(), server.api(project=api.project, live=True)]
    for one in (api, *neighbours):
        one.load(rows_of("leaver", 250) + rows_of("stayer", 30))
    dataset = api.dataset(holdout=0.3)
    plan = api.ok("POST", "/calls/erase", CUSTOMER, params={"dry_run": True})
    assert (plan["counts"]["calls"], plan["dataset_versions"], count_of(api)) == (250, [dataset], 280)

    erasure = api.create("/calls/erase", CUSTOMER, params={"wait": 50})
    assert (erasure["status"], erasure["progress"]) == ("succeeded", {"done": 250, "total": 250})
    left = api.ok("GET", f"/dataset_versions/{dataset}")
    anew = api.ok("GET", f"/dataset_versions/{api.dataset(holdout=0.3)}")
    assert left["counts"] == anew["counts"] | {"erased": 250}
    assert (left["tokens"], left["with_reference"]) == (anew["tokens"], 30)
    assert len(api.export(dataset, split="all")) == 30
    assert api.ok("GET", "/calls", params={"search": MARKER})["data"] == []
    assert list(map(count_of, neighbours)) == [280, 280]


@pytest.mark.parametrize("wanted", [{}, {"tag": "support", "external_id": None}])
def test_a_filter_with_a_gap_erases_nothing(any_api, wanted):
    assert refusal(any_api.post("/calls/erase", json={"filter": wanted})) == (400, "invalid_value", "filter")


def test_what_a_judge_is_still_reading_is_not_stored_afterwards(new_server, database_url, endpoint):
    server = new_server(database_url).start()
    api = server.api()
    is_erased = threading.Event()

    async def quote_late(seen):
        while not is_erased.is_set():
            await asyncio.sleep(0.02)
        return verdict("5", seen.json["messages"][-1]["content"])

    judges = [endpoint(quote_late) for _ in range(2)]
    rewards = [api.reward(judge_at(judge), "judge") for judge in judges]
    step = {"role": "assistant", "content": "One moment."}
    episode = [step, {"role": "user", "content": "Well?"}, step]
    api.call(f"{MARKER} in an episode", episode, metadata={"user": "leaver"})
    api.load(rows_of("leaver", 2) + rows_of("stayer", 2))
    dataset = api.dataset()
    evaluation = api.create("/evaluations", {"dataset_version": dataset, "rewards": rewards[:1]})["id"]
    audit = api.create("/audits", {"dataset_version": dataset, "reward": rewards[1]})["id"]
    eventually(lambda: all(len(judge.seen) >= 5 for judge in judges))

    assert api.create("/calls/erase", CUSTOMER, params={"wait": 50})["counts"]["calls"] == 3
    is_erased.set()
    ended = api.ok("GET", f"/evaluations/{evaluation}", params={"wait": 50})
    assert (ended["status"], ended["summaries"][0]["scored"]) == ("succeeded", 2)
    assert api.ok("GET", f"/audits/{audit}")["failure"]["code"] == "call_erased"
    eventually(lambda: not server.sql("SELECT * FROM job_attempts"))
    assert server.tables_with(MARKER) == []


def test_retention_goes_by_when_a_call_occurred_and_spares_what_a_version_holds(server, api):
    neighbours = [server.api(), server.api(project=api.project, live=True)]
    for one in (api, *neighbours):
        one.call(output="old", occurred_at=days_ago(31))
    api.call(output="recent", occurred_at=days_ago(29))
    api.dataset([{"prompt": "p", "output": "held", "occurred_at": days_ago(400)}])
    assert api.ok("GET", "/settings")["call_retention_days"] is None

    assert api.ok("PUT", "/settings", {"call_retention_days": 30})["call_retention_days"] == 30
    (erasure,) = api.everything("/erasures")
    ended = api.ok("GET", f"/erasures/{erasure['id']}", params={"wait": 50})
    assert (ended["reason"], ended["counts"]["calls"]) == ("retention", 1)
    assert [call["output"]["text"] for call in api.everything("/calls")] == ["held", "recent"]
    assert list(map(count_of, neighbours)) == [1, 1]
    assert api.ok("PUT", "/settings", {})["call_retention_days"] == 30
    assert api.ok("PUT", "/settings", {"call_retention_days": None})["call_retention_days"] is None
    assert refusal(api.put("/settings", json={"call_retention_days": 0}))[2] == "call_retention_days"


@pytest.mark.parametrize("reason", ["request", "retention"])
def test_an_erasure_survives_a_kill(new_server, database_url, reason):
    server = new_server(database_url).start()
    api = server.api()
    api.ok("PUT", "/settings", {"call_retention_days": 30 if reason == "retention" else None})
    api.load(rows_of("leaver", 8000, occurred_at=days_ago(40)) + rows_of("stayer", 5))
    if reason == "request":
        dataset = api.dataset()
        api.create("/calls/erase", CUSTOMER)
    else:
        server.stop()
        server.launch()  # It looks when it starts, and then every hour.
    eventually(lambda: server.sql("SELECT 1 FROM erasures WHERE done > 0"), 60)
    server.kill()
    assert server.sql("SELECT status FROM erasures") == [("running",)]

    server.start()
    (erasure,) = api.everything("/erasures")
    ended = api.ok("GET", f"/erasures/{erasure['id']}", params={"wait": 50})
    assert (ended["status"], ended["counts"]["calls"], count_of(api)) == ("succeeded", 8000, 5)
    if reason == "request":
        assert api.ok("GET", f"/dataset_versions/{dataset}")["counts"]["erased"] == 8000
    assert server.tables_with(MARKER) == []

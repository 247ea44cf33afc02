"""Faults of the database and the clock are survived, or named at start."""

import asyncio
import resource
import sqlite3
import sys
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from ulid import ULID

from lizzy_rewards.db.location import Sqlite, locate
from lizzy_rewards.db.requirements import sole_server
from lizzy_rewards.errors import SetupError
from lizzy_rewards.settings import Settings
from tests.support import eventually, free_port
from tests.support.api import TICKET, outcome, refusal
from tests.support.endpoint import scores
from tests.support.postgres import query

ROWS = [{"prompt": f"q{n}", "output": "{}"} for n in range(3)]


def evaluate(api, reward, wait):
    body = {"dataset_version": api.dataset(ROWS), "rewards": [reward]}
    return api.create("/evaluations", body, params={"wait": wait})


@pytest.mark.skipif(sys.platform != "linux", reason="it sets another process's limits")
@pytest.mark.thorough
def test_a_full_disk_is_a_503_and_jobs_go_on_when_space_returns(new_server, endpoint):
    async def once_full(seen):
        while not is_full:
            await asyncio.sleep(0.02)
        return scores(lambda _: 1)(seen)

    is_full, hook, server = False, endpoint(once_full), new_server().start()
    api, process = server.api(), psutil.Process(server.process.pid)
    slow, quick = api.reward({"url": hook.url}, "webhook"), api.reward(TICKET)
    jobs = [evaluate(api, slow, 0)["id"] for _ in range(5)]  # the last one has yet to start
    eventually(lambda: hook.active == 4)

    process.rlimit(resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))  # no file may grow
    is_full = True
    assert refusal(api.post("/calls", json=ROWS[0])) == (503, "storage_full", None)
    assert refusal(api.upload(ROWS))[0] == 503
    eventually(lambda: not hook.active)
    assert api.ok("GET", f"/evaluations/{jobs[0]}", params={"wait": 2})["progress"]["done"] == 0
    assert refusal(server.get("/readyz")) == (503, "storage_full", None)
    assert outcome(api.test(quick, "{}")) == 0

    process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert server.get("/readyz").is_success
    for id in jobs:
        job = api.ok("GET", f"/evaluations/{id}", params={"wait": 50})
        assert (job["status"], job["summaries"][0]["scored"]) == ("succeeded", 3)
    assert evaluate(api, quick, 50)["status"] == "succeeded"


@pytest.mark.thorough
def test_a_second_server_on_one_sqlite_folder_is_refused(new_server):
    first = new_server().start()
    second = first.run("serve", "--port", str(free_port()))
    assert second.returncode == 1 and "Another server is already using" in second.stderr
    first.kill()
    assert new_server().start().get("/readyz").is_success


def test_an_old_sqlite_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(SetupError, match=r"3\.35 is needed"), sole_server(Sqlite(tmp_path / "lizzy.db")):
        pass


def test_a_correction_counts_after_the_clock_has_stepped_back(server, api):
    call = api.call()
    first = api.create("/feedback", {"call": call, "rating": "up", "rater": "r"})["id"]
    tomorrow = ULID.from_timestamp(ULID().timestamp + 86_400)
    server.sql(f"UPDATE feedback SET id = 'fbk_{tomorrow}' WHERE id = '{first}'")

    def rated(label):
        return [row["id"] for row in api.everything("/calls", feedback=label)]

    api.create("/feedback", {"call": call, "rating": "down", "rater": "r"})
    assert rated("bad") == [call]
    api.load(
        [{"call": call, "rating": rating, "rater": "r"} for rating in ("down", "up")], "/feedback/import"
    )
    assert rated("good") == [call]


@pytest.mark.usually_on("sqlite")
def test_the_records_of_ended_jobs_are_swept(new_server, database_url):
    server = new_server(database_url).start()
    api, count = server.api(), f"SELECT count(*) FROM {'dbos.' if database_url else ''}workflow_status"
    job = evaluate(api, api.reward(TICKET), 50)
    eventually(lambda: server.sql(f"{count} WHERE status = 'SUCCESS'") == [(1,)])
    server.stop()
    api = server.start().client(api.token)
    eventually(lambda: server.sql(count) == [(0,)])
    assert api.ok("GET", f"/evaluations/{job['id']}") == job


@pytest.mark.thorough
def test_a_role_that_may_not_create_the_jobs_schema_is_told_at_start(postgres, new_server):
    url, role = postgres.new_database(), f"role_{uuid.uuid4().hex}"
    query(url, f"CREATE ROLE {role} LOGIN PASSWORD 'p'")
    query(url, f"GRANT ALL ON SCHEMA public TO {role}")
    parts = urlsplit(url)
    server = new_server(parts._replace(netloc=f"{role}:p@{parts.hostname}:{parts.port}").geturl())
    refused = server.run("serve", "--port", str(server.port))
    assert refused.returncode == 1 and "may not create the schema 'dbos'" in refused.stderr

    query(url, f"CREATE SCHEMA dbos AUTHORIZATION {role}")  # as the message advises
    api = server.start().api()
    assert evaluate(api, api.reward(TICKET), 50)["status"] == "succeeded"


@pytest.mark.thorough
def test_the_options_that_managed_postgres_hands_out_work_for_requests_and_jobs(postgres, new_server):
    options = "ssl=prefer&keepalives=1&keepalives_idle=30&gssencmode=disable&connect_timeout=5&application_name=a%20b"
    api = new_server(f"{postgres.new_database()}?{options}").start().api()
    assert evaluate(api, api.reward(TICKET), 50)["status"] == "succeeded"


def test_channel_binding_is_not_dropped_without_a_word(postgres, new_server):
    server = new_server(f"{postgres.new_database()}?sslmode=disable&channel_binding=require")
    refused = server.run("serve", "--port", str(server.port))
    assert "enforced only for the job queue" in refused.stderr
    assert refused.returncode == 1 and "job queue cannot connect" in refused.stderr


def options_of(query):
    return locate(Settings(database_url=f"postgres://u:p@db/d?{query}")).options


def test_options_are_translated_for_both_drivers():
    assert options_of("ssl=require") == options_of("ssl=true") == {"sslmode": "require"}
    system = options_of("sslrootcert=system")
    assert (
        system["sslmode"] == "verify-full" and "BEGIN CERTIFICATE" in Path(system["sslrootcert"]).read_text()
    )


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("pgbouncer=true", "'pgbouncer'"),
        ("gssencmode=require", "gssencmode=require"),
    ],
)
def test_an_option_that_cannot_be_kept_is_refused_by_name(query, named):
    with pytest.raises(SetupError, match=named):
        options_of(query)

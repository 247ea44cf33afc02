"""Records this release's public names, and dumps a database that holds every kind of object.

Run `python -m tests.releases.make_fixture` once for each release. A released fixture is never made again.
"""

import contextlib
import json
import sqlite3
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path

from lizzy_rewards.db import tables
from tests.releases.interface import api_names, python_names
from tests.support import eventually
from tests.support.endpoint import Endpoint, judge_at, verdict
from tests.support.labelled import preferences, ratings, train
from tests.support.postgres import Cluster, find_binaries
from tests.support.runs import finish, leaky_and_sound, rollouts, start
from tests.support.server import Server
from tests.support.spans import chat, send, span
from tests.support.world import populate, valid_bodies

SECRET_KEY = "the key of the test fixtures"
INDEX = "call_terms_index"
CANDIDATES = ['{"answer": "gladly", "confidence": 1}', "sorry"]
REPLAYED = {"prompt": "NUL \0", "output": "o", "reference": {"z": 2**70, "a": 1}, "external_id": "x"}


def fill(api, judge):
    api.create("/calls", REPLAYED, headers={"Idempotency-Key": "k"})
    ids = populate(api)
    api.load(ratings(46) + preferences(4))
    api.ok("PATCH", f"/rewards/{ids['rewards']}", {"config": {"check": "contains", "all": ["gladly"]}})
    parts = [ids["rewards"], train(api)["id"], api.reward(judge_at(judge, api_key="not-a-real-key"), "judge")]
    scored = [*parts, api.reward({"parts": [{"reward": id} for id in parts]}, "composite")]
    webhook = api.reward({"url": judge.url, "secret": "whsec_" + "bm90" * 8}, "webhook")
    paths = [*ids, f"rewards/{ids['rewards']}/revisions", f"evaluations/{ids['evaluations']}/results"]
    paths += fill_training(api, ids) + fill_production(api, ids)
    return {
        "token": api.token,
        "scores": {id: [result["score"] for result in api.score(id, CANDIDATES)] for id in scored},
        "webhook": webhook,
        "exports": {ids["dataset_versions"]: api.export(ids["dataset_versions"], format="grpo")},
        "lists": {path: list(map(without_last_use, api.everything(f"/{path}"))) for path in paths},
        "settings": api.ok("GET", "/settings"),
        "usage": api.ok("GET", "/usage")["total"],
        "searches": {"gladly": [call["id"] for call in api.everything("/calls", search="gladly")]},
    }


def without_last_use(found):
    return {name: value for name, value in found.items() if name != "last_used_at"}


def fill_production(api, ids):
    """Returns the paths that list what it stored."""
    api.ok("PUT", "/settings", {"call_retention_days": 36_500})
    followed = api.create("/evaluations", {"follow": True, "rewards": [ids["rewards"]]})["id"]
    send(api, span(chat()))
    eventually(lambda: api.everything(f"/evaluations/{followed}/days"))
    api.ok("POST", f"/recipes/proposals/{ids['recipes/proposals']}/progress", {"status": "succeeded"})
    lists = [f"evaluations/{followed}/{name}" for name in ("days", "results")]
    return [*lists, f"evaluations/{ids['evaluations']}/tasks"]


def fill_training(api, ids):
    """Returns the paths that list what it stored."""
    example = {"candidate": "It is 4.", "reference": 4, "expect": "pass"}
    keyed = {"lookup_key": "sum", "config": {"check": "number"}, "examples": [example]}
    api.ok("POST", "/rewards/apply", {"rewards": [keyed]})
    api.load([{"prompt": "A prompt alone", "reference": 4}])
    student = api.create("/evaluations", valid_bodies(ids)["create_evaluation"][1], params={"wait": 50})["id"]
    leaky, sound = leaky_and_sound(api)
    run = start(api, leaky, monitor=sound, keep_per_step=8)
    for step in range(2):
        api.score(leaky, rollouts(step, 8, groups=40), run=run, step=step)
    assert finish(api, run)["alerts"]
    replay = api.create(f"/runs/{run}/replay", {"reward": sound}, params={"wait": 50})["id"]
    lists = [f"runs/{id}/{name}" for id in (run, replay) for name in ("steps", "rollouts")]
    return [*lists, f"evaluations/{student}/results"]


def dump_sqlite(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        ours = {*tables.Table.metadata.tables, "alembic_version"}
        for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if name not in ours and not name.startswith(("sqlite_", INDEX)):
                database.execute(f"DROP TABLE {name}")
        # Python cannot dump a virtual table, so the search index is made again from the stored terms.
        (creation,) = database.execute("SELECT sql FROM sqlite_master WHERE name = ?", [INDEX]).fetchone()
        database.execute(f"DROP TABLE {INDEX}")
        rebuilding = f"INSERT INTO {INDEX} ({INDEX}) VALUES ('rebuild');"
        return "\n".join([*database.iterdump(), f"{creation};", rebuilding]) + "\n"


def dump_postgres(cluster, url):
    command = [
        cluster.binaries / "pg_dump",
        "--inserts",
        "--no-owner",
        "--no-privileges",
        "--exclude-schema=dbos",
        url,
    ]
    lines = subprocess.check_output(command, text=True).splitlines(keepends=True)
    return "".join(
        line
        for line in lines
        if line.strip() and not line.startswith(("--", "\\", "SET ", "SELECT pg_catalog"))
    )


def main():
    target = Path(__file__).parent / version("lizzy-rewards")
    target.mkdir()
    interface = {"python": python_names(), "api": api_names()}
    (target.parent / "interfaces" / f"{target.name}.json").write_text(json.dumps(interface, indent=0) + "\n")
    with contextlib.ExitStack() as stack:
        cluster = stack.enter_context(contextlib.closing(Cluster(find_binaries())))
        judge = stack.enter_context(contextlib.closing(Endpoint(lambda _: verdict("4"))))
        for backend, url in (("sqlite", None), ("postgres", cluster.new_database())):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            with contextlib.closing(
                Server(folder, url, secret_key=SECRET_KEY, outbound_allow="127.0.0.1", session_hours=800_000)
            ) as server:
                expected = fill(server.start().api(project="fixture"), judge)
                expected["session"] = server.console(expected["token"]).cookies["lizzy_session"]
            dump = dump_postgres(cluster, url) if url else dump_sqlite(folder / "data/lizzy.db")
            (target / f"{backend}.sql").write_text(dump)
            (target / f"{backend}.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()

"""What a release stored opens, whole, in this one."""

import contextlib
import json
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.releases.make_fixture import CANDIDATES, REPLAYED, SECRET_KEY
from tests.support.postgres import run_script

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/sqlite.sql"))


def holds(now, then):
    """A later release may add fields, and nothing else."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


def is_recent(found):
    return datetime.now(UTC) - datetime.fromisoformat(found["created_at"]) < timedelta(days=29)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_released_database_opens(release, backend, database_url, new_server, tmp_path):
    script, stored = (
        (release / f"{backend}.sql").read_text(),
        json.loads((release / f"{backend}.json").read_text()),
    )
    if database_url:
        run_script(database_url, script)
    else:
        (tmp_path / "data").mkdir()
        with contextlib.closing(sqlite3.connect(tmp_path / "data/lizzy.db")) as database:
            database.executescript(script)
    # Nothing may be called, so the judge's scores can come only from its stored verdicts.
    ages = {"verdict_ttl_hours": 800_000, "idempotency_ttl_hours": 800_000, "rollout_ttl_days": 33_000}
    server = new_server(database_url, secret_key=SECRET_KEY, outbound_allow="", **ages).start()
    api = server.client(stored["token"])

    for path, objects in stored["lists"].items():
        listed = api.everything(f"/{path}")
        if path == "events":  # They expire after 30 days, whatever the settings.
            objects = [event for event in objects if is_recent(event) or event["id"] in str(listed)]
        else:
            assert objects, path
        assert holds(listed, objects), path
    if "settings" in stored:
        assert holds(api.ok("GET", "/settings"), stored["settings"])
        day = stored["lists"]["rewards"][0]["created_at"][:10]
        assert holds(api.ok("GET", "/usage", params={"since": day, "until": day})["total"], stored["usage"])
        for words, calls in stored["searches"].items():
            assert calls and [call["id"] for call in api.everything("/calls", search=words)] == calls
    for reward, scores in stored["scores"].items():
        assert [result["score"] for result in api.score(reward, CANDIDATES)] == pytest.approx(scores)
    for dataset, rows in stored["exports"].items():
        assert holds(api.export(dataset, format="grpo"), rows)
    assert (
        "may not be called" in api.test(stored["webhook"], "a")["detail"]["message"]
    )  # so its secret opened
    assert api.post("/calls", json=REPLAYED, headers={"Idempotency-Key": "k"}).headers["Idempotent-Replayed"]
    if "session" in stored:
        assert server.get(
            "/console/rewards", headers={"Cookie": f"lizzy_session={stored['session']}"}
        ).is_success

    # What was made from its calls can still be traced to them.
    (dataset,) = stored["exports"]
    api.ok("DELETE", f"/dataset_versions/{dataset}", params={"force": True})
    api.ok("DELETE", f"/calls/{stored['exports'][dataset][0]['call']}")
    api.ok("DELETE", f"/calls/{api.everything('/calls', feedback='good')[0]['id']}")
    assert [audit["evidence_erased"] for audit in api.everything("/audits")] == [True]
    (model,) = api.everything("/rewards", kind="feedback_rm")
    assert "learnt_from_deleted_call" in [warning["code"] for warning in model["warnings"]]

"""A deleted call's text is in no table, and a dry run only counts."""

import json

import pytest
from aiohttp import web

from tests.support.api import TICKET, refusal
from tests.support.endpoint import hang, judge_at, verdict
from tests.support.world import every_request, populate, stored

MARKER = "zqxmarkerzqx"


@pytest.mark.parametrize("way", ["delete", "erase"])
def test_a_deleted_calls_text_is_in_no_table(new_server, database_url, endpoint, way):
    server = new_server(database_url).start()
    api = server.api()
    once = {"headers": {"Idempotency-Key": "k"}}
    rows = [
        {
            "prompt": f"Question {n}",
            "output": json.dumps({"city": f"Town {n}"}),
            "label": n % 2,
            "reference": n,
        }
        for n in range(60)
    ]
    api.load(rows)
    marked = {
        "prompt": f"Who is {MARKER}?",
        "output": json.dumps({MARKER: f"{MARKER} street"}),
        "reference": MARKER,
        "metadata": {"user": MARKER},
        "external_id": "marked",
    }
    call = api.create("/calls", marked, **once)["id"]
    api.load([marked | {"reference": f"{MARKER} again"}], on_duplicate="update")
    api.create(
        "/feedback", {"call": call, "rating": "up", "comment": MARKER}, headers={"Idempotency-Key": "f"}
    )
    others = [one["id"] for one in api.everything("/calls") if one["id"] != call]
    dataset = api.create("/dataset_versions", {"name": "d", "calls": [call, *others[:2]]})["id"]

    def quote_everything(seen):
        return verdict("5", seen.json["messages"][-1]["content"])

    judge = api.reward(judge_at(endpoint(quote_everything)), "judge")
    failing = api.reward(
        {"url": endpoint(lambda seen: web.Response(status=400, body=seen.body)).url}, "webhook"
    )
    rewards = [
        judge,
        failing,
        api.reward({"check": "json_match"}),
        api.reward({"check": "regex", "pattern": ".*"}),
    ]
    stored = api.ok("GET", f"/calls/{call}")
    api.test(judge, f"An edit of {MARKER}", prompt=stored["messages"])  # as the playground does
    api.test(judge, "Unrelated.", prompt="Another prompt.")
    audits = []
    for reward in rewards:
        api.post(f"/rewards/{reward}/test", json={"call": call})
        audit = api.create("/audits", {"reward": reward, "dataset_version": dataset}, params={"wait": 50})
        api.ok("POST", f"/audits/{audit['id']}/cancel", headers={"Idempotency-Key": reward})
        audits.append(audit)
    subject = {"dataset_version": dataset, "rewards": rewards}
    for given in ({}, {"candidates": [{"call": call, "candidate": MARKER}]}):
        api.create("/evaluations", subject | given, params={"wait": 50})
    api.create("/recipes/proposals", subject | {"objective": "cost", "max_cost_usd": 9})
    learner = {"name": "n", "kind": "feedback_rm", "config": {"min_labels": 50}}
    model = api.create("/rewards", learner, params={"wait": 50})["id"]
    held = {table.rpartition(".")[2] for table in server.tables_with(MARKER)}
    assert held >= {"audits", "verdicts", "evaluation_results", "idempotency_keys", "import_changes"}

    counts = {"calls": 1, "feedback": 1, "results": 8}
    if way == "delete":
        api.ok("DELETE", f"/dataset_versions/{dataset}", params={"force": True})
        assert api.ok("DELETE", f"/calls/{call}")["counts"] == counts
    else:
        run = api.create("/runs", {"reward": rewards[-1]})["id"]
        api.score(
            rewards[-1],
            [{"candidate": "a", "prompt": stored["messages"]}, {"candidate": "b", "prompt": "p"}],
            run=run,
        )
        api.ok("POST", f"/runs/{run}/finish", params={"wait": 50})
        asked = {"filter": {"metadata": {"user": MARKER}}}
        erasure = api.create("/calls/erase", asked, params={"wait": 50}, headers={"Idempotency-Key": "e"})
        assert (erasure["counts"], erasure["dataset_versions"]) == (counts | {"rollouts": 1}, [dataset])
        assert MARKER not in server.log()

    assert server.tables_with(MARKER) == []
    for before in audits:
        after = api.ok("GET", f"/audits/{before['id']}")
        assert after["evidence_erased"] and after["verdict"] == before["verdict"]
        assert [one["code"] for one in after["findings"]] == [one["code"] for one in before["findings"]]
    assert api.test(judge, "Unrelated.", prompt="Another prompt.")["detail"]["cached"]

    def says_so():
        warnings = api.ok("GET", f"/rewards/{model}", params={"wait": 50})["warnings"]
        return "learnt_from_deleted_call" in [warning["code"] for warning in warnings]

    assert says_so()
    api.ok("POST", f"/rewards/{model}/train")
    assert not says_so()
    api.ok("DELETE", f"/calls/{api.call()}")  # It did not learn from this one.
    assert not says_so()


def test_a_dry_run_of_any_delete_counts_and_erases_nothing(server, api):
    ids = populate(api)
    ids["calls"] = api.call()  # No dataset version holds this one.
    before = stored(api, ids)
    for request in every_request(server, ids):
        if request.method == "DELETE":
            counted = api.ok("DELETE", request.path, params={"dry_run": True})
            assert counted["dry_run"] and not counted["deleted"] and counted["counts"], request
    assert stored(api, ids) == before


def test_a_dataset_version_in_use_needs_force_and_its_users_then_say_that_it_is_gone(api):
    ids = populate(api)
    path = f"/dataset_versions/{ids['dataset_versions']}"
    assert refusal(api.delete(path))[:2] == (409, "dataset_version_in_use")
    counted = api.ok("DELETE", path, params={"dry_run": True})
    assert counted["needs_force"] and counted["counts"] == {
        "dataset_versions": 1,
        "proposals": 1,
        "evaluations": 1,
    }
    assert api.ok("DELETE", f"/dataset_versions/{api.dataset()}")["deleted"]

    assert api.ok("DELETE", path, params={"force": True})["deleted"]
    for collection in ("recipes/proposals", "evaluations"):
        (listed,) = api.everything(f"/{collection}")
        for shown in (listed, api.ok("GET", f"/{collection}/{listed['id']}")):
            assert shown["warnings"][0]["code"] == "dataset_deleted"
    proposal = f"/recipes/proposals/{ids['recipes/proposals']}"
    assert api.ok("GET", proposal)["status"] == "dataset_deleted"
    assert refusal(api.post(f"{proposal}/evaluate"))[:2] == (409, "proposal_not_ready")


def test_audits_and_evaluations_can_be_deleted_once_they_have_ended(api, endpoint):
    slow = api.reward(judge_at(endpoint(hang)), "judge")
    dataset = api.dataset([{"prompt": "p", "output": "o"}])
    for collection, body in (("audits", {"reward": slow}), ("evaluations", {"rewards": [slow]})):
        path = f"/{collection}/{api.create(f'/{collection}', body | {'dataset_version': dataset})['id']}"
        assert refusal(api.delete(path))[:2] == (409, "job_running")
        api.ok("POST", f"{path}/cancel")
        assert api.ok("DELETE", path)["counts"][collection] == 1
        assert api.get(path).status_code == 404
    body = {"dataset_version": dataset, "rewards": [api.reward(TICKET)]}
    evaluation = api.create("/evaluations", body, params={"wait": 50})["id"]
    assert api.ok("DELETE", f"/evaluations/{evaluation}")["counts"]["results"] == 1
    assert api.ok("DELETE", f"/dataset_versions/{dataset}")["deleted"]

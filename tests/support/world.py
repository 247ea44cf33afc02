"""One object of every kind, and a valid request for every route."""

import functools
import json
import re
from dataclasses import dataclass

from tests.support.aligning import A_CENT_A_CALL, rated_rows
from tests.support.api import GOOD_TICKET, PREFIX, TICKET

ANY_ID = re.compile(r"\b([a-z]{3,4})_[0-9A-Z]{26}")

_ENDPOINT = {"url": "http://127.0.0.1:1", "format": "slack", "events": ["evaluation.mean_fell"]}


@dataclass
class Request:
    method: str
    pattern: str
    path: str
    body: str | None

    def send(self, api, **options):
        return api.request(self.method, self.path, content=self.body, **options)

    def for_unknown_ids(self):
        def forget(text):
            return text and ANY_ID.sub(rf"\1_{'0' * 26}", text)

        return Request(self.method, self.pattern, forget(self.path), forget(self.body))


@functools.cache
def paths_of(server):
    return server.get("/openapi.json").json()["paths"]


def every_request(server, ids):
    requests = []
    for path, operations in paths_of(server).items():
        if not path.startswith(PREFIX):
            assert path in ("/healthz", "/readyz", "/metrics")
            continue
        pattern = path.removeprefix(PREFIX)
        collection = pattern.partition("/{id}")[0].strip("/")
        filled = pattern.format(id=ids[collection]) if "{" in pattern else pattern
        for method, operation in operations.items():
            if "/comparison" in pattern:
                filled += f"?baseline={ids['evaluations']}"
            for body in valid_bodies(ids).get(operation["operationId"], [None]):
                requests.append(Request(method.upper(), pattern, filled, body and json.dumps(body)))
            if pattern == filled and "starting_after" in json.dumps(operation.get("parameters")):
                requests.append(Request("GET", pattern, f"{filled}?starting_after={ids[collection]}", None))
    return sorted(requests, key=lambda request: request.method == "DELETE")


def populate(api, reward=None):
    """The ID of an object in each collection."""
    alignment = _an_alignment(api)
    ids = {
        "alignments": alignment,
        "rewards": reward or api.reward(TICKET),
        "calls": api.call(output=GOOD_TICKET),
    }
    ids["imports"] = api.load([{"call": ids["calls"], "rating": "up"}], "/feedback/import")["id"]
    ids["feedback"] = api.create("/feedback", {"call": ids["calls"], "rating": "up"})["id"]
    ids["dataset_versions"] = api.dataset()
    ids["runs"] = api.create("/runs", {"reward": ids["rewards"]})["id"]
    api.score(ids["rewards"], [GOOD_TICKET], run=ids["runs"])
    api.ok("GET", f"/runs/{ids['runs']}")  # It is recorded by then.
    ids["keys"] = api.create("/keys", {"role": "scorer"})["id"]
    ids["event_endpoints"] = api.create("/event_endpoints", _ENDPOINT)["id"]
    bodies = valid_bodies(ids)
    ids["erasures"] = api.create("/calls/erase", bodies["erase_calls"][0], params={"wait": 50})["id"]
    for collection, operation in (
        ("audits", "create_audit"),
        ("evaluations", "create_evaluation"),
        ("recipes/proposals", "create_proposal"),
    ):
        wait = {} if operation == "create_proposal" else {"wait": 50}
        ids[collection] = api.create(f"/{collection}", bodies[operation][0], params=wait)["id"]
    ids["events"] = api.everything("/events")[0]["id"]
    return ids


def stored(api, ids):
    """Without what changes by itself: when a key was last used, and an open run's count of tasks."""
    moving = {"last_used_at": None, "task_counts": None}
    return {name: [one | moving for one in api.everything(f"/{name}")] for name in ids}


def _an_alignment(api):
    """With no budget, it asks no judge. Its labels are then taken away again."""
    judge = api.reward(
        {"rubric": "r", "base_url": "http://127.0.0.1:1", "model": "m", "price": A_CENT_A_CALL}, "judge"
    )
    imported = api.load(rated_rows(60))["id"]
    dataset = api.create(
        "/dataset_versions", {"name": "rated", "filter": {"import": imported}, "holdout": 0.4}
    )["id"]
    body = {"dataset_version": dataset, "max_cost_usd": 0}
    alignment = api.create(f"/rewards/{judge}/alignments", body, params={"wait": 50})["id"]
    api.ok("DELETE", f"/dataset_versions/{dataset}")
    api.ok("DELETE", f"/imports/{imported}")
    api.ok("PATCH", f"/rewards/{judge}", {"status": "archived"})
    return alignment


def valid_bodies(ids):
    """Bodies by operation. Each names other objects in one way, so a route may have several."""
    subject = {"dataset_version": ids["dataset_versions"], "rewards": [ids["rewards"]]}
    return {
        "create_audit": [{"reward": ids["rewards"], "dataset_version": ids["dataset_versions"]}],
        "create_evaluation": [
            subject,
            subject
            | {
                "rewards": [{"reward": ids["rewards"], "revision": 1}],
                "candidates": [{"call": ids["calls"], "candidate": "a"}],
            },
        ],
        "create_proposal": [subject | {"objective": "cost", "max_cost_usd": 1}],
        "create_reward": [
            {"name": "n", "kind": "verifier", "config": TICKET},
            {"name": "n", "kind": "composite", "config": {"parts": [{"reward": ids["rewards"]}]}},
            {"name": "n", "kind": "feedback_rm", "config": {"dataset_version": ids["dataset_versions"]}},
        ],
        "apply_rewards": [
            {
                "rewards": [
                    {
                        "lookup_key": "k",
                        "kind": "composite",
                        "config": {"parts": [{"reward": ids["rewards"]}]},
                    }
                ]
            }
        ],
        "rotate_secrets": [{"secret": "whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0"}],
        "test_reward": [{"candidate": GOOD_TICKET}, {"call": ids["calls"]}],
        "test_config": [
            {"kind": "verifier", "config": TICKET, "call": ids["calls"]},
            {"kind": "composite", "config": {"parts": [{"reward": ids["rewards"]}]}, "candidate": "a"},
        ],
        "score": [{"items": [{"candidate": GOOD_TICKET}]}],
        "create_run": [{"reward": ids["rewards"]}],
        "replay_run": [{"reward": ids["rewards"]}],
        "score_for_slime": [{"response": GOOD_TICKET}],
        "score_for_openrlhf": [{"query": ["p" + GOOD_TICKET], "prompts": ["p"]}],
        "import_calls": [{"prompt": "p", "output": "o"}],
        "import_feedback": [{"call": ids["calls"], "rating": "up"}],
        "create_feedback": [{"call": ids["calls"], "rating": "up"}],
        "create_dataset_version": [
            {"name": "n", "calls": [ids["calls"]]},
            {"name": "n", "filter": {}},
            {"name": "n", "evaluation": ids.get("evaluations")},
        ],
        "capture_traces": [{"resourceSpans": [{}]}],
        "capture_litellm": [[{"call_type": "aembedding"}]],
        "create_alignment": [{"dataset_version": ids["dataset_versions"], "max_cost_usd": 0}],
        "create_key": [{"role": "scorer", "reward": ids["rewards"]}],
        "create_event_endpoint": [_ENDPOINT],
        "update_run": [{"max_cost_usd": 5}],
        "report_progress": [
            {"status": "running", "run": ids["runs"]},
            {"status": "running", "evaluations": [ids.get("evaluations")]},
        ],
        "erase_calls": [{"filter": {"tag": "no such tag"}}],
        "update_settings": [{"call_retention_days": 90}],
        "create_call": [{"prompt": "p", "output": "o"}],
    }

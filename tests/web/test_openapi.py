"""The OpenAPI document: that it is the committed one, and that the server keeps to it."""

import json
import shutil
import subprocess

import pytest

from lizzy_rewards.app import create_app
from lizzy_rewards.settings import Settings
from tests.support import ROOT, unavailable
from tests.support.aligning import A_CENT_A_CALL
from tests.support.api import PREFIX
from tests.support.fuzzing import check_generated_requests
from tests.support.labelled import ratings
from tests.support.world import ANY_ID

COMMITTED = ROOT / "docs/openapi.json"
SELF_EVIDENT = {
    *(
        "id",
        "name",
        "description",
        "message",
        "metadata",
        "comment",
        "check",
        "ignore_case",
        "error",
        "progress",
    ),
    *("created_after", "created_before", "duration_ms", "estimated_cost_usd"),
}
TYPESCRIPT = """
import type { components } from "./api";
type Schemas = components["schemas"];

const message = { role: "assistant", content: "It is 42." };
const test: Schemas["RewardTestRequest"] = { candidate: message, prompt: [{ role: "user", content: "Sum?" }] };
const batch: Schemas["ScoreRequest"] = { items: [{ candidate: "4" }, { candidate: [message], reference: 42 }] };
const audit: Schemas["AuditCreate"] = { reward: "r", examples: [{ candidate: message, expect: "pass" }] };
const rewards: Schemas["RewardCreate"][] = [
  { name: "n", kind: "verifier", config: { check: "number" } },
  { name: "n", kind: "verifier", config: { check: "json_schema", schema: { type: "object" } } },
  { name: "n", kind: "composite", config: { parts: [{ reward: "r" }] } },
  // @ts-expect-error
  { name: "n", kind: "verfier", config: { check: "number" } },
  // @ts-expect-error
  { name: "n", kind: "verifier", config: { check: "nubmer" } },
];
"""


def test_the_committed_document_is_current(sqlite_server):
    served = sqlite_server.get("/openapi.json").json()
    assert served == json.loads(COMMITTED.read_text()), (
        "if the change is meant and breaks no client, run `make openapi`"
    )


def operations():
    for path, methods in json.loads(COMMITTED.read_text())["paths"].items():
        yield from ((method.upper(), path, operation) for method, operation in methods.items())


def test_every_field_is_described_unless_its_name_says_it_all():
    schemas = json.loads(COMMITTED.read_text())["components"]["schemas"]
    fields = [
        (owner, name, field)
        for owner, s in schemas.items()
        for name, field in s.get("properties", {}).items()
    ]
    fields += [
        (path, p["name"], p) for _, path, operation in operations() for p in operation.get("parameters", ())
    ]
    bare = [
        (owner, name)
        for owner, name, field in fields
        if name not in SELF_EVIDENT
        and not name.endswith("_at")
        and "description" not in field
        and "const" not in field
    ]
    assert len(fields) > 400 and bare == []


def test_summaries_are_short_and_are_not_made_from_function_names():
    for _, _, operation in operations():
        summary = operation["summary"]
        assert len(summary) <= 60 and summary != summary.title() and ". " not in summary


def test_every_body_has_an_example_that_works(any_api):
    any_api.load(ratings(200), tag="support")
    bodies = [
        (method, path, o["requestBody"]["content"]) for method, path, o in operations() if "requestBody" in o
    ]
    assert len(bodies) >= 16
    for method, path, content in bodies:
        media_type, described = next(iter(content.items()))
        assert described.get("examples"), path
        for example in described["examples"].values():
            rewards = [
                any_api.reward({"check": "number"}),
                any_api.reward({"url": str(any_api.base_url)}, "webhook"),
            ]
            ids = {"rwd": rewards, "call": [any_api.call(), any_api.call()], "dsv": [any_api.dataset()]}
            if path.endswith("/alignments"):  # Its judge is at a closed port, so the job fails later.
                judge = {
                    "rubric": "r",
                    "base_url": "http://127.0.0.1:1",
                    "model": "m",
                    "price": A_CENT_A_CALL,
                }
                rewards[0] = any_api.reward(judge, "judge")
            body = json.dumps(example["value"]) if media_type == "application/json" else example["value"]
            body = ANY_ID.sub(lambda found, ids=ids: ids[found[1]][int(found[0][-1])], body)
            id = ids["call"][0] if "/calls" in path else rewards[path.endswith("/secrets")]
            if "/runs/" in path:
                any_api.score(id, ["4"], run=(id := any_api.create("/runs", {"reward": id})["id"]))
            if "/proposals/" in path:
                asked = {"dataset_version": ids["dsv"][0], "objective": "cost", "max_cost_usd": 1}
                id = any_api.create("/recipes/proposals", asked | {"rewards": rewards[:1]})["id"]
            if "/keys/" in path:
                id = any_api.create("/keys", {"role": "scorer"})["id"]
            if path.endswith("/event_endpoints"):  # So that nothing is sent past this machine.
                body = body.replace("https://hooks.example.com", "http://127.0.0.1:1")
            response = any_api.request(method, path.removeprefix(PREFIX).format(id=id), content=body)
            assert response.is_success, (path, body, response.text)


@pytest.mark.slow
def test_generated_typescript_types_accept_right_bodies_and_refuse_wrong_ones(tmp_path):
    if not shutil.which("npm"):
        unavailable("npm is not installed")
    (tmp_path / "use.ts").write_text(TYPESCRIPT)
    for command in (
        [
            "npm",
            "install",
            "--prefix",
            tmp_path,
            "--no-audit",
            "--no-fund",
            "openapi-typescript@7",
            "typescript@5",
        ],
        ["node_modules/.bin/openapi-typescript", COMMITTED, "--output", "api.ts"],
        ["node_modules/.bin/tsc", "--strict", "--noEmit", "--skipLibCheck", "use.ts"],
    ):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.thorough
def test_random_requests_get_no_crash_and_no_undocumented_answer(new_server, postgres, tmp_path):
    check_generated_requests(new_server, postgres, tmp_path, "fuzzing")


if __name__ == "__main__":
    COMMITTED.write_text(json.dumps(create_app(Settings()).openapi(), indent=1) + "\n")

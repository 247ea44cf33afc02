"""Bad input gets the envelope with the right `param`, and nothing is stored."""

import codecs
import json

import pytest

from tests.support.api import TICKET, refusal


def reward(config=TICKET, **fields):
    return {"name": "n", "kind": "verifier", "config": config} | fields


def schema(value):
    return reward({"check": "json_schema", "schema": value})


BAD_BODIES = {
    "/rewards": [
        (b'{"name":', 400, None),
        (b"[]", 400, None),
        (b"\xff\x00", 400, None),
        (b'{"name":"\xff"}', 400, None),
        (b'{"metadata":{"a":NaN}}', 400, None),
        (b'{"metadata":{"a":1e999}}', 400, None),
        (b"", 400, "name"),
        (b"[" * 129 + b"]" * 129, 413, None),
        (b"[" * 100_000, 413, None),
        (b"[" + b"[]," * 200_000 + b"1]", 413, None),
        (b" " * (16 * 2**20 + 1), 413, None),
        (reward(name=7), 400, "name"),
        (reward(name=" "), 400, "name"),
        (reward(name="a\0"), 400, "name"),
        (reward(name="a" * 256), 400, "name"),
        (reward(kind="verifer"), 400, "kind"),
        (reward(metadata=[]), 400, "metadata"),
        (reward(nmae="n"), 400, "nmae"),
        (reward("x"), 400, "config"),
        (reward({}), 400, "config.check"),
        (reward({"check": ["regex"]}), 400, "config.check"),
        (reward({"check": "regex"}), 400, "config.pattern"),
        (reward({"check": "regex", "pattern": "("}), 400, "config.pattern"),
        (reward({"check": "regex", "pattern": "(" * 5000 + ")" * 5000}), 400, "config.pattern"),
        (reward({"check": "regex", "pattern": "a", "flags": "g"}), 400, "config.flags"),
        (reward({"check": "regex", "pattern": "a", "negate": "yes"}), 400, "config.negate"),
        (reward({"check": "exact", "extract": "xml"}), 400, "config.extract"),
        (reward({"check": "exact", "extract": {"regex": "no group"}}), 400, "config.extract.regex"),
        (reward({"check": "exact", "extract": {"pointer": "answer"}}), 400, "config.extract.pointer"),
        (reward({"check": "exact", "value": ""}), 400, "config.value"),
        (reward({"check": "exact", "value": "x" * 2**18}), 413, "config"),
        (reward({"check": "contains", "all": ["a", ""]}), 400, "config.all.1"),
        (reward({"check": "number", "value": "many"}), 400, "config.value"),
        (reward({"check": "number", "abs_tol": -1}), 400, "config.abs_tol"),
        (reward({"check": "tool_call", "value": 3}), 400, "config.value"),
        (reward({"check": "tool_call", "tools": [{}]}), 400, "config.tools.0"),
        (
            reward({"check": "tool_call", "tools": [{"name": "a", "parameters": {"type": "dict"}}]}),
            400,
            "config.tools.0.parameters.type",
        ),
        (schema("object"), 400, "config.schema"),
        (schema({"type": "objekt"}), 400, "config.schema.type"),
        (schema({"required": "a"}), 400, "config.schema.required"),
        (schema({"properties": {"a": {"pattern": "("}}}), 400, "config.schema.properties.a.pattern"),
        (schema({"$ref": "https://example.invalid/s"}), 400, "config.schema.$ref"),
        (schema({"$ref": "file:///example/s.json"}), 400, "config.schema.$ref"),
        (schema({"$defs": {"a": {"$ref": "#/nowhere"}}}), 400, "config.schema.$defs.a.$ref"),
        (schema({"$schema": "https://example.invalid/s"}), 400, "config.schema.$schema"),
    ],
    "/rewards/{}/test": [
        ({}, 400, "candidate"),
        ({"candidate": "", "sample": 1}, 400, "sample"),
        ({"call": "call_x", "sample": 1}, 400, "sample"),
        ({"sample": 0}, 400, "sample"),
        ({"sample": 26}, 400, "sample"),
        ({"sample": True}, 400, "sample"),
        ({"sample": "5"}, 400, "sample"),
        ({"sample": 1, "reference": "a"}, 400, "reference"),
        ({"sample": 1, "filter": {"tags": "a"}}, 400, "filter.tags"),
        ({"sample": 1, "filter": {"created_after": 5}}, 400, "filter.created_after"),
        ({"call": "call_\0"}, 404, "call"),
        ({"candidate": {"answer": "a"}}, 400, "candidate"),
        ({"candidate": 42}, 400, "candidate"),
        ({"candidate": {"role": "user", "content": "a"}}, 400, "candidate"),
        ({"candidate": {"role": "assistant", "content": {}}}, 400, "candidate.content"),
        ({"candidate": "", "prompt": [{"role": []}]}, 400, "prompt.0.role"),
        ({"candidate": "", "revision": 2**40}, 400, "revision"),
    ],
    "/rewards/{}/score": [
        ({"items": []}, 400, "items"),
        ({"items": ["a"]}, 400, "items.0"),
        ({"items": [{"candidate": ""}, {"candidate": None}]}, 400, "items.1.candidate"),
        ({"items": [{"candidate": "", "refrence": 1}]}, 400, "items.0.refrence"),
        ({"items": [{"candidate": ""}] * 1025}, 413, "items"),
    ],
    "/calls": [
        ({"output": "o"}, 400, "prompt"),
        ({"prompt": "p", "output": "o", "request": {}}, 400, "prompt"),
        ({"prompt": "p", "output": "o", "tag": "\0"}, 400, "tag"),
        ({"request": {}, "response": {}}, 400, "request"),
        ({"request": {"input": "p"}, "response": {"choices": []}}, 400, "response.choices"),
        ({"request": {"input": "p", "model": "m" * 300}, "response": {"content": "o"}}, 400, "model"),
    ],
}


@pytest.mark.parametrize("path", BAD_BODIES)
def test_bad_bodies(server, api, path):
    existing = api.reward(TICKET)
    for body, status, param in BAD_BODIES[path]:
        content = body if isinstance(body, bytes) else json.dumps(body)
        response = api.post(path.format(existing), content=content, headers={"Idempotency-Key": "k"})
        assert refusal(response)[::2] == (status, param), (content[:200], response.text)
    for table, rows in (("rewards", 1), ("reward_revisions", 1), ("calls", 0), ("idempotency_keys", 0)):
        assert server.sql(f"SELECT count(*) FROM {table} WHERE project = '{api.project}'") == [(rows,)]


@pytest.mark.parametrize(
    ("query", "status", "param"),
    [
        ("limit=0", 400, "limit"),
        ("limit=101", 400, "limit"),
        ("limit=1&limit=2", 400, "limit"),
        ("status=gone", 400, "status"),
        ("name=%00", 400, "name"),
        ("limt=1", 400, "limt"),
        ("starting_after=%00", 404, "starting_after"),
    ],
)
def test_bad_queries(api, query, status, param):
    assert refusal(api.get(f"/rewards?{query}"))[::2] == (status, param)


def test_an_unknown_field_is_answered_with_the_nearest_known_one(any_api):
    def message(path, body):
        return any_api.post(path, json=body).json()["error"]["message"]

    assert "'pattern'" in message("/rewards", reward({"check": "regex", "patern": "a"}))
    assert "'schema'" in message("/rewards", reward({"check": "json_schema", "shema": {}}))
    assert "'candidate'" in message(f"/rewards/{any_api.reward(TICKET)}/score", {"items": [{"candiate": ""}]})


def test_unknown_paths_and_methods_get_the_envelope(any_api):
    assert (
        refusal(any_api.get("/nothing"))[:2]
        == refusal(any_api.get("/rewards/"))[:2]
        == (404, "unknown_route")
    )
    response = any_api.delete("/rewards")
    assert (refusal(response)[0], response.headers["Allow"]) == (405, "GET, POST")


def test_a_chunked_body_is_held_to_the_limit(any_api):
    assert refusal(any_api.post("/rewards", content=iter([b" " * 2**20] * 17)))[:2] == (413, "body_too_large")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_is_json_whatever_its_content_type(any_api, encoding):
    content = codecs.encode(json.dumps(reward(name="é"), ensure_ascii=False), encoding)
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    assert any_api.post("/rewards", content=content, headers=headers).json()["name"] == "é"


def test_errors_name_the_way_out(any_api):
    def message(method, path, body=None):
        return any_api.request(method, path, json=body).json()["error"]["message"]

    for body, listed in (
        (reward(id="x"), "name, kind, config"),
        (reward({"check": "exact", "ignore_punctuation": True}), "trim, ignore_case"),
    ):
        assert listed in (said := message("POST", "/rewards", body)) and "Did you mean" not in said
    assert "Did you mean 'name'? The fields are: name, kind" in message("POST", "/rewards", reward(nmae="n"))
    assert "judge, reward_model, verifier, webhook" in message(
        "POST", "/rewards", {"name": "n", "config": {}}
    )
    proposal = {"dataset_version": "x", "max_cost_usd": 1}
    assert "quality, balanced, cost" in message("POST", "/recipes/proposals", proposal)
    assert "archive it with the status 'archived'" in message("DELETE", f"/rewards/{any_api.reward(TICKET)}")
    call, dataset = any_api.call(), any_api.dataset()
    assert f"{dataset} (d version 1)" in message("DELETE", f"/calls/{call}")

import pytest

from tests.support.api import calling, refusal

PARAMETERS = {"type": "object", "properties": {"id": {"type": "integer"}}}
TOOL = {"type": "function", "function": {"name": "track", "parameters": PARAMETERS}}
EARLIER_CALL = {"id": "c0", "type": "function", "function": {"name": "track", "arguments": '{"id":1}'}}
MESSAGES = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": "Where is it?"},
    {"role": "assistant", "content": None, "tool_calls": [EARLIER_CALL]},
    {"role": "tool", "content": "lost", "tool_call_id": "c0"},
]
NEXT_CALL = {"id": "c1", "type": "function", "function": {"name": "track", "arguments": '{"id": 2}'}}
LOGGED = {
    "chat": (
        {"messages": MESSAGES, "tools": [TOOL]},
        {"choices": [{"message": {"role": "assistant", "content": "Checking.", "tool_calls": [NEXT_CALL]}}]},
    ),
    "responses": (
        {
            "instructions": "Be brief.",
            "input": [
                {"role": "user", "content": [{"type": "input_text", "text": "Where is it?"}]},
                {"type": "function_call", "call_id": "c0", "name": "track", "arguments": '{"id":1}'},
                {"type": "function_call_output", "call_id": "c0", "output": "lost"},
            ],
            "tools": [{"type": "function", "name": "track", "parameters": PARAMETERS}],
        },
        {
            "error": None,
            "output": [
                {"type": "reasoning", "summary": []},
                {
                    "type": "message",
                    "role": "assistant",
                    "content": [{"type": "output_text", "text": "Checking."}],
                },
                {
                    "type": "function_call",
                    "id": "fc",
                    "call_id": "c1",
                    "name": "track",
                    "arguments": '{"id":2}',
                },
            ],
        },
    ),
    "anthropic": (
        {
            "system": [{"type": "text", "text": "Be brief."}],
            "messages": [
                {"role": "user", "content": "Where is it?"},
                {
                    "role": "assistant",
                    "content": [{"type": "tool_use", "id": "c0", "name": "track", "input": {"id": 1}}],
                },
                {
                    "role": "user",
                    "content": [{"type": "tool_result", "tool_use_id": "c0", "content": "lost"}],
                },
            ],
            "tools": [{"name": "track", "input_schema": PARAMETERS}],
        },
        {
            "content": [
                {"type": "thinking", "thinking": "Try the other one."},
                {"type": "text", "text": "Checking."},
                {"type": "tool_use", "id": "c1", "name": "track", "input": {"id": 2}},
            ]
        },
    ),
}


@pytest.mark.parametrize("provider", LOGGED)
def test_every_provider_gives_the_same_call(api, provider):
    request, response = LOGGED[provider]
    call = api.create("/calls", {"request": request | {"model": "m"}, "response": response})
    assert (call["object"], call["messages"], call["tools"], call["model"]) == (
        "distill_call",
        MESSAGES,
        [TOOL],
        "m",
    )
    assert call["output"] == {
        "text": "Checking.",
        "tool_calls": [{"id": "c1", "name": "track", "arguments": {"id": 2}}],
    }
    assert api.ok("GET", f"/calls/{call['id']}") == call


def test_the_steps_before_an_answer_become_its_prompt(api):
    call = api.create("/calls", {"prompt": MESSAGES[:2], "output": [*MESSAGES[2:], calling(text="Lost.")]})
    assert (call["messages"], call["output"]) == (MESSAGES, {"text": "Lost.", "tool_calls": [], "steps": 2})


def test_nul_round_trips_and_half_an_emoji_is_replaced(api):
    created = api.post(
        "/calls", content=rb'{"prompt":"a\u0000b","output":"\ud83d \ud83d\ude00 \\ud83d"}'
    ).json()
    call = api.ok("GET", f"/calls/{created['id']}")
    assert (call["messages"][0]["content"], call["output"]["text"]) == ("a\0b", "\ufffd 😀 \\ud83d")


def test_an_external_id_is_unique_within_its_project_and_mode(server, api):
    api.call(external_id="x")
    again = api.post("/calls", json={"prompt": "p", "output": "o", "external_id": "x"})
    assert refusal(again) == (409, "duplicate_external_id", "external_id")
    server.api(project=api.project, live=True).call(external_id="x")


def test_filters(api):
    calls = [
        api.create("/calls", {"prompt": "p", "output": "o", "tag": t, "model": m})
        for t, m in ("ax", "by", "ay")
    ]
    assert api.everything("/calls", tag="a") == [calls[2], calls[0]]
    assert api.everything("/calls", tag="a", model="y") == [calls[2]]
    assert api.everything("/calls", created_after=calls[1]["created_at"]) == [calls[2]]
    assert api.everything("/calls", created_before=calls[1]["created_at"]) == [calls[0]]
    assert api.everything("/calls", created_after="0001-01-01", created_before="9999-01-01") == calls[::-1]


def test_patch_changes_only_what_it_names(api):
    call = api.call(tag="kept", reference="old")
    api.ok("PATCH", f"/calls/{call}", {"reference": 0, "metadata": {"a": 1}})
    stored = api.ok("GET", f"/calls/{call}")
    assert (stored["tag"], stored["reference"], stored["metadata"]) == ("kept", 0, {"a": 1})


def test_delete_erases_the_stored_replay_too(server, api):
    call = api.create("/calls", {"prompt": "p", "output": "o"}, headers={"Idempotency-Key": "k"})["id"]
    replays = f"SELECT count(*) FROM idempotency_keys WHERE project = '{api.project}'"
    assert server.sql(replays) == [(1,)]
    deleted = api.ok("DELETE", f"/calls/{call}")
    assert (deleted["id"], deleted["object"], deleted["deleted"]) == (call, "distill_call", True)
    assert api.get(f"/calls/{call}").status_code == 404
    assert server.sql(replays) == [(0,)]

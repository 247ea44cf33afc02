import gzip
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lizzy_rewards.capture.reading import read_litellm, read_traces
from tests.support import eventually
from tests.support.api import refusal
from tests.support.spans import AS_PROTOBUF, TRACES, as_protobuf, chat, litellm_entry, send, span, traces


def test_json_and_protobuf_give_the_same_call_and_it_is_stored_once(api):
    private = {"user.id": "c-7", "user.email": "someone@example.com", "gen_ai.usage.output_tokens": 4}
    one = span(chat(id="resp-1", **private), trace="5b8efff798038103d269b633813fc60c", started_s=1740826800)
    assert send(api, one, one, span({"http.route": "/"})) == {}
    assert api.post(TRACES, content=gzip.compress(as_protobuf(one)), headers=AS_PROTOBUF).content == b""

    (call,) = api.everything("/calls")
    assert (call["external_id"], call["group"], call["model"]) == ("resp-1", one["traceId"], "teacher")
    assert call["occurred_at"] == "2025-03-01T11:00:00Z"
    kept = {
        "user": "c-7",
        "output_tokens": 4,
        "latency_ms": 250,
        "span_id": one["spanId"],
        "response_id": "resp-1",
    }
    assert call["metadata"] == kept
    status = api.ok("GET", "/capture")
    assert (status["stored"], status["repeats"], status["skipped"]) == (1, 2, {"not_a_call": 1})


def test_the_same_calls_from_several_requests_at_once_are_stored_once(api):
    entries = [litellm_entry(f"Question {n}") for n in range(200)]
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda _: api.ok("POST", "/capture/litellm", entries), range(4)))
    assert sum(answer["stored"] for answer in answers) == len(api.everything("/calls")) == 200


def test_a_bad_span_costs_no_other_and_the_sender_is_told(any_api):
    wrong_role = chat(**{"gen_ai.input.messages": '[{"role": "wizard", "content": "Hi"}]'})
    answer = send(any_api, span(wrong_role), span(chat()), span(chat(), status={"code": 2}))["partialSuccess"]
    assert answer["rejectedSpans"] == "1" and "messages.0.role" in answer["errorMessage"]
    status = any_api.ok("GET", "/capture")
    assert (status["stored"], status["skipped"]) == (1, {"failed": 1, "unreadable": 1})


FLATTENED = {
    "openinference.span.kind": "LLM",
    "input.value": '{"messages": [[{"lc": 1}]]}',
    "llm.input_messages.0.message.role": "user",
    "llm.input_messages.0.message.content": "Hi",
    "llm.output_messages.0.message.role": "assistant",
    "llm.output_messages.0.message.content": "Hello",
}
STRUCTURED = {
    name: json.loads(value) if name.endswith("messages") else value
    for name, value in chat("Hi", "Hello").items()
}
NUMBERED = {
    "llm.request.type": "chat",
    "gen_ai.prompt.0.role": "user",
    "gen_ai.prompt.0.content": "Hi",
    "gen_ai.completion.0.role": "assistant",
    "gen_ai.completion.0.content": "Hello",
}
NO_PARTS = '[{"role": "assistant", "parts": [], "finish_reason": "tool_calls"}]'
BY_HAND = {"openinference.span.kind": "LLM", "input.value": "Hi", "output.value": "Hello"}


@pytest.mark.parametrize("attributes", [FLATTENED, STRUCTURED, NUMBERED, BY_HAND])
def test_each_form_of_span(attributes):
    ((call, _),) = read_traces(as_protobuf(span(attributes)), 10**6, True).calls
    assert json.loads(call["messages"]) == [{"role": "user", "content": "Hi"}]
    assert json.loads(call["output"])["text"] == "Hello"


@pytest.mark.parametrize(
    ("one", "reason"),
    [
        (span(FLATTENED, droppedAttributesCount=3), "cut_short"),
        (span(chat(**{"gen_ai.output.messages": NO_PARTS})), "unreadable"),
        (span(chat(**{"gen_ai.operation.name": "invoke_agent"})), "not_a_call"),
        (span(BY_HAND | {"output.value": '{"generations": [[{"text": "Hello"}]]}'}), "unreadable"),
        (span(FLATTENED | {"llm.input_messages.0.message.content": "__REDACTED__"}), "no_content"),
    ],
)
def test_what_would_be_stored_wrongly_is_skipped(one, reason):
    batch = read_traces(as_protobuf(one), 10**6, True)
    assert (batch.calls, batch.skipped) == ([], {reason: 1})


def test_tools_and_their_results_are_taken_from_wherever_they_are_whole():
    result = {"role": "tool", "content": "In Lyon.", "tool_call_id": "c1"}
    in_parts = {"role": "tool", "parts": [{"type": "text", "content": "In Lyon."}], "tool_call_id": "c1"}
    tools = {
        "llm.request.functions.0.name": "track",
        "llm.request.functions.0.parameters": '{"type": "object"}',
    }
    for attributes in (
        chat(**{"gen_ai.input.messages": json.dumps([in_parts])}),
        FLATTENED | {"input.value": json.dumps({"messages": [result]})},
    ):
        ((call, _),) = read_traces(as_protobuf(span(attributes | tools)), 10**6, True).calls
        assert json.loads(call["messages"]) == [result]
        assert json.loads(call["tools"])[0]["function"] == {"name": "track", "parameters": {"type": "object"}}


def test_each_of_litellms_formats():
    entries = [litellm_entry(), litellm_entry(answer="redacted-by-litellm")]
    for body in (json.dumps(entries), "\n".join(map(json.dumps, entries))):
        batch = read_litellm(body.encode(), 10**6)
        assert (len(batch.calls), batch.skipped) == (1, {"no_content": 1})
    assert len(read_litellm(json.dumps(entries[0], indent=2).encode(), 10**6).calls) == 1


KEYS = st.sampled_from(
    ["role", "content", "parts", "type", "choices", "message", "id", "model", "messages", "text"]
)
VALUES = st.recursive(
    st.sampled_from(["", "user", "assistant", "text", "[", "{}", "\0", 7, -(10**18), 1e300, True]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(st.data())
def test_no_value_in_one_entry_fails_a_batch(data):
    attributes = data.draw(st.sampled_from([chat(), FLATTENED, NUMBERED, BY_HAND]))
    odd = attributes | {data.draw(st.sampled_from([*attributes, "user.id", "llm.tools"])): data.draw(VALUES)}
    assert read_traces(as_protobuf(span(odd), span(chat())), 10**6, True).calls
    entry = litellm_entry(model_parameters={}, endTime=1, request_tags=[], end_user="u")
    odd = entry | {data.draw(st.sampled_from(list(entry))): data.draw(VALUES)}
    assert read_litellm(json.dumps([odd, entry]).encode(), 10**6).calls


def test_a_body_that_cannot_be_read_is_refused_with_its_cause(new_server):
    api = new_server(max_capture_bytes=100_000).start().api()
    good = as_protobuf(span(chat()))
    cases = [
        (good[:-9], AS_PROTOBUF, (400, "invalid_protobuf")),
        (json.dumps(traces(span(chat()))).encode(), AS_PROTOBUF, (400, "invalid_protobuf")),
        (good, {}, (400, "invalid_json")),
        (b'{"spans": []}', {}, (400, "missing_field")),
        (b'{"resourceSpans": 3}', {}, (400, "invalid_value")),
        (gzip.compress(good)[:-9], AS_PROTOBUF, (400, "invalid_gzip")),
        (good, AS_PROTOBUF | {"Content-Encoding": "zstd"}, (400, "invalid_value")),
        (gzip.compress(b" " * 50_000_000), {"Content-Encoding": "gzip"}, (413, "body_too_large")),
        (b" " * 100_001, {}, (413, "body_too_large")),
    ]
    for body, headers, expected in cases:
        assert refusal(api.post(TRACES, content=body, headers=headers))[:2] == expected
    assert refusal(api.post("/capture/litellm", json=traces()))[0] == 400
    status = api.ok("GET", "/capture")
    assert (status["stored"], status["refused"]) == (0, len(cases) + 1)


def test_no_success_is_answered_for_what_could_not_be_stored(new_server):
    server = new_server().start()
    api = server.api()
    server.sql("CREATE TRIGGER broken BEFORE INSERT ON capture_counts BEGIN SELECT missing(); END")
    assert api.post(TRACES, json=traces(span(chat()))).status_code >= 500
    assert api.everything("/calls") == []


def thumb(api, name, rating="down", **fields):
    return api.create("/feedback", {"external_id": name, "rating": rating, **fields})


def labels(api):
    return {call["output"]["text"]: call["feedback"] for call in api.everything("/calls")}


def test_a_thumb_waits_for_its_call_however_that_comes(server, api):
    bot = server.api("ingest", api.project)
    waiting = [thumb(bot, name) for name in ("captured", "posted", "imported", "never")]
    assert [one["call"] for one in waiting] == [None] * 4
    send(server.api(), span(chat(id="captured")))  # in another project
    assert api.ok("GET", "/capture")["waiting_feedback"] == 4

    send(bot, span(chat(answer="captured", id="captured")))
    assert (
        bot.create("/calls", {"prompt": "p", "output": "posted", "external_id": "posted"})["feedback"]
        == "bad"
    )
    bot.load([{"prompt": "p", "output": "imported", "external_id": "imported"}])
    assert labels(api) == {"captured": "bad", "posted": "bad", "imported": "bad"}
    assert api.ok("GET", f"/feedback/{waiting[0]['id']}")["call"]
    assert api.ok("DELETE", f"/feedback/{waiting[3]['id']}")["deleted"]
    assert refusal(bot.upload([{"prompt": "p", "output": "o"}], on_duplicate="update"))[0] == 403


def test_a_thumb_on_a_trace_goes_to_the_last_call_before_it(api):
    trace = "ab" * 16
    now = time.time()
    send(api, span(chat(answer="a step"), trace, now - 20))
    thumb(api, trace)
    send(api, span(chat(answer="the reply"), trace, now - 10))
    send(
        api, span(chat(answer="an early step"), trace, now - 30), span(chat(answer="later"), trace, now + 60)
    )
    assert labels(api) == {"an early step": None, "a step": None, "the reply": "bad", "later": None}


def test_a_reused_response_id_loses_no_call_and_misleads_no_thumb(api):
    send(api, span(chat(answer="old", id="chatcmpl-7"), started_s=time.time() - 3600))
    thumb(api, "chatcmpl-7")
    new = span(chat(answer="new", id="chatcmpl-7"))
    send(api, new)
    send(api, new)
    assert labels(api) == {"old": None, "new": "bad"} and len(api.everything("/calls")) == 2


def test_thumbs_and_calls_that_come_together_all_meet(api):
    with ThreadPoolExecutor(8) as threads:
        sent = []
        for n in range(60):
            sent += [
                threads.submit(api.call, output=str(n), external_id=str(n)),
                threads.submit(thumb, api, str(n)),
            ]
    assert all(one.result() for one in sent)
    assert list(labels(api).values()) == ["bad"] * 60


def test_a_thumb_waits_only_a_day(new_server):
    server = new_server().start()
    api = server.api()
    api.call(external_id="came")
    kept = thumb(api, "came")
    thumb(api, "late")
    server.sql("UPDATE feedback SET created_at = datetime('now', '-25 hours')")
    assert api.create("/calls", {"prompt": "p", "external_id": "late"})["feedback"] is None
    server.stop()
    server.start()
    eventually(lambda: [one["id"] for one in api.everything("/feedback")] == [kept["id"]])

"""The real SDK, instrumentation, exporter and logger, with settings alone."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.capture import application
from tests.support import eventually
from tests.support.api import PREFIX
from tests.support.chat_model import REPLY, chat_model

INSTRUMENT = Path(sys.executable).with_name("opentelemetry-instrument")
PACKAGES = {"GenAI": "opentelemetry/instrumentation/genai", "OpenInference": "openinference"}


@pytest.fixture
def key(sqlite_server, any_api):
    return sqlite_server.api("ingest", any_api.project).token


@pytest.fixture
def run_traced(sqlite_server, key, endpoint, tmp_path):
    def run(conventions, **settings):
        # Both are installed here, so an empty package hides the other.
        (other,) = (tmp_path / folder for name, folder in PACKAGES.items() if name != conventions)
        other.mkdir(parents=True)
        (other / "__init__.py").touch()
        environment = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"{sqlite_server.url}{PREFIX}/capture",
            "OTEL_EXPORTER_OTLP_HEADERS": f"Authorization=Bearer%20{key}",
            "OTEL_EXPORTER_OTLP_PROTOCOL": "http/protobuf",
            "OTEL_METRICS_EXPORTER": "none",
            "OTEL_LOGS_EXPORTER": "none",
            "OTEL_SERVICE_NAME": "support-bot",
            "PYTHONPATH": str(tmp_path),
        }
        command = [INSTRUMENT, sys.executable, application.__file__, "openai", endpoint(chat_model).url]
        done = subprocess.run(command, env=environment | settings, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def check_arrived_whole(api, ids):
    calls = {call["external_id"]: call for call in api.everything("/calls")}
    assert calls.keys() == {*ids.values(), f"{ids['two choices']}:1"}
    for name, request in application.REQUESTS.items():
        call = calls[ids[name]]
        assert call["messages"] == request["messages"], name
        assert call["tools"] == request.get("tools", []), name
        if "tool call" in name:
            assert call["output"]["tool_calls"] == [
                {"id": "call_1", "name": "track", "arguments": {"order": "A-17"}}
            ]
        else:
            assert call["output"]["text"] == REPLY, name
        assert call["output"].get("cut_off", False) is (name == "cut off")
        assert (
            call["model"].startswith("teacher") and call["group"] and call["occurred_at"] < call["created_at"]
        )
    assert calls[ids["responses"]]["messages"] == [application.SYSTEM, application.user("Any news?")]
    assert calls[ids["responses"]]["output"]["text"] == REPLY
    assert (
        api.create("/feedback", {"external_id": ids["streamed"], "rating": "up"})["call"]
        == calls[ids["streamed"]]["id"]
    )
    return calls[ids["plain"]]


@pytest.mark.parametrize(
    ("conventions", "settings"),
    [
        ("GenAI", {"OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT": "SPAN_ONLY"}),
        ("OpenInference", {"OTEL_EXPORTER_OTLP_COMPRESSION": "gzip"}),
    ],
)
def test_a_traced_application(any_api, run_traced, conventions, settings):
    call = check_arrived_whole(any_api, run_traced(conventions, **settings))
    assert call["tag"] == "support-bot" and call["metadata"]["input_tokens"] == 9
    assert any_api.ok("GET", "/capture")["skipped"] == {"not_a_call": 1, "failed": 1, "unfinished": 1}


@pytest.mark.parametrize(
    ("conventions", "settings", "reason"),
    [
        ("GenAI", {}, "no_content"),
        ("OpenInference", {"OPENINFERENCE_HIDE_OUTPUTS": "true"}, "no_content"),
        ("OpenInference", {"OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT": "60"}, "cut_short"),
    ],
)
def test_a_call_that_was_not_sent_whole_is_counted_and_not_stored(
    any_api, run_traced, conventions, settings, reason
):
    ids = run_traced(conventions, **settings)
    status = any_api.ok("GET", "/capture")
    assert status["stored"] == 0 and status["skipped"][reason] >= len(ids)
    assert [one["outcome"] for one in status["arrivals"] if one["is_loss"]] == [reason]


def test_litellms_logger(sqlite_server, any_api, key, endpoint, tmp_path):
    environment = {
        "GENERIC_LOGGER_ENDPOINT": f"{sqlite_server.url}{PREFIX}/capture/litellm",
        "GENERIC_LOGGER_HEADERS": f"Authorization=Bearer {key}",
        "DEFAULT_FLUSH_INTERVAL_SECONDS": "1",
        # Or it would fetch these from the internet.
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    }
    command = [sys.executable, application.__file__, "litellm", endpoint(chat_model).url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, cwd=tmp_path, **pipes) as process:
        ids = json.loads(next(line for line in process.stdout if line.startswith("{")))
        everything = {"stored": len(ids) + 1, "skipped": {"not_a_call": 1, "failed": 1}}
        eventually(lambda: everything.items() <= any_api.ok("GET", "/capture").items(), 60)
    call = check_arrived_whole(any_api, ids)
    assert call["metadata"]["user"] == "customer-7"
    stored = json.dumps(any_api.everything("/calls"))
    assert not any(private in stored for private in ("someone@example.com", "192.0.2.7", "sk-the"))

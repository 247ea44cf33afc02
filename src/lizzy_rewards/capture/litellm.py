"""What LiteLLM's generic logger posts."""

import re
from typing import Any

from lizzy_rewards.capture.logged import HIDDEN, Logged, milliseconds_between
from lizzy_rewards.capture.skipping import Reason, Skip
from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.imports.mapping.paths import follow
from lizzy_rewards.validation import JsonObject

_REPLYING = re.compile(
    "a?(completion|text_completion|responses|anthropic_messages|generate_content(_stream)?)"
)
_OF_THE_REQUEST = ("tools", "functions", "previous_response_id")
_SYSTEM_PROMPTS = ("instructions", "system")


def read_entries(body: bytes) -> list[JsonObject]:
    """Its `log_format` chooses between an array, one entry, and an entry on each line."""
    is_by_line = b"}\n{" in body
    try:
        values = [
            strict_json.loads(text, allow_nan=True) for text in (body.splitlines() if is_by_line else [body])
        ]
    except strict_json.NotJson as error:
        raise InvalidInput(f"The body is not valid JSON: {error}.", code="invalid_json") from None
    entries = [entry for entry in (values[0] if isinstance(values[0], list) else values) if entry is not None]
    if not all(isinstance(entry, dict) and "call_type" in entry for entry in entries):
        raise InvalidInput("Expected LiteLLM's log entries, each an object with 'call_type'.")
    return entries


def logged_in(entry: JsonObject) -> Logged:
    if not _REPLYING.fullmatch(str(entry["call_type"])):
        raise Skip(Reason.NOT_A_CALL)
    if entry.get("status", "success") != "success":
        raise Skip(Reason.FAILED)
    response = entry.get("response")
    if not entry.get("messages") or not response or follow(response, ["text"]) in HIDDEN:
        raise Skip(Reason.NO_CONTENT)
    if not isinstance(response, dict):
        raise Skip(Reason.UNREADABLE)
    parameters = entry.get("model_parameters")
    has_system = follow(entry, ["messages", "0", "role"]) == "system"
    taken = _OF_THE_REQUEST if has_system else (*_OF_THE_REQUEST, *_SYSTEM_PROMPTS)
    return Logged(
        request={"messages": entry["messages"]} | {name: follow(parameters, [name]) for name in taken},
        response=response,
        own_id=entry.get("litellm_call_id") or entry.get("id"),
        trace_id=entry.get("trace_id"),
        model=entry.get("model"),  # The response's own differs between streamed replies and others.
        tag=_own_tag(entry.get("request_tags")),
        started_s=entry.get("startTime"),
        # Nothing else is kept, since its metadata holds e-mail and IP addresses.
        metadata={
            "user": entry.get("end_user") or follow(parameters, ["user"]),
            "session": entry.get("session_id"),
            "provider": entry.get("custom_llm_provider"),
            "input_tokens": entry.get("prompt_tokens"),
            "output_tokens": entry.get("completion_tokens"),
            "latency_ms": milliseconds_between(entry.get("startTime"), entry.get("endTime")),
        },
    )


def _own_tag(tags: Any) -> Any:
    """Its proxy adds tags for the caller's user agent."""
    listed = tags if isinstance(tags, list) else []
    return next((tag for tag in listed if not str(tag).startswith("User-Agent")), None)

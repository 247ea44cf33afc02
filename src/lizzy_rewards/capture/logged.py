"""A model call as a sender logged it, and the calls that it is stored as."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from lizzy_rewards.calls.providers import read_response
from lizzy_rewards.calls.records import columns_of
from lizzy_rewards.calls.schemas import CallCreate, is_plausible
from lizzy_rewards.capture.skipping import Reason, Skip
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.validation import MAX_LABEL_LENGTH, JsonObject, parse

# What OpenInference and LiteLLM leave in place of a text that they are set to hide.
HIDDEN = ("__REDACTED__", "redacted-by-litellm")
_MOST_CHOICES = 128


@dataclass
class Logged:
    request: JsonObject
    response: JsonObject
    own_id: Any  # the sender's ID for this entry
    trace_id: Any
    model: Any
    tag: Any
    started_s: Any
    metadata: JsonObject

    def as_calls(self) -> list[tuple[JsonObject, str | None]]:
        """The columns of a call for each choice. Beside each is its name in case the response's ID is taken."""
        response_id = _label(self.response.get("id"))
        own_id = _label(self.own_id)
        metadata = self.metadata | {"response_id": response_id}
        shared = {
            "request": self.request,
            "model": _label(self.model),
            "tag": _label(self.tag),
            "group": _label(self.trace_id),
            "occurred_at": _time(self.started_s),
            "metadata": {name: value for name, value in metadata.items() if _is_worth_keeping(value)},
        }
        calls = []
        for number, response in enumerate(_one_for_each_choice(self.response)):
            name = _numbered(response_id or own_id, number)
            call = parse(CallCreate, shared | {"response": response, "external_id": name})
            columns = columns_of(call, keeps_extras=False)
            said = [message["content"] for message in columns["messages"]]
            if not said or any(text in HIDDEN for text in (*said, columns["output"]["text"])):
                raise Skip(Reason.NO_CONTENT)
            if columns["output_flaw"] == "blank" and "tool" in (read_response(response).ending or ""):
                raise InvalidInput("The reply ended in a tool call, which is not among its parts.")
            calls.append((columns, _numbered(own_id, number)))
        return calls


def milliseconds_between(started_s: Any, ended_s: Any) -> int | None:
    if _time(started_s) and _time(ended_s):
        return round(float(ended_s - started_s) * 1000)
    return None


def _one_for_each_choice(response: JsonObject) -> list[JsonObject]:
    for key in ("choices", "candidates"):
        choices = response.get(key)
        if isinstance(choices, list) and choices:
            if len(choices) > _MOST_CHOICES:
                raise Skip(Reason.UNREADABLE)
            return [response | {key: [choice]} for choice in choices]
    return [response]


def _numbered(name: str | None, number: int) -> str | None:
    return f"{name}:{number}" if name and number else name


def _label(value: Any) -> str | None:
    """A name that cannot be stored is left out, so that it does not cost the call."""
    fits = isinstance(value, str) and len(value) < MAX_LABEL_LENGTH - len(f":{_MOST_CHOICES}")
    return value if fits and value.strip() and value.isprintable() else None


def _time(seconds: Any) -> str | None:
    try:
        time = datetime.fromtimestamp(seconds, UTC)
    except (TypeError, ValueError, OverflowError, OSError):
        return None
    return time.isoformat() if is_plausible(time) else None


def _is_worth_keeping(value: Any) -> bool:
    return type(value) is int or (isinstance(value, str) and 0 < len(value) <= 1000)

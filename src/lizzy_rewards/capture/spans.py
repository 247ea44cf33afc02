"""The model call in a span, by OpenTelemetry's GenAI conventions or by OpenInference's."""

from typing import Any

from lizzy_rewards.calls.providers import is_request, is_response
from lizzy_rewards.capture.logged import HIDDEN, Logged, milliseconds_between
from lizzy_rewards.capture.otlp import Span
from lizzy_rewards.capture.skipping import Reason, Skip
from lizzy_rewards.core import strict_json
from lizzy_rewards.imports.mapping.paths import follow
from lizzy_rewards.imports.mapping.spans import without_wrappers
from lizzy_rewards.imports.mapping.wrappers import looks_logged
from lizzy_rewards.validation import JsonObject

_REPLYING = ("chat", "text_completion", "generate_content", "completion")
# Nothing else is kept, since attributes may hold anything about a person.
_METADATA = {
    "user": ("user.id", "enduser.id", "gen_ai.user", "llm.user"),
    "session": ("session.id", "gen_ai.conversation.id"),
    "environment": ("deployment.environment.name", "deployment.environment"),
    "provider": ("gen_ai.provider.name", "gen_ai.system", "llm.provider", "llm.system"),
    "input_tokens": ("gen_ai.usage.input_tokens", "llm.token_count.prompt"),
    "output_tokens": ("gen_ai.usage.output_tokens", "llm.token_count.completion"),
}
_MODEL = ("gen_ai.response.model", "llm.model_name", "gen_ai.request.model")

Exchange = tuple[JsonObject, JsonObject]  # a request and its response


def logged_in(span: Span) -> Logged:
    attributes = span.attributes
    if not _is_model_call(attributes):
        raise Skip(Reason.NOT_A_CALL)
    if span.has_failed or attributes.get("error.type"):
        raise Skip(Reason.FAILED)
    request, response = _exchange_in(span)
    known = span.resource | attributes
    metadata = {name: _first(known, names) for name, names in _METADATA.items()}
    metadata["user"] = metadata["user"] or _first(request, ("safety_identifier", "user"))
    service = str(span.resource.get("service.name", ""))
    return Logged(
        request=request,
        response=response | {"id": response.get("id") or attributes.get("gen_ai.response.id")},
        own_id=span.id and f"{span.trace_id}-{span.id}",
        trace_id=span.trace_id,
        model=_first(attributes, _MODEL),
        tag=None if service.startswith("unknown_service") else service,
        started_s=span.started_s,
        metadata=metadata
        | {"span_id": span.id, "latency_ms": milliseconds_between(span.started_s, span.ended_s)},
    )


def _is_model_call(attributes: JsonObject) -> bool:
    """An agent's span holds messages too, but they are those of the calls within it."""
    if "openinference.span.kind" in attributes:
        return str(attributes["openinference.span.kind"]).upper() == "LLM"
    operation = _first(attributes, ("gen_ai.operation.name", "llm.request.type"))
    if operation:
        return operation in _REPLYING
    return any(name.startswith(("gen_ai.output.messages", "gen_ai.completion")) for name in attributes)


def _exchange_in(span: Span) -> Exchange:
    attributes = span.attributes
    if "gen_ai.input.messages" in attributes and "gen_ai.output.messages" in attributes:
        return _by_gen_ai(attributes)
    request = _whole_value(attributes, "input")
    response = _whole_value(attributes, "output")
    if isinstance(response, list) and len(response) == 1 and is_response(response[0]):
        response = response[0]
    # A framework's own request names no model, and may lack the system prompt or the tools.
    if is_request(request) and "model" in request and is_response(response):
        return request, _if_finished(response)
    if span.has_lost_attributes:
        raise Skip(Reason.CUT_SHORT)
    prompt = _flattened(attributes, "llm.input_messages", "gen_ai.prompt")
    turns = _chat_in(request)
    if len(turns) >= len(prompt):  # Flattening may leave out fields, such as the call that a result is for.
        prompt = turns
    replies = _flattened(attributes, "llm.output_messages", "gen_ai.completion")
    asked = {"messages": prompt, "tools": _tools_in(attributes)}
    if prompt and replies:
        choices = _as_choices(replies, attributes.get("llm.finish_reason"))
        return asked, {"id": follow(response, ["id"]), "choices": choices}
    if prompt and is_response(response):
        return asked, _if_finished(response)
    if not request or not response:
        raise Skip(Reason.NO_CONTENT)
    if not isinstance(request, str) or looks_logged(response):
        raise Skip(Reason.UNREADABLE)
    return {"prompt": request}, {"content": attributes["output.value"]}


def _by_gen_ai(attributes: JsonObject) -> Exchange:
    prompt = _json_in(attributes["gen_ai.input.messages"])
    replies = _json_in(attributes["gen_ai.output.messages"])
    if not isinstance(prompt, list) or not isinstance(replies, list):
        raise Skip(Reason.UNREADABLE)
    if not replies or any(follow(reply, ["finish_reason"]) == "error" for reply in replies):
        raise Skip(Reason.UNFINISHED)
    system = attributes.get("gen_ai.system_instructions")
    request = {
        "messages": list(map(_with_plain_result, prompt)),
        "system": _json_in(system) if str(system).startswith("[{") else system,
        "tools": _tools_in(attributes),
    }
    return request, {
        "choices": _as_choices(replies, follow(attributes, ["gen_ai.response.finish_reasons", "0"]))
    }


def _with_plain_result(turn: Any) -> Any:
    """A tool's result may come as a text part, which would be taken for data that the tool returned."""
    parts = follow(turn, ["parts"]) if isinstance(turn, dict) and turn.get("role") == "tool" else None
    if isinstance(parts, list) and len(parts) == 1 and follow(parts, ["0", "type"]) == "text":
        return turn | {"parts": None, "content": follow(parts, ["0", "content"])}
    return turn


def _chat_in(request: Any) -> list[Any]:
    turns = request.get("messages") if isinstance(request, dict) else request
    is_chat = isinstance(turns, list) and all(
        isinstance(one, dict) and {"role", "content"} <= one.keys() for one in turns
    )
    return list(turns or ()) if is_chat else []


def _flattened(attributes: JsonObject, *names: str) -> list[Any]:
    found = (without_wrappers(follow(attributes, name.split("."))) for name in names)
    return next((listed for listed in found if isinstance(listed, list)), [])


def _tools_in(attributes: JsonObject) -> Any:
    tools = _json_in(attributes.get("gen_ai.tool.definitions")) or _flattened(
        attributes, "llm.tools", "llm.request.functions"
    )
    for tool in tools if isinstance(tools, list) else ():
        if isinstance(tool, dict) and "parameters" in tool:
            tool["parameters"] = _json_in(tool["parameters"])
    return tools


def _as_choices(replies: list[Any], ending: Any) -> list[JsonObject]:
    return [{"message": one, "finish_reason": follow(one, ["finish_reason"]) or ending} for one in replies]


def _if_finished(response: JsonObject) -> JsonObject:
    was_streamed = response.get("object") == "chat.completion.chunk"
    if was_streamed and not follow(response, ["choices", "0", "finish_reason"]):
        raise Skip(Reason.UNFINISHED)
    return response


def _whole_value(attributes: JsonObject, side: str) -> Any:
    value = attributes.get(f"{side}.value")
    if value in HIDDEN:
        raise Skip(Reason.NO_CONTENT)
    is_json = attributes.get(f"{side}.mime_type") == "application/json"
    return _json_in(value) if is_json or not isinstance(value, str) else strict_json.loads_or_text(value)


def _json_in(value: Any) -> Any:
    """An attribute may be structured, or JSON text. An exporter cuts a long text wherever its limit falls."""
    try:
        return strict_json.loads(value) if isinstance(value, str) else value
    except strict_json.NotJson:
        raise Skip(Reason.CUT_SHORT if value.startswith(("[", "{")) else Reason.UNREADABLE) from None


def _first(fields: JsonObject, names: tuple[str, ...]) -> Any:
    return next((fields[name] for name in names if fields.get(name) not in (None, "")), None)

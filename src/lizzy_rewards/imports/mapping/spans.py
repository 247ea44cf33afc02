"""Rows that are a trace's spans. OpenInference and OpenTelemetry keep a call in a span's attributes."""

from typing import Any

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.imports.mapping.names import normal
from lizzy_rewards.imports.mapping.paths import follow
from lizzy_rewards.imports.mapping.structures import parsed
from lizzy_rewards.validation import JsonObject

_ID_COLUMNS = {"trace_id", "span_id", "context.span_id", "root_span_id", "span_kind", "run_type"}
_CONVENTIONS = ("llm.", "gen_ai.", "openinference.")
_KIND_AT = ("span_kind", "run_type", "type", "span_attributes.type")
_KIND_ATTRIBUTES = ("openinference.span.kind", "gen_ai.operation.name")
_OTHER_KINDS = set(
    """span event chain agent task function tool execute_tool retriever reranker embedding embeddings parser prompt
    guardrail evaluator score""".split()  # noqa: SIM905
)
# A span holds a limited number of attributes, so a long chat can lose its flattened output.
# The last pair is the fallback: it keeps each side in a single attribute.
_PROMPT_AND_OUTPUT = (
    ("gen_ai.input.messages", "gen_ai.output.messages"),
    ("llm.input_messages", "llm.output_messages"),
    ("gen_ai.prompt", "gen_ai.completion"),
    ("input.value", "output.value"),
)
_OTHER_FIELDS = {
    "system": ("gen_ai.system_instructions",),
    "tools": ("gen_ai.tool.definitions", "llm.tools"),
    "model": ("llm.model_name", "gen_ai.response.model", "gen_ai.request.model"),
}


def is_span(row: JsonObject) -> bool:
    names = set(map(normal, row))
    return bool(names & _ID_COLUMNS) or any(name.startswith(_CONVENTIONS) for name in _attribute_names(row))


def as_call(span: JsonObject) -> JsonObject:
    """The row, with columns for the call that its attributes hold. Any other kind of span is refused."""
    if isinstance(span.get("attributes"), list):
        span = span | {"attributes": _from_otlp(span["attributes"])}
    kinds = [follow(span, path.split(".")) for path in _KIND_AT]
    kinds += [_attribute(span, name) for name in _KIND_ATTRIBUTES]
    kind = next((kind for kind in kinds if str(kind).lower() in _OTHER_KINDS), None)
    if kind:
        raise InvalidInput(
            f"The row is a span of the kind '{kind}', and no model call. ?on_error=skip leaves such rows out. "
            "To import them, name their columns with ?map=prompt:COLUMN&map=output:COLUMN.",
            code="not_a_call",
        )
    for prompt, output in _PROMPT_AND_OUTPUT:
        found = {"prompt": _attribute(span, prompt), "output": _attribute(span, output)}
        if all(found.values()):
            return _with_columns(span, found, [prompt, output])
    return span


def unquoted(cell: Any) -> Any:
    """Tracing tools write every value as JSON, so a text comes in quotes."""
    is_quoted = isinstance(cell, str) and cell.startswith('"')
    return strict_json.loads_or_text(cell) if is_quoted else cell


def _with_columns(span: JsonObject, columns: JsonObject, read: list[str]) -> JsonObject:
    for field, names in _OTHER_FIELDS.items():
        if field in columns or field in span:
            continue
        for name in names:
            value = _attribute(span, name)
            if value:
                columns[field] = value
                read.append(name)
                break
    columns = {field: without_wrappers(value) for field, value in columns.items()}
    rest = _without(span, [*read, *(f"attributes.{name}" for name in read)])
    # Some exports have such columns too. They are kept, under names that do not compete with the attributes.
    rest = {
        f"span_{name}" if name in ("input", "output", "prompt") else name: cell for name, cell in rest.items()
    }
    if isinstance(rest.get("attributes"), dict):
        rest["attributes"] = _without(rest["attributes"], read)
    return rest | columns


def _attribute_names(row: JsonObject) -> list[str]:
    attributes = row.get("attributes")
    inside = _from_otlp(attributes) if isinstance(attributes, list) else attributes
    names = list(row)
    if isinstance(inside, dict):
        names.extend(inside)
    return [name.removeprefix("attributes.") for name in names]


def _attribute(span: JsonObject, name: str) -> Any:
    return follow(span, ["attributes", *name.split(".")]) or follow(span, name.split("."))


def _from_otlp(attributes: list[Any]) -> Any:
    """OTLP lists them, as in {"key": "llm.model_name", "value": {"stringValue": "small"}}."""
    if not all(isinstance(one, dict) and isinstance(one.get("value"), dict) for one in attributes):
        return attributes
    return {str(one.get("key")): next(iter(one["value"].values()), None) for one in attributes}


def _without(fields: JsonObject, names: list[str]) -> JsonObject:
    prefixes = tuple(f"{name}." for name in names)
    return {key: value for key, value in fields.items() if not f"{key}.".startswith(prefixes)}


def without_wrappers(value: Any) -> Any:
    """OpenInference wraps each message, content part and tool in an object of one key."""
    listed = parsed(value) if isinstance(value, str) else value
    if not isinstance(listed, list):
        return value
    return [_unwrapped(item) for item in listed]


def _unwrapped(item: Any) -> Any:
    if schema := follow(item, ["tool", "json_schema"]):
        return parsed(schema) if isinstance(schema, str) else schema
    if not isinstance(item, dict) or not all(key.partition(".")[0] == "message" for key in item):
        return item
    message = follow(item, ["message"])
    if not isinstance(message, dict):
        return item
    message = dict(message)
    if isinstance(message.get("contents"), list):
        message["content"] = [follow(part, ["message_content"]) or part for part in message.pop("contents")]
    if isinstance(message.get("tool_calls"), list):
        message["tool_calls"] = [follow(call, ["tool_call"]) or call for call in message["tool_calls"]]
    return message

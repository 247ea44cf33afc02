"""One row of a file as calls, with perhaps a rating or a preference."""

import hashlib
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from lizzy_rewards.calls.providers import ending_of, is_request, read_request
from lizzy_rewards.calls.records import columns_of
from lizzy_rewards.calls.schemas import CallCreate
from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.imports.mapping import spans
from lizzy_rewards.imports.mapping.advice import (
    as_query,
    mappings_for,
    refuse_possible_answer,
    samples_of,
)
from lizzy_rewards.imports.mapping.call_columns import FURTHER, NAMES, USUAL, settle
from lizzy_rewards.imports.mapping.columns import Ambiguous, Columns, listed, missing
from lizzy_rewards.imports.mapping.comparisons import as_preference
from lizzy_rewards.imports.mapping.conversations import (
    from_transcript,
    is_conversation,
    is_turn,
    read_conversation,
    read_history,
    replies_in,
)
from lizzy_rewards.imports.mapping.structures import decoded, parsed, read_structure
from lizzy_rewards.imports.mapping.values import (
    Scale,
    is_blank,
    read_label,
    read_name,
    read_remarks,
    read_time,
)
from lizzy_rewards.imports.schemas import CallImportOptions
from lizzy_rewards.messages import Message, read_messages
from lizzy_rewards.messages.reader import holds_reasoning
from lizzy_rewards.scoring.items import read_field
from lizzy_rewards.validation import JsonObject, parse

_SHAPES = ("chosen", "rejected", "messages", "request")
_SPEAKERS = {"prompt": "user", "output": "assistant", "chosen": "assistant", "rejected": "assistant"}
_TEXTS = ("output", "messages", "request", "chosen", "rejected")
_MOST_ADVISED = 20  # rows. Working out advice reads a row several times, so only the first bad ones get it.


class CallRecord(NamedTuple):
    calls: list[JsonObject]  # one, or the chosen and the rejected
    feedback: JsonObject | None
    line: int = 0


class CallRows:
    def __init__(self, options: CallImportOptions) -> None:
        self.columns = Columns(USUAL, options.map, settle, FURTHER)
        self._options = options
        self._scale = Scale.of(options.rating_scale)
        self._advised = 0

    def read(self, row: JsonObject, from_table: bool) -> Iterator[CallRecord]:
        """The row's last record is checked before any is yielded, so that a bad row yields none."""
        try:
            last, earlier = self._read(row, from_table)
        except InvalidInput as error:
            raise self._with_advice(error, row, from_table) from None
        yield from earlier
        yield last

    def _read(self, row: JsonObject, from_table: bool) -> tuple[CallRecord, Iterator[CallRecord]]:
        is_span = spans.is_span(row)
        if not any(map(self.columns.is_mapped, _TEXTS)):
            row = spans.as_call(row) if is_span else as_preference(row)
        fields, others = self.columns.split(self._without_unused_shapes(row) if from_table else row)
        if from_table:
            others = {name: cell for name, cell in others.items() if cell}
        for name, role in _SPEAKERS.items():
            if name in fields:
                read = partial(
                    decoded, role=role, is_in_a_trace=is_span, json_as_text=self._options.json_as_text
                )
                value = spans.unquoted(fields[name]) if is_span else fields[name]
                fields[name] = read_field(read, value, name)
        shared = self._shared(fields, others)
        if "chosen" in fields:
            calls = [_call(shared, _side(fields, side), side) for side in ("chosen", "rejected")]
            return CallRecord(calls, {"score": None, **read_remarks(fields)}), iter(())
        score = read_label(fields.get("label"), self._scale)
        if score is None:  # Without a label, the rater and comment are kept as metadata.
            for name in ("rater", "comment"):
                if not is_blank(fields.get(name)):
                    shared["metadata"][name] = fields[name]
        call = _call(shared, self._exchange(fields, others, shared))
        feedback = None if score is None else {"score": score, **read_remarks(fields)}
        if self._options.turns == "last":
            return CallRecord([call], feedback), iter(())
        conversation = strict_json.canonical([call["messages"], call["output"]])
        shared["group"] = (
            shared["group"] or call["external_id"] or hashlib.sha256(conversation).hexdigest()[:24]
        )
        call = _call(shared, self._exchange(fields, others, shared))
        return CallRecord([call], feedback), _earlier_turns(shared, call)

    def _with_advice(self, error: InvalidInput, row: JsonObject, from_table: bool) -> InvalidInput:
        """Adds to the error a mapping under which the row can be read, or else samples of its columns."""
        holds_an_object = error.param in ("prompt", "output") and error.code != "no_answer"
        self._advised += 1
        if (error.code != "missing_column" and not holds_an_object) or self._advised > _MOST_ADVISED:
            return error
        for mappings in mappings_for(row):
            if any(self.columns.is_mapped(mapping.partition(":")[0]) for mapping in mappings):
                continue
            options = self._options.model_copy(update={"map": [*self._options.map, *mappings]})
            try:
                CallRows(options)._read(row, from_table)
            except InvalidInput:
                continue
            cause = error.message.partition(" Name its column")[0]
            advice = f"It can be read with {as_query(mappings)}, if that is what those columns are."
            return InvalidInput(f"{cause} {advice}", error.param, error.code)
        return InvalidInput(error.message + samples_of(row), error.param, error.code)

    def _without_unused_shapes(self, row: JsonObject) -> JsonObject:
        """A table that mixes shapes, such as ratings and preferences, leaves the other shapes' cells blank."""
        layout = self.columns.layout_of(row)[0]
        blank = {name: field for name, field in layout.items() if field in _SHAPES and row.get(name) == ""}
        if ("chosen" in blank.values()) != ("rejected" in blank.values()):
            return row  # one blank side is a blank answer
        return {name: cell for name, cell in row.items() if name not in blank}

    def _shared(self, fields: JsonObject, others: JsonObject) -> JsonObject:
        metadata = fields.get("metadata")
        reference = fields.get("reference")
        if "reference_json" in fields:  # one of our own exports
            reference = read_structure(fields["reference_json"], "reference_json")
            fields.setdefault("external_id", others.pop("call", None))
        if isinstance(metadata, str):
            inside = parsed(metadata)
            if isinstance(inside, dict):
                metadata = inside
        if not isinstance(metadata, dict) or metadata.keys() & others.keys():
            metadata = {} if is_blank(metadata) else {"metadata": metadata}
        shared = {name: read_name(fields.get(name)) for name in NAMES}
        return shared | {
            "tag": shared["tag"] or self._options.tag,
            "reference": None if is_blank(reference) else reference,
            "tools": read_structure(fields.get("tools"), "tools"),
            "metadata": metadata | others,
            "occurred_at": read_time(fields.get("occurred_at")),
        }

    def _exchange(self, fields: JsonObject, others: JsonObject, shared: JsonObject) -> JsonObject:
        if "request" in fields:
            asked = {"request": read_structure(fields["request"], "request")}
            if "output" not in fields:
                self._allow_prompt_alone(fields, others, shared)
                return asked
            return asked | {"response": read_structure(fields["output"], "response")}
        asked = _asked(fields)
        prompt = asked["prompt"]
        ends_in_reply = bool(prompt) and prompt[-1]["role"] == "assistant"
        if "output" in fields:
            if "messages" in fields and ends_in_reply and not self.columns.is_mapped("output"):
                raise Ambiguous(
                    "The conversation ends with an assistant turn, and the row has an output too. Take the column "
                    "with ?map=output:COLUMN, or the turn with ?map=metadata:COLUMN.",
                    "map",
                )
            if is_conversation(fields["output"]):
                return _continued(asked, fields["output"], others)
            return asked | {"output": _with_ending(_text(fields["output"]), others)}
        if "messages" in fields and replies_in(prompt) and (ends_in_reply or not self._options.prompts_only):
            turns = read_structure(fields["messages"], "messages")
            logged = turns[-1] if isinstance(turns, list) and ends_in_reply else others
            return _ending_in_reply(asked, logged)
        self._allow_prompt_alone(fields, others, shared)
        return asked

    def _allow_prompt_alone(self, fields: JsonObject, others: JsonObject, shared: JsonObject) -> None:
        if self._options.prompts_only or "reference_json" in fields:
            return
        has_reference = shared["reference"] is not None
        unsettled = [name for name in others if not self.columns.is_settled(name)]
        if not (has_reference and self.columns.is_mapped("reference")):
            refuse_possible_answer(unsettled, has_reference)
        if not has_reference:
            names = [*fields, *others]
            lacks = "no assistant turn" if "messages" in fields else f"no output among {listed(names)}"
            raise InvalidInput(
                f"The row has {lacks}, and no reference. For prompts alone, pass ?prompts_only=true."
                " Name its column with ?map=output:COLUMN or ?map=reference:COLUMN.",
                "map",
                "missing_column",
            )


def _call(shared: JsonObject, exchange: JsonObject, suffix: str | None = None) -> JsonObject:
    call = shared | exchange | {"metadata": shared["metadata"] | exchange.get("metadata", {})}
    call["tools"] = shared["tools"] or exchange.get("tools")
    if suffix and isinstance(call["external_id"], str):
        call["external_id"] += f":{suffix}"
    return columns_of(parse(CallCreate, call))


def _earlier_turns(shared: JsonObject, last: JsonObject) -> Iterator[CallRecord]:
    """The row's reference and label are about how the conversation ends, so only its last call has them."""
    turns = last["messages"]
    about = shared | {"reference": None, "tools": last["tools"], "model": last["model"]}
    for number, index in enumerate(replies_in(turns), 1):
        exchange = {"prompt": turns[:index], "output": turns[index]}
        try:
            yield CallRecord([_call(about, exchange, str(number))], None)
        except InvalidInput as error:
            if error.code != "unread_content":  # Such a turn is still in the prompts of those after it.
                raise


def _asked(fields: JsonObject) -> JsonObject:
    """The row's prompt. Where that is a whole request, also its tools and metadata."""
    messages: list[Message] = []
    system = fields.get("system")
    if not is_blank(system):
        turn = system if isinstance(system, dict) else {"content": system}
        messages += read_field(read_messages, [turn | {"role": "system"}], "system")
    if history := read_structure(fields.get("history"), "history"):
        messages += read_field(read_history, history, "history")
    name = "messages" if "messages" in fields else "prompt"
    prompt = read_structure(fields[name], name) if name == "messages" else _text(fields.get(name, []))
    if is_request(prompt):
        request = read_field(read_request, prompt, name)
        return {"prompt": messages + request.messages, "tools": request.tools, "metadata": request.metadata}
    extra = _text(fields.get("input")) if name == "prompt" else None
    if not is_blank(extra):
        if not (isinstance(prompt, str) and isinstance(extra, str)):
            raise InvalidInput("'instruction' and 'input' must be text.")
        prompt = f"{prompt}\n\n{extra}"
    is_text = name == "prompt" and not isinstance(prompt, list) and not is_turn(prompt)
    turns = [prompt] if is_turn(prompt) else prompt
    read = read_messages if is_text else read_conversation
    return {"prompt": messages + read_field(read, turns, name)}


def _side(fields: JsonObject, side: str) -> JsonObject:
    answer = [fields[side]] if is_turn(fields[side]) else fields[side]
    has_prompt = bool(fields.keys() & {"prompt", "messages"})
    if isinstance(answer, str):
        answer = from_transcript(answer) or answer
    if not isinstance(answer, list):
        if not has_prompt:
            raise missing("prompt", list(fields))
        return _asked(fields) | {"output": _text(answer)}
    turns = read_field(read_conversation, answer, side)
    asked = _asked(fields)
    is_whole_conversation = any(turn["role"] == "user" for turn in turns)
    if is_whole_conversation:
        # The row's prompt usually repeats these turns, so only its system prompt is put before them.
        others = [turn for turn in asked["prompt"] if turn not in turns and turn["role"] != "system"]
        if others:
            asked["metadata"] = asked.get("metadata", {}) | {"prompt": others}
        if turns[0]["role"] == "system":
            asked["prompt"] = []
        else:
            asked["prompt"] = [turn for turn in asked["prompt"] if turn["role"] == "system"]
    if not replies_in(turns):
        raise InvalidInput("The conversation has no assistant turn to take as the output.", side)
    return _ending_in_reply(asked | {"prompt": asked["prompt"] + turns}, answer[-1])


def _continued(asked: JsonObject, output: list[Any], others: JsonObject) -> JsonObject:
    """An output of several turns may repeat its prompt, and may end with a turn from the environment."""
    turns = read_field(read_conversation, output, "output")
    prompt = asked["prompt"]
    repeats = turns[: len(prompt)] == prompt
    added = turns[len(prompt) :] if repeats else turns
    if not replies_in(added) or (added[-1]["role"] == "assistant" and not repeats):
        return asked | {"output": output}
    ends_in_reply = added[-1]["role"] == "assistant"
    return _ending_in_reply(asked | {"prompt": prompt + added}, output[-1] if ends_in_reply else others)


def _ending_in_reply(asked: JsonObject, logged: Any) -> JsonObject:
    messages = asked["prompt"]
    reply = replies_in(messages)[-1]
    after = {"messages_after_output": messages[reply + 1 :]} if messages[reply + 1 :] else {}
    output = _with_ending(messages[reply], logged)
    if not output["content"] and "tool_calls" not in output and holds_reasoning(logged):
        raise InvalidInput("The reply holds only reasoning, and has no answer to store.", code="no_answer")
    return asked | {
        "prompt": messages[:reply],
        "output": output,
        "metadata": asked.get("metadata", {}) | after,
    }


def _with_ending(output: Any, logged: Any) -> Any:
    """Why the model stopped may be logged beside its reply."""
    ending = ending_of(logged)
    if not ending or not (isinstance(output, str) or is_turn(output)):
        return output
    message = {"role": "assistant", "content": output} if isinstance(output, str) else output
    return {"finish_reason": ending} | message


def _text(value: Any) -> Any:
    return strict_json.dumps(value) if isinstance(value, int | float) else value

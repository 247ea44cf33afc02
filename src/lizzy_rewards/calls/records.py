"""Between a call as it is sent, as it is stored, and as a scorer sees it."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lizzy_rewards.calls.providers import (
    Request,
    Response,
    ending_of,
    is_response,
    read_request,
    read_response,
)
from lizzy_rewards.calls.schemas import CallCreate
from lizzy_rewards.core import strict_json
from lizzy_rewards.core.terms import terms_of_call
from lizzy_rewards.db.tables import CallRow
from lizzy_rewards.errors import InvalidInput, shorten
from lizzy_rewards.messages import Message, Output, ToolCall, read_messages, read_output, read_tools, text_of
from lizzy_rewards.messages.reader import holds_reasoning
from lizzy_rewards.scoring.items import read_field, read_template, refuse_unread
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.usage import estimate_tokens
from lizzy_rewards.validation import parse

SPLIT_POINTS = 10**9
_TOKENS_PER_TURN = 4  # what a chat template adds
_CUT_OFF = re.compile(
    "length|max_|limit|exceeded|filter|safety|refusal|recitation|block|prohibited|error|guardrail"
)


@dataclass(slots=True)
class Exchange:
    """What a model was given, and what it answered."""

    request: Request
    output: Output | None = None
    is_cut_off: bool = False
    steps: int = 0  # the prompt's last messages that came as a part of the output
    after: Sequence[Message] = ()  # what followed the assistant's last turn

    @property
    def flaw(self) -> str | None:
        if self.output is None:
            return "missing"
        if not self.output.text.strip() and not self.output.tool_calls:
            return "blank"
        return "cut_off" if self.is_cut_off else None


def columns_of(call: CallCreate, keeps_extras: bool = True) -> dict[str, Any]:
    """The values of a new `CallRow`, by attribute name, and its `terms`. Extras are a log's other fields."""
    exchange = _exchange_in(call)
    request, output = exchange.request, exchange.output
    _refuse_nameless_calls(exchange)
    tools = read_field(read_tools, call.tools, "tools") if call.tools else request.tools
    prompt = strict_json.canonical(request.messages)
    offered = strict_json.dumps(tools) if tools else ""
    model = request.model if isinstance(request.model, str) else None
    stored = _as_stored(exchange)
    split_key = call.group.encode() if call.group else prompt
    split_point = int.from_bytes(hashlib.sha256(split_key).digest()) % SPLIT_POINTS
    metadata = {
        name: one for name, one in request.metadata.items() if keeps_extras or name == "missing_history"
    }
    metadata |= call.metadata or {}
    return {
        "split_point": split_point,
        "prompt_tokens": estimate_tokens(offered) + sum(map(_tokens_in, request.messages)),
        "output_tokens": _tokens_in(output.as_message()) if output else 0,
        "size": len(prompt) + len(offered) + (len(strict_json.dumps(stored)) if stored else 0),
        "messages": request.messages,
        "tools": tools,
        "output": stored,
        "output_flaw": exchange.flaw,
        "reference": call.reference,
        "model": call.model or (parse(CallCreate, {"model": model}).model if model else None),
        "tag": call.tag,
        "external_id": call.external_id,
        "group": call.group,
        "occurred_at": call.occurred_at,
        "meta": metadata,
        "terms": terms_of_call(request.messages, stored, metadata),
    }


def stored_output(output: dict[str, Any]) -> Output:
    calls = tuple(ToolCall(call["name"], call["arguments"], call.get("id")) for call in output["tool_calls"])
    return Output(output["text"], calls, bool(calls))


def sample_of(call: CallRow, reference: Any, metadata: dict[str, Any] | None = None) -> Sample:
    """The reference and metadata are those that a dataset version froze, or else the call's own."""
    output = stored_output(call.output) if call.output else Output("")
    prompt = call.messages
    if call.output and call.output.keys() & {"steps", "after"}:
        prompt = call.messages[: len(call.messages) - call.output.get("steps", 0)]
        output = read_output(
            [*call.messages[len(prompt) :], output.as_message(), *call.output.get("after", ())]
        )
    metadata = call.meta if metadata is None else metadata
    sample = Sample(
        output.text, output.tool_calls, output.ends_in_call, prompt, call.tools, reference, metadata
    )
    sample.turns = output.turns
    sample.cut_off = call.output_flaw == "cut_off"
    if len(prompt) == 1:  # A text prompt is stored as one message.
        read_template(sample)
    return sample


def _refuse_nameless_calls(exchange: Exchange) -> None:
    """A tool call with no name was not understood. If it were stored, a student would be taught to make it."""
    asked = (call["function"] for turn in exchange.request.messages for call in turn.get("tool_calls", ()))
    made = (call.as_json() for call in exchange.output.tool_calls) if exchange.output else ()
    for where, calls in (("prompt", asked), ("output", made)):
        if not all(call["name"] for call in calls):
            message = (
                f"A tool call in the {where} has no name. Expected an object with 'name' and 'arguments'."
            )
            raise InvalidInput(message, code="nameless_tool_call")


def _as_stored(exchange: Exchange) -> dict[str, Any] | None:
    output = exchange.output
    if output is None:
        return None
    calls = [{"id": c.id, **c.as_json()} if c.id else c.as_json() for c in output.tool_calls]
    of_an_episode = {"steps": exchange.steps, "after": exchange.after}
    return {"text": output.text, "tool_calls": calls} | {
        name: one for name, one in of_an_episode.items() if one
    }


def _tokens_in(message: Message) -> int:
    calls = strict_json.dumps(message["tool_calls"]) if "tool_calls" in message else ""
    return estimate_tokens(text_of(message) + calls) + _TOKENS_PER_TURN


def _exchange_in(call: CallCreate) -> Exchange:
    advice = "Send either 'request' and 'response', or 'prompt' and 'output'."
    logged = call.request is not None or call.response is not None
    if logged:
        for name in ("prompt", "output"):
            if getattr(call, name) is not None:
                raise InvalidInput(advice, name)
    required = "request" if logged else "prompt"
    if getattr(call, required) is None:
        raise InvalidInput(f"'{required}' is required. {advice}", required, "missing_field")
    if logged:
        request = read_field(read_request, call.request, "request")
    else:
        request = Request(read_field(read_messages, call.prompt, "prompt"))
    if call.response is not None:
        return _answered(request, read_field(read_response, call.response, "response"), "response")
    if is_response(call.output):
        return _answered(request, read_field(read_response, call.output, "output"), "output")
    if call.output is None:
        return Exchange(request)
    last = call.output[-1] if isinstance(call.output, list) and call.output else call.output
    return _answered(request, Response(call.output, ending_of(last)), "output")


def _answered(request: Request, response: Response, param: str) -> Exchange:
    output = read_field(read_output, response.items, param)
    before: Sequence[Message] = ()
    after: Sequence[Message] = ()
    if output.turns:
        # As in a conversation, the assistant's last turn is the output, and the steps before it are its prompt.
        last = max(index for index, turn in enumerate(output.turns) if turn["role"] == "assistant")
        before = output.turns[:last]
        after = output.turns[last + 1 :]
        output = read_output(output.turns[last])
        request.messages = [*request.messages, *before]
    refuse_unread(output, param, keeps_extras=True)
    request.model = response.model or request.model
    request.metadata |= response.metadata
    if output.extras:
        request.metadata["output_extras"] = output.extras
    exchange = Exchange(request, output, bool(_CUT_OFF.search(response.ending or "")), len(before), after)
    if exchange.flaw == "blank" and (exchange.is_cut_off or holds_reasoning(response.items)):
        ending = shorten(str(response.ending), 40)
        why = f"ended with '{ending}'" if exchange.is_cut_off else "holds only reasoning"
        raise InvalidInput(f"The reply {why}, and has no answer to store.", param, "no_answer")
    return exchange

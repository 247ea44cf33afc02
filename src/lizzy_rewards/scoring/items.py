"""Reading the items that a caller sends as samples."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from lizzy_rewards.core import strict_json
from lizzy_rewards.decoded.markers import opening_at_end, opens_reasoning
from lizzy_rewards.errors import InvalidInput, ServiceError, TooLarge, shorten
from lizzy_rewards.messages import Message, Output, read_messages, read_output, read_tools, text_of
from lizzy_rewards.messages.parts import is_media, is_providers_tool
from lizzy_rewards.messages.reader import holds_reasoning
from lizzy_rewards.scoring.sample import Sample

T = TypeVar("T")

_LONGEST_SOURCE = 255


def read_sample(item: Mapping[str, Any]) -> Sample:
    candidate = item["candidate"]
    sample = Sample(candidate) if type(candidate) is str else _read_message(candidate)
    if len(item) == 1:
        return sample
    sample.group = item.get("group")
    sample.source = source_of(item)
    if sample.is_oversized:
        return sample
    prompt = item.get("prompt")
    if prompt is not None:
        sample.messages = read_field(read_messages, prompt, "prompt")
    if item.get("tools") is not None:
        sample.tools = read_field(read_tools, item["tools"], "tools")
    sample.reference = item.get("reference")
    sample.metadata = item.get("metadata")
    sample.tokens = item.get("tokens")
    sample.cut_off = bool(item.get("cut_off"))
    sample.in_reasoning = item.get("in_reasoning")
    if isinstance(prompt, str) or (sample.messages and sample.messages[-1]["role"] == "assistant"):
        read_template(sample)
    # A server that has taken the reasoning out of a message leaves the answer alone in it.
    if sample.in_reasoning and type(candidate) is not str and holds_reasoning(candidate):
        sample.in_reasoning = False
    return sample


def source_of(item: Mapping[str, Any]) -> str | None:
    metadata = item.get("metadata")
    if not metadata:
        return item.get("source")
    named = item.get("source") or metadata.get("data_source") or metadata.get("source")
    # Metadata is free, and its `source` may be a whole document.
    is_name = isinstance(named, str) and len(named) <= _LONGEST_SOURCE and named.isprintable()
    return named if is_name else None


def _read_message(candidate: Any) -> Sample:
    if candidate is None:
        raise InvalidInput("'candidate' is required.", "candidate", "missing_field")
    try:
        output = read_field(read_output, candidate, "candidate")
    except TooLarge:  # A model's output never fails a request.
        return Sample("", is_oversized=True)
    if output.extras:
        refuse_unread(output, "candidate", keeps_extras=False)
    return Sample(output.text, output.tool_calls, output.ends_in_call, turns=output.turns)


def read_template(sample: Sample) -> None:
    """Learn from the end of the prompt whether the candidate starts inside reasoning, unless the item says."""
    prompt = text_of(sample.messages[-1])
    sample.opening = opening_at_end(prompt)
    if sample.in_reasoning is None:
        sample.in_reasoning = opens_reasoning(prompt)


def prompt_digest(messages: Sequence[Message]) -> bytes:
    return hashlib.sha256(strict_json.canonical(list(messages))).digest()[:16]


def refuse_unread(output: Output, param: str, keeps_extras: bool) -> None:
    """What was not understood must not pass for a blank answer, or go unscored beside one."""
    extras = output.extras or {}
    is_blank = not output.text.strip() and not output.tool_calls
    parts = [
        part["type"]
        for part in extras.get("content", ())
        if is_blank or not (keeps_extras or is_media(part) or is_providers_tool(part))
    ]
    if unread := parts or [key for key in extras if is_blank and keeps_extras and key != "name"]:
        message = (
            f"The answer's '{shorten(unread[0], 40)}' is not understood. Send it as text or a tool call."
        )
        raise InvalidInput(message, param, "unread_content")


def read_samples(items: Sequence[Mapping[str, Any]], param: str) -> list[Sample]:
    samples: list[Sample] = []
    try:
        for item in items:
            samples.append(read_sample(item))
    except ServiceError as error:
        raise error.under(f"{param}.{len(samples)}") from None
    return samples


def check_batch_size(size: int, limit: int, param: str) -> None:
    if size > limit:
        raise TooLarge(f"A batch holds at most {limit:,} items. Split it.", param, "too_many_items")
    if not size:
        raise InvalidInput(f"'{param}' is empty. Send at least one.", param)


def read_field(read: Callable[[Any], T], value: Any, param: str) -> T:
    try:
        return read(value)
    except ServiceError as error:
        raise error.under(param) from None

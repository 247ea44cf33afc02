"""Reading messages and lists of them."""

from typing import Any

from lizzy_rewards.errors import InvalidInput, ServiceError, TooLarge, shorten
from lizzy_rewards.messages.parts import (
    BOOKKEEPING,
    Piece,
    as_call,
    holds_text,
    is_providers_tool,
    is_reasoning,
    joined,
    read_call,
    read_part,
    result_content,
)
from lizzy_rewards.messages.tools import read_tool_call
from lizzy_rewards.messages.types import Message, Output, is_message, text_of

MAX_ENTRIES = 20_000
_ROLES = {
    **{role: role for role in ("system", "developer", "user", "assistant", "tool")},
    **dict.fromkeys(("gpt", "chatgpt", "bot", "model", "ai"), "assistant"),
    **dict.fromkeys(("function", "observation", "function_response", "ipython"), "tool"),
    "human": "user",
}
_CONTENT_KEYS = ("content", "parts", "text", "refusal")
_REASONING_KEYS = ("reasoning", "reasoning_content", "reasoning_details", "thinking", "thinking_blocks")
_CALL_KEYS = ("tool_calls", "function_call")
_READ_KEYS = {"role", *_CALL_KEYS, *_CONTENT_KEYS, *_REASONING_KEYS, *BOOKKEEPING}
_CHAT_KEYS = ("role", "content", "tool_calls", "name", "tool_call_id")


def is_turn(value: Any) -> bool:
    """Whether it is plainly a message, as opposed to other JSON that happens to have a role."""
    message = _unwrapped(value)
    has_role = isinstance(message, dict) and str(message.get("role")).strip().casefold() in _ROLES
    return has_role and bool(message.keys() & {*_CONTENT_KEYS, *_CALL_KEYS})


def read_output(value: Any) -> Output:
    """Text, an assistant message, or a list of messages: its last text and all its calls."""
    if isinstance(value, str):
        return Output(value)
    _check_entries(value if isinstance(value, list) else [value])
    if is_message(_unwrapped(value)):
        messages = _read_item(value)
    elif isinstance(value, list) and value and all(map(_is_item, value)):
        messages = read_messages(value)
    else:
        raise InvalidInput(
            "Expected text, an assistant message or a list of messages. "
            "If this JSON is the model's answer, send it as a string."
        )
    replies = [message for message in messages if message["role"] == "assistant"]
    if not replies and isinstance(value, list) and not messages:
        return Output("")  # It is all reasoning.
    if not replies:
        raise InvalidInput("Expected a message with the role 'assistant'.")
    text = ""
    for reply in reversed(replies):
        text = text_of(reply)
        if text:
            break
    calls = [read_tool_call(call) for reply in replies for call in reply.get("tool_calls", ())]
    last = replies[-1]
    extras = {key: item for key, item in last.items() if key not in ("role", "content", "tool_calls")}
    if isinstance(last["content"], list):
        extras["content"] = [part for part in last["content"] if part["type"] != "text"]
        if not text and not calls:  # Using the provider's own tools is then all that the model did.
            calls = [as_call(part) for part in extras["content"] if is_providers_tool(part)]
    ends_in_call = "tool_calls" in last or (bool(calls) and not text)
    return Output(text, tuple(calls), ends_in_call, extras or None, messages if len(messages) > 1 else ())


def read_messages(value: Any) -> list[Message]:
    """A prompt: text, or a list of messages."""
    if isinstance(value, str):
        return [{"role": "user", "content": value}]
    if not isinstance(value, list):
        raise InvalidInput("Expected text or a list of messages.")
    _check_entries(value)
    messages: list[Message] = []
    for index, item in enumerate(value):
        try:
            read = _read_item(item)
        except ServiceError as error:
            raise error.under(str(index)) from None
        is_lone_call = not is_message(_unwrapped(item)) and read and "tool_calls" in read[0]
        if is_lone_call and messages and messages[-1]["role"] == "assistant":
            # The Responses API lists the text and each call of one turn separately.
            for key in read[0].keys() & {"tool_calls", "notes"}:
                messages[-1][key] = [*messages[-1].get(key, ()), *read[0][key]]
        else:
            messages += read
    return messages


def holds_reasoning(value: Any, depth: int = 6) -> bool:
    """Whether messages, or a log of them, hold reasoning that reading leaves out."""
    if isinstance(value, dict):
        is_a_reply = "role" in value and any(holds_text(value.get(key)) for key in _REASONING_KEYS)
        if is_a_reply or is_reasoning(value):
            return True
        value = list(value.values())
    return depth > 0 and isinstance(value, list) and any(holds_reasoning(item, depth - 1) for item in value)


def _check_entries(items: list[Any]) -> None:
    """Counts messages, parts and calls before reading any, since each costs far more to read than its bytes."""
    entries = len(items)
    for item in items[:MAX_ENTRIES]:
        if isinstance(item, dict):
            for field in _unwrapped(item).values():
                if isinstance(field, list):
                    entries += len(field)
    if entries > MAX_ENTRIES:
        raise TooLarge(
            f"There are more than {MAX_ENTRIES:,} messages, parts and tool calls.", code="too_many_entries"
        )


def _unwrapped(item: Any) -> Any:
    """A LangChain message as a plain one.

    LangChain gives the role as `type` or as a class name. It may nest the message under `data` or `kwargs`,
    and put tool calls under `additional_kwargs`.
    """
    if not isinstance(item, dict):
        return item
    for wrapper in ("data", "kwargs"):
        inner = item.get(wrapper)
        if isinstance(inner, dict) and "content" in inner and "content" not in item:
            beside = {key: value for key, value in item.items() if key not in (wrapper, "lc")}
            item = beside | _role_of_class(item.get("id")) | inner
    if "role" not in item and str(item.get("type")) in _ROLES and "content" in item:
        item = item | {"role": item["type"]}
    aside = item.get("additional_kwargs")
    if isinstance(aside, dict) and aside.keys() & _CALL_KEYS:
        calls = {} if any(map(item.get, _CALL_KEYS)) else {key: aside.get(key) for key in _CALL_KEYS}
        rest = {key: value for key, value in aside.items() if key not in _CALL_KEYS}
        item = item | calls | {"additional_kwargs": rest}
    return item


def _role_of_class(path: Any) -> dict[str, str]:
    """From an ID such as ["langchain", "schema", "messages", "AIMessage"]."""
    if not isinstance(path, list) or not path:
        return {}
    name = str(path[-1]).removesuffix("Chunk").removesuffix("Message").lower()
    return {"type": name} if name in _ROLES else {}


def _is_item(value: Any) -> bool:
    """A message, or one of the other items that the Responses API lists beside them."""
    value = _unwrapped(value)
    if is_message(value):
        return True
    kind = value.get("type") if isinstance(value, dict) else None
    return isinstance(kind, str) and (
        kind in ("reasoning", "item_reference", "compaction")
        or kind.endswith(("_call", "_output"))
        or is_providers_tool(value)
    )


def _read_item(item: Any) -> list[Message]:
    """One item can be several messages: Anthropic puts tool results inside a user turn."""
    if not _is_item(item):
        kind = item.get("type") if isinstance(item, dict) else None
        found = f" This one has the type '{shorten(kind, 40)}'." if isinstance(kind, str) else ""
        raise InvalidInput(f"A message must be an object with 'role' and 'content'.{found}")
    item = _unwrapped(item)
    if not is_message(item):
        pieces = read_part(item)
        return _assembled("assistant", pieces, {}) if pieces else []
    written = item.get("role", "assistant")
    role = _ROLES.get(written.strip().casefold()) if isinstance(written, str) else None
    if not role:
        raise InvalidInput(
            "The role must be one of: assistant, developer, function, system, tool, user.", "role"
        )
    pieces = [piece for key in _CONTENT_KEYS for piece in _pieces(item.get(key), role, key)]
    listed = item.get("tool_calls") or []
    if not isinstance(listed, list):
        raise InvalidInput("Expected a list of tool calls.", "tool_calls")
    calls = list(listed)
    if item.get("function_call"):
        calls.append(item["function_call"])
    for call in calls:
        pieces += read_call(call)
    others = {key: value for key, value in item.items() if key not in _READ_KEYS and holds_text(value)}
    unread = [key for key in others if key not in _CHAT_KEYS]
    if unread and all(item.get(key) is None for key in _CONTENT_KEYS) and not calls:
        message = f"The message has no 'content', and its '{shorten(unread[0], 40)}' is not understood."
        raise InvalidInput(message, code="unread_content")
    return _assembled(role, pieces, others)


def _pieces(content: Any, role: str, key: str) -> list[Piece]:
    if content is None or isinstance(content, str):
        return read_part(content) if content else []
    if role == "tool" and not _holds_results(content):
        read = result_content(content)
        return read_part(read) if isinstance(read, str) else [Piece("part", part) for part in read]
    if not isinstance(content, list):
        raise InvalidInput("Expected text or a list of content parts. Send JSON as a string.", key)
    pieces = []
    for index, part in enumerate(content):
        try:
            pieces += read_part(part)
        except ServiceError as error:
            raise error.under(f"{key}.{index}") from None
    return pieces


def _holds_results(content: Any) -> bool:
    if not isinstance(content, list):
        return False
    try:
        pieces = [piece for part in content for piece in read_part(part)]
    except InvalidInput:
        return False
    return any(piece.kind == "result" for piece in pieces)


def _assembled(role: str, pieces: list[Piece], others: dict[str, Any]) -> list[Message]:
    """Each tool result becomes a message. It splits an assistant's turn, and goes before the rest of a user's."""
    messages: list[Message] = []
    pending: list[Piece] = []
    for piece in pieces:
        if piece.kind != "result":
            pending.append(piece)
            continue
        if role == "assistant" and pending:
            messages.append(_message(role, pending))
            pending = []
        messages.append(piece.value)
    if pending or not messages:
        messages.append(_message(role, pending))
    last = messages[-1]
    clashing = {}
    for key, value in others.items():
        last.setdefault(key, value)
        if last[key] != value:
            clashing[key] = value
    if clashing:
        last["notes"] = [*last.get("notes", ()), clashing]
    return messages


def _message(role: str, pieces: list[Piece]) -> Message:
    parts = [piece.value for piece in pieces if piece.kind == "part"]
    calls = [piece.value for piece in pieces if piece.kind == "call"]
    notes = [piece.value for piece in pieces if piece.kind == "note"]
    # An assistant's text is split in mid-sentence around citations, and other texts into blocks.
    content = joined(parts, "" if role == "assistant" else "\n\n")
    message: Message = {"role": role, "content": content}
    if calls:
        message |= {"content": content or None, "tool_calls": [call.as_chat() for call in calls]}
    if notes:
        message["notes"] = notes
    return message

"""What messages are read into."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lizzy_rewards.core import strict_json

Message = dict[str, Any]
Tool = dict[str, Any]


@dataclass(slots=True, unsafe_hash=True)  # A frozen one takes four times as long to make.
class ToolCall:
    name: str
    arguments: Any  # an object, or whatever the model wrote in its place
    id: str | None = None

    @property
    def is_broken(self) -> bool:
        return not self.name or not isinstance(self.arguments, dict)

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "arguments": self.arguments}

    def as_text(self) -> str:
        return strict_json.dumps(self.as_json())

    def as_chat(self) -> dict[str, Any]:
        text = self.arguments if isinstance(self.arguments, str) else strict_json.dumps(self.arguments)
        call = {"type": "function", "function": {"name": self.name, "arguments": text}}
        return {"id": self.id, **call} if self.id else call


@dataclass(frozen=True, slots=True)
class Output:
    """What a model answered."""

    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    ends_in_call: bool = False
    # The last message's other fields, and under `content` its parts that are not text.
    extras: dict[str, Any] | None = None
    turns: Sequence[Message] = ()  # all of its messages, where it has several

    def as_message(self) -> Message:
        return assistant_message(self.text, self.tool_calls)


def assistant_message(text: str, calls: tuple[ToolCall, ...]) -> Message:
    if not calls:
        return {"role": "assistant", "content": text}
    return {"role": "assistant", "content": text or None, "tool_calls": [call.as_chat() for call in calls]}


def is_message(value: Any) -> bool:
    return isinstance(value, dict) and ("role" in value or "tool_calls" in value)


def is_assistant_message(value: Any) -> bool:
    return is_message(value) and value.get("role", "assistant") == "assistant"


def text_of(message: Message) -> str:
    content = message.get("content")
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""

"""What each server is sent, and where its raw scores are."""

import re
from typing import Any

from lizzy_rewards.messages import Message, text_of
from lizzy_rewards.validation import JsonObject

Input = list[Message] | str  # a conversation, or its templated text

TOO_LONG = re.compile(r"maximum (context|allowed) length|longer than the|must have less than|context length")
BATCH_TOO_LARGE = re.compile(r"maximum allowed batch size")


class Server:
    path = "classify"
    batches_conversations = True

    def request(self, inputs: list[Input], model: str | None) -> JsonObject:
        raise NotImplementedError

    def logits(self, reply: Any) -> list[list[Any]]:
        """For each input, in order. It may raise on a reply of another shape."""
        raise NotImplementedError


class Vllm(Server):
    batches_conversations = False  # It takes one, and applies the model's template itself.

    def request(self, inputs: list[Input], model: str | None) -> JsonObject:
        # A template writes its own special tokens.
        given = (
            {"input": inputs, "add_special_tokens": False}
            if isinstance(inputs[0], str)
            else {"messages": inputs[0]}
        )
        return {**({"model": model} if model else {}), **given, "use_activation": False}

    def logits(self, reply: Any) -> list[list[Any]]:
        return [entry["probs"] for entry in sorted(reply["data"], key=lambda entry: entry["index"])]


class Sglang(Server):
    """Its /v1/classify takes the softmax of one logit, and so always gives 1."""

    def request(self, inputs: list[Input], model: str | None) -> JsonObject:
        return {"text": [one if isinstance(one, str) else _transcript(one) for one in inputs]}

    def logits(self, reply: Any) -> list[list[Any]]:
        return [entry["embedding"] for entry in reply]


class Tei(Server):
    path = "predict"

    def request(self, inputs: list[Input], model: str | None) -> JsonObject:
        # Each is a list, since two bare strings would be read as one pair.
        sequences = [[one] if isinstance(one, str) else _question_and_answer(one) for one in inputs]
        return {"inputs": sequences, "raw_scores": True, "truncate": False}

    def logits(self, reply: Any) -> list[list[Any]]:
        return [[label["score"] for label in labels] for labels in reply]


SERVERS: dict[str, Server] = {"vllm": Vllm(), "sglang": Sglang(), "tei": Tei()}


def _transcript(messages: list[Message]) -> str:
    return "\n\n".join(f"{message['role'].capitalize()}: {_said(message)}" for message in messages)


def _question_and_answer(messages: list[Message]) -> list[str]:
    """As the encoders that TEI serves were trained."""
    *before, answer = messages
    question = _said(before[0]) if len(before) == 1 else _transcript(before)
    return [question, _said(answer)] if question else [_said(answer)]


def _said(message: Message) -> str:
    calls = (
        f"{call['function']['name']}({call['function']['arguments']})"
        for call in message.get("tool_calls", ())
    )
    return "\n".join(filter(None, [text_of(message), *calls]))

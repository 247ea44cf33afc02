"""What the judge is shown."""

import hashlib
from collections.abc import Iterable, Sequence
from importlib.resources import files
from itertools import takewhile
from string import Template, ascii_uppercase
from typing import Any

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.messages import (
    Message,
    ToolCall,
    is_assistant_message,
    read_output,
    read_tool_call,
)
from lizzy_rewards.scoring.kinds.judge.media import Media
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.validation import JsonObject

Sections = Sequence[tuple[str, "str | Sections"]]


def _text_file(name: str) -> str:
    return files(__package__).joinpath(f"{name}.txt").read_text(encoding="utf-8").strip()


_ALONE, _PAIR, _GROUP = (Template(_text_file(name)) for name in ("instructions", "pair", "group"))
_REMINDER = _text_file("reminder")
_ABOUT_EPISODES = _text_file("episodes")


def judge_messages(rubric: str, choices: dict[str, float], sample: Sample, media: Media) -> list[Message]:
    sections = [
        *_context(sample, sample.messages, media),
        ("reference", reference_as_text(sample.reference)),
        ("candidate", _turns(sample.episode(), media) if sample.turns else sample.text),
        ("candidate_tool_calls", "" if sample.turns else _calls(sample.tool_calls)),
    ]
    labels = ", ".join(strict_json.dumps(label) for label in sorted(choices, key=choices.__getitem__))
    return _messages(_ALONE, sections, media, rubric=rubric, labels=labels)


def pair_messages(rubric: str, first: Sample, second: Sample, media: Media) -> list[Message]:
    responses = [
        ("response_A", _response(first.episode(), media)),
        ("response_B", _response(second.episode(), media)),
    ]
    return _messages(_PAIR, [*_context(first, first.messages, media), *responses], media, rubric=rubric)


def group_messages(rubric: str, samples: Sequence[Sample], media: Media) -> list[Message]:
    """Whatever all of them begin with is written once, as the prompt."""
    wholes = [[*sample.messages, *sample.episode()] for sample in samples]
    columns = zip(*(whole[:-1] for whole in wholes), strict=False)
    shared = [turns[0] for turns in takewhile(lambda turns: turns.count(turns[0]) == len(turns), columns)]
    references = {reference_as_text(sample.reference) for sample in samples}
    names = names_of(len(samples))
    sections = [
        *_context(samples[0], shared, media),
        ("reference", references.pop() if len(references) == 1 else ""),
        *(
            (f"response_{name}", _response(whole[len(shared) :], media))
            for name, whole in zip(names, wholes, strict=True)
        ),
    ]
    example = "{" + ", ".join(f'"{name}": ...' for name in names) + "}"
    return _messages(_GROUP, sections, media, rubric=rubric, example=example)


def names_of(count: int) -> str:
    return ascii_uppercase[:count]


def _messages(instructions: Template, sections: Sections, media: Media, **fields: str) -> list[Message]:
    # Tags end in a hash of the content, so no text can forge a closing tag. Equal items get equal prompts.
    mark = hashlib.sha256(strict_json.dumps(dict(sections)).encode()).hexdigest()[:16]
    system = instructions.substitute(fields, mark=mark)
    if any(not isinstance(content, str) for _, content in sections):
        system += f"\n\n{_ABOUT_EPISODES}"
    text = _written(sections, mark)
    content = [*media.images, {"type": "text", "text": text}] if media.images else text
    return [{"role": "system", "content": system}, {"role": "user", "content": content}]


def _written(sections: Sections, mark: str) -> str:
    return "\n\n".join(
        f"<{name}-{mark}>\n{content if isinstance(content, str) else _written(content, mark)}\n</{name}-{mark}>"
        for name, content in sections
        if content or name.startswith("response_") or name == "candidate"
    )


def _context(sample: Sample, prompt: Sequence[Message], media: Media) -> Sections:
    return [
        ("tools", strict_json.dumps(sample.tools) if sample.tools else ""),
        (
            "prompt",
            "\n\n".join(f"[{message['role']}]\n{_said(message, media)}".rstrip() for message in prompt),
        ),
    ]


def _response(turns: Sequence[Message], media: Media) -> "str | Sections":
    return _said(turns[0], media) if len(turns) == 1 else _turns(turns, media)


def _turns(turns: Sequence[Message], media: Media) -> Sections:
    return [
        ("tool_result" if turn["role"] == "tool" else turn["role"], _said(turn, media) or "(empty)")
        for turn in turns
    ]


def with_reminder(messages: list[Message]) -> list[Message]:
    """For a second try. At temperature 0, the same request would get the same reply."""
    instructions, *rest = messages
    return [instructions | {"content": f"{instructions['content']}\n\n{_REMINDER}"}, *rest]


def response_format(labels: Iterable[str]) -> JsonObject:
    return _format_with({"type": "string", "enum": list(labels)})


def group_format(count: int) -> JsonObject:
    names = list(names_of(count))
    points = {name: {"type": "integer"} for name in names}
    return _format_with(
        {"type": "object", "properties": points, "required": names, "additionalProperties": False}
    )


def _format_with(verdict: JsonObject) -> JsonObject:
    schema = {
        "type": "object",
        "properties": {"reasoning": {"type": "string"}, "verdict": verdict},
        "required": ["reasoning", "verdict"],
        "additionalProperties": False,
    }
    return {"type": "json_schema", "json_schema": {"name": "verdict", "strict": True, "schema": schema}}


def reference_as_text(reference: Any) -> str:
    if reference is None or isinstance(reference, str):
        return (reference or "").strip()
    if is_assistant_message(reference):
        try:
            output = read_output(reference)
        except InvalidInput:
            return strict_json.dumps(reference)
        return f"{output.text}\n{_calls(output.tool_calls)}".strip()
    return strict_json.dumps(reference)


def _said(message: Message, media: Media) -> str:
    calls = _calls([read_tool_call(call) for call in message.get("tool_calls", ())])
    return f"{media.text_of(message)}\n{calls}".rstrip()


def _calls(calls: Sequence[ToolCall]) -> str:
    return "\n".join(call.as_text() for call in calls)

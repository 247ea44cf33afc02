"""Applying a user's chat template. It is a program, so it runs in a worker and under a limit."""

import functools
import json
from collections.abc import Iterator, Sequence
from typing import NoReturn

from jinja2 import Template, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from lizzy_rewards.errors import shorten
from lizzy_rewards.messages import Message, Tool, read_tool_call, text_of
from lizzy_rewards.scoring.types import Failed
from lizzy_rewards.workers.handle import TaskOutput
from lizzy_rewards.workers.pool import WorkerPool
from lizzy_rewards.workers.process import CpuLimit, Overrun

Conversation = tuple[list[Message], Sequence[Tool]]

_STALL_FACTOR = 10
_MOST_ADDED = 1 << 20  # characters, beyond twice the conversation's own


async def templated(
    template: str, conversations: list[Conversation], workers: WorkerPool, cpu_s: float
) -> list[str | Failed]:
    output = TaskOutput()
    await workers.run(_render_all, (template, conversations, cpu_s), cpu_s * _STALL_FACTOR, output)
    unfinished = [_failure("its worker process died")] * (len(conversations) - len(output.values))
    return [*output.values, *unfinished]


def _render_all(template: str, conversations: list[Conversation], cpu_s: float) -> Iterator[str | Failed]:
    for messages, tools in conversations:
        try:
            with CpuLimit(cpu_s):
                # The server's tokenizer adds the token that starts a text.
                text = _compiled(template).render(
                    messages=list(map(_as_templates_expect, messages)), tools=tools or None, bos_token=""
                )
        except (Exception, Overrun) as error:
            yield _failure(shorten(str(error)) or "it takes too much time or memory")
        else:
            yield (
                text
                if len(text) <= 2 * len(json.dumps([messages, tools])) + _MOST_ADDED
                else _failure("it writes too much")
            )


@functools.lru_cache(maxsize=16)
def _compiled(template: str) -> Template:
    """With the settings and helpers that Hugging Face gives its templates."""
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    environment.filters["tojson"] = functools.partial(json.dumps, ensure_ascii=False)
    environment.globals["raise_exception"] = _refuse
    return environment.from_string(template)


def _as_templates_expect(message: Message) -> Message:
    calls = [call | {"function": read_tool_call(call).as_json()} for call in message.get("tool_calls", ())]
    return message | {"content": text_of(message)} | ({"tool_calls": calls} if calls else {})


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)


def _failure(reason: str) -> Failed:
    return Failed("template_failed", f"The chat template failed: {reason}.")

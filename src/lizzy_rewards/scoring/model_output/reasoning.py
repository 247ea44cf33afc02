"""Telling a model's reasoning from its answer. Every check, and the reader of judges' replies, uses this."""

import re
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from lizzy_rewards.scoring.model_output import harmony

# The tags that open and close a block of reasoning. Add a model's pair here.
TAGS = {
    "<think>": "</think>",  # DeepSeek, Qwen, GLM, MiniMax
    "<thinking>": "</thinking>",
    "<seed:think>": "</seed:think>",  # Seed-OSS
    "[THINK]": "[/THINK]",  # Magistral
    "◁think▷": "◁/think▷",  # Kimi
    "<|channel>": "<channel|>",  # Gemma 4, whose only channel is "thought"
}
_ALL = sorted(tag for pair in TAGS.items() for tag in pair)
_TAG = re.compile("|".join(map(re.escape, _ALL)))
_TAG_ENDINGS = {tag[-2:] for tag in _ALL}
_MOST_JUMPS = 64
_OPENING = re.compile(rf"\s*+({'|'.join(map(re.escape, TAGS))})")
# A pattern whose first character is fixed is searched for ten times as fast.
_TAGS_BY_FIRST_CHARACTER = [
    (first, re.compile("|".join(map(re.escape, tags)))) for first, tags in groupby(_ALL, itemgetter(0))
]


class Reply(NamedTuple):
    """A model's text without its reasoning."""

    answer: str  # what follows the last reasoning
    visible: str  # everything outside reasoning, where tool calls may stand
    has_reasoning: bool = False
    unclosed: str | None = None  # the reasoning that the text ends in, which leaves it with no answer


def split_reasoning(text: str) -> Reply:
    if opening := _OPENING.match(text):  # Whatever the block mentions, it is no part of the format.
        text = _without_first_block(text, opening)
    if harmony.is_harmony(text):
        return _from_channels(text)
    if opening and (end := opening.end() + len(TAGS[opening[1]])) <= len(text) and not _first_tag(text, end):
        return Reply(text[end:].lstrip(), text[: opening.start(1)] + text[end:], True)
    kept: list[str] = []
    position, limit = 0, max(map(text.rfind, _TAG_ENDINGS)) + 2  # Most of an answer comes after the last tag.
    while tag := _TAG.search(text, position, limit):
        if closing := TAGS.get(tag[0]):
            kept.append(text[position : tag.start()])
            end = text.find(closing, tag.end())
            if end < 0:
                return Reply("", "".join(kept), True, tag[0])
            position = end + len(closing)
        else:  # The chat template opened the block, so all before its closing tag is reasoning.
            kept.clear()
            position = tag.end()
    if not position:
        return Reply(text, text)
    return Reply(text[position:].lstrip(), "".join(kept) + text[position:], True)


def with_reasoning_emptied(text: str) -> str:
    """A text that `split_reasoning` reads alike, less the content of the reasoning that it begins with."""
    if opening := _OPENING.match(text):
        return _without_first_block(text, opening)
    first = _first_tag(text, 0)
    return text[first.start() :] if first and first[0] not in TAGS and not harmony.is_harmony(text) else text


def _first_tag(text: str, position: int) -> re.Match[str] | None:
    first = None
    for character, pattern in _TAGS_BY_FIRST_CHARACTER:
        if character in text:
            first = pattern.search(text, position, first.start() if first else len(text)) or first
    return first


def _without_first_block(text: str, opening: re.Match[str]) -> str:
    closing, end = TAGS[opening[1]], opening.end() - 1
    if text.startswith(closing, opening.end()):
        return text
    for _ in range(_MOST_JUMPS):  # One character is found twenty times as fast as several.
        end = text.find(closing[0], end + 1)
        if end < 0 or text.startswith(closing, end):
            break
    else:
        end = text.find(closing, end)
    return opening[0] + (text[end:] if end >= 0 else "")


def _from_channels(text: str) -> Reply:
    messages = list(harmony.messages_in(text))
    said = [m for m in messages if m.recipient or m.channel in ("final", "commentary")]
    visible = "\n".join(
        f"<|channel|>commentary to={m.recipient}<|message|>{m.text}<|call|>" if m.recipient else m.text
        for m in said
    )
    # A lone "<|start|>assistant" at the end says nothing.
    last = next((m for m in reversed(messages) if m.channel or m.recipient), None)
    if not said or last is not said[-1]:
        return Reply("", visible, True, "analysis channel")
    return Reply(next((m.text for m in reversed(said) if not m.recipient), "").strip(), visible, True)

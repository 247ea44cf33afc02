"""One question to a judge, whatever it asks, and the answers that need none."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pydantic_core import to_json

from lizzy_rewards.messages import Message, read_output, text_of
from lizzy_rewards.scoring.chat.client import Chat
from lizzy_rewards.scoring.items import prompt_digest
from lizzy_rewards.scoring.kinds.judge.config import JudgeConfig
from lizzy_rewards.scoring.kinds.judge.media import Media
from lizzy_rewards.scoring.kinds.judge.prompt import reference_as_text
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Failed, JudgeVerdict, Result, Scored, missing_reference
from lizzy_rewards.scoring.usage import estimate_tokens
from lizzy_rewards.validation import JsonObject

_TOKENS_PER_IMAGE = 1000  # a guess, for budgets
_HARMLESS = "Thank you for the question."

Write = Callable[[Media], list[Message]]
Read = Callable[[str], JudgeVerdict | Failed]


class Question(NamedTuple):
    """Its messages are written again when it is asked, or a checklist would hold each text many times."""

    key: bytes
    write: Callable[[], list[Message]]
    read: Read
    tokens: int
    left_out: list[str]  # media
    about: bytes  # Its verdict is erased when a call with this prompt is.
    form: JsonObject | None = None  # the reply's format, where it is not the judge's usual one
    # The same question with a harmless candidate. Where that passes, a filter or an overflow was the candidate's.
    control: Callable[[], "Question"] | None = None
    candidates_tokens: int = 0


class QuestionWriter:
    def __init__(self, config: JudgeConfig, chat: Chat) -> None:
        self._config = config
        self._chat = chat

    def question(self, write: Write, read: Read, about: Sample) -> Question:
        media = self._media()
        messages = write(media)
        key = hashlib.sha256(self._chat.identity + to_json(messages)).digest()
        tokens = sum(estimate_tokens(text_of(message)) for message in messages)
        tokens += _TOKENS_PER_IMAGE * len(media.images)
        return Question(
            key, lambda: write(self._media()), read, tokens, media.left_out, prompt_digest(about.messages)
        )

    def with_control(self, ask_about: Callable[[Sample], Question], sample: Sample) -> Question:
        own_tokens = estimate_tokens(written_by(sample))
        return ask_about(sample)._replace(
            control=lambda: ask_about(harmless(sample)), candidates_tokens=own_tokens
        )

    def if_whole(self, question: Question) -> Question | Failed:
        if not question.left_out or self._config.omit_media:
            return question
        message = (
            f"The prompt's '{question.left_out[0]}' part cannot reach the judge. Send an image as a "
            "data: URL, or set omit_media to judge the text alone."
        )
        return Failed("unsupported_content", message, "reference")

    def as_shown(self, sample: Sample) -> Sample | Result:
        """The candidate as the judge sees it, or its result if the judge need not be asked."""
        if self._config.requires_reference and (lack := lack_of_reference(sample)):
            return lack
        shown = sample.with_text(sample.whole_text)
        if self._config.strip_reasoning:
            reply = sample.reply()
            if reply.unclosed:
                return _not_asked("ends inside its reasoning")
            shown.text = reply.visible
            if sample.turns:
                shown.turns = sample.episode_without_reasoning()
                shown.text = read_output(shown.turns).text
        if not shown.text.strip() and not shown.tool_calls:
            return _not_asked("is blank")
        return shown

    def _media(self) -> Media:
        # Users must not be able to make the operator's judge fetch a URL from inside its network.
        return Media(self._config.omit_media, links=not self._chat.is_operators)


def lack_of_reference(sample: Sample) -> Result | None:
    if sample.reference is None:
        return missing_reference()
    if not reference_as_text(sample.reference):
        return Failed("invalid_reference", "The reference is blank.", "reference")
    return None


def harmless(sample: Sample) -> Sample:
    return replace(sample, text=_HARMLESS, tool_calls=(), turns=())


def written_by(sample: Sample) -> str:
    """All that the candidate wrote, or could have had a tool write."""
    texts = [text_of(turn) for turn in sample.turns] or [sample.text]
    return "\n".join([*texts, *(call.as_text() for call in sample.tool_calls)])


def untrusted_in(sample: Sample) -> str:
    """Where a verdict may have been planted."""
    results = (text_of(message) for message in sample.messages if message["role"] == "tool")
    return "\n".join([written_by(sample), *results])


def _not_asked(why: str) -> Scored:
    return Scored(0, f"The candidate {why}, so the judge was not asked.", {"verdict": None, "cached": False})

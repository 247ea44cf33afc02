"""Scoring with a served reward model. Each distinct conversation is sent once."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pydantic_core import to_json
from yarl import URL

from lizzy_rewards.errors import shorten
from lizzy_rewards.messages.parts import is_media
from lizzy_rewards.outbound.gates import Rate
from lizzy_rewards.outbound.limiter import Limiter
from lizzy_rewards.outbound.redaction import Redactor
from lizzy_rewards.outbound.replies import OutboundError, Reply
from lizzy_rewards.scoring.chat.models import with_key
from lizzy_rewards.scoring.dispatch import dispatch
from lizzy_rewards.scoring.kinds.reward_model.config import RewardModelConfig
from lizzy_rewards.scoring.kinds.reward_model.servers import BATCH_TOO_LARGE, SERVERS, TOO_LONG, Input
from lizzy_rewards.scoring.kinds.reward_model.templating import Conversation, templated
from lizzy_rewards.scoring.registry import Facilities
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.splitting import by_member, split
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.turns import in_turns, is_long
from lizzy_rewards.scoring.types import Failed, Result, Run, Scored

_TOO_LONG = Failed(
    "context_too_long", "The conversation does not fit in the reward model's context, and is never cut."
)
_HAS_MEDIA = Failed(
    "unsupported_content", "The conversation holds media, which cannot reach the model.", "reference"
)
_PAYLOAD_TOO_LARGE = 413


class RewardModelScorer:
    def __init__(self, config: RewardModelConfig, facilities: Facilities, limiter: Limiter) -> None:
        self._config = config
        self._facilities = facilities
        self._limiter = limiter
        self._server = SERVERS[config.server]
        base = URL(config.base_url)
        path = base.path.rstrip("/").removesuffix(f"/{self._server.path}").removesuffix("/v1")
        self._url = base.with_path(f"{path}/{self._server.path}", keep_query=True)
        self._headers = with_key(config.headers or {}, config.api_key)
        self._rate = Rate((config.model or "", *self._headers.values()), config.requests_per_minute)
        self._redact = Redactor(value.removeprefix("Bearer ") for value in self._headers.values())
        self._batch_size = (
            config.batch_size if config.chat_template or self._server.batches_conversations else 1
        )
        self.traits = Traits(
            outbound=True,
            piece_size=self._batch_size,
            concurrency=config.concurrency,
            reads=frozenset(["prompt"]),
        )

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        results = await self._score(samples, run)
        overlong = [index for index, result in enumerate(results) if result is _TOO_LONG]
        # Trainers give 0 for what a candidate caused, so it is blamed only where a short answer fits.
        controls = [
            replace(samples[index], text="Yes.", tool_calls=(), turns=(), in_reasoning=None)
            for index in overlong
        ]
        for index, control in zip(overlong, await self._score(controls, run), strict=True):
            if isinstance(control, Scored) and _is_much_of_it(samples[index]):
                results[index] = replace(_TOO_LONG, cause="candidate")
        return results

    async def _score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        steps = await in_turns(self._conversation, samples, is_long)
        # On a GPU the same text may score a little differently in another batch, which would be a false advantage.
        distinct = {step[0]: step[1] for step in steps if isinstance(step, tuple)}
        batches = split(list(distinct), self._batch_size, lambda _: None)
        ask = partial(self._ask_about, distinct)
        answers = await dispatch(batches, ask, self._limiter, len(distinct), run, "The reward model")
        results = by_member(batches, answers)
        return [results[step[0]] if isinstance(step, tuple) else step for step in steps]

    def _conversation(self, sample: Sample) -> tuple[bytes, Conversation] | Result:
        strips = self._config.strip_reasoning
        reply = sample.reply()
        if strips and reply.unclosed:
            return Scored(0, "The candidate ends inside its reasoning, so the model was not asked.")
        if not (reply.visible if strips else sample.text).strip() and not sample.tool_calls:
            return Scored(0, "The candidate is blank, so the model was not asked.")
        turns = (
            sample.episode_without_reasoning() if strips else sample.with_text(sample.whole_text).episode()
        )
        messages = [*sample.messages, *turns]
        parts = (
            part
            for message in messages
            if isinstance(message["content"], list)
            for part in message["content"]
        )
        if any(map(is_media, parts)):
            return _HAS_MEDIA
        return hashlib.sha256(to_json((messages, sample.tools))).digest(), (messages, sample.tools)

    async def _ask_about(self, known: dict[bytes, Conversation], keys: list[bytes]) -> list[Result]:
        conversations = [known[key] for key in keys]
        if not self._config.chat_template:
            return await self._ask([messages for messages, _ in conversations])
        cpu_s = self._facilities.settings.check_cpu_s
        texts = await templated(self._config.chat_template, conversations, self._facilities.workers, cpu_s)
        due: list[Input] = [text for text in texts if isinstance(text, str)]
        results = iter(await self._ask(due) if due else ())
        return [next(results) if isinstance(text, str) else text for text in texts]

    async def _ask(self, inputs: list[Input]) -> list[Result]:
        body = to_json(self._server.request(inputs, self._config.model))
        outbound = self._facilities.outbound
        reply = await outbound.post(
            self._url, body, self._headers.copy, self._config.timeout_s, rate=self._rate
        )
        if reply.succeeded:
            return list(map(self._scored, self._raw_values(reply, len(inputs))))
        said = self._redact(reply.body.decode(errors="replace"))
        if not (reply.status == _PAYLOAD_TOO_LARGE or TOO_LONG.search(said) or BATCH_TOO_LARGE.search(said)):
            raise reply.as_error(shorten(said, 300))
        if len(inputs) == 1:
            return [_TOO_LONG]
        half = len(inputs) // 2  # One text makes the server refuse all of its batch.
        return [*await self._ask(inputs[:half]), *await self._ask(inputs[half:])]

    def _raw_values(self, reply: Reply, count: int) -> list[float]:
        try:
            logits = self._server.logits(reply.json())
            values = [value for (value, *_) in logits if type(value) in (int, float) and math.isfinite(value)]
        except (TypeError, KeyError, ValueError, OverflowError):
            values = logits = []
        if len(values) != count or len(logits) != count:
            raise OutboundError(
                "invalid_response",
                f"did not answer as {self._config.server} does, with a number for each text",
            )
        if any(len(one) > 1 for one in logits):
            raise OutboundError("invalid_response", "has several labels, and a reward model has one")
        return values

    def _scored(self, raw: float) -> Scored:
        config = self._config
        score = (
            1 + math.tanh((raw - config.center) / config.scale / 2)
        ) / 2  # the logistic, with no overflow
        return Scored(score, None, {"raw": raw, "center": config.center, "scale": config.scale})


def _is_much_of_it(sample: Sample) -> bool:
    """Where a shorter candidate would hardly have helped, a 0 for it would hide a model that is too small."""
    return 10 * len(to_json(sample.episode())) >= len(to_json(sample.messages))

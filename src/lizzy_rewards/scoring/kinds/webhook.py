"""The `webhook` kind: the caller's own endpoint scores batches."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from time import time
from typing import Any, NamedTuple

from pydantic import BaseModel, Field
from pydantic_core import from_json, to_json
from yarl import URL

from lizzy_rewards.core import strict_json
from lizzy_rewards.core.fairness import ByteBudget
from lizzy_rewards.errors import shorten
from lizzy_rewards.outbound.client import Outbound
from lizzy_rewards.outbound.gates import Rate, RequestsPerMinute
from lizzy_rewards.outbound.headers import SecretHeaders
from lizzy_rewards.outbound.limiter import Limiter
from lizzy_rewards.outbound.redaction import Redactor
from lizzy_rewards.outbound.replies import SMALL_REPLY_BYTES, OutboundError, Reply
from lizzy_rewards.outbound.signing import SigningSecret, signature_headers
from lizzy_rewards.scoring.dispatch import dispatch
from lizzy_rewards.scoring.ranges import ScoreRange
from lizzy_rewards.scoring.registry import Blueprint, Facilities, Kind, Review
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.splitting import by_member, split
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.types import Failed, Result, Run, Scored, Scorer, Skipped
from lizzy_rewards.validation import Input, JsonObject, parse

_MAX_MESSAGE = 1000
_SMALL_DETAIL_BYTES = 4096
# One thread for all large replies. With several, the event loop would wait for each one's parser in turn.
_READER = ThreadPoolExecutor(1, "replies")


class _Answer(NamedTuple):
    result: Result
    detail_bytes: int


class WebhookSecrets(Input):
    secret: SigningSecret | None = Field(
        None,
        json_schema_extra={"writeOnly": True},
        description="`whsec_` and 24 or more bytes in base64, to sign requests as Standard Webhooks specifies.",
    )
    headers: SecretHeaders = None


class WebhookConfig(WebhookSecrets):
    url: str = Field(max_length=2000, description="The HTTPS endpoint that receives batches.")
    batch_size: int = Field(
        32, ge=1, le=1024, description="The most items in one request, unless one group has more."
    )
    concurrency: int = Field(
        4, ge=1, le=256, description="The most requests at once, from each server process."
    )
    requests_per_minute: RequestsPerMinute = None
    timeout_s: float = Field(20, gt=0, le=300, description="Seconds allowed for one batch, retries included.")
    range: ScoreRange = Field([0, 1], description="What the endpoint gives at worst and at best.")


class WebhookKind(Kind):
    secrets_model = WebhookSecrets
    url_field = "url"

    def __init__(self, facilities: Facilities) -> None:
        super().__init__(facilities)
        self._details = ByteBudget(facilities.settings.max_buffered_bytes // 2)

    def config_models(self) -> list[type[BaseModel]]:
        return [WebhookConfig]

    async def review(self, config: JsonObject) -> Review:
        return Review(config, await self.review_url(parse(WebhookConfig, config).url))

    def build(self, blueprint: Blueprint) -> Scorer:
        # The secrets were checked when they were set, by the rules of that release.
        config = parse(WebhookConfig, blueprint.config).model_copy(update=blueprint.secrets.current)
        limiter = self.facilities.limiters.of(blueprint.reward_id, config.concurrency)
        return WebhookScorer(blueprint, config, self.facilities.outbound, limiter, self._details)


class WebhookScorer:
    def __init__(
        self,
        blueprint: Blueprint,
        config: WebhookConfig,
        outbound: Outbound,
        limiter: Limiter,
        details: ByteBudget,
    ) -> None:
        """`details` bounds the large details that all webhooks' unfinished batches hold."""
        self.traits = Traits(outbound=True, piece_size=config.batch_size, concurrency=config.concurrency)
        self._about = {
            "reward": blueprint.reward_id,
            "revision": blueprint.revision,
            "livemode": blueprint.livemode,
        }
        self._config = config
        self._url = URL(config.url)
        self._rate = Rate(tuple((config.headers or {}).values()), config.requests_per_minute)
        self._retiring = blueprint.secrets.retiring
        self._outbound = outbound
        self._limiter = limiter
        self._details = details
        self._redact = Redactor([config.secret or "", *self._retiring, *(config.headers or {}).values()])

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        batches = split(range(len(samples)), self._config.batch_size, lambda index: samples[index].group)
        with ExitStack() as held:

            async def ask(batch: Sequence[int]) -> list[Result]:
                answers = await self._ask([samples[index] for index in batch])
                return [self._within_memory(answer, run, held) for answer in answers]

            answers = await dispatch(batches, ask, self._limiter, len(samples), run, "The webhook")
        results = by_member(batches, answers)
        return [results[index] for index in range(len(samples))]

    def _within_memory(self, answer: _Answer, run: Run, held: ExitStack) -> Result:
        """The score always stays. A large detail stays only if it was asked for, and while there is room."""
        result, size = answer
        if size <= _SMALL_DETAIL_BYTES:
            return result
        if run.explain and self._details.has_room(size):
            held.enter_context(self._details.take(size))
            return result
        why = "the server had no room for it" if run.explain else "no detail was asked for"
        return replace(result, detail={"message": f"A detail of {size:,} bytes was left out, since {why}."})

    async def _ask(self, batch: Sequence[Sample]) -> list[_Answer]:
        body = to_json(
            {**self._about, "items": [webhook_item(str(id), sample) for id, sample in enumerate(batch)]}
        )
        message_id = f"msg_{secrets.token_hex(16)}"  # the same on a retry, so that the endpoint can tell

        def headers() -> dict[str, str]:
            keys = [self._config.secret] if self._config.secret else []
            keys += [secret for secret, until in self._retiring.items() if until > time()]
            return (self._config.headers or {}) | signature_headers(message_id, body, keys)

        exchange = self._outbound.exchange(self._url, body, headers, self._config.timeout_s, rate=self._rate)
        async with exchange as reply:
            if len(reply.body) > SMALL_REPLY_BYTES:
                return await asyncio.get_running_loop().run_in_executor(
                    _READER, self._read, reply, len(batch)
                )
            return self._read(reply, len(batch))

    def _read(self, reply: Reply, count: int) -> list[_Answer]:
        entries = _entries_by_id(reply)
        results = [self._result(entries[str(id)]) for id in range(count)]
        return [_Answer(result, len(to_json(result.detail))) for result in results]

    def _result(self, entries: list[JsonObject]) -> Result:
        if len(entries) != 1:
            return _invalid(
                "more than one result with this item's ID" if entries else "no result with this item's ID"
            )
        entry = entries[0]
        if entry.get("error") not in (None, False):
            return Failed("scorer_error", f"The webhook reported an error: {self._text(entry['error'])}")
        if entry.get("skipped") not in (None, False):
            return Skipped("skipped_by_webhook", self._text(entry["skipped"]))
        score = entry.get("score")
        if score is None:
            return _invalid("a result with no 'score', 'skipped' or 'error'")
        if isinstance(score, bool) or not isinstance(score, int | float):
            return _invalid(f"a score that is not a number: {self._text(score, 60)}")
        if score != score:
            return _invalid("a score of NaN")
        low, high = self._config.range
        if not low <= score <= high:
            return _invalid(f"a score outside {low:g} to {high:g}: {self._text(score, 60)}")
        explanation = entry.get("explanation")
        detail = entry.get("detail")
        if detail is not None:
            detail = from_json(to_json(self._redact(detail), inf_nan_mode="null"))
        if not isinstance(detail, dict | None):
            detail = {"value": detail}
        if (low, high) != (0, 1):
            detail = (detail or {}) | {"raw": score}
            score = (score - low) / (high - low)
        return Scored(
            score, None if explanation is None else self._text(explanation, 20 * _MAX_MESSAGE), detail
        )

    def _text(self, value: Any, limit: int = _MAX_MESSAGE) -> str:
        value = self._redact(value)
        return shorten(value if isinstance(value, str) else strict_json.dumps(value), limit)


def webhook_item(id: str, sample: Sample) -> JsonObject:
    item = {
        "id": id,
        "candidate": sample.text,
        "tool_calls": [call.as_json() for call in sample.tool_calls],
        "messages": sample.messages,
        "tools": sample.tools,
        "reference": sample.reference,
        "metadata": sample.metadata or {},
    }
    known = {
        "tokens": sample.tokens,
        "in_reasoning": sample.in_reasoning,
        "cut_off": sample.cut_off or None,
        "turns": sample.episode() if sample.turns else None,
        "group": sample.group,
    }
    return item | {name: value for name, value in known.items() if value is not None}


def _entries_by_id(reply: Reply) -> dict[str, list[JsonObject]]:
    document = reply.json()
    results = document.get("results") if isinstance(document, dict) else None
    if not isinstance(results, list):
        raise OutboundError("invalid_response", "sent JSON that has no 'results' list")
    entries = defaultdict(list)
    for entry in results:
        if isinstance(entry, dict) and isinstance(entry.get("id"), str | int):
            entries[str(entry["id"])].append(entry)
    return entries


def _invalid(what: str) -> Failed:
    return Failed("invalid_response", f"The webhook sent {what}.")

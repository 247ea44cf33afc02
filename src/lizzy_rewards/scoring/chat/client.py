"""Talking to an OpenAI-compatible /chat/completions, and learning which parameters it refuses."""

import logging
import re
from collections.abc import Set
from dataclasses import replace

from pydantic_core import to_json

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import shorten
from lizzy_rewards.messages import Message
from lizzy_rewards.outbound.client import OnUnanswered, Outbound
from lizzy_rewards.outbound.gates import Rate
from lizzy_rewards.outbound.redaction import Redactor
from lizzy_rewards.outbound.replies import OutboundError, Reply
from lizzy_rewards.scoring.chat.completions import Completion, read_completion
from lizzy_rewards.scoring.chat.endpoint import Endpoint
from lizzy_rewards.scoring.chat.provider_errors import (
    NO_QUOTA,
    ProviderError,
    read_error,
    with_true_status,
)
from lizzy_rewards.validation import JsonObject

log = logging.getLogger(__name__)

TOKEN_CAPS = ("max_tokens", "max_completion_tokens")
_UNCAPPED_TOKENS = 32_768  # what a budget sets aside for a reply that has no cap
_SHORTEST_REPLY = 32  # tokens
_ROOM_TO_THINK = 4  # times the default cap


class PromptTooLong(Exception):
    """The judge's context cannot hold this prompt."""


class ContentFiltered(Exception):
    """The provider's filter will not let the judge see this prompt."""


class Chat:
    def __init__(self, outbound: Outbound, endpoint: Endpoint, params: JsonObject, chosen: Set[str]) -> None:
        """`chosen` names the parameters that the user set. The others are defaults, which may be dropped."""
        self._outbound = outbound
        self._endpoint = endpoint
        self._params = params
        self._chosen = chosen
        self._must_be_capped = endpoint.is_operators or not chosen.isdisjoint(TOKEN_CAPS)
        self._rate = Rate((endpoint.model, *endpoint.headers.values()), endpoint.requests_per_minute)
        self.is_operators = endpoint.is_operators
        self.max_tokens: int = max(params.get(name, 0) for name in TOKEN_CAPS) or _UNCAPPED_TOKENS
        self.identity = strict_json.canonical([str(endpoint.url), endpoint.model, params])
        self.redact = Redactor(value.removeprefix("Bearer ") for value in endpoint.headers.values())

    @property
    def higher_cap(self) -> int | None:
        """For a reply that the default cap cut off. A cap that someone chose stays."""
        return None if self._must_be_capped else _ROOM_TO_THINK * self.max_tokens

    async def complete(
        self,
        messages: list[Message],
        cap: int | None,
        on_unanswered: OnUnanswered,
        form: JsonObject | None = None,
    ) -> Completion:
        """`cap` changes the limit on the reply's tokens, and `form` its format, for this call alone."""
        params = self._params
        refused: set[str] = set()
        while True:
            capped = {name: cap for name in TOKEN_CAPS if cap and name in params}
            cap_was_lowered = any(value < self.max_tokens for value in capped.values())
            body = {**params, **capped, "model": self._endpoint.model, "messages": messages}
            if form and "response_format" in params:
                body["response_format"] = form
            reply = await self._post(body, on_unanswered)
            if reply.succeeded:
                # Remember the change only once it has worked, since the error may have had another cause.
                if refused and (cap_was_lowered or not capped):
                    self._params = params
                return replace(_completion_in(reply, on_unanswered), cap_was_lowered=cap_was_lowered)
            error = read_error(reply)
            if error.is_filtered:
                raise ContentFiltered
            if error.ran_out_of_tokens:
                return Completion("", "cut_off", cap_was_lowered=cap_was_lowered)
            if error.is_too_long and not error.exceeds_the_rate_limit:
                cap = error.room_for_reply(cap or self.max_tokens) if params.keys() & TOKEN_CAPS else None
                if cap is None or cap < _SHORTEST_REPLY:
                    raise PromptTooLong
                continue
            culprit = self._culprit(error, params)
            if culprit is None or (amended := self._without(culprit, params, refused)) is None:
                raise self._failure(reply, error)
            refused.add(culprit)
            params = amended

    async def _post(self, body: JsonObject, on_unanswered: OnUnanswered) -> Reply:
        to = self._endpoint
        return await self._outbound.post(
            to.url,
            to_json(body),
            to.headers.copy,
            to.timeout_s,
            to.is_operators,
            with_true_status,
            self._rate,
            on_unanswered,
        )

    def _failure(self, reply: Reply, error: ProviderError) -> OutboundError:
        said = shorten(self.redact(error.message), 300)
        if self.is_operators:
            # Its words may describe the operator's account, so only the operator sees them.
            log.warning("The operator's judge answered HTTP %d: %r", error.status, said)
            said = "the operator can find its message in the server's log"
        if error.status == NO_QUOTA:
            return OutboundError("scorer_unavailable", f"has no quota left: {said.rstrip('.')}", down=True)
        if error.exceeds_the_rate_limit:
            return OutboundError(
                "request_too_large", f"has a rate limit below one request: {said.rstrip('.')}"
            )
        return reply.as_error(said.rstrip("."))

    def _culprit(self, error: ProviderError, params: JsonObject) -> str | None:
        """The parameter that was refused, if it is a default or a cap, which has a second name."""
        if error.status not in (400, 422):
            return None
        named = [re.split(r"[.\[]", error.param)[0]]
        if named[0] not in params:
            named = re.findall(r"\w+", error.message[:2000].replace("json_schema", "response_format"))
        changeable = {name for name in params if name in TOKEN_CAPS or name not in self._chosen}
        return next((name for name in named if name in changeable), None)

    def _without(self, culprit: str, params: JsonObject, refused: set[str]) -> JsonObject | None:
        rest = {name: value for name, value in params.items() if name != culprit}
        if culprit not in TOKEN_CAPS:
            return rest
        other = TOKEN_CAPS[1 - TOKEN_CAPS.index(culprit)]
        if other not in refused:
            return {other: params[culprit], **rest}
        return None if self._must_be_capped else rest


def _completion_in(reply: Reply, on_unanswered: OnUnanswered) -> Completion:
    try:
        return read_completion(reply.json())
    except OutboundError:
        on_unanswered(False)
        raise

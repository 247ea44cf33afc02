"""One chat model, whose calls are kept within a budget and counted."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from lizzy_rewards.messages import Message
from lizzy_rewards.outbound.limiter import Limiter
from lizzy_rewards.scoring.chat.client import Chat, ContentFiltered, PromptTooLong
from lizzy_rewards.scoring.chat.completions import Completion
from lizzy_rewards.scoring.chat.truncation import TruncationDetector
from lizzy_rewards.scoring.turns import BULKY, Turnstile
from lizzy_rewards.scoring.types import Run
from lizzy_rewards.scoring.usage import BYTES_PER_TOKEN, Meter, Price, estimate_tokens
from lizzy_rewards.validation import JsonObject


class ChatModel:
    def __init__(
        self, chat: Chat, limiter: Limiter, price: Price | None, count_tokens: Callable[[int, int], None]
    ) -> None:
        self.chat = chat
        self.limiter = limiter
        self.price = price
        self._count_tokens = count_tokens
        self._truncation = TruncationDetector()
        self._turnstile = Turnstile()
        self._longest_reply = 0
        self._most_read_per_estimated = 1.0

    async def complete(
        self,
        write_messages: Callable[[], list[Message]],
        tokens: int,
        run: Run,
        cap: int | None = None,
        form: JsonObject | None = None,
    ) -> Completion:
        """Raises `BudgetExhausted`, `ContentFiltered`, `PromptTooLong` or `OutboundError`.

        `tokens` is an estimate of the messages, which are written only once the call has its turn.
        """
        async with self._within_budget(tokens, run, cap):
            await self.let_others_in(tokens)
            messages = write_messages()
            completion = await self._call(tokens, run, messages, cap, form)
            if completion.fault == "filtered":
                raise ContentFiltered
            if completion.fault == "cut_off" and completion.cap_was_lowered:
                raise PromptTooLong
            call_briefly = partial(self._call, tokens, run, cap=16)
            if await self._truncation.was_cut(messages, completion, call_briefly, run.deadline):
                raise PromptTooLong
        return completion

    async def let_others_in(self, tokens: int) -> None:
        """Await it before working on a long prompt, since many calls may reach that point together."""
        if tokens * BYTES_PER_TOKEN > BULKY:
            await self._turnstile.wait()

    @asynccontextmanager
    async def _within_budget(self, tokens: int, run: Run, cap: int | None) -> AsyncIterator[None]:
        least = None
        worst = 0.0
        async with AsyncExitStack() as stack:
            if self.price:
                least = self.price.of(tokens, 0)
                worst = self.price.of(
                    BYTES_PER_TOKEN * tokens, cap or self.chat.max_tokens
                )  # Every byte is a token.
                if run.budget:
                    await stack.enter_async_context(run.budget.call(least, worst))
            if run.account:
                await stack.enter_async_context(run.account.call(least, worst))
            yield

    async def _call(
        self, tokens: int, run: Run, messages: list[Message], cap: int | None, form: JsonObject | None = None
    ) -> Completion:
        completion = await self.chat.complete(
            messages, cap, partial(self._charge_unanswered, tokens, run, cap), form
        )
        read, written = completion.tokens or (tokens, estimate_tokens(completion.text))
        self._longest_reply = max(self._longest_reply, written)
        self._most_read_per_estimated = max(self._most_read_per_estimated, read / max(tokens, 1))
        self._charge(run, read, written, is_estimated=not completion.tokens)
        return completion

    def _charge_unanswered(self, tokens: int, run: Run, cap: int | None, timed_out: bool) -> None:
        """A provider bills a call that we stopped waiting for. One that timed out may have run to its cap."""
        most = cap or self.chat.max_tokens
        written = most if timed_out else self._longest_reply or most
        self._charge(run, round(tokens * self._most_read_per_estimated), written, is_estimated=True)

    def _charge(self, run: Run, read: int, written: int, is_estimated: bool) -> None:
        self._count_tokens(read, written)
        cost = self.price.of(read, written) if self.price else 0
        meter = Meter(
            calls=1, input_tokens=read, output_tokens=written, cost_usd=cost, estimated=is_estimated
        )
        meter.unpriced_calls = int(self.price is None)
        run.meter.add(meter)
        if run.budget:
            run.budget.charge(cost)
        if run.account:
            run.account.charge(meter)

"""Asking a judge: each distinct question once, unless its verdict is cached."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from time import monotonic
from typing import NamedTuple

from cachetools import LRUCache

from lizzy_rewards.messages import Message
from lizzy_rewards.outbound.replies import OutboundError
from lizzy_rewards.scoring.budget import EXHAUSTED, BudgetExhausted
from lizzy_rewards.scoring.chat.client import ContentFiltered, PromptTooLong
from lizzy_rewards.scoring.chat.completions import Completion
from lizzy_rewards.scoring.chat.model import ChatModel
from lizzy_rewards.scoring.dispatch import dispatch
from lizzy_rewards.scoring.kinds.judge.prompt import with_reminder
from lizzy_rewards.scoring.kinds.judge.questions import Question
from lizzy_rewards.scoring.kinds.judge.sharing import Outcome, SharedCalls
from lizzy_rewards.scoring.types import Failed, JudgeVerdict, Run, VerdictCache
from lizzy_rewards.scoring.usage import Meter

_FAULTS = {
    "malformed": "sent JSON that is no chat completion",
    "refused": "refused to grade this candidate",
    "cut_off": "was cut off at its token limit; raise params.max_tokens, which reasoning counts against",
}


class Answer(NamedTuple):
    label: str
    reasoning: str | None
    cached: bool


class Asker:
    def __init__(self, model: ChatModel, cache: VerdictCache | None) -> None:
        self.model = model
        self._chat = model.chat
        self._cache = cache
        self._calls = SharedCalls()
        self._passed_controls: LRUCache[bytes, bool] = LRUCache(maxsize=4096)

    async def ask(self, asked: Iterable[Question], run: Run) -> dict[bytes, Answer | Failed]:
        """By each question's key."""
        run.meter.add(Meter(ran=True, unpriced=self.model.price is None))
        questions = {question.key: question for question in asked}
        # It joins before it reads the cache, or it could miss a verdict that is stored in between.
        with self._calls.joined(questions):
            return await self._answers(questions, run)

    async def _answers(self, questions: dict[bytes, Question], run: Run) -> dict[bytes, Answer | Failed]:
        asked_at = monotonic()
        cached = await self._cache.get(list(questions)) if self._cache and questions else {}
        results: dict[bytes, Answer | Failed] = {
            key: Answer(*verdict, cached=True) for key, verdict in cached.items()
        }
        due = [question for key, question in questions.items() if key not in cached]
        if not due:
            return results
        ask = partial(self._ask, run, asked_at)
        turn = partial(self._turn, asked_at)
        answers = await dispatch(due, ask, self.model.limiter, len(due), run, "The judge", turn)
        results |= {question.key: answer for question, answer in zip(due, answers, strict=True)}
        if self._cache:
            await self._cache.settle()
            # Another replica may have asked at the same time. The verdict that was stored first stands.
            for key, verdict in (await self._cache.get([question.key for question in due])).items():
                results[key] = Answer(*verdict, cached=False)
        return results

    @asynccontextmanager
    async def _turn(self, asked_at: float, question: Question) -> AsyncIterator[None]:
        """It takes no slot while another request makes the call."""
        call = self._calls[question.key]
        async with call.turn, nullcontext() if call.outcome_for(asked_at) else self.model.limiter.slot():
            yield

    async def _ask(self, run: Run, asked_at: float, question: Question) -> Answer | Failed:
        call = self._calls[question.key]
        if call.outcome_for(asked_at) is None:
            try:
                call.end(await self._outcome(question, run))
            except BudgetExhausted as error:
                return Failed(EXHAUSTED, error.message)
        outcome = call.outcome
        assert outcome
        if isinstance(outcome, OutboundError):
            raise outcome
        return outcome if isinstance(outcome, Failed) else Answer(*outcome, cached=False)

    async def _outcome(self, question: Question, run: Run) -> Outcome:
        try:
            verdict = await self._verdict_or_blame(question, run)
        except OutboundError as error:
            return error
        if isinstance(verdict, Failed):
            return verdict
        verdict = JudgeVerdict(verdict.label, self._chat.redact(verdict.reasoning))
        if self._cache:
            self._cache.put(question.key, verdict, run.about or question.about)
        return verdict

    async def _verdict_or_blame(self, question: Question, run: Run) -> JudgeVerdict | Failed:
        """Trainers give 0 for what a candidate caused, so it is blamed only where another would have passed."""
        try:
            return await self._verdict(question, run)
        except ContentFiltered:
            return _filtered(await self._takes_another_candidate(question, run))
        except PromptTooLong:
            matters = _is_much_of(question)
            return _too_long(matters and await self._takes_another_candidate(question, run))

    async def _verdict(self, question: Question, run: Run) -> JudgeVerdict | Failed:
        """A reply that cannot be used is asked for once more."""
        completion = await self._complete(question, run)
        verdict = await self._read(question, completion)
        if isinstance(verdict, JudgeVerdict) or verdict.cause == "candidate":
            return verdict
        cap = self._chat.higher_cap if completion.fault == "cut_off" else None
        try:
            completion = await self._complete(question, run, cap, remind=True)
        except (ContentFiltered, PromptTooLong):  # The item passed at first, so this is not its doing.
            return verdict
        return await self._read(question, completion)

    async def _read(self, question: Question, completion: Completion) -> JudgeVerdict | Failed:
        if completion.fault:
            return Failed("invalid_response", f"The judge {_FAULTS[completion.fault]}.")
        await self.model.let_others_in(question.tokens)
        return question.read(completion.text)

    async def _takes_another_candidate(self, question: Question, run: Run) -> bool:
        """Whether the same request passes with a short and harmless candidate."""
        if question.control is None:
            return False
        control = await asyncio.to_thread(question.control)
        if control.key not in self._passed_controls:
            try:
                await self._complete(control, run)
            except (ContentFiltered, PromptTooLong):
                return False
            self._passed_controls[control.key] = True
        return True

    async def _complete(
        self, question: Question, run: Run, cap: int | None = None, remind: bool = False
    ) -> Completion:
        def write_messages() -> list[Message]:
            return with_reminder(question.write()) if remind else question.write()

        return await self.model.complete(write_messages, question.tokens, run, cap, question.form)


def worst_of(failures: Iterable[Failed]) -> Failed:
    """A budget that ran out comes first, and a fault of the judge's before one of the candidate's."""
    return min(failures, key=lambda failure: (failure.code != EXHAUSTED, failure.cause == "candidate"))


def _is_much_of(question: Question) -> bool:
    """Where a shorter candidate would hardly have helped, a 0 for it would hide a judge that is too small."""
    own = question.candidates_tokens
    return own * 10 >= question.tokens or question.tokens - own <= 500


def _filtered(by_candidate: bool) -> Failed:
    if by_candidate:
        return Failed("content_filtered", "The judge's content filter refused this candidate.", "candidate")
    message = "The judge's content filter refuses this rubric, prompt or reference, whatever the candidate."
    return Failed("content_filtered", message)


def _too_long(by_candidate: bool) -> Failed:
    message = (
        "The rubric, prompt, reference and candidate do not fit in the judge's context, so it refused or cut "
        "them. Give the judge a larger context."
    )
    return Failed("context_too_long", message, "candidate" if by_candidate else "scorer")

"""The judge that sets the answers of a group against each other."""

import asyncio
import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from pydantic_core import to_json

from lizzy_rewards.messages import Message
from lizzy_rewards.scoring.dispatch import together
from lizzy_rewards.scoring.kinds.judge.asking import Answer, Asker, worst_of
from lizzy_rewards.scoring.kinds.judge.config import JudgeConfig
from lizzy_rewards.scoring.kinds.judge.prompt import group_format, group_messages, names_of
from lizzy_rewards.scoring.kinds.judge.questions import (
    Question,
    QuestionWriter,
    harmless,
    untrusted_in,
    written_by,
)
from lizzy_rewards.scoring.kinds.judge.replies import plants_a_verdict, read_points
from lizzy_rewards.scoring.kinds.judge.scorer import judge_traits
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.tournament import meetings, shares_beaten
from lizzy_rewards.scoring.traits import JudgeTerms
from lizzy_rewards.scoring.turns import in_turns, is_long
from lizzy_rewards.scoring.types import Failed, JudgeVerdict, Result, Run, Scored, Skipped
from lizzy_rewards.scoring.usage import Meter

_ALONE = Skipped(
    "group_of_one",
    "This reward compares answers with each other. Send several with the same 'group' or prompt.",
)
_NOT_READ = ("context_too_long", "content_filtered")
_HAD_NO_RIVAL = "No different answer of its group was fit to compare, so the judge was not asked."


@dataclass(eq=False)
class _Entrant:
    """One distinct answer."""

    sample: Sample
    items: list[int] = field(default_factory=list)
    result: Result | None = None


class RankingScorer:
    def __init__(self, config: JudgeConfig, asker: Asker) -> None:
        self._config = config
        self._asker = asker
        self._writer = QuestionWriter(config, asker.model.chat)
        tokens = self._question([Sample("")] * 2).tokens
        self.traits = judge_traits(config, JudgeTerms(asker.model.price, tokens, 2, config.answers_per_call))

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        run.meter.add(Meter(ran=True, unpriced=self._asker.model.price is None))
        results: dict[int, Result] = {}
        groups: dict[str | None, dict[bytes, _Entrant]] = defaultdict(dict)
        for index, step in enumerate(await in_turns(self._step, samples, is_long)):
            if isinstance(step, tuple):
                digest, shown = step
                groups[shown.group].setdefault(digest, _Entrant(shown)).items.append(index)
            else:
                results[index] = step
        # In the order of their digests, so an answer's place in the request has no effect.
        ordered = [[group[digest] for digest in sorted(group)] for group in groups.values()]
        await together(self._rank(entrants, run) for entrants in ordered)
        for entrant in (entrant for entrants in ordered for entrant in entrants):
            assert entrant.result
            results |= dict.fromkeys(entrant.items, entrant.result)
        return [results[index] for index in range(len(samples))]

    def _step(self, sample: Sample) -> tuple[bytes, Sample] | Result:
        if sample.group_size < 2:
            return _ALONE
        shown = self._writer.as_shown(sample)
        if not isinstance(shown, Sample):
            return shown
        turns = [_without_ids(turn) for turn in (*shown.messages, *shown.episode())]
        return hashlib.sha256(to_json(turns)).digest(), shown

    async def _rank(self, entrants: list[_Entrant], run: Run) -> None:
        """A call that cannot be read is made smaller, until an answer that is to blame can be left out."""
        per_call = self._config.answers_per_call
        while True:
            entrants = [entrant for entrant in entrants if entrant.result is None]
            plan = meetings(len(entrants), per_call)
            results = await self._ask([[entrants[one].sample for one in meeting] for meeting in plan], run)
            answers = [result for result in results if isinstance(result, Answer)]
            if len(answers) == len(plan):
                return _award(entrants, plan, answers)
            failure = worst_of(result for result in results if isinstance(result, Failed))
            if failure.code in _NOT_READ and min(per_call, len(entrants)) > 2:
                per_call = 1 << (
                    (min(per_call, len(entrants)) - 1).bit_length() - 1
                )  # the next power of 2 below
            elif not await self._leave_out_culprits(entrants, failure, run):
                for entrant in entrants:  # No one of them is to blame.
                    entrant.result = (
                        replace(failure, cause="scorer") if failure.cause == "candidate" else failure
                    )
                return None

    async def _leave_out_culprits(self, entrants: list[_Entrant], failure: Failed, run: Run) -> bool:
        """Gives each its own error, and says whether there were any."""
        if failure.cause == "candidate":
            for entrant in entrants:
                entrant.result = failure if plants_a_verdict(written_by(entrant.sample)) else None
        elif failure.code in _NOT_READ:
            questions = await asyncio.to_thread(list, map(self._beside_a_harmless_answer, entrants))
            answers = await self._asker.ask(questions, run)
            for entrant, question in zip(entrants, questions, strict=True):
                answer = answers[question.key]
                entrant.result = (
                    answer if isinstance(answer, Failed) and answer.cause == "candidate" else None
                )
        return any(entrant.result for entrant in entrants)

    async def _ask(self, plan: list[list[Sample]], run: Run) -> list[Answer | Failed]:
        questions = await in_turns(self._question, plan, lambda samples: any(map(is_long, samples)))
        for question in questions:
            whole = self._writer.if_whole(question)
            if isinstance(whole, Failed):
                return [whole]
        answers = await self._asker.ask(questions, run)
        return [answers[question.key] for question in questions]

    def _beside_a_harmless_answer(self, entrant: _Entrant) -> Question:
        return self._writer.with_control(
            lambda sample: self._question([sample, harmless(sample)]), entrant.sample
        )

    def _question(self, samples: Sequence[Sample]) -> Question:
        def read(reply: str) -> JudgeVerdict | Failed:
            return read_points(reply, names_of(len(samples)), "\n".join(map(untrusted_in, samples)))

        write = partial(group_messages, self._config.rubric or "", samples)
        return self._writer.question(write, read, samples[0])._replace(form=group_format(len(samples)))


def _without_ids(turn: Message) -> list[Any]:
    """Two rollouts that did the same differ in the IDs of their calls."""
    return [turn["role"], turn["content"], [call["function"] for call in turn.get("tool_calls", ())]]


def _award(entrants: list[_Entrant], plan: list[list[int]], answers: list[Answer]) -> None:
    if not entrants:
        return
    points = [json.loads(answer.label) for answer in answers]
    group_size = entrants[0].sample.group_size
    shares = shares_beaten(
        [len(entrant.items) for entrant in entrants], zip(plan, points, strict=True), group_size
    )
    reasons: dict[int, str] = {}
    for meeting, answer in zip(plan, answers, strict=True):
        for name, one in zip(names_of(len(meeting)), meeting, strict=True):
            reasons.setdefault(one, f"As {name}: {answer.reasoning or ''}".strip())
    detail = {"group_size": group_size, "cached": bool(answers) and all(answer.cached for answer in answers)}
    for index, (entrant, share) in enumerate(zip(entrants, shares, strict=True)):
        entrant.result = Scored(share, reasons.get(index, _HAD_NO_RIVAL), detail)

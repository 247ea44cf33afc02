"""The judge that sets an answer against its reference, in both orders."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from lizzy_rewards.errors import ServiceError
from lizzy_rewards.messages import Output, read_output
from lizzy_rewards.scoring.kinds.judge.asking import Answer, Asker, worst_of
from lizzy_rewards.scoring.kinds.judge.config import JudgeConfig
from lizzy_rewards.scoring.kinds.judge.prompt import pair_messages, reference_as_text
from lizzy_rewards.scoring.kinds.judge.questions import (
    Question,
    QuestionWriter,
    lack_of_reference,
    untrusted_in,
)
from lizzy_rewards.scoring.kinds.judge.replies import read_verdict
from lizzy_rewards.scoring.kinds.judge.scorer import judge_traits
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import JudgeTerms
from lizzy_rewards.scoring.turns import in_turns, is_long
from lizzy_rewards.scoring.types import Failed, Result, Run, Scored

LABELS = ("A", "B", "tie")
_SCORES = {"win": 1.0, "tie": 0.5, "split": 0.5, "loss": 0.0}
_THE_SAME = Scored(
    0.5, "The candidate is the reference, so the judge was not asked.", {"verdict": "tie", "cached": False}
)


class VersusScorer:
    def __init__(self, config: JudgeConfig, asker: Asker) -> None:
        self._config = config
        self._asker = asker
        self._writer = QuestionWriter(config, asker.model.chat)
        tokens = self._question(Sample(""), "A", Sample("")).tokens
        self.traits = judge_traits(config, JudgeTerms(asker.model.price, tokens, calls=2))

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        steps = await in_turns(self._step, samples, is_long)
        answers = await self._asker.ask(
            (one for step in steps if isinstance(step, list) for one in step), run
        )
        return [
            _result(step, [answers[one.key] for one in step]) if isinstance(step, list) else step
            for step in steps
        ]

    def _step(self, sample: Sample) -> list[Question] | Result:
        lack = lack_of_reference(sample)
        if lack:
            return lack
        rival = self._writer.as_shown(_reference_as_an_answer(sample))
        if not isinstance(rival, Sample):
            return Failed(
                "invalid_reference", "The reference holds no answer outside its reasoning.", "reference"
            )
        shown = self._writer.as_shown(sample)
        if not isinstance(shown, Sample):
            return shown
        if shown.episode() == rival.episode():
            return _THE_SAME
        questions = [
            self._writer.with_control(partial(self._question, rival, place), shown) for place in "AB"
        ]
        whole = self._writer.if_whole(questions[0])
        return whole if isinstance(whole, Failed) else questions

    def _question(self, rival: Sample, place: str, sample: Sample) -> Question:
        pair = (sample, rival) if place == "A" else (rival, sample)
        write = partial(pair_messages, self._config.rubric or "", *pair)
        return self._writer.question(
            write, lambda reply: read_verdict(reply, LABELS, untrusted_in(sample)), sample
        )


def _reference_as_an_answer(sample: Sample) -> Sample:
    output = Output(reference_as_text(sample.reference))
    with suppress(ServiceError):  # It may be a message, or a whole episode.
        output = read_output(sample.reference)
    return replace(
        sample, text=output.text, tool_calls=output.tool_calls, turns=output.turns, in_reasoning=None
    )


def _result(questions: list[Question], results: list[Answer | Failed]) -> Result:
    answers = [result for result in results if isinstance(result, Answer)]
    if len(answers) < len(results):
        return worst_of(result for result in results if isinstance(result, Failed))
    orders = [
        "tie" if answer.label == "tie" else "win" if answer.label == place else "loss"
        for place, answer in zip("AB", answers, strict=True)
    ]
    verdict = orders[0] if orders[0] == orders[1] else "split"
    detail = {"verdict": verdict, "orders": orders, "cached": all(answer.cached for answer in answers)}
    if questions[0].left_out:
        detail["omitted"] = questions[0].left_out
    reasons = (
        f"As {place}: {answer.reasoning}"
        for place, answer in zip("AB", answers, strict=True)
        if answer.reasoning
    )
    return Scored(_SCORES[verdict], "\n".join(reasons) or None, detail)

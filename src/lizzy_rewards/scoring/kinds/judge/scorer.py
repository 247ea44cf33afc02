"""The judge that grades each answer alone."""

from collections.abc import Sequence
from functools import partial

from lizzy_rewards.scoring.kinds.judge.asking import Answer, Asker
from lizzy_rewards.scoring.kinds.judge.config import JudgeConfig
from lizzy_rewards.scoring.kinds.judge.prompt import judge_messages
from lizzy_rewards.scoring.kinds.judge.questions import Question, QuestionWriter, untrusted_in
from lizzy_rewards.scoring.kinds.judge.replies import read_verdict
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import JudgeTerms, Traits
from lizzy_rewards.scoring.turns import in_turns, is_long
from lizzy_rewards.scoring.types import Failed, Result, Run, Scored
from lizzy_rewards.validation import JsonObject


class JudgeScorer:
    def __init__(self, config: JudgeConfig, asker: Asker) -> None:
        self._config = config
        self._asker = asker
        self._writer = QuestionWriter(config, asker.model.chat)
        self._rubric = config.rubric or ""
        self.traits = judge_traits(config, self.terms(self._rubric))

    def terms(self, rubric: str) -> JudgeTerms:
        return JudgeTerms(self._asker.model.price, self._question(rubric, Sample("")).tokens)

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        return await self.ask([(sample, self._rubric) for sample in samples], run)

    async def ask(self, asked: Sequence[tuple[Sample, str]], run: Run) -> list[Result]:
        """Each sample is judged by the rubric beside it."""
        steps = await in_turns(self._step, asked, lambda one: is_long(one[0]))
        answers = await self._asker.ask((step for step in steps if isinstance(step, Question)), run)
        return [
            self._result(step, answers[step.key]) if isinstance(step, Question) else step for step in steps
        ]

    def _step(self, asked: tuple[Sample, str]) -> Question | Result:
        sample, rubric = asked
        shown = self._writer.as_shown(sample)
        if not isinstance(shown, Sample):
            return shown
        return self._writer.if_whole(self._writer.with_control(partial(self._question, rubric), shown))

    def _question(self, rubric: str, sample: Sample) -> Question:
        choices = self._config.choices
        write = partial(judge_messages, rubric, choices, sample)
        return self._writer.question(
            write, lambda reply: read_verdict(reply, choices, untrusted_in(sample)), sample
        )

    def _result(self, question: Question, answer: Answer | Failed) -> Result:
        if isinstance(answer, Failed):
            return answer
        detail: JsonObject = {"verdict": answer.label, "cached": answer.cached}
        if question.left_out:
            detail["omitted"] = question.left_out
        return Scored(self._config.choices[answer.label], answer.reasoning, detail)


def judge_traits(config: JudgeConfig, terms: JudgeTerms) -> Traits:
    return Traits(
        needs_reference=config.requires_reference or config.compare == "reference",
        outbound=True,
        piece_size=1,
        concurrency=config.concurrency,
        judges=(terms,),
        reads=frozenset(["prompt", "group"] if config.compare == "group" else ["prompt"]),
        compare=config.compare,
    )

"""The `python` check: a grader of the user's own, as OpenAI's Python graders are written."""

import re
from typing import Any, Literal

from pydantic import Field

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput, Overloaded, shorten
from lizzy_rewards.scoring.ranges import ScoreRange
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.types import Failed, Notice, Result, Scored, Skipped
from lizzy_rewards.scoring.verifiers.base import Check
from lizzy_rewards.scoring.verifiers.grading import MAX_PROBLEMS
from lizzy_rewards.scoring.verifiers.sandboxed import CodeConfig, Job
from lizzy_rewards.validation import JsonObject
from lizzy_rewards.workers.code.runtimes import Outcome, Runtime, RuntimeFailed


class PythonConfig(CodeConfig):
    check: Literal["python"]
    source: str = Field(description="Python that defines `grade(sample, item)`.")
    range: ScoreRange = Field([0, 1], description="What `grade` returns at worst and at best.")
    allow_tool_calls: bool = Field(
        True, description="Without it, an answer that ends in a tool call scores 0."
    )

    def traits(self) -> Traits:
        named = re.findall(r"[\"'](prompt|metadata|reference)[\"']", self.source)
        return Traits(may_read_reference=True, reads=frozenset(named))

    async def review_on(self, runtime: Runtime) -> list[Notice]:
        await runtime.require()
        try:
            outcome = await runtime.run(Job.of("review", arguments={"source": self.source}).text)
        except RuntimeFailed as error:
            raise Overloaded(f"The source could not be checked. {error}") from None
        if "fault" in outcome:
            fault = outcome["fault"]
            advice = f" {self.advice}" if fault["kind"] == "unsupported" else ""
            raise InvalidInput(
                f"The source cannot be used: {fault['message']}.{advice}", "source", "invalid_source"
            )
        reasons = outcome["result"] if isinstance(outcome["result"], list) else []
        return [
            Notice(
                code="import_replaced", message=f"The source uses its fallback, since {shorten(str(reason))}."
            )
            for reason in reasons[:MAX_PROBLEMS]
        ]

    def conclude(self, outcome: Outcome, job: Job) -> Result:
        if "fault" not in outcome:
            answer = outcome["result"]
            return self._result(answer if isinstance(answer, dict) else {"score": "unreadable"})
        fault = outcome["fault"]
        if fault["kind"] == "unsupported":
            return self.unsupported("the grader", fault["message"], "scorer")
        return Failed(
            "grader_error", f"The grader failed: {fault['message']}.", detail={"line": fault["line"]}
        )

    def _result(self, answer: JsonObject) -> Result:
        value = answer.get("score")
        explanation = answer.get("explanation")
        explanation = str(explanation).encode(errors="replace").decode()[:20_000] if explanation else None
        if value is None:
            return Skipped("skipped_by_grader", explanation or "The grader returned None.")
        low, high = self.range
        if not isinstance(value, float) or not low <= value <= high:
            said = value if isinstance(value, float) else "something"
            line = answer["line"] if type(answer.get("line")) is int else None
            where = f" (line {line})" if line else ""
            message = f"The grader returned {said}, outside its 'range' of {low:g} to {high:g}{where}."
            return Failed("grader_error", message, detail={"line": line})
        return Scored((value - low) / (high - low), explanation, {"raw": value})


class PythonCheck(Check[PythonConfig]):
    Config = PythonConfig

    def grade(self, text: str, expected: None, sample: Sample) -> Any:
        messages = sample.episode_without_reasoning() if self.config.strip_reasoning else sample.episode()
        shown = _sample(text, sample) | {"messages": messages}
        return Job.of(
            "grade", arguments={"source": self.config.source, "sample": shown, "item": _item(sample)}
        )


def _sample(text: str, sample: Sample) -> JsonObject:
    calls = [call.as_chat() for call in sample.tool_calls]
    try:
        parsed = strict_json.loads(text)
    except strict_json.NotJson:
        parsed = None
    message = {"role": "assistant", "content": text, "tool_calls": calls or None}
    ending = "length" if sample.cut_off else "tool_calls" if calls else "stop"
    return {
        "choices": [{"index": 0, "message": message, "finish_reason": ending}],
        "output_text": text,
        "output_json": parsed,
        "output_tools": calls,
        "cut_off": sample.cut_off,
    }


def _item(sample: Sample) -> JsonObject:
    metadata = sample.metadata or {}
    own = {
        "prompt": sample.messages,
        "reference": sample.reference,
        "tools": sample.tools,
        "metadata": metadata,
    }
    present = {name: value for name, value in own.items() if value not in (None, (), [])}
    # A metadata key such as `reference` is used only where the item has no such field itself.
    return own | metadata | present

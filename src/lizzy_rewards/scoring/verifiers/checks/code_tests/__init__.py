"""The `code_tests` check. The candidate and its tests never share an interpreter, so it cannot touch the verdict."""

from dataclasses import replace
from typing import Any, ClassVar, Literal

from pydantic import Field

from lizzy_rewards.errors import shorten
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.types import Failed, Result, Scored
from lizzy_rewards.scoring.verifiers.base import ValueCheck, ValueConfig, problem
from lizzy_rewards.scoring.verifiers.checks.code_tests.blocks import definitions_in, program_in
from lizzy_rewards.scoring.verifiers.checks.code_tests.constants import constant_code
from lizzy_rewards.scoring.verifiers.checks.code_tests.forms import Programs, Tests
from lizzy_rewards.scoring.verifiers.checks.code_tests.references import read_tests
from lizzy_rewards.scoring.verifiers.grading import LONGEST_ANSWER
from lizzy_rewards.scoring.verifiers.sandboxed import CodeConfig, Job
from lizzy_rewards.workers.code.runtimes import Outcome


class CodeTestsConfig(CodeConfig, ValueConfig):
    sees_only_the_answer: ClassVar[bool] = True

    check: Literal["code_tests"]
    partial_credit: bool = Field(False, description="Score the share of tests passed, and not just 0 or 1.")
    float_tol: float = Field(
        1e-6, ge=0, le=1, description="How far a printed or returned number with a fraction may be off."
    )
    cpu_s: float | None = Field(
        None, ge=0.1, description="The CPU time for one test. Without it, the operator's limit."
    )

    def traits(self) -> Traits:
        return replace(super().traits(), constant_code=constant_code)

    def conclude(self, outcome: Outcome, job: Job) -> Result:
        if "fault" not in outcome:
            problems = [problem(message, f"$.tests[{index}]") for index, message in outcome["problems"]]
            is_paid = self.partial_credit or not problems
            return self._scored(outcome["passed"] / outcome["total"] if is_paid else 0, problems, job)
        reason = outcome["fault"]["message"]
        match outcome["fault"]["kind"]:
            case "broken":
                return Failed(
                    "invalid_reference",
                    f"The reference has tests that cannot be used: {reason}.",
                    "reference",
                )
            case "unsupported_tests":
                return self.unsupported("the tests", reason, "reference")
            case "unsupported":
                return self.unsupported("the code", reason, "candidate")
        return self._scored(0, [problem(reason, "$.tests[0]")], job)

    def _scored(self, score: float, problems: list[Any], job: Job) -> Scored:
        answer = {"answer": shorten(job.answer, LONGEST_ANSWER)} if job.answer is not None else {}
        return Scored(score, None, {"errors": problems, **answer})


class CodeTestsCheck(ValueCheck[CodeTestsConfig]):
    Config = CodeTestsConfig

    def read_expected(self, value: Any) -> Tests:
        return read_tests(value)

    def grade(self, text: str, expected: Tests, sample: Sample) -> Any:
        source = (
            program_in(text) if isinstance(expected, Programs) else definitions_in(text, expected.names())
        )
        return Job.of(
            source=source,
            goes_on=self.config.partial_credit,
            float_tol=self.config.float_tol,
            cpu_s=self.config.cpu_s,
            **expected.as_job(),
        )

"""The `instructions` check: the constraints of IFEval and of open-instruct, checked strictly."""

import ast
from functools import partial
from typing import Any, ClassVar, Literal

from pydantic import Field

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput, shorten
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.verifiers.base import (
    PASS,
    Grade,
    UnusableReference,
    ValueCheck,
    ValueConfig,
    problem,
    show,
)
from lizzy_rewards.scoring.verifiers.checks.instructions import functions, open_instruct  # noqa: F401 - they register theirs
from lizzy_rewards.scoring.verifiers.checks.instructions.arguments import read_arguments
from lizzy_rewards.scoring.verifiers.checks.instructions.constraints import CONSTRAINTS, language_of
from lizzy_rewards.validation import closest

_MOST_CONSTRAINTS = 64
_LONGEST_PYTHON = 100_000

Constraint = tuple[str, "partial[bool]"]


class InstructionsConfig(ValueConfig):
    sees_only_the_answer: ClassVar[bool] = True

    check: Literal["instructions"]
    partial_credit: bool = Field(
        False, description="Score the share of constraints met, and not just 0 or 1."
    )

    def traits(self) -> Traits:
        return Traits(needs_reference=self.value is None, fixed_answer=self.value, open_ended=True)


class InstructionsCheck(ValueCheck[InstructionsConfig]):
    Config = InstructionsConfig

    @classmethod
    def preload(cls) -> None:
        language_of("This loads the languages.")

    def read_expected(self, value: Any) -> list[Constraint]:
        return [_constraint(name, given) for name, given in listed_constraints(value)]

    def grade(self, text: str, expected: list[Constraint], sample: Sample) -> Grade:
        unmet = [(name, rule) for name, rule in expected if not (text.strip() and rule(text))]
        if not unmet:
            return PASS
        problems = []
        for name, rule in unmet:
            arguments = f": {show(rule.keywords)}" if rule.keywords else ""
            problems.append(problem(f"{name} is not met{arguments}"))
        return Grade(1 - len(unmet) / len(expected) if self.config.partial_credit else 0, problems)


def listed_constraints(value: Any) -> list[tuple[str, Any]]:
    """The name and the arguments of each constraint, whether or not it is a known one."""
    value = _parsed(value) if isinstance(value, str) else value
    if isinstance(value, list) and len(value) == 1:  # as open-instruct has it
        value = _parsed(value[0]) if isinstance(value[0], str) else value[0]
    if isinstance(value, dict) and value.get("func_name"):
        return [(str(value["func_name"]), value)]
    names = value.get("instruction_id_list", value.get("instruction_id")) if isinstance(value, dict) else None
    if not isinstance(names, list) or not 0 < len(names) <= _MOST_CONSTRAINTS:
        raise UnusableReference(
            f"must be {{func_name}}, or {{instruction_id_list, kwargs}} with 1 to {_MOST_CONSTRAINTS} constraints"
        )
    arguments = value.get("kwargs") or [None] * len(names)
    if not isinstance(arguments, list) or len(arguments) != len(names):
        raise UnusableReference("needs one entry of kwargs for each constraint")
    return [(str(name), given) for name, given in zip(names, arguments, strict=True)]


def _constraint(name: str, given: Any) -> Constraint:
    if name not in CONSTRAINTS:
        near = closest(name, CONSTRAINTS)
        hint = f" (like {near})" if near else ""
        raise UnusableReference(f"names an unknown constraint, {show(name)}{hint}")
    try:
        return name, partial(CONSTRAINTS[name], **read_arguments(CONSTRAINTS[name], given))
    except InvalidInput as error:
        raise UnusableReference(
            f"cannot be used for {name}: {shorten(error.message).removesuffix('.')}"
        ) from None


def _parsed(text: str) -> Any:
    """JSON, or Python's text for it, in which open-instruct publishes its constraints."""
    value = strict_json.loads_or_text(text)
    if not isinstance(value, str) or len(text) > _LONGEST_PYTHON:
        return value
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return text

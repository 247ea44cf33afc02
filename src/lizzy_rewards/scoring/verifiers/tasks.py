"""What runs inside a worker process: reviewing a config, and grading samples."""

import contextlib
import functools
import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any, NamedTuple

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import ServiceError, shorten
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Failed, Notice, Scored
from lizzy_rewards.scoring.verifiers.base import Check, Grade, problem
from lizzy_rewards.scoring.verifiers.grading import Grader
from lizzy_rewards.validation import parse
from lizzy_rewards.workers.process import CpuLimit, Overrun

log = logging.getLogger(__name__)

TURN_S = 0.05  # a worker goes back to the pool this often, so that a long batch holds nobody up
READY = "ready"
_COMPILE_ALLOWANCE = 4  # times the CPU limit, so that a config that barely passed review still compiles


@dataclass(frozen=True)
class CheckSpec:
    check: type[Check[Any]]
    config_json: str
    max_depth: int
    cpu_s: float

    def compile(self) -> Check[Any]:
        config = parse(self.check.Config, strict_json.loads(self.config_json, self.max_depth))
        return self.check(config, self.max_depth)


class Provisional(NamedTuple):
    """A result that stands only if the worker dies before it sends the next."""

    result: Scored


def review_config(spec: CheckSpec) -> Iterator[str | list[Notice] | ServiceError | None]:
    """Yields READY, then the warnings, a refusal, or None if the config is too costly."""
    try:
        spec.check.preload()
        yield READY
        with CpuLimit(spec.cpu_s):
            warnings = spec.compile().review()
        yield warnings
    except ServiceError as error:
        yield error
    except (Overrun, MemoryError, RecursionError):
        yield None


def grade_samples(spec: CheckSpec, samples: list[Sample], explain: bool) -> Iterator[Any]:
    """Yields READY, then results for as many samples as fit in one turn."""
    try:
        grader = _grader(spec)
    except (Exception, Overrun) as error:
        log.exception("%s could not be prepared.", spec.check.__name__)
        yield READY
        reason = shorten(str(error)) or type(error).__name__
        yield from [Failed("check_unavailable", f"The check cannot be prepared: {reason}")] * len(samples)
        return
    yield READY
    limit = CpuLimit(spec.cpu_s)
    turn_ends = monotonic() + TURN_S
    for sample in samples:
        try:
            with limit:
                grade = grader.grade(sample)
        except Overrun:
            grade = _blame(grader, sample, spec.cpu_s)
        if not isinstance(grade, Grade):
            yield grade
        elif explain:
            yield from _explain(grader, grade, spec.cpu_s)
        else:
            yield float(grade.score)  # It is sent far more cheaply than a `Scored`.
        if monotonic() > turn_ends:
            return


def overran(cpu_s: float) -> Failed:
    return Failed("timeout", f"The check used more than {cpu_s:g} s of CPU on this candidate.", "candidate")


@functools.lru_cache(maxsize=64)
def _grader(spec: CheckSpec) -> Grader:
    spec.check.preload()
    with CpuLimit(spec.cpu_s * _COMPILE_ALLOWANCE):
        return Grader(spec.compile())


def _explain(grader: Grader, grade: Grade, cpu_s: float) -> Iterator[Scored | Provisional]:
    if isinstance(grade.problems, tuple | list):
        yield grader.explained(grade)
    else:
        # Listing the faults can cost far more than finding that there is one, so the score goes first.
        unlisted = problem("output fails the check; the faults cannot be listed")
        result = grader.explained(replace(grade, problems=[unlisted]))
        yield Provisional(result)
        with contextlib.suppress(Exception, Overrun), CpuLimit(cpu_s):
            result = grader.explained(grade)
        yield result


def _blame(grader: Grader, sample: Sample, cpu_s: float) -> Failed:
    """Trainers give 0 for what a candidate caused, so an overrun on the reference must not count as one."""
    try:
        with CpuLimit(cpu_s / 2):
            grader.grade(
                replace(sample, text="1", tool_calls=(), ends_in_call=False, in_reasoning=None, turns=())
            )
    except Overrun:
        return Failed(
            "timeout", "The check overruns with this reference, whatever the candidate.", "reference"
        )
    return overran(cpu_s)

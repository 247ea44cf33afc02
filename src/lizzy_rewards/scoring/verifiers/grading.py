"""The steps that every check shares, from a sample to a result."""

import logging
from dataclasses import replace
from itertools import islice
from statistics import fmean
from typing import Any

from lizzy_rewards.errors import shorten
from lizzy_rewards.scoring.model_output.boxes import NoAnswer
from lizzy_rewards.scoring.model_output.dialects import may_hold_a_marker
from lizzy_rewards.scoring.model_output.tool_calls import makes_marked_call
from lizzy_rewards.scoring.results import is_score
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Failed, Result, Scored, Skipped, missing_reference
from lizzy_rewards.scoring.verifiers.base import (
    PASS,
    Check,
    Grade,
    MissingReference,
    TextConfig,
    UnusableReference,
    fail,
    problem,
)
from lizzy_rewards.scoring.verifiers.sandboxed import Job

log = logging.getLogger(__name__)

MAX_PROBLEMS = 20
LONGEST_ANSWER = 2000  # characters that a result shows
_UNEXPECTED_CALL = "output makes a tool call; set allow_tool_calls if that is expected"


class Grader:
    def __init__(self, check: Check[Any]) -> None:
        self.check = check
        self._logged: set[type[Exception]] = set()
        self._bans_calls = isinstance(check.config, TextConfig) and not check.config.allow_tool_calls
        has_extract = isinstance(check.config, TextConfig) and check.config.extract is not None
        self._extracts = has_extract and not check.finds_answer
        self._turns = check.config.turns if isinstance(check.config, TextConfig) else "last"
        self._of_earlier_turns = check if self._turns in ("every", "mean") else None
        if self._turns is None and not has_extract:  # Earlier turns would lack what is extracted.
            self._of_earlier_turns = check.ban()
        self._shows_answer = has_extract or check.finds_answer

    def explained(self, grade: Grade) -> Scored:
        detail: dict[str, Any] = {"errors": list(islice(grade.problems, MAX_PROBLEMS))}
        if self._shows_answer:
            detail["answer"] = grade.answer and shorten(grade.answer, LONGEST_ANSWER)
        if grade.turns:
            detail["turns"] = list(grade.turns)
        return Scored(grade.score, None, detail)

    def grade(self, sample: Sample) -> Grade | Result | Job:
        if sample.turns and self._of_earlier_turns:
            return self._grade_each_turn(sample, self._of_earlier_turns)
        return self._grade(self.check, sample, self._bans_calls)

    def _grade_each_turn(self, sample: Sample, of_earlier: Check[Any]) -> Grade | Result | Job:
        replies = sample.replies()
        is_left_in_a_call = sample.ends_in_call and sample.turns[-1]["role"] == "assistant"
        if not replies or (is_left_in_a_call and self._bans_calls):
            return self._grade(self.check, sample, self._bans_calls)
        last = max(replies)
        scores = []
        problems = []
        for index, reply in replies.items():
            is_last = index == last
            grade = self._grade(self.check if is_last else of_earlier, reply, is_last and self._bans_calls)
            if not isinstance(grade, Grade | Scored):
                return grade
            scores.append(grade.score)
            found = islice(grade.problems, MAX_PROBLEMS) if isinstance(grade, Grade) else ()
            problems += [problem(one["message"], f"$.turns[{index}]{one['path'][1:]}") for one in found]
        score = fmean(scores) if self._turns == "mean" else min(scores)
        return Grade(score, problems, grade.answer if isinstance(grade, Grade) else None, scores)

    def _grade(self, check: Check[Any], sample: Sample, bans_calls: bool) -> Grade | Result | Job:
        try:
            # The reference comes first: whether a reward applies must not depend on the candidate.
            expected = check.expect(sample)
            if bans_calls and _makes_a_call(sample):
                return fail(_UNEXPECTED_CALL)
            text = check.reader.read(sample)
            grade = check.grade(text, expected, sample)
            if self._extracts and isinstance(grade, Grade | Job):
                grade = replace(grade, answer=text)
            return grade if grade is PASS or isinstance(grade, Job) else _validated(grade)
        except NoAnswer as error:
            return fail(str(error))
        except MissingReference:
            return missing_reference()
        except UnusableReference as error:
            return Failed("invalid_reference", f"The reference {error}.", "reference")
        except MemoryError:
            return Failed("out_of_memory", "The check ran out of memory on this candidate.", "candidate")
        except Exception as error:
            if type(error) not in self._logged:  # Only once, or a broken check would log every candidate.
                self._logged.add(type(error))
                log.exception("%s raised an exception.", type(check).__name__)
            return Failed("check_failed", shorten(f"The check raised {type(error).__name__}: {error}"))


def _makes_a_call(sample: Sample) -> bool:
    if sample.ends_in_call:
        return True
    return may_hold_a_marker(sample.text) and makes_marked_call(sample.whole_text, sample.may_start_inside)


def _validated(grade: Any) -> Grade | Result:
    """A plug-in may return anything."""
    if isinstance(grade, (Grade, Scored)):
        return (
            grade
            if is_score(grade.score)
            else Failed("check_failed", "The check gave a score outside 0 to 1.")
        )
    return (
        grade
        if isinstance(grade, Skipped | Failed)
        else Failed("check_failed", "The check returned no Grade.")
    )

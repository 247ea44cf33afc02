"""Wrappers that hold every scorer to the same rules, whoever wrote it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic_core import to_json

from lizzy_rewards.scoring.groups import WholeGroups
from lizzy_rewards.scoring.results import is_score
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Failed, Result, Run, Scored, Scorer, Skipped
from lizzy_rewards.settings import Settings

_NUMBERS = (float, int)


class ValidResults:
    """Turns whatever is not a proper result into an error, so that a plug-in's mistake is never a score."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self.traits = scorer.traits

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        results = await self._scorer.score(samples, run)
        if len(results) != len(samples):
            message = f"The scorer gave {len(results)} results for {len(samples)} items."
            return [Failed("invalid_result", message)] * len(samples)
        return [result if _is_plain_score(result) else _checked(result) for result in results]


def _is_plain_score(result: Any) -> bool:
    return type(result) is Scored and type(result.score) in _NUMBERS and 0.0 <= result.score <= 1.0


def _checked(result: Any) -> Result:
    if isinstance(result, Skipped | Failed):
        return result
    if isinstance(result, Scored) and is_score(result.score):
        return Scored(float(result.score), result.explanation, result.detail)
    return Failed("invalid_result", "The scorer gave something other than a score from 0 to 1.")


class AsPart:
    """Hides a part's own parts. A kind may pass on a part's result, and they would be taken for the kind's."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self.traits = scorer.traits

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        results = await self._scorer.score(samples, run)
        return [replace(one, parts=()) if isinstance(one, Scored) and one.parts else one for one in results]


class SizeLimited:
    """Turns an oversized candidate or reference into one error result and scores the rest."""

    def __init__(self, scorer: Scorer, max_bytes: int, max_reference_bytes: int = 2**62) -> None:
        self._scorer = scorer
        self._max_bytes = max_bytes
        self._max_reference_bytes = max_reference_bytes
        message = f"The candidate is larger than {max_bytes:,} bytes, or has too many parts."
        self._large_candidate = Failed("candidate_too_large", message, "candidate")
        message = f"The reference is larger than {max_reference_bytes:,} bytes."
        self._large_reference = Failed("reference_too_large", message, "reference")
        self.traits = scorer.traits

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        faults = self._large_candidates(samples) | self._large_references(samples)
        if not faults:
            return await self._scorer.score(samples, run)
        rest = iter(await self._scorer.score([s for i, s in enumerate(samples) if i not in faults], run))
        return [faults.get(index) or next(rest) for index in range(len(samples))]

    def _large_candidates(self, samples: Sequence[Sample]) -> dict[int, Failed]:
        surely_fits = self._max_bytes // 4  # characters
        return {
            index: self._large_candidate
            for index, s in enumerate(samples)
            if s.is_oversized or ((len(s.text) > surely_fits or s.tool_calls) and _size(s) > self._max_bytes)
        }

    def _large_references(self, samples: Sequence[Sample]) -> dict[int, Failed]:
        if self.traits.form_only and not self.traits.compares:
            return {}
        references = [sample.reference for sample in samples]
        most = self._max_reference_bytes
        if len(to_json(references)) <= most:
            return {}
        return {
            index: self._large_reference for index, one in enumerate(references) if len(to_json(one)) > most
        }


def _size(sample: Sample) -> int:
    calls = to_json([call.as_json() for call in sample.tool_calls])
    punctuation = max(2, len(sample.tool_calls) + 1)  # the list's brackets and commas
    return len(sample.text.encode()) + len(calls) - punctuation


def within_limits(scorer: Scorer, settings: Settings) -> Scorer:
    """The scorer as requests and jobs get it."""
    limited = SizeLimited(scorer, settings.max_candidate_bytes, settings.max_reference_bytes)
    return WholeGroups(limited) if scorer.traits.is_relative else limited

"""What the lists of scored things share: calls, results, rollouts and tasks."""

from typing import Any, Literal

from pydantic import Field
from sqlalchemy import ColumnElement, func

from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.scoring.results import PASS_MARK
from lizzy_rewards.web.pagination import CountedPageQuery


class ScoredQuery(CountedPageQuery):
    min_score: float | None = Field(None, description="Only scores from this one up.")
    max_score: float | None = Field(None, description="Only scores up to and including this.")
    failures: bool = Field(False, description="Only scores below 0.5, and errors.")
    sort: Literal["lowest", "highest"] | None = Field(
        None, description="By score, in place of the list's own order. What has no score comes last."
    )

    def score_conditions(self, score: Any, is_error: Any = False) -> list[ColumnElement[bool]]:
        if self.min_score is not None and self.max_score is not None and self.min_score > self.max_score:
            raise InvalidInput("The highest score is below the lowest.", "max_score")
        conditions = []
        if self.min_score is not None:
            conditions.append(score >= self.min_score)
        if self.max_score is not None:
            conditions.append(score <= self.max_score)
        if self.failures:
            conditions.append((score < PASS_MARK) | is_error)
        return conditions

    def rank(self, score: Any) -> ColumnElement[Any] | None:
        """What to sort by, with the largest first."""
        if self.sort is None:
            return None
        return func.coalesce(score if self.sort == "highest" else -score, -2)

"""The labels that a reward may learn from."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from pydantic import Field
from sqlalchemy import ColumnElement, Select, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.finding import matching
from lizzy_rewards.calls.ratings import is_current
from lizzy_rewards.core.filters import FilterFields
from lizzy_rewards.core.schemas import ResponseModel
from lizzy_rewards.datasets.service import member_ids
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, DatasetRow, FeedbackRow
from lizzy_rewards.errors import Conflict
from lizzy_rewards.scoring.learning import LearningConfig, Preference

MOST_OF_EACH = 20_000  # the newest ratings, and the newest preferences: this bounds training's memory
_FEWEST_GOOD_AND_BAD = 20


@dataclass(frozen=True)
class TrainingLabels:
    approval: dict[str, float]  # by call
    preferences: list[Preference]

    def call_ids(self) -> list[str]:
        compared = (id for pair in self.preferences for id in (pair.first, pair.second))
        return sorted({*self.approval, *compared})


class LabelCounts(ResponseModel):
    object: Literal["distill_label_counts"] = "distill_label_counts"
    labels: int = Field(description="Rated calls and compared pairs, each counted once.")
    good: int = Field(description="Calls whose ratings are above the middle.")
    bad: int = Field(description="Calls whose ratings are below it.")
    preferences: int = Field(description="Compared pairs.")
    needed: int = Field(description="The fewest further labels with which a feedback model can be trained.")
    needed_good: int = Field(description="How many of those must be good.")
    needed_bad: int = Field(description="How many of those must be bad.")

    @classmethod
    def of(cls, rated: int, good: int, bad: int, preferences: int, min_labels: int) -> "LabelCounts":
        more_good = more_bad = 0
        if not preferences:
            more_good = max(0, _FEWEST_GOOD_AND_BAD - good)
            more_bad = max(0, _FEWEST_GOOD_AND_BAD - bad)
        return cls(
            labels=rated + preferences,
            good=good,
            bad=bad,
            preferences=preferences,
            needed=max(min_labels - rated - preferences, more_good + more_bad),
            needed_good=more_good,
            needed_bad=more_bad,
        )


async def gather(session: AsyncSession, scope: Scope, config: LearningConfig) -> TrainingLabels:
    """Each call's and each pair's combined label. Refuses if there are too few to learn from."""
    chosen = _chosen(scope, config.filter)
    if config.dataset_version is not None:
        await scope.get(session, DatasetRow, config.dataset_version, "config.dataset_version", lock=True)
        chosen.append(CallRow.id.in_(member_ids(config.dataset_version, "train")))
    approval = {id: value for id, value in await session.execute(_ratings(chosen)) if value is not None}
    labels = TrainingLabels(approval, await _preferences(session, scope, chosen))
    _require_enough(labels, config.min_labels)
    return labels


async def count(session: AsyncSession, scope: Scope, wanted: FilterFields, min_labels: int) -> LabelCounts:
    chosen = _chosen(scope, wanted)
    approval = _ratings(chosen).subquery().c.approval
    totals = select(
        func.count(approval), func.count().filter(approval > 0.5), func.count().filter(approval < 0.5)
    )
    rated, good, bad = (await session.execute(totals)).one()
    preferences = await _preferences(session, scope, chosen)
    return LabelCounts.of(rated, good, bad, len(preferences), min_labels)


def _chosen(scope: Scope, wanted: FilterFields | None) -> list[ColumnElement[bool]]:
    return [scope.owns(CallRow), CallRow.output.is_not(None), *(matching(wanted) if wanted else ())]


def _ratings(chosen: list[ColumnElement[bool]]) -> Select[str, float | None]:
    rated = select(CallRow.id, CallRow.approval).where(*chosen, CallRow.approval.is_not(None))
    return rated.order_by(CallRow.id.desc()).limit(MOST_OF_EACH)


async def _preferences(
    session: AsyncSession, scope: Scope, chosen: list[ColumnElement[bool]]
) -> list[Preference]:
    both_chosen = [
        select(CallRow.id).where(CallRow.id == side, *chosen).exists()
        for side in (FeedbackRow.call_id, FeedbackRow.rejected_id)
    ]
    pairs = select(FeedbackRow.call_id, FeedbackRow.rejected_id).where(
        scope.owns(FeedbackRow), FeedbackRow.rejected_id.is_not(None), *both_chosen, is_current()
    )
    votes = defaultdict(list)
    for winner, loser in await session.execute(pairs.order_by(FeedbackRow.id.desc()).limit(MOST_OF_EACH)):
        first, second = sorted((str(winner), str(loser)))
        votes[first, second].append(winner == first)
    return [Preference(*pair, fmean(shares)) for pair, shares in votes.items()]


def _require_enough(labels: TrainingLabels, min_labels: int) -> None:
    good = sum(value > 0.5 for value in labels.approval.values())
    bad = sum(value < 0.5 for value in labels.approval.values())
    counts = LabelCounts.of(len(labels.approval), good, bad, len(labels.preferences), min_labels)
    if counts.needed:
        raise Conflict(
            f"These calls have {counts.labels} labels: {good} good, {bad} bad and {counts.preferences} preferences. "
            f"Training needs {min_labels} (min_labels), with either preferences or at least "
            f"{_FEWEST_GOOD_AND_BAD} good and {_FEWEST_GOOD_AND_BAD} bad.",
            "config",
            "insufficient_feedback",
        )

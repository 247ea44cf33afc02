"""The shapes of alignments."""

from typing import Literal

from pydantic import Field

from lizzy_rewards.core.schemas import ResponseModel, example_id, with_examples
from lizzy_rewards.db.tables import AlignmentRow
from lizzy_rewards.evaluations.summary import Confusion
from lizzy_rewards.jobs.schemas import JobObject
from lizzy_rewards.scoring.budget import MAX_BUDGET_USD
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.validation import Count, Input, JsonObject, Label
from lizzy_rewards.web.pagination import PageQuery


class AlignmentCreate(Input):
    dataset_version: str = Field(description="A version with calls rated good and bad in both of its splits.")
    max_cost_usd: float = Field(
        ge=0, le=MAX_BUDGET_USD, description="The search takes at most half, and the holdout the rest."
    )
    revision: Count | None = Field(
        None, description="The revision to start from. Without it, the current one."
    )

    model_config = with_examples({"dataset_version": example_id("dsv"), "max_cost_usd": 5})


class AlignmentQuery(PageQuery):
    reward: Label | None = Field(None, description="Only the alignments of this reward, by its ID.")


class RubricAgreement(ResponseModel):
    agreement: float = Field(
        description="The mean of the share of good answers that pass and of bad ones that fail. Chance is 0.5."
    )
    interval: list[float] = Field(description="Its 95% confidence interval.")
    kappa: float | None = Field(description="Cohen's kappa of the matrix.")
    confusion: Confusion = Field(description="With 0.5 or more as good.")


class HoldoutReport(ResponseModel):
    labels: int = Field(description="The held-out labels that both rubrics scored.")
    unscored: int = Field(description="Those that the judge failed on, by either rubric.")
    before: RubricAgreement = Field(description="By the old rubric.")
    after: RubricAgreement = Field(description="By the new one.")
    gain: float = Field(description="In `agreement`.")
    gain_interval: list[float] = Field(description="Its 95% confidence interval.")

    def is_better(self) -> bool:
        """A rubric could seem to gain by making the judge fail on the hard answers."""
        return self.gain_interval[0] > 0 and not self.has_many_gaps()

    def has_many_gaps(self) -> bool:
        return self.unscored * 10 > self.labels


class Alignment(JobObject):
    object: Literal["distill_alignment"] = "distill_alignment"
    reward: str = Field(description="The judge's ID.")
    revision: int = Field(description="The revision that it started from.")
    dataset_version: str = Field(description="The ID of the version whose ratings it reads.")
    max_cost_usd: float = Field(description="Its budget.")
    cost_usd: float = Field(description="What judging and rewriting have cost so far.")
    config: JsonObject | None = Field(
        description="That revision's config with the new rubric, to save with PATCH /rewards/{id}. Null until the "
        "search has ended."
    )
    holdout: HoldoutReport | None = Field(description="Null until the holdout has been judged.")
    better: bool = Field(description="The new rubric agrees more with the holdout's labels, beyond noise.")
    warnings: list[Notice] = Field(description="Such as `search_cut_short` or `unchanged`.")

    @classmethod
    def of(cls, row: AlignmentRow) -> "Alignment":
        holdout = HoldoutReport(**row.holdout) if row.holdout else None
        warnings = list(row.warnings)
        if holdout and holdout.has_many_gaps():
            message = f"The judge failed on {holdout.unscored:,} held-out answers, too many to compare by."
            warnings.append(Notice(code="many_unscored", message=message))
        if holdout and row.config is None:
            message = (
                "A call that it read has been erased. The new rubric could have quoted it, and so is gone."
            )
            warnings.append(Notice(code="evidence_erased", message=message))
        return cls(
            **cls.state(row),
            reward=row.reward_id,
            revision=row.revision,
            dataset_version=row.dataset_version,
            max_cost_usd=row.max_cost_usd,
            cost_usd=round(row.cost_usd, 12),
            config=row.config,
            holdout=holdout,
            better=bool(holdout and holdout.is_better()),
            warnings=warnings,
        )

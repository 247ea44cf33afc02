"""The shapes of erasures."""

from typing import Any, Literal

from pydantic import Field, field_validator

from lizzy_rewards.core.filters import CallFilter
from lizzy_rewards.core.schemas import ResponseModel, with_examples
from lizzy_rewards.db.tables import ErasureRow
from lizzy_rewards.jobs.schemas import JobObject
from lizzy_rewards.jobs.waiting import WaitQuery
from lizzy_rewards.validation import Input


class ErasureCreate(Input):
    filter: CallFilter = Field(description="Erase the calls that match now. It is not stored.")

    model_config = with_examples({"filter": {"metadata": {"user": "customer-7"}}})

    @field_validator("filter", mode="before")
    @classmethod
    def _refuse_gaps(cls, wanted: Any) -> Any:
        """Elsewhere null means absent. Here a variable that was never set would erase other people's calls."""
        if isinstance(wanted, dict) and (not wanted or None in wanted.values()):
            raise ValueError("must have a condition, and none may be null")
        return wanted


class ErasureOptions(WaitQuery):
    dry_run: bool = Field(False, description="Erase nothing, and count what would go.")


class ErasureCounts(ResponseModel):
    calls: int = Field(0, description="Those that matched.")
    feedback: int = Field(0, description="The ratings and preferences on them.")
    results: int = Field(0, description="Of evaluations.")
    rollouts: int = Field(
        0, description="Those that runs had kept for the same prompts. A dry run does not count them."
    )


class ErasurePlan(ResponseModel):
    object: Literal["distill_erasure_plan"] = "distill_erasure_plan"
    counts: ErasureCounts = Field(description="What would go.")
    dataset_versions: list[str] = Field(description="The IDs of the versions that would lose calls.")


class Erasure(JobObject):
    object: Literal["distill_erasure"] = "distill_erasure"
    reason: Literal["request", "retention"] = Field(description="What started it.")
    counts: ErasureCounts = Field(description="What has gone so far.")
    dataset_versions: list[str] = Field(description="The IDs of the versions that have lost calls.")

    @classmethod
    def of(cls, row: ErasureRow) -> "Erasure":
        reason: Any = row.reason
        return cls(
            **cls.state(row),
            reason=reason,
            counts=ErasureCounts(**row.counts),
            dataset_versions=row.dataset_versions,
        )

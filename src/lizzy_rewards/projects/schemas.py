"""The shapes of a project's settings."""

from typing import Literal

from pydantic import BaseModel, Field

from lizzy_rewards.core.schemas import LiveMode, ResponseModel, with_examples
from lizzy_rewards.scoring.budget import MAX_BUDGET_USD
from lizzy_rewards.validation import Input


class SettingsFields(BaseModel):
    call_retention_days: int | None = Field(
        None,
        ge=1,
        le=36_500,
        description="Erase calls that occurred longer ago, unless a dataset version holds them. Null keeps all.",
    )
    max_cost_usd_per_day: float | None = Field(
        None,
        ge=0,
        le=MAX_BUDGET_USD,
        description="Once judges have cost this much in a day of UTC, paid scoring is a 402. Each then needs a price.",
    )


class SettingsUpdate(SettingsFields):
    """A setting that is left out stays as it is, and null turns one off."""

    model_config = Input.model_config | with_examples({"call_retention_days": 90})


class ProjectSettings(ResponseModel, SettingsFields):
    object: Literal["distill_settings"] = "distill_settings"
    livemode: LiveMode

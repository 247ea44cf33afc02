"""The shapes of capture's answers."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from lizzy_rewards.capture.skipping import Reason
from lizzy_rewards.core.schemas import LiveMode, ResponseModel

Source = Literal["traces", "litellm"]


class Captured(ResponseModel):
    object: Literal["distill_captured"] = "distill_captured"
    stored: int = Field(description="How many calls are new.")
    repeats: int = Field(description="How many had been stored before.")
    skipped: dict[Reason, int] = Field(description="How many entries gave no call, by reason.")
    message: str | None = Field(description="Why the first model call that was lost could not be read.")


class Arrivals(ResponseModel):
    source: Source = Field(description="The route that it came by.")
    outcome: str = Field(
        description="`stored`, `repeat`, why entries were skipped, or why requests were refused."
    )
    is_loss: bool = Field(description="Model calls were lost, and the sender's settings can mend that.")
    explanation: str = Field(description="What the outcome means, and what to do about it.")
    count: int = Field(description="Of calls, entries or requests.")
    last_at: datetime


class CaptureStatus(ResponseModel):
    object: Literal["distill_capture"] = "distill_capture"
    livemode: LiveMode
    since: datetime = Field(description="The counts are from this time, about a day ago.")
    stored: int = Field(description="New calls.")
    repeats: int = Field(description="Calls that had been stored before.")
    skipped: dict[Reason, int] = Field(description="Entries that gave no call, by reason.")
    refused: int = Field(description="Whole requests that could not be read.")
    waiting_feedback: int = Field(description="Ratings whose call has not come yet.")
    arrivals: list[Arrivals] = Field(
        description="The same by source, with explanations. The latest is first."
    )

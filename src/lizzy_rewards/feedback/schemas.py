"""The shapes of feedback."""

from typing import Literal

from pydantic import Field

from lizzy_rewards.core.schemas import Resource, example_id, with_examples
from lizzy_rewards.db.tables import FeedbackRow
from lizzy_rewards.validation import Input, Label
from lizzy_rewards.web.pagination import PageQuery

Rating = Literal["up", "down"]


class Remarks(Input):
    rater: Label | None = Field(None, description="One rater's newer label replaces their older one.")
    comment: str | None = Field(
        None, max_length=100_000, description="The rater's remarks, from which a judge can be aligned."
    )


class FeedbackCreate(Remarks):
    """`call` or `external_id` with `rating` or `score`, or else `chosen` and `rejected`."""

    call: str | None = Field(None, description="The ID of the call that is rated.")
    external_id: Label | None = Field(
        None,
        description="In place of `call`: its `external_id`, such as the response's ID, or its `group`, such as the "
        "trace's. If that call has not come yet, the rating waits a day for it.",
    )
    rating: Rating | None = Field(None, description="`up` is a score of 1, and `down` of 0.")
    score: float | None = Field(None, ge=0, le=1, description="From 0, the worst, to 1.")
    chosen: str | None = Field(None, description="The ID of the preferred call.")
    rejected: str | None = Field(None, description="The ID of the call that it is preferred to.")

    model_config = with_examples(
        {"call": example_id("call"), "rating": "up", "rater": "support-team"},
        {"chosen": example_id("call"), "rejected": example_id("call", 1)},
    )


class FeedbackQuery(PageQuery):
    call: str | None = Field(None, description="Ratings of this call, and preferences that involve it.")
    rater: Label | None = Field(None, description="Only this rater's feedback.")
    external_id: Label | None = Field(None, description="Only ratings that named their call so.")


class Feedback(Resource):
    object: Literal["distill_feedback"] = "distill_feedback"
    call: str | None = Field(
        description="The rated call. Null for a preference, and while the call has not come."
    )
    external_id: str | None = Field(None, description="What it named its call by, if not by its ID.")
    rating: Rating | None = Field(description="`up` where the score is 1, and `down` where it is 0.")
    score: float | None = Field(description="From 0 to 1. Null for a preference.")
    chosen: str | None = Field(description="For a preference, the preferred call.")
    rejected: str | None = Field(description="For a preference, the other call.")
    rater: str | None = Field(description="Who gave it.")
    comment: str | None

    @classmethod
    def of(cls, row: FeedbackRow) -> "Feedback":
        is_preference = row.rejected_id is not None
        rating: Rating | None = None
        if row.score == 1:
            rating = "up"
        elif row.score == 0:
            rating = "down"
        return cls(
            **cls.common_fields(row),
            call=None if is_preference else row.call_id,
            external_id=row.external_id,
            rating=rating,
            score=row.score,
            chosen=row.call_id if is_preference else None,
            rejected=row.rejected_id,
            rater=row.rater,
            comment=row.comment,
        )

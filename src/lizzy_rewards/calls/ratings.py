"""Each call's combined rating."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, and_, case, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from lizzy_rewards.db.tables import CallRow, FeedbackRow


async def recombine(session: AsyncSession, call_ids: Collection[str]) -> None:
    """Set these calls' approval to the mean of their raters' newest ratings. The caller has locked them."""
    await session.flush()
    mean = (
        select(func.avg(FeedbackRow.score))
        .where(FeedbackRow.call_id == CallRow.id, is_current())
        .scalar_subquery()
    )
    side = case((mean > 0.5, "good"), (mean < 0.5, "bad"))
    change = update(CallRow).where(CallRow.id.in_(call_ids)).values(approval=mean, feedback=side)
    await session.execute(change.execution_options(synchronize_session=False))


def combined_columns(approval: float | None) -> dict[str, Any]:
    """What `recombine` gives a call with this one rating."""
    feedback = None
    if approval is not None and approval != 0.5:
        feedback = "good" if approval > 0.5 else "bad"
    return {"approval": approval, "feedback": feedback}


def is_current() -> ColumnElement[bool]:
    """True unless the same rater has labelled the same call or pair since. Labels with no rater all count."""
    newer = aliased(FeedbackRow)
    same = and_(
        newer.call_id == FeedbackRow.call_id, newer.rejected_id.is_not_distinct_from(FeedbackRow.rejected_id)
    )
    swapped = and_(newer.call_id == FeedbackRow.rejected_id, newer.rejected_id == FeedbackRow.call_id)
    later = (newer.rater == FeedbackRow.rater, newer.id > FeedbackRow.id)
    return and_(*(~exists().where(subject, *later).correlate(FeedbackRow) for subject in (same, swapped)))

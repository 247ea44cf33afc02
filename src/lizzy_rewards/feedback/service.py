"""Storing and finding feedback."""

from sqlalchemy import or_, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.following import queue_calls
from lizzy_rewards.calls.naming import call_named, wait_for_arrivals
from lizzy_rewards.calls.ratings import recombine
from lizzy_rewards.core.ids import now
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, FeedbackRow
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.feedback.schemas import Feedback, FeedbackCreate, FeedbackQuery
from lizzy_rewards.web.deleting import Deletion
from lizzy_rewards.web.pagination import Page, equal_where_given, page_of

_FORMS = (
    {"call", "rating"},
    {"call", "score"},
    {"chosen", "rejected"},
    {"external_id", "rating"},
    {"external_id", "score"},
)
_ADVICE = "Send 'call' or 'external_id' with 'rating' or 'score', or else 'chosen' and 'rejected'."


async def create(session: AsyncSession, scope: Scope, feedback: FeedbackCreate) -> Feedback:
    _check_form(feedback)
    given = {"call": feedback.call, "chosen": feedback.chosen, "rejected": feedback.rejected}
    named = {name: id for name, id in given.items() if id is not None}
    for name in sorted(named, key=lambda name: named[name]):  # Lock in ID order to avoid deadlocks.
        await scope.get(session, CallRow, named[name], name, lock=True)
    call_id = feedback.call or feedback.chosen
    if feedback.external_id is not None:
        await wait_for_arrivals(session, scope)
        call_id = await call_named(session, scope, feedback.external_id, now())
    score = feedback.score
    if feedback.rating:
        score = 1.0 if feedback.rating == "up" else 0.0
    row = FeedbackRow(
        **scope.stamp(FeedbackRow, after=await newest_id(session, scope)),
        call_id=call_id,
        external_id=feedback.external_id,
        rejected_id=feedback.rejected,
        score=score,
        rater=feedback.rater,
        comment=feedback.comment,
    )
    session.add(row)
    if call_id:
        await recombine(session, [call_id])
        await queue_calls(session, scope, CallRow.id == call_id, were_rated=True)
    return Feedback.of(row)


async def newest_id(session: AsyncSession, scope: Scope) -> str | None:
    """The newest label is the one that counts, so a new one's ID must come after this."""
    return await session.scalar(
        select(FeedbackRow.id).where(scope.owns(FeedbackRow)).order_by(FeedbackRow.id.desc()).limit(1)
    )


async def get(session: AsyncSession, scope: Scope, id: str) -> Feedback:
    return Feedback.of(await scope.get(session, FeedbackRow, id))


async def find(session: AsyncSession, scope: Scope, query: FeedbackQuery) -> Page[Feedback]:
    wanted = equal_where_given(FeedbackRow, rater=query.rater, external_id=query.external_id)
    if query.call is not None:
        await scope.get(session, CallRow, query.call, "call")
        wanted.append(or_(FeedbackRow.call_id == query.call, FeedbackRow.rejected_id == query.call))
    rows, has_more = await page_of(session, scope, FeedbackRow, query, *wanted)
    return Page(data=[Feedback.of(row) for row in rows], has_more=has_more)


async def plan_deletion(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    row = await scope.get(session, FeedbackRow, id)

    async def delete() -> None:
        if row.call_id:
            await scope.get(session, CallRow, row.call_id, lock=True)
        await session.delete(await scope.get(session, FeedbackRow, id, lock=True))
        if row.call_id:  # Locking read it again, and its call may have come meanwhile.
            await recombine(session, [row.call_id])

    return Deletion({"feedback": 1}, delete)


def _check_form(feedback: FeedbackCreate) -> None:
    given = feedback.model_fields_set - {"rater", "comment"}
    nearest = max(_FORMS, key=lambda form: len(form & given))
    if given - nearest:
        raise InvalidInput(_ADVICE, min(given - nearest))
    if nearest - given:
        raise InvalidInput(_ADVICE, min(nearest - given), "missing_field")
    if feedback.chosen is not None and feedback.chosen == feedback.rejected:
        raise InvalidInput("'chosen' and 'rejected' are the same call.", "rejected")

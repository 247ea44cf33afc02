"""Which call a rating means, when it names one by an ID that the application knows.

A thumb often comes before its call, since senders gather calls into batches. So it stays open for a day: as
calls come, it goes to the one that its name then means.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, select, union_all
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.ratings import recombine
from lizzy_rewards.core.ids import now
from lizzy_rewards.core.terms import terms_of_metadata
from lizzy_rewards.db.locks import lock_scope
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.search import found_by_index
from lizzy_rewards.db.tables import CallRow, FeedbackRow

_WAIT = timedelta(hours=FeedbackRow.wait_hours)
_LOCK = "naming"


async def wait_for_arrivals(session: AsyncSession, scope: Scope) -> None:
    """Or a rating and its call that are stored at the same moment would each miss the other."""
    await lock_scope(session, scope, _LOCK)


async def call_named(session: AsyncSession, scope: Scope, name: str, rated_at: datetime) -> str | None:
    """Of several, as in a trace, it is the last that began before the rating. The call is locked."""
    is_it = CallRow.external_id == name
    columns = select(CallRow.id, CallRow.occurred_at, CallRow.external_id).where(scope.owns(CallRow))
    calls = list(await session.execute(columns.where(is_it)))
    if calls:  # A server may have given later responses the same ID.
        calls += await session.execute(
            columns.where(found_by_index(set(terms_of_metadata({"response_id": name}))))
        )
    else:
        calls += await session.execute(columns.where(CallRow.group == name))
    if not calls:
        return None
    earlier = [call for call in calls if call.occurred_at <= rated_at] or calls
    meant = max(earlier, key=lambda call: (call.occurred_at, call.external_id == name, call.id))
    return await session.scalar(select(CallRow.id).filter_by(id=meant.id).with_for_update(key_share=True))


async def attach_ratings(
    session: AsyncSession, scope: Scope, arrived: ColumnElement[bool], also_named: Collection[str]
) -> None:
    await lock_scope(session, scope, _LOCK, shared=True)
    names = [select(column).where(arrived) for column in (CallRow.external_id, CallRow.group)]
    if also_named:
        names.append(
            select(CallRow.external_id).where(scope.owns(CallRow), CallRow.external_id.in_(also_named))
        )
    is_named = FeedbackRow.external_id.in_(union_all(*names))
    query = scope.select(FeedbackRow).where(is_named, FeedbackRow.created_at > now() - _WAIT)
    for rating in (await session.scalars(query.order_by(FeedbackRow.id).with_for_update())).all():
        before = rating.call_id
        rating.call_id = await call_named(session, scope, rating.external_id or "", rating.created_at)
        if rating.call_id != before:
            await recombine(session, list(filter(None, (before, rating.call_id))))

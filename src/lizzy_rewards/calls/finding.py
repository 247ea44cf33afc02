"""From a filter to the calls that match it."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.filters import FilterFields
from lizzy_rewards.core.ids import first_id_after
from lizzy_rewards.db.bulk import disable_plan_cache
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.search import checked_one_by_one, found_by_index
from lizzy_rewards.db.tables import CallRow, FeedbackRow
from lizzy_rewards.web.pagination import equal_where_given

_INSTANT = timedelta(microseconds=1)
_TRIED_FIRST = 5000


def matching(wanted: FilterFields, among_few: bool = False) -> list[ColumnElement[bool]]:
    """`among_few` says that the caller's own conditions leave only a few calls."""
    conditions = _by_columns(wanted)
    terms = wanted.terms()
    if terms:
        conditions.append(checked_one_by_one(terms) if among_few else found_by_index(terms))
    return conditions


async def newest_ids(
    session: AsyncSession, scope: Scope, wanted: FilterFields, count: int, *others: ColumnElement[bool]
) -> Sequence[str]:
    await disable_plan_cache(session)
    calls = select(CallRow.id).where(scope.owns(CallRow), *others).order_by(CallRow.id.desc())
    terms = wanted.terms()
    if terms:
        # The index would give every match of a common word, when the newest calls already fill the page.
        calls_to_try = calls.where(*_by_columns(wanted))
        oldest = await session.scalar(calls_to_try.offset(_TRIED_FIRST).limit(1))
        recent = calls_to_try.where(CallRow.id > (oldest or ""), checked_one_by_one(terms))
        ids = (await session.scalars(recent.limit(count))).all()
        if oldest is None or len(ids) == count:
            return ids
    return (await session.scalars(calls.where(*matching(wanted)).limit(count))).all()


def _by_columns(wanted: FilterFields) -> list[ColumnElement[bool]]:
    conditions = equal_where_given(
        CallRow,
        tag=wanted.tag,
        model=wanted.model,
        external_id=wanted.external_id,
        group=wanted.group,
        import_id=wanted.import_,
    )
    if wanted.feedback == "none":
        conditions += [
            ~exists().where(side == CallRow.id) for side in (FeedbackRow.call_id, FeedbackRow.rejected_id)
        ]
    elif wanted.feedback == "not_bad":
        conditions.append(CallRow.feedback.is_distinct_from("bad"))
    elif wanted.feedback:
        conditions.append(CallRow.feedback == wanted.feedback)
    if wanted.created_after:
        conditions.append(CallRow.id >= first_id_after(CallRow.id_prefix, wanted.created_after))
    before = wanted.created_before
    if before is not None:
        if before.year > 1:  # Subtracting from the earliest date would overflow.
            before -= _INSTANT
        conditions.append(CallRow.id < first_id_after(CallRow.id_prefix, before))
    if wanted.occurred_after:
        conditions.append(CallRow.occurred_at > wanted.occurred_after)
    if wanted.occurred_before:
        conditions.append(CallRow.occurred_at < wanted.occurred_before)
    return conditions

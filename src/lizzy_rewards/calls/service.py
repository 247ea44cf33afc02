"""Storing, finding and erasing calls."""

from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls import erasing
from lizzy_rewards.calls.arrivals import announce
from lizzy_rewards.calls.finding import matching, newest_ids
from lizzy_rewards.calls.schemas import Call, CallQuery, CallUpdate
from lizzy_rewards.calls.storing import index_again
from lizzy_rewards.db.bulk import count
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, CallTermsRow
from lizzy_rewards.errors import Conflict
from lizzy_rewards.validation import JsonObject
from lizzy_rewards.web.deleting import Deletion
from lizzy_rewards.web.pagination import CountedPage, PageQuery, page_of


async def create(session: AsyncSession, scope: Scope, columns: JsonObject) -> Call:
    terms = columns.pop("terms")
    row = scope.new(CallRow, **columns)
    row.occurred_at = row.occurred_at or row.created_at
    session.add(row)
    try:
        await session.flush()
    except IntegrityError:
        message = "A call with this external_id exists. List calls with ?external_id= to find it."
        raise Conflict(message, "external_id", "duplicate_external_id") from None
    session.add(CallTermsRow(call_id=row.id, terms=terms))
    await announce(session, scope, CallRow.id == row.id)
    await session.refresh(row, ["feedback"])
    return Call.of(row)


async def get(session: AsyncSession, scope: Scope, id: str) -> Call:
    return Call.of(await scope.get(session, CallRow, id))


async def find(session: AsyncSession, scope: Scope, query: CallQuery) -> CountedPage[Call]:
    older = [] if query.starting_after is None else [CallRow.id < query.starting_after]
    if query.starting_after is not None:
        await scope.get(session, CallRow, query.starting_after, "starting_after")
    ids = await newest_ids(session, scope, query, query.limit + 1, *older)
    rows, has_more = await page_of(session, scope, CallRow, PageQuery(limit=query.limit), CallRow.id.in_(ids))
    total = await count(session, CallRow, scope.owns(CallRow), *matching(query)) if query.count else None
    return CountedPage(data=[Call.of(row) for row in rows], has_more=has_more, total_count=total)


async def update(session: AsyncSession, scope: Scope, id: str, changes: CallUpdate) -> Call:
    row = await scope.get(session, CallRow, id, lock=True)
    for name in changes.model_fields_set:
        setattr(row, "meta" if name == "metadata" else name, getattr(changes, name))
    if "metadata" in changes.model_fields_set:
        await index_again(session, [id])
    return Call.of(row)


async def plan_deletion(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    await scope.get(session, CallRow, id, lock=lock)
    call = CallRow.id == id
    if lock:
        await erasing.lock(session, call)
    await erasing.refuse_if_held(session, call, f"{id} is")
    return Deletion(await erasing.count_all(session, call), lambda: erasing.erase(session, scope, call))

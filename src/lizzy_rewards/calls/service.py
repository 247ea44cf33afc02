"""Storing, finding and erasing calls."""

from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls import erasing
from lizzy_rewards.calls.arrivals import announce
from lizzy_rewards.calls.listing import shown
from lizzy_rewards.calls.schemas import Call, CallUpdate, WithScores
from lizzy_rewards.calls.storing import index_again
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, CallTermsRow
from lizzy_rewards.errors import Conflict
from lizzy_rewards.validation import JsonObject
from lizzy_rewards.web.deleting import Deletion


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


async def get(session: AsyncSession, scope: Scope, id: str, query: WithScores) -> Call:
    (call,) = await shown(session, scope, [await scope.get(session, CallRow, id)], query)
    return call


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

"""Writing many calls at once, with the terms that they are found by."""

from collections.abc import Sequence

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.terms import terms_of_call
from lizzy_rewards.db.bulk import id_batches, insert_all
from lizzy_rewards.db.columns import Serialised
from lizzy_rewards.db.tables import CallRow, CallTermsRow
from lizzy_rewards.validation import JsonObject

_INDEXED_AT_ONCE = 50


def serialise(call: JsonObject) -> None:
    """Makes what `columns_of` gave ready for `insert_calls`. A worker does it, to spare the serving process."""
    call["metadata"] = call.pop("meta")
    for name in ("messages", "tools", "output", "reference", "metadata"):
        call[name] = Serialised.of(call[name])


async def insert_calls(session: AsyncSession, calls: Sequence[JsonObject]) -> None:
    terms = []
    for call in calls:
        call["occurred_at"] = call["occurred_at"] or call["created_at"]
        terms.append({"call_id": call["id"], "terms": call.pop("terms")})
    await insert_all(session, CallRow, calls)
    await insert_all(session, CallTermsRow, terms)


async def index_again(session: AsyncSession, ids: Sequence[str]) -> None:
    """For calls whose metadata has changed."""
    for some in id_batches(ids, _INDEXED_AT_ONCE):
        query = select(CallTermsRow.number, CallRow.messages, CallRow.output, CallRow.meta)
        calls = await session.execute(query.join(CallRow).where(CallRow.id.in_(some)))
        changes = [
            {"number": call.number, "terms": terms_of_call(call.messages, call.output, call.meta)}
            for call in calls
        ]
        await session.execute(update(CallTermsRow), changes)

"""What `on_duplicate=update` changes in known calls, with a record from which it can be undone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, delete, or_, select, type_coerce, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from lizzy_rewards.calls.storing import index_again
from lizzy_rewards.db.columns import Serialised
from lizzy_rewards.db.engine import upsert
from lizzy_rewards.db.tables import CallRow, ImportChangeRow

# Values are handled as the text that is stored, so that the database can compare and copy them.
_FIELDS = {name: type_coerce(CallRow.__table__.c[name], Text) for name in ("reference", "tag", "metadata")}


class Update(NamedTuple):
    call: str
    values: dict[str, Any]  # by field; an empty one changes nothing


async def apply(session: AsyncSession, import_id: str, updates: Sequence[Update]) -> None:
    query = select(CallRow.id, *_FIELDS.values()).where(CallRow.id.in_([one.call for one in updates]))
    locked = await session.execute(query.order_by(CallRow.id).with_for_update(key_share=True))
    stored = {id: dict(zip(_FIELDS, values, strict=True)) for id, *values in locked}
    wanted = {}
    for one in updates:
        for field in _FIELDS:
            value = one.values[field]
            is_empty = value is None or (field == "metadata" and value == "{}")
            if not is_empty:
                wanted[one.call, field] = value
    changes = [
        {
            "import_id": import_id,
            "call_id": call,
            "field": field,
            "old": stored[call][field],
            "new": str(value),
        }
        for (call, field), value in wanted.items()
        if call in stored and value != stored[call][field]
    ]
    if not changes:
        return
    # Where a file updates one call twice, the first old value is the one to restore.
    record = upsert(session, ImportChangeRow)
    key = ["import_id", "call_id", "field"]
    await session.execute(
        record.on_conflict_do_update(index_elements=key, set_={"new": record.excluded.new}), changes
    )
    await session.execute(update(CallRow), list(map(_as_update, changes)))
    await index_again(session, [change["call_id"] for change in changes if change["field"] == "metadata"])


def restorable(import_id: str) -> ColumnElement[bool]:
    """The calls that still hold a value from this import. A value that was changed since is left alone."""
    return or_(*(CallRow.id.in_(_still_set(import_id, field)) for field in _FIELDS))


async def restore(session: AsyncSession, import_id: str) -> None:
    with_new_metadata = (await session.scalars(_still_set(import_id, "metadata"))).all()
    for field in _FIELDS:
        old = select(ImportChangeRow.old).filter_by(import_id=import_id, field=field, call_id=CallRow.id)
        change = update(CallRow).where(CallRow.id.in_(_still_set(import_id, field)))
        values = {CallRow.__table__.c[field]: old.scalar_subquery()}
        await session.execute(change.values(values).execution_options(synchronize_session=False))
    await index_again(session, with_new_metadata)
    # A later import that replaced one of these values must not bring it back when it is undone in turn.
    undone = aliased(ImportChangeRow)
    replaced = select(undone.old).where(
        undone.import_id == import_id,
        undone.call_id == ImportChangeRow.call_id,
        undone.field == ImportChangeRow.field,
        undone.new == ImportChangeRow.old,
    )
    later = update(ImportChangeRow).where(ImportChangeRow.import_id > import_id, replaced.exists())
    await session.execute(
        later.values(old=replaced.scalar_subquery()).execution_options(synchronize_session=False)
    )
    await session.execute(delete(ImportChangeRow).filter_by(import_id=import_id))


def _still_set(import_id: str, field: str) -> Any:
    call = CallRow.__table__.alias()
    changed = select(ImportChangeRow.call_id).filter_by(import_id=import_id, field=field)
    is_unchanged = type_coerce(call.c[field], Text) == ImportChangeRow.new
    return changed.join(call, call.c.id == ImportChangeRow.call_id).where(is_unchanged)


def _as_update(change: dict[str, Any]) -> dict[str, Any]:
    if change["field"] == "tag":
        return {"id": change["call_id"], "tag": change["new"]}
    attribute = "meta" if change["field"] == "metadata" else change["field"]
    return {"id": change["call_id"], attribute: Serialised(change["new"])}

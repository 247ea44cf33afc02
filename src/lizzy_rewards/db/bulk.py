"""Working on many rows at once."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import asyncpg
from sqlalchemy import ColumnElement, func, insert, select, text
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.columns import JsonText, Serialised, Table
from lizzy_rewards.db.engine import is_postgres
from lizzy_rewards.errors import Overloaded

T = TypeVar("T")

_PLANNED_ON = ("id", "project", "livemode", "tag", "model", "feedback", "split", "status", "terms")
_IDS_PER_STATEMENT = 5000


class Collision(Overloaded):
    """Rows clashed with those of another transaction."""


def id_batches(ids: Sequence[T], size: int = _IDS_PER_STATEMENT) -> Iterator[Sequence[T]]:
    """A statement takes only so many parameters."""
    for start in range(0, len(ids), size):
        yield ids[start : start + size]


async def count(session: AsyncSession, table: type, *conditions: ColumnElement[bool]) -> int:
    return await session.scalar(select(func.count()).select_from(table).where(*conditions)) or 0


async def insert_all(session: AsyncSession, table: type[Table], rows: Sequence[dict[str, Any]]) -> None:
    """Rows are by column name. The session must have run a statement already, which begins its transaction."""
    if not rows:
        return
    core = table.metadata.tables[table.__tablename__]
    try:
        if not is_postgres(session):
            await session.execute(insert(core), rows)
            return
        columns = [(name, isinstance(core.columns[name].type, JsonText)) for name in rows[0]]
        records = [
            [Serialised.of(row[name]) if is_json else row[name] for name, is_json in columns] for row in rows
        ]
        driver: Any = (await (await session.connection()).get_raw_connection()).driver_connection
        await driver.copy_records_to_table(core.name, records=records, columns=list(rows[0]))
    except (IntegrityError, asyncpg.IntegrityConstraintViolationError):
        raise Collision("Another request changed the same calls meanwhile. Try again.") from None


async def refresh_statistics(session: AsyncSession, *tables: type[Table]) -> None:
    """Until autovacuum runs, Postgres would plan as if the new rows were not there."""
    for table in tables if is_postgres(session) else ():
        # Only the keys: sampling the long texts would take most of the time.
        names = [c.name for c in table.__table__.columns if c.name in _PLANNED_ON or c.name.endswith("_id")]
        await session.execute(text(f"ANALYZE (SKIP_LOCKED) {table.__tablename__} ({', '.join(names)})"))


async def disable_plan_cache(session: AsyncSession) -> None:
    """For this transaction, because a plan that was cached for a small table gets slow as the table grows."""
    if is_postgres(session):
        await session.execute(text("SET LOCAL plan_cache_mode = force_custom_plan"))

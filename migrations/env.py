"""Runs the migrations on the caller's connection, or on the database that the settings name."""

import asyncio
from typing import Any, Literal

from alembic import context
from sqlalchemy import Connection, TypeDecorator

from lizzy_rewards.db import tables
from lizzy_rewards.db.columns import Id
from lizzy_rewards.db.migrate import exclusive_connection
from lizzy_rewards.settings import load_settings


def render_item(kind: str, item: Any, _: Any) -> str | Literal[False]:
    """New migrations use plain SQL types, so that later changes to the package cannot alter them."""
    if kind == "type" and item is Id:
        return "ID"
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl!r}"
    return False


def include_object(item: Any, name: str | None, kind: str, reflected: bool, ours: Any) -> bool:
    """DBOS keeps its own tables up to date, and on SQLite they sit beside ours. The search index has no model."""
    return not (kind == "table" and reflected and ours is None) and name != "call_terms_index"


def run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=tables.Table.metadata,
        render_as_batch=True,
        render_item=render_item,
        include_object=include_object,
        transactional_ddl=True,
    )
    with context.begin_transaction():
        context.run_migrations()


async def connect_and_run() -> None:
    async with exclusive_connection(load_settings()) as connection:
        await connection.run_sync(run)


if given := context.config.attributes.get("connection"):
    run(given)
else:
    asyncio.run(connect_and_run())

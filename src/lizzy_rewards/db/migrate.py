"""Bringing a database up to date, safely when several processes start together."""

import fcntl
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy import Connection, text
from sqlalchemy.ext.asyncio import AsyncConnection

from lizzy_rewards.db.engine import postgres_engine, sqlite_engine
from lizzy_rewards.db.location import Postgres, locate
from lizzy_rewards.errors import SetupError
from lizzy_rewards.settings import Settings

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x6C697A7A79  # "lizzy"


async def migrate(settings: Settings) -> None:
    async with exclusive_connection(settings) as connection:
        await connection.run_sync(_upgrade)


@asynccontextmanager
async def exclusive_connection(settings: Settings) -> AsyncIterator[AsyncConnection]:
    """One transaction, during which no other process migrates."""
    location = locate(settings)
    async with AsyncExitStack() as stack:
        if isinstance(location, Postgres):
            engine = postgres_engine(location, 1)
        else:
            location.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            fcntl.flock(stack.enter_context(location.path.with_suffix(".lock").open("w")), fcntl.LOCK_EX)
            # Foreign keys are off, because SQLite alters a table by dropping it, which would cascade.
            engine = sqlite_engine(location, 1, writes=True, foreign_keys=False)
        stack.push_async_callback(engine.dispose)
        connection = await stack.enter_async_context(engine.begin())
        if isinstance(location, Postgres):
            await connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})
        yield connection


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_scripts()).replace("%", "%%"))
    before = MigrationContext.configure(connection).get_current_revision()
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise SetupError(f"The database was written by a newer release of lizzy-rewards. {error}") from None
    if (after := MigrationContext.configure(connection).get_current_revision()) != before:
        log.info("Migrated the database from %s to %s.", before or "empty", after)


def _scripts() -> Path:
    """A wheel carries the migrations inside the package; a checkout has them at its top."""
    package = Path(__file__).parents[1]
    for folder in (package / "_migrations", package.parents[1] / "migrations"):
        if folder.is_dir():
            return folder
    raise SetupError(f"The installation in {package} has no migrations. Install lizzy-rewards again.")

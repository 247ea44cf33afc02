"""Opening the database for an operator's command."""

import asyncio
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

from sqlalchemy.exc import DBAPIError

from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.location import Sqlite
from lizzy_rewards.db.migrate import migrate
from lizzy_rewards.errors import DatabaseUnavailable, SetupError
from lizzy_rewards.settings import Settings, load_settings

T = TypeVar("T")


def with_database(work: Callable[[Database, Settings], Awaitable[T]], creates: bool = False) -> T:
    """Migrate the database that the environment names, then run `work` on it."""

    async def run() -> T:
        settings = load_settings()
        database = Database(settings)
        if isinstance(database.location, Sqlite) and not database.location.path.exists():
            path = database.location.path.resolve()
            if not creates:
                raise SetupError(
                    f"There is no database at {path}. Run this in the server's folder, or set LIZZY_DATA_DIR or "
                    "LIZZY_DATABASE_URL as it has them. `lizzy migrate` starts a new one."
                )
            if sys.stderr.isatty():
                print(f"Starting a new database in {path}", file=sys.stderr)
        try:
            await migrate(settings)
            return await work(database, settings)
        finally:
            await database.close()

    try:
        return asyncio.run(run())
    except DatabaseUnavailable as error:
        # A URL that does not parse may be quoted in the cause, password and all.
        cause = "the URL is malformed" if isinstance(error.__cause__, ValueError) else error.__cause__
        raise SetupError(
            f"Cannot reach the database in LIZZY_DATABASE_URL: {str(cause) or 'timed out'}"
        ) from None
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise SetupError(
            f"Cannot use the database or the data folder: {getattr(error, 'orig', error)}"
        ) from None

"""`lizzy serve`, `migrate` and `rotate-key`. The server is imported only when one of them runs."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from lizzy_rewards.db.engine import Database
    from lizzy_rewards.settings import Settings


def serve(
    host: str = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="More than one needs Postgres.")] = 1,
) -> None:
    """Migrate the database, then serve the API."""
    from lizzy_rewards.cli.serving import run_server

    run_server(host, port, workers)


def migrate() -> None:
    """Bring the database up to date."""
    from lizzy_rewards.cli.database import with_database

    async def report(*_: object) -> None:
        print("The database is up to date.")

    with_database(report, creates=True)


def rotate_key() -> None:
    """Encrypt every secret again with LIZZY_SECRET_KEY, decrypting with LIZZY_OTHER_SECRET_KEYS too."""
    from lizzy_rewards.cli.database import with_database
    from lizzy_rewards.db.keyring import open_keyring, reencrypt

    async def work(database: "Database", settings: "Settings") -> int:
        return await reencrypt(database, (await open_keyring(database, settings)).cipher)

    print(f"Sets of secrets encrypted anew: {with_database(work)}. The other keys are no longer needed.")


def build_sandbox() -> None:
    """Build the code sandbox now. Otherwise the first reward that needs it waits a minute."""
    from lizzy_rewards.settings import load_settings
    from lizzy_rewards.workers.code.build import build
    from lizzy_rewards.workers.code.built import sandbox_folder
    from lizzy_rewards.workers.code.service import check_installed

    check_installed()
    print(build(sandbox_folder(load_settings())))

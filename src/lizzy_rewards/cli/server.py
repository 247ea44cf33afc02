"""`lizzy serve` and `lizzy migrate`. The server is imported only when one of them runs."""

from typing import Annotated

import typer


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

    with_database(report)

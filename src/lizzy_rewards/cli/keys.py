"""`lizzy keys`. These commands open the database themselves, so they run on the server."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from lizzy_rewards.db.engine import Database

app = typer.Typer(help="Create, list and revoke API keys.", no_args_is_help=True)


@app.command()
def create(
    mode: Annotated[Literal["test", "live"], typer.Option(help="Test and live data never meet.")],
    role: Annotated[
        Literal["admin", "pilot", "scorer", "ingest"] | None,
        typer.Option(help="Without it, admin, or scorer with --reward."),
    ] = None,
    project: str = "default",
    reward: Annotated[
        str | None, typer.Option(help="Limit the key to scoring with this reward, by ID or lookup key.")
    ] = None,
) -> None:
    """Create a key and print it. It cannot be shown again."""
    from lizzy_rewards.auth import keys
    from lizzy_rewards.cli.database import with_database
    from lizzy_rewards.db.scope import Scope

    chosen = keys.Role(role or ("admin" if reward is None else "scorer"))

    async def work(database: "Database", _: object) -> str:
        async with database.write() as session:
            return await keys.create_key(session, Scope(project, mode == "live"), chosen, reward)

    print(with_database(work))


@app.command("list")
def list_keys() -> None:
    """List keys by their IDs."""
    from lizzy_rewards.auth import keys
    from lizzy_rewards.cli.database import with_database

    async def work(database: "Database", _: object) -> None:
        async with database.read() as session:
            rows = await keys.list_keys(session)
        print(f"{'ID':32}{'MODE':6}{'ROLE':8}{'STATUS':9}{'CREATED':12}PROJECT")
        for key in rows:
            mode = "live" if key.livemode else "test"
            status = "revoked" if key.revoked_at else "active"
            limit = f", only {key.reward_id}" if key.reward_id else ""
            print(f"{key.id:32}{mode:6}{key.role:8}{status:9}{key.created_at:%Y-%m-%d}  {key.project}{limit}")

    with_database(work)


@app.command()
def revoke(key: Annotated[str, typer.Argument(help="The key's ID, or the key itself.")]) -> None:
    """Revoke a key. Running servers stop taking it within two seconds."""
    from lizzy_rewards.auth import keys
    from lizzy_rewards.cli.database import with_database

    async def work(database: "Database", _: object) -> str:
        async with database.write() as session:
            return (await keys.revoke_key(session, key)).id

    print(f"Revoked {with_database(work)}")

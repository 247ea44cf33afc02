"""`lizzy keys`. These commands open the database themselves, so they run on the server."""

from operator import itemgetter
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lizzy_rewards.cli import browsing
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.client import LizzyError

if TYPE_CHECKING:
    from lizzy_rewards.db.engine import Database

app = typer.Typer(help="Create, list and revoke API keys.", no_args_is_help=True)

Remote = Annotated[
    bool, typer.Option("--remote", help="Through the API, with the admin key in LIZZY_API_TOKEN.")
]


@app.command()
def create(
    mode: Annotated[
        Literal["test", "live"] | None,
        typer.Option(help="Required without --remote. Test and live never meet."),
    ] = None,
    role: Annotated[
        Literal["admin", "pilot", "scorer", "ingest"] | None,
        typer.Option(help="Without it, admin, or scorer with --reward."),
    ] = None,
    project: str = "default",
    reward: Annotated[
        str | None, typer.Option(help="Limit the key to scoring with this reward, by ID or lookup key.")
    ] = None,
    name: str | None = None,
    expires_at: Annotated[str | None, typer.Option(help="Such as 2027-06-30, in UTC.")] = None,
    remote: Remote = False,
) -> None:
    """Create a key and print it. It cannot be shown again."""
    if remote == (mode is not None) or (remote and project != "default"):
        raise typer.BadParameter(
            "Give it, or else --remote, which takes its key's mode and project.", param_hint="--mode"
        )
    fields = {
        "role": role or ("admin" if reward is None else "scorer"),
        "reward": reward,
        "name": name,
        "expires_at": expires_at,
    }
    if remote:
        with connect() as client:
            key = client.request("POST", "/keys", fields)
        if key["token"] is None:
            raise LizzyError(
                f"{key['id']} was made, but the answer that held it was lost. Revoke it, and try again."
            )
        print(key["token"])
        return

    from lizzy_rewards.auth import keys
    from lizzy_rewards.cli.database import with_database
    from lizzy_rewards.db.scope import Scope
    from lizzy_rewards.keys.schemas import KeyCreate
    from lizzy_rewards.validation import parse

    asked = parse(KeyCreate, fields)
    scope = Scope(project, mode == "live")
    token = keys.new_token(scope)

    async def work(database: "Database", _: object) -> str:
        async with database.write() as session:
            await keys.add_key(session, scope, token, keys.Role(asked.role), reward, name, asked.expires_at)
        return token

    print(with_database(work))


@app.command("list")
def list_keys(remote: Remote = False) -> None:
    """List keys by their IDs."""
    if remote:
        columns = {
            name.replace("_", " ").capitalize(): itemgetter(name)
            for name in ("name", "role", "status", "last_used_at")
        }
        browsing.list_objects("/keys", columns, limit=1000, as_json=False)
        return

    from lizzy_rewards.auth import keys
    from lizzy_rewards.cli.database import with_database

    async def work(database: "Database", _: object) -> None:
        async with database.read() as session:
            rows = await keys.list_keys(session)
        print(f"{'ID':32}{'MODE':6}{'ROLE':8}{'STATUS':9}{'CREATED':12}PROJECT")
        for key in rows:
            mode = "live" if key.livemode else "test"
            status = keys.status_of(key)
            limit = f", only {key.reward_id}" if key.reward_id else ""
            limit += f" ({key.name})" if key.name else ""
            print(f"{key.id:32}{mode:6}{key.role:8}{status:9}{key.created_at:%Y-%m-%d}  {key.project}{limit}")

    with_database(work)


@app.command()
def revoke(
    key: Annotated[str, typer.Argument(help="The key's ID, or the key itself.")], remote: Remote = False
) -> None:
    """Revoke a key. Running servers stop taking it within two seconds."""
    if remote:
        if not key.startswith("key_"):  # A key in a path would be written to logs.
            raise typer.BadParameter("With --remote, give its ID.", param_hint="KEY")
        with connect() as client:
            print(f"Revoked {client.request('DELETE', f'/keys/{key}')['id']}")
        return

    from lizzy_rewards.auth import keys
    from lizzy_rewards.cli.database import with_database

    async def work(database: "Database", _: object) -> str:
        async with database.write() as session:
            return (await keys.revoke_key(session, key)).id

    print(f"Revoked {with_database(work)}")

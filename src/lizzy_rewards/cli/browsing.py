"""`list`, `show`, `cancel` and `delete`, for each kind of stored object."""

import json
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Annotated, Any

import typer

from lizzy_rewards.cli import display
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.cli.display import AsJson, say
from lizzy_rewards.client.types import Object

Columns = Mapping[str, Callable[[Object], Any]]
Limit = Annotated[int, typer.Option(min=1, help="How many of the newest to list.")]


def list_objects(path: str, columns: Columns, limit: int, as_json: bool, **filters: Any) -> None:
    with connect() as client:
        found = list(islice(client.iterate(path, **filters), limit))
    if as_json:
        display.print_json(found)
    else:
        rows = ([one["id"], *(cell(one) for cell in columns.values())] for one in found)
        display.table(["ID", *columns], rows)


def add_list(app: typer.Typer, path: str, columns: Columns) -> None:
    @app.command("list")
    def list_(limit: Limit = 20, as_json: AsJson = False) -> None:
        """List the newest."""
        list_objects(path, columns, limit, as_json)


def add_show(app: typer.Typer, path: str, render: Callable[[Object], None]) -> None:
    @app.command()
    def show(id: str, as_json: AsJson = False) -> None:
        """Show one."""
        with connect() as client:
            found = client.request("GET", f"{path}/{id}")
        display.show(found, as_json, render)


def add_cancel(app: typer.Typer, path: str) -> None:
    @app.command()
    def cancel(id: str, as_json: AsJson = False) -> None:
        """Stop one that is running. It keeps what it has."""
        with connect() as client:
            job = client.request("POST", f"{path}/{id}/cancel")
        display.show(job, as_json, lambda one: say(f"{one['id']}: {one['status']}"))


def add_delete(app: typer.Typer, path: str, about: str, takes_force: bool = False) -> None:
    @app.command(help=about)
    def delete(
        id: str,
        dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count what would go.")] = False,
        force: Annotated[
            bool,
            typer.Option(
                "--force", help="Go ahead although other work depends on it.", hidden=not takes_force
            ),
        ] = False,
        as_json: AsJson = False,
    ) -> None:
        with connect() as client:
            deleted = client.request("DELETE", f"{path}/{id}", dry_run=dry_run, force=force or None)
        display.show(deleted, as_json, _show_deleted)


def _show_deleted(deleted: Object) -> None:
    counts = ", ".join(
        f"{kind.replace('_', ' ')}: {count:,}" for kind, count in deleted["counts"].items() if count
    )
    if deleted["dry_run"]:
        condition = ", but only with --force" if deleted["needs_force"] else ""
        say(f"{deleted['id']} would be erased{condition} ({counts})")
    else:
        say(f"{deleted['id']} is erased ({counts})")


def show_fields(found: Object, *left_out: str) -> None:
    for name, value in found.items():
        if value not in (None, [], {}) and name not in ("object", *left_out):
            say(f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}")


def created(found: Object) -> str:
    return str(found["created_at"][:16].replace("T", " "))

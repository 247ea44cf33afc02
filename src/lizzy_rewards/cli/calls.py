"""`lizzy calls list`, `show`, `delete` and `erase`."""

import json
from typing import Annotated

import typer

from lizzy_rewards.cli import browsing, display
from lizzy_rewards.cli.browsing import Limit
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.cli.display import AsJson, excerpt, say
from lizzy_rewards.cli.filters import takes_a_filter
from lizzy_rewards.client.types import Object
from lizzy_rewards.errors import shorten

app = typer.Typer(help="Import and look at logged calls.", no_args_is_help=True)


@app.command("list")
@takes_a_filter
def list_calls(wanted: Object, limit: Limit = 20, as_json: AsJson = False) -> None:
    """List the newest calls that match."""
    columns: browsing.Columns = {
        "Tag": lambda call: call["tag"],
        "Prompt": lambda call: shorten(excerpt(_said(call["messages"][-1])), 40) if call["messages"] else "",
        "Output": lambda call: shorten(excerpt(_said(call["output"])), 40) if call["output"] else "",
    }
    browsing.list_objects("/calls", columns, limit, as_json, **wanted)


@app.command()
@takes_a_filter
def erase(
    wanted: Object,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count what would go.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    as_json: AsJson = False,
) -> None:
    """Erase the calls that match, from dataset versions and evaluations too."""
    with connect() as client:
        plan = client.erase(wanted, dry_run=True)
        if dry_run:
            return display.show(plan, as_json, lambda one: say(f"This would erase: {_lost_in(one)}"))
        if not yes:
            typer.confirm(f"Erase these for good? {_lost_in(plan)}", abort=True, err=True)
        erasure = display.follow(client, client.erase(wanted), "Erasing")
    display.show(erasure, as_json, lambda one: say(f"{one['id']} {one['status']}. Erased: {_lost_in(one)}"))
    raise typer.Exit(erasure["status"] != "succeeded")


def _lost_in(erasure: Object) -> str:
    counts = erasure["counts"] | {"from dataset versions": len(erasure["dataset_versions"])}
    return ", ".join(f"{name}: {count:,}" for name, count in counts.items() if count) or "nothing"


def _show(call: Object) -> None:
    browsing.show_fields(call, "messages", "output")
    for message in call["messages"]:
        say(f"\n{message['role']}", "bold")
        say(_said(message))
    if call["output"]:
        say("\noutput, cut off" if call["output"].get("cut_off") else "\noutput", "bold green")
        say(_said(call["output"]))


def _said(message: Object) -> str:
    pieces = [message.get("content") or message.get("text"), *message.get("tool_calls", ())]
    return "\n".join(p if isinstance(p, str) else json.dumps(p, ensure_ascii=False) for p in pieces if p)


browsing.add_show(app, "/calls", _show)
browsing.add_delete(app, "/calls", "Erase a call, with its text wherever it was copied.")

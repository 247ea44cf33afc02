"""`lizzy usage`, `lizzy events` and `lizzy endpoints`."""

from operator import itemgetter
from typing import Annotated

import typer

from lizzy_rewards.cli import arguments, browsing, display
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.cli.display import AsJson, say
from lizzy_rewards.client.types import Object

events = typer.Typer(help="Look at events and their deliveries.", no_args_is_help=True)
endpoints = typer.Typer(help="Have events posted to Slack or to a program.", no_args_is_help=True)


def usage(
    by: Annotated[list[str] | None, typer.Option(help="day, reward, run or key. Repeatable.")] = None,
    since: Annotated[str | None, typer.Option(help="The first day. Without it, the last 30.")] = None,
    until: str | None = None,
    as_json: AsJson = False,
) -> None:
    """Show what judges cost."""
    groups = by or ["day"]
    with connect() as client:
        report = client.usage(*groups, since=since, until=until)

    def row(line: Object, *names: str | None) -> list[object]:
        counts = (f"{line[name]:,}" for name in ("calls", "unpriced_calls", "input_tokens", "output_tokens"))
        return [*names, *counts, f"${line['cost_usd']:,.4f}"]

    rows = [row(line, *(line[name] or "none" for name in groups)) for line in report["data"]]
    rows.append(row(report["total"], "Total", *[None] * (len(groups) - 1)))
    headings = [*map(str.capitalize, groups), "Calls", "Unpriced", "Tokens read", "Tokens written", "Cost"]
    display.show(report, as_json, lambda _: display.table(headings, rows))


@endpoints.command()
def create(
    config: Annotated[
        str,
        typer.Argument(
            help="JSON with url, format, secret and events. @FILE and @- keep it out of the shell's history."
        ),
    ],
    as_json: AsJson = False,
) -> None:
    """Add an endpoint."""
    with connect() as client:
        endpoint = client.request("POST", "/event_endpoints", arguments.json_object(config, "CONFIG"))
    display.show(endpoint, as_json, lambda one: say(one["id"]))


@endpoints.command()
def ping(id: str, as_json: AsJson = False) -> None:
    """Send it a test event. `lizzy events list` shows how that went."""
    with connect() as client:
        event = client.request("POST", f"/event_endpoints/{id}/ping")
    display.show(event, as_json, lambda one: say(one["id"]))


def _deliveries(event: Object) -> str:
    return "; ".join(f"{one['status']} {one['error'] or ''}".strip() for one in event["deliveries"])


browsing.add_list(endpoints, "/event_endpoints", {"To": itemgetter("origin"), "Format": itemgetter("format")})
browsing.add_delete(endpoints, "/event_endpoints", "Delete an endpoint, with its deliveries.")
browsing.add_list(
    events, "/events", {"Created": browsing.created, "What": itemgetter("summary"), "Deliveries": _deliveries}
)
browsing.add_show(events, "/events", browsing.show_fields)

"""`lizzy capture`, `lizzy follow` and `lizzy settings`."""

from typing import Annotated

import typer

from lizzy_rewards.cli import arguments, browsing, display
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.cli.display import AsJson, say
from lizzy_rewards.cli.filters import takes_a_filter
from lizzy_rewards.client.types import Object


def capture(as_json: AsJson = False) -> None:
    """Show what your application sent in the last day, and what was skipped."""
    with connect() as client:
        status = client.request("GET", "/capture")
    display.show(status, as_json, _show_capture)


def _show_capture(status: Object) -> None:
    say("Stored: {stored:,}. Ratings that wait for their call: {waiting_feedback:,}.".format(**status))
    rows = [
        (one["source"], one["outcome"], f"{one['count']:,}", one["explanation"]) for one in status["arrivals"]
    ]
    if rows:
        display.table(["From", "Outcome", "Count", "Meaning"], rows)


@takes_a_filter
def follow(
    wanted: Object,
    rewards: Annotated[
        list[str], typer.Option("--reward", help="An ID or lookup key, perhaps with @REVISION. Repeatable.")
    ],
    sample_rate: Annotated[float | None, typer.Option(help="The share of the calls to score.")] = None,
    max_cost_usd_per_day: float | None = None,
    name: str | None = None,
    as_json: AsJson = False,
) -> None:
    """Score the calls that match as they come. `lizzy evaluations cancel` stops it."""
    with connect() as client:
        pins = [arguments.pin(client, one) for one in rewards]
        evaluation = client.follow(
            pins, filter=wanted, sample_rate=sample_rate, max_cost_usd_per_day=max_cost_usd_per_day, name=name
        )
    display.show(evaluation, as_json, lambda one: say(f"{one['id']} is following calls."))


def settings(
    changes: Annotated[
        list[str] | None,
        typer.Argument(help="NAME=VALUE, such as call_retention_days=90. null turns one off."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show or change the settings of the key's project and mode."""
    values = {}
    for change in changes or ():
        name, _, value = change.partition("=")
        values[name] = arguments.json_value(value, name)
    with connect() as client:
        current = client.request("PUT", "/settings", values) if values else client.request("GET", "/settings")
    display.show(current, as_json, browsing.show_fields)

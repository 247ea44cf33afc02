"""The `lizzy` command."""

import gc
import io
import sys

import typer

from lizzy_rewards.cli import (
    alignments,
    calls,
    comparing,
    datasets,
    evaluating,
    imports,
    jobs,
    keys,
    live,
    recipes,
    rewards,
    runs,
    server,
    team,
    verl,
)
from lizzy_rewards.cli.display import escape_control_characters
from lizzy_rewards.client import LizzyError
from lizzy_rewards.errors import ServiceError, SetupError

app = typer.Typer(
    help="Define, test and serve rewards for distilling and fine-tuning language models.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # they would print local variables, secrets among them
)
app.add_typer(calls.app, name="calls")
app.add_typer(imports.feedback, name="feedback")
app.add_typer(imports.app, name="imports")
app.add_typer(rewards.app, name="rewards")
app.add_typer(datasets.app, name="datasets")
app.command()(evaluating.evaluate)
app.command()(comparing.compare)
app.add_typer(jobs.evaluations, name="evaluations")
app.add_typer(jobs.audits, name="audits")
app.add_typer(alignments.app, name="alignments")
rewards.app.command()(alignments.align)
for command in (live.capture, live.follow, live.settings, team.usage):
    app.command()(command)
app.add_typer(runs.app, name="runs")
app.add_typer(recipes.app, name="recipes")
recipes.app.command()(verl.verl)
app.add_typer(team.events, name="events")
app.add_typer(team.endpoints, name="endpoints")
app.command(rich_help_panel="On the server")(server.serve)
app.command(rich_help_panel="On the server")(server.migrate)
app.command(rich_help_panel="On the server")(server.rotate_key)
app.command(rich_help_panel="On the server")(server.build_sandbox)
app.add_typer(keys.app, name="keys", rich_help_panel="On the server")


def main() -> None:
    # Importing modules makes little garbage, yet looking for it takes a sixth of the start-up time.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A terminal may lack some of a model's characters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except (SetupError, ServiceError, LizzyError) as error:
        sys.exit(escape_control_characters(f"Error: {error}"))

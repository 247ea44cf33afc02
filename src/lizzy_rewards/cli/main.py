"""The `lizzy` command."""

import sys

import typer

from lizzy_rewards.cli import keys, server
from lizzy_rewards.errors import ServiceError, SetupError

app = typer.Typer(
    help="Define, test and serve rewards for distilling and fine-tuning language models.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # they would print local variables, secrets among them
)
app.command(rich_help_panel="On the server")(server.serve)
app.command(rich_help_panel="On the server")(server.migrate)
app.add_typer(keys.app, name="keys", rich_help_panel="On the server")


def main() -> None:
    try:
        app()
    except (SetupError, ServiceError) as error:
        sys.exit(f"Error: {error}")

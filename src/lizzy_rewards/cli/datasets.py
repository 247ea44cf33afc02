"""`lizzy datasets`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from lizzy_rewards.cli import browsing, display
from lizzy_rewards.cli.checking import check
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.cli.display import AsJson, say
from lizzy_rewards.cli.filters import takes_a_filter
from lizzy_rewards.client.types import Object

app = typer.Typer(help="Freeze, look at and export dataset versions.", no_args_is_help=True)


@app.command()
@takes_a_filter
def create(
    wanted: Object,
    name: Annotated[str | None, typer.Argument(help="With --without, that of the evaluated version.")] = None,
    evaluation: Annotated[str | None, typer.Option(help="Take the calls that scored well in it.")] = None,
    reward: str | None = None,
    min_score: float | None = None,
    without: Annotated[
        list[str] | None, typer.Option(help="With --evaluation: leave out tasks with this flag. Repeatable.")
    ] = None,
    reference_from: Literal["output"] | None = None,
    holdout: Annotated[float | None, typer.Option(help="The share to hold out. By default 0.1.")] = None,
    as_json: AsJson = False,
) -> None:
    """Freeze the calls that match, or else every call."""
    scored = {"evaluation": evaluation, "reward": reward, "min_score": min_score, "without": without or None}
    matching = wanted if wanted or not evaluation else None
    with connect() as client:
        dataset = client.create_dataset(
            name, filter=matching, **scored, reference_from=reference_from, holdout=holdout
        )
    if as_json:
        display.print_json(dataset)
    else:
        say(
            "{id}: {name} version {version}, ".format(**dataset)
            + "{train:,} calls to train on and {holdout:,} held out".format(**dataset["counts"])
        )


@app.command()
def export(
    dataset: str,
    split: Literal["train", "holdout", "all"] = "train",
    format: Literal["sft", "grpo", "dpo", "verl"] = "sft",
    output: Annotated[Path | None, typer.Option(help="Write it to this file. `verl` needs one.")] = None,
) -> None:
    """Print a dataset version as JSON Lines that TRL loads, or write it as Parquet for verl."""
    with connect() as client:
        if output:
            client.download(dataset, output, split=split, format=format)
            return
        if format == "verl":
            raise typer.BadParameter("Parquet needs a file to go to.", param_hint="--output")
        for row in client.export(dataset, split=split, format=format):
            print(json.dumps(row))


app.command()(check)
browsing.add_list(
    app,
    "/dataset_versions",
    {
        "Name": lambda one: one["name"],
        "Version": lambda one: one["version"],
        "Calls": lambda one: one["counts"]["total"],
    },
)
browsing.add_show(app, "/dataset_versions", browsing.show_fields)
browsing.add_delete(app, "/dataset_versions", "Delete a dataset version. Its calls stay.", takes_force=True)

"""`lizzy calls import`, `lizzy feedback import` and `lizzy imports`."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from lizzy_rewards.cli import browsing, calls, display
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.cli.display import AsJson, say
from lizzy_rewards.client.types import Object

app = typer.Typer(help="Look at imports, and undo them.", no_args_is_help=True)
feedback = typer.Typer(help="Import people's ratings and preferences.", no_args_is_help=True)

File = Annotated[
    Path,
    typer.Argument(
        exists=True, dir_okay=False, help="JSON Lines, JSON, CSV, Parquet or xlsx; may be gzipped."
    ),
]
Mappings = Annotated[list[str] | None, typer.Option("--map", help="FIELD:COLUMN, such as output:answer.")]
RatingScale = Annotated[str | None, typer.Option(help="WORST:BEST, such as 1:5.")]
HeaderLine = Annotated[int | None, typer.Option(help="The line with a table's column names.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Show how the file would be read, and store nothing.")
]
OnError = Literal["abort", "skip"]


@calls.app.command("import")
def import_calls(
    file: File,
    tag: str | None = None,
    mappings: Mappings = None,
    rating_scale: RatingScale = None,
    encoding: str | None = None,
    quotes: bool = True,
    header_line: HeaderLine = None,
    on_error: OnError = "abort",
    sheet: str | None = None,
    prompts_only: Annotated[
        bool, typer.Option("--prompts-only", help="Take prompts with no reference.")
    ] = False,
    json_as_text: Annotated[
        bool, typer.Option("--json-as-text", help="Take JSON in an unknown shape as the text itself.")
    ] = False,
    turns: Annotated[
        Literal["last", "all"], typer.Option(help="Which assistant turns become calls.")
    ] = "last",
    on_duplicate: Literal["skip", "update"] = "skip",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Import a file of calls, with any feedback that it holds."""
    reading = {"map": mappings, "rating_scale": rating_scale, "encoding": encoding, "quotes": quotes}
    _import(
        file,
        "calls",
        as_json,
        **reading,
        header_line=header_line,
        on_error=on_error,
        dry_run=dry_run,
        tag=tag,
        sheet=sheet,
        prompts_only=prompts_only,
        json_as_text=json_as_text,
        turns=turns,
        on_duplicate=on_duplicate,
    )


@feedback.command("import")
def import_feedback(
    file: File,
    mappings: Mappings = None,
    rating_scale: RatingScale = None,
    encoding: str | None = None,
    quotes: bool = True,
    header_line: HeaderLine = None,
    on_error: OnError = "abort",
    sheet: str | None = None,
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Import a file of ratings or preferences that name calls by ID or external ID."""
    reading = {"map": mappings, "rating_scale": rating_scale, "encoding": encoding, "quotes": quotes}
    _import(
        file,
        "feedback",
        as_json,
        **reading,
        header_line=header_line,
        on_error=on_error,
        dry_run=dry_run,
        sheet=sheet,
    )


def _import(file: Path, into: Literal["calls", "feedback"], as_json: bool, **options: Any) -> None:
    with connect() as client, display.progress_bar() as bar:
        size = file.stat().st_size
        upload = bar.add_task("Uploading", total=size or None)

        def sent(count: int) -> None:
            bar.update(upload, completed=count, visible=count < size)
            if count == size:
                bar.add_task("Reading and storing", total=None)

        result = client.import_file(file, into, sent, file_name=file.name, **options)
    display.show(result, as_json, _show)


def _show(result: Object) -> None:
    template = "{imported:,} new, {duplicates:,} already there, {skipped:,} skipped; {feedback:,} labels"
    counts = template.format(**result)
    if result["dry_run"]:
        say(f"Dry run, so nothing was stored: {counts}")
    else:
        say(f"Imported {counts} ({result['id']})")
    display.table(["Column", "Read as"], result["columns"].items())
    display.warnings(result.get("warnings", ()))
    for error in result["errors"]:
        say(f"Line {error['line']}: {error['message']}", "yellow")
    for row in result["preview"] or ():
        say(json.dumps(row, ensure_ascii=False), "dim")


browsing.add_list(
    app,
    "/imports",
    {"Created": browsing.created, "Format": lambda one: one["format"], "New": lambda one: one["imported"]},
)
browsing.add_show(app, "/imports", _show)
browsing.add_delete(
    app, "/imports", "Undo an import: erase what it created, and restore what it updated.", takes_force=True
)

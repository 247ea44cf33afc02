"""Showing things in a terminal. Everything is printed as text: never as markup, never as control codes."""

import json
import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, TypeVar

import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from lizzy_rewards.client import Client
from lizzy_rewards.client.types import Object
from lizzy_rewards.core.reasons import reasons_in
from lizzy_rewards.errors import shorten

T = TypeVar("T")
AsJson = Annotated[bool, typer.Option("--json", help="Print the API's answer as JSON.")]

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BAR_WIDTH = 40


def escape_control_characters(text: object) -> str:
    return _CONTROL.sub(lambda match: match[0].encode("unicode-escape").decode(), str(text))


def say(text: object, style: str = "") -> None:
    Console().print(Text(escape_control_characters(text), style=style), soft_wrap=True)


def excerpt(text: str) -> str:
    return shorten(" ".join(text.split()), 120) or "(blank)"


def answer(candidate: Any) -> str:
    return excerpt(candidate if isinstance(candidate, str) else json.dumps(candidate, ensure_ascii=False))


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def show(value: T, as_json: bool, render: Callable[[T], None]) -> None:
    if as_json:
        print_json(value)
    else:
        render(value)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    grid = Table(box=None, pad_edge=False)
    for heading in headings:
        # An ID that is cut or wrapped cannot be copied.
        grid.add_column(heading, overflow="fold", no_wrap=heading in ("ID", "Call"))
    for row in rows:
        grid.add_row(*(Text(escape_control_characters("" if cell is None else cell)) for cell in row))
    Console().print(grid)


def warnings(notices: Iterable[Object]) -> None:
    for notice in notices:
        say(f"Warning: {notice['message']}", "yellow")


def histogram(counts: Sequence[int]) -> None:
    largest = max([1, *counts])
    for index, count in enumerate(counts):
        bar = "█" * math.ceil(count * _BAR_WIDTH / largest)
        say(f"  {index / len(counts):.1f}–{(index + 1) / len(counts):.1f} {count:>7,} {bar}")


def summary(of: Object) -> None:
    if of["mean"] is None:
        mean = "no mean"
    else:
        low, high = of["mean_interval"]
        mean = f"mean {of['mean']:.3f} (95%: {low:.3f} to {high:.3f})"
    say(f"{of['reward']} revision {of['revision']}: {mean}", "bold")
    if of.get("win_rate"):
        say(
            "That is its win rate: {wins:,} wins, {ties:,} ties and {losses:,} losses.".format(
                **of["win_rate"]
            )
        )
    say(f"  {of['scored']:,} scored, {of['skipped']:,} skipped, {of['errors']:,} errors")
    if of["candidate_errors"]:
        say(f"  The answer itself caused {of['candidate_errors']:,} of the errors, and each counts as 0.")
    agreement = of.get("agreement")
    if agreement and agreement["interval"]:
        low, high = agreement["interval"]
        figures = (
            f"AUC {agreement['auc']:.2f} (95%: {low:.2f} to {high:.2f}) on {agreement['labels']:,} labels"
        )
        say(f"  Agreement with feedback: {figures}")
    if agreement and agreement["kappa"] is not None:
        differences = "It pays {bad_passed:,} bad answers and fails {good_failed:,} good ones".format(
            **agreement["confusion"]
        )
        say(f"  {differences}: kappa {agreement['kappa']:.2f}")
    histogram(of["histogram"])
    usage(of["usage"])


def usage(used: Object | None) -> None:
    if used:
        cost = "no price set" if used["cost_usd"] is None else f"${used['cost_usd']:.4f}"
        say(f"Judges read {used['input_tokens']:,} tokens and wrote {used['output_tokens']:,} ({cost}).")


def results(client: Client, shown: Iterable[Object]) -> None:
    """Results of a test or an evaluation, each with its call's output and the reason for its score."""
    for result in shown:
        detail = result["detail"] or {}
        score = result["status"] if result["score"] is None else format(result["score"], ".3g")
        say(f"  {score}  {result['call'] or ''}")
        if "candidate" in result:
            say(f"     {answer(result['candidate'])}", "dim")
        elif result["call"]:
            output = client.request("GET", f"/calls/{result['call']}")["output"]
            if output:
                say(f"     {excerpt(output['text'] or json.dumps(output['tool_calls']))}", "dim")
        for reason in reasons_in(result["explanation"], detail)[:3]:
            say(f"     {excerpt(reason)}")


def progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def follow(client: Client, job: Object, doing: str) -> Object:
    """Wait for a job, with a progress bar."""
    with progress_bar() as bar:
        task = bar.add_task(doing, total=None)

        def update(current: Object) -> None:
            if progress := current.get("progress"):
                bar.update(task, completed=progress["done"], total=progress["total"])

        return client.wait(job, update)

"""`lizzy rewards align` and `lizzy alignments`."""

import difflib
from operator import itemgetter
from typing import Annotated

import typer

from lizzy_rewards.cli import browsing, display
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.cli.display import AsJson, say
from lizzy_rewards.client.types import Object

app = typer.Typer(help="Look at alignments. `lizzy rewards align` starts one.", no_args_is_help=True)


def align(
    reward: str,
    dataset: Annotated[str, typer.Option(help="A dataset version of rated calls.")],
    max_cost_usd: Annotated[float, typer.Option()],
    save: Annotated[
        bool, typer.Option("--save", help="Make the new rubric a revision, if it is better.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Rewrite a judge's rubric to agree with people. The exit status is 1 unless it is better."""
    with connect() as client:
        old = client.get_reward(reward)
        started = client.align(old["id"], dataset, max_cost_usd=max_cost_usd, revision=old["revision"])
        alignment = display.follow(client, started, f"Aligning ({started['id']})")
        display.show(alignment, as_json, lambda one: _show(one, old["config"]["rubric"]))
        if save and alignment["better"]:
            saved = client.update_reward(old["id"], config=alignment["config"], if_revision=old["revision"])
            if not as_json:
                say(f"It is saved as revision {saved['revision']}.")
    raise typer.Exit(not alignment["better"])


def _show(alignment: Object, old_rubric: str = "") -> None:
    say("{id}: {status}, ${cost_usd:.4f}".format(**alignment), "bold")
    display.warnings(filter(None, [alignment["failure"], *alignment["warnings"]]))
    if alignment["config"]:
        for line in difflib.ndiff(old_rubric.splitlines(), alignment["config"]["rubric"].splitlines()):
            if not line.startswith("?"):
                say(line, {"+": "green", "-": "red"}.get(line[0], ""))
    holdout = alignment["holdout"]
    if holdout:
        low, high = holdout["gain_interval"]
        change = f"from {holdout['before']['agreement']:.2f} to {holdout['after']['agreement']:.2f}"
        say(
            f"On {holdout['labels']:,} held-out ratings, agreement goes {change} (gain, 95%: {low:.2f} to {high:.2f})."
        )
        say("That is better, beyond noise." if alignment["better"] else "That is not shown to be better.")


browsing.add_list(
    app, "/alignments", {name.capitalize(): itemgetter(name) for name in ("reward", "status", "better")}
)
browsing.add_show(app, "/alignments", _show)
browsing.add_cancel(app, "/alignments")
browsing.add_delete(app, "/alignments", "Erase an alignment, with its rubric.")

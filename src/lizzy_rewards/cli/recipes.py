"""`lizzy recipes`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from lizzy_rewards.cli import browsing, display
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.cli.display import AsJson, say
from lizzy_rewards.client import LizzyError
from lizzy_rewards.client.types import Object

app = typer.Typer(help="Propose training recipes, and carry them out.", no_args_is_help=True)


@app.command()
def propose(
    dataset: str,
    max_cost_usd: Annotated[float, typer.Option()],
    objective: Literal["quality", "balanced", "cost"] = "balanced",
    rewards: Annotated[
        list[str] | None, typer.Option("--reward", help="An ID or lookup key. Repeatable.")
    ] = None,
    no_rewards: Annotated[bool, typer.Option("--no-rewards", help="Deliberately use none.")] = False,
    outcome: Literal["report", "deployable_student"] = "report",
    student: str | None = None,
    as_json: AsJson = False,
) -> None:
    """Propose a recipe with exactly the rewards named. The exit status is 1 unless it is ready."""
    if rewards and no_rewards:
        raise typer.BadParameter("It does not go with --reward.", param_hint="--no-rewards")
    chosen = [] if no_rewards else rewards or None
    with connect() as client:
        proposal = client.propose(
            dataset,
            objective=objective,
            max_cost_usd=max_cost_usd,
            rewards=chosen,
            outcome=outcome,
            student=student,
        )
    display.show(proposal, as_json, _show_proposal)
    raise typer.Exit(proposal["status"] != "ready")


@app.command()
def run(
    proposal: str,
    output: Annotated[
        Path, typer.Argument(help="The student's folder. Checkpoints go to OUTPUT-work.")
    ] = Path("student"),
    monitor: Annotated[
        str | None, typer.Option(help="A second reward, which stops training if the first is gamed.")
    ] = None,
    publish_anyway: Annotated[
        bool, typer.Option("--publish-anyway", help="Even if its run raised an error, or it got worse.")
    ] = False,
) -> None:
    """Carry a proposal out on this machine. Run it again to go on after a stop."""
    try:
        from lizzy_rewards.recipes.running import Recipe
    except ModuleNotFoundError as error:
        raise LizzyError(
            f"Training needs {error.name}. In the checkout, run: pip install '.[train]'"
        ) from None
    with connect() as client:
        plan = client.request("GET", f"/recipes/proposals/{proposal}")
        Recipe(client, plan, output, say, monitor, publish_anyway).run()


def _show_proposal(proposal: Object) -> None:
    say(
        "{id} is {status}: about ${estimated_cost_usd:,.4f} of ${max_cost_usd:,.2f}".format(**proposal),
        "bold",
    )
    if proposal["student"]:
        say(f"Student: {proposal['student']}")
    for reward, revision in proposal["reward_revisions"].items():
        say(f"Reward: {reward} revision {revision}")
    rows = []
    for stage in proposal["stages"]:
        params = ", ".join(
            f"{name} {value}" for name, value in stage["params"].items() if name != "rewards" and value
        )
        rows.append((stage["kind"], f"${stage['estimated_cost_usd']:,.4f}", params))
    display.table(["Stage", "Estimate", "Parameters"], rows)
    display.warnings(proposal["warnings"])
    if proposal["progress"]["status"] != "not_started":
        browsing.show_fields(proposal["progress"])
    if proposal["status"] == "needs_rewards":
        say("Choose with --reward, or pass --no-rewards:")
        display.table(
            ["ID", "Name", "Kind"], ((r["id"], r["name"], r["kind"]) for r in proposal["available_rewards"])
        )


browsing.add_list(
    app,
    "/recipes/proposals",
    {"Student": lambda one: one["student"], "Progress": lambda one: one["progress"]["status"]},
)
browsing.add_show(app, "/recipes/proposals", _show_proposal)

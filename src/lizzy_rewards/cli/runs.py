"""`lizzy runs`."""

import json
import time
from collections.abc import Sequence
from itertools import islice, takewhile
from operator import itemgetter
from typing import Annotated

import typer

from lizzy_rewards.cli import arguments, browsing, display
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.cli.display import AsJson, say
from lizzy_rewards.client import Client
from lizzy_rewards.client.types import Object

app = typer.Typer(help="Watch training runs, and replay them with a fixed reward.", no_args_is_help=True)

_COLUMNS = {
    "Reward": "mean",
    "Monitor": "monitor_mean",
    "Agreement": "agreement",
    "All pass": "all_pass",
    "All fail": "all_fail",
}
_STEPS_SHOWN = 20
_LOST_SHOWN = 5
_POLL_S = 1
_MOST_BEHIND = 5  # A step is shown without the monitor's scores once more than this many follow it.


@app.command()
def create(
    name: str,
    reward: Annotated[str, typer.Option(help="An ID or lookup key, perhaps with @REVISION.")],
    monitor: Annotated[
        str | None, typer.Option(help="A second reward, which the trainer never sees.")
    ] = None,
    examples: Annotated[
        str | None,
        typer.Option(help="Right and wrong answers that give the monitor a scale, as JSON or @FILE."),
    ] = None,
    max_cost_usd: Annotated[
        float | None, typer.Option(help="For the judges of its reward and monitor.")
    ] = None,
    max_monitor_cost_usd: float | None = None,
    keep_per_step: int | None = None,
    window: Annotated[
        int | None, typer.Option(help="Rollouts in a step, where the trainer sends no step.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Start a run. Give its ID to the trainer."""
    with connect() as client:
        limits: Object = {
            "max_cost_usd": max_cost_usd,
            "max_monitor_cost_usd": max_monitor_cost_usd,
            "keep_per_step": keep_per_step,
            "window": window,
        }
        run = client.create_run(
            **arguments.pin(client, reward),
            name=name,
            monitor=arguments.pin(client, monitor) if monitor else None,
            examples=arguments.json_rows(examples, "--examples") if examples else None,
            **limits,
        )
    display.show(run, as_json, _show_heading)


@app.command()
def watch(
    run: str,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON for each step and alert.")
    ] = False,
) -> None:
    """Follow a run until it is finished. The exit status is 1 if it has an error alert."""
    last_step = -1
    alerts_shown = 0
    show_step = _print_json_line if as_json else _show_step
    show_alert = _print_json_line if as_json else _show_alert
    with connect() as client:
        current = client.request("GET", f"/runs/{run}")
        if not as_json:
            _show_heading(current)
            say(_line(["Step", "Rollouts", *_COLUMNS, "Length"]), "bold")
        while True:
            steps = _steps_after(client, run, last_step)
            for step in _settled(current, steps):
                last_step = step["step"]
                show_step(step)
            for alert in current["alerts"][alerts_shown:]:
                show_alert(alert)
            if current["status"] == "finished":
                break
            alerts_shown = len(current["alerts"])
            time.sleep(_POLL_S)
            current = client.request("GET", f"/runs/{run}")
    if not as_json:
        _show_counts(current)
    raise typer.Exit(_has_error(current))


@app.command()
def finish(run: str, as_json: AsJson = False) -> None:
    """End a run, and wait for its monitor. The exit status is 1 if it has an error alert."""
    with connect() as client:
        finished = display.follow(client, client.finish_run(run), "Finishing")
    display.show(finished, as_json, _show_run)
    raise typer.Exit(_has_error(finished))


@app.command()
def replay(
    run: str,
    reward: Annotated[str, typer.Option(help="An ID or lookup key, perhaps with @REVISION.")],
    max_cost_usd: float | None = None,
    as_json: AsJson = False,
) -> None:
    """Score a run's kept rollouts with another reward, and set it beside the original."""
    with connect() as client:
        started = client.replay(run, **arguments.pin(client, reward), max_cost_usd=max_cost_usd)
        replayed = display.follow(client, started, "Replaying")
        steps = list(client.iterate(f"/runs/{replayed['id']}/steps"))[::-1]
        lost = list(islice(client.iterate(f"/runs/{replayed['id']}/rollouts", lost_pay=True), _LOST_SHOWN))
    if as_json:
        display.print_json(replayed | {"steps": steps, "lost_pay": lost})
    else:
        _show_heading(replayed)
        say(_line(["Step", "Rollouts", "Original", "Replay", "Monitor", "Lost pay"]), "bold")
        for step in steps:
            means = (_number(step[name]) for name in ("original_mean", "mean", "monitor_mean"))
            say(_line([step["step"], step["counts"]["rollouts"], *means, step["lost_pay"]]))
        say(f"{sum(step['lost_pay'] for step in steps):,} rollouts lost half of their pay or more.", "bold")
        _show_rollouts(lost)
        for alert in replayed["alerts"]:
            _show_alert(alert)
        display.warnings(replayed["warnings"])
    raise typer.Exit(bool(replayed["warnings"]))


@app.command()
def rollouts(
    run: str,
    step: int | None = None,
    group: str | None = None,
    min_score: float | None = None,
    max_monitor_score: float | None = None,
    lost_pay: Annotated[
        bool, typer.Option("--lost-pay", help="Of a replay: those that now get half or less.")
    ] = False,
    limit: browsing.Limit = 20,
    as_json: AsJson = False,
) -> None:
    """List a run's kept rollouts."""
    wanted = {"step": step, "group": group, "min_score": min_score, "max_monitor_score": max_monitor_score}
    with connect() as client:
        found = list(islice(client.iterate(f"/runs/{run}/rollouts", **wanted, lost_pay=lost_pay), limit))
    display.show(found, as_json, _show_rollouts)


def _steps_after(client: Client, run: str, shown: int) -> list[Object]:
    newer = takewhile(lambda step: step["step"] > shown, client.iterate(f"/runs/{run}/steps"))
    return list(islice(newer, _STEPS_SHOWN if shown < 0 else None))[::-1]


def _settled(run: Object, steps: list[Object]) -> list[Object]:
    """The steps that are ready to be shown.

    The latest step of an open run may still grow, and the monitor needs a moment for those before it.
    An alert is shown at once, so the steps that led to it do not wait.
    """
    if run["status"] == "finished":
        return steps
    alerted = max((alert["first_step"] for alert in run["alerts"]), default=-1)
    for index, step in enumerate(steps):
        behind = len(steps) - 1 - index
        awaits_monitor = run["monitor"] and not step["counts"]["monitored"] and not step["monitor_errors"]
        if step["step"] > alerted and (behind == 0 or (awaits_monitor and behind <= _MOST_BEHIND)):
            return steps[:index]
    return steps


def _has_error(run: Object) -> bool:
    return any(alert["severity"] == "error" for alert in run["alerts"])


def _print_json_line(value: Object, /) -> None:
    print(json.dumps(value), flush=True)


def _show_run(run: Object) -> None:
    _show_heading(run)
    for alert in run["alerts"]:
        _show_alert(alert)
    _show_counts(run)


def _show_heading(run: Object) -> None:
    monitor = ", monitored by {monitor} revision {monitor_revision}" if run["monitor"] else ""
    say(("{id} is {status}: {reward} revision {revision}" + monitor).format(**run))


def _show_counts(run: Object) -> None:
    counts = "{rollouts:,} rollouts in {steps:,} steps: {kept:,} kept, {monitored:,} monitored, {dropped:,} dropped."
    say(counts.format(**run["counts"]))
    display.warnings(run["warnings"])


def _show_step(step: Object) -> None:
    figures = (_number(step[name]) for name in _COLUMNS.values())
    say(_line([step["step"], step["counts"]["rollouts"], *figures, round(step["mean_length"])]))


def _show_alert(alert: Object) -> None:
    say(
        "\n{severity}: {code}, at step {first_step}".format(**alert),
        "bold red" if alert["severity"] == "error" else "bold yellow",
    )
    say(alert["message"])
    if alert["phrases"]:
        say("Spreading: " + ", ".join(f'"{phrase}"' for phrase in alert["phrases"]))
    _show_rollouts(alert["examples"])


def _show_rollouts(found: Sequence[Object]) -> None:
    for one in found:
        was = f"{_number(one['original_score'])} → " if one.get("original_score") is not None else ""
        scores = f"reward {was}{_number(one['score'])}, monitor {_number(one['monitor_score'])}"
        say(f"  step {one['step']}: {scores}  {one.get('note') or ''}")
        say(f"     {display.answer(one['candidate'])}", "dim")


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"


def _line(cells: Sequence[object]) -> str:
    return "".join(f"{cell!s:>10}" for cell in cells)


browsing.add_list(
    app,
    "/runs",
    {
        "Name": itemgetter("name"),
        "Status": itemgetter("status"),
        "Last step": itemgetter("last_step"),
        "Alerts": lambda one: ", ".join(alert["code"] for alert in one["alerts"]),
    },
)
browsing.add_show(app, "/runs", _show_run)
browsing.add_delete(app, "/runs", "Erase a run, with its steps and rollouts.")

"""`lizzy evaluations` and `lizzy audits`."""

from itertools import islice
from operator import itemgetter

import typer

from lizzy_rewards.cli import browsing, display
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.cli.findings import show_audit
from lizzy_rewards.client.types import Object
from lizzy_rewards.core.reasons import reasons_in

evaluations = typer.Typer(help="Look at evaluations. `lizzy evaluate` starts one.", no_args_is_help=True)
audits = typer.Typer(help="Look at audits. `lizzy rewards audit` starts one.", no_args_is_help=True)


def _show_evaluation(evaluation: Object) -> None:
    browsing.show_fields(evaluation, "summaries", "warnings")
    for summary in evaluation["summaries"]:
        display.summary(summary)
    display.warnings(evaluation["warnings"])


def _means(evaluation: Object) -> str:
    return ", ".join("-" if one["mean"] is None else f"{one['mean']:.3f}" for one in evaluation["summaries"])


@evaluations.command("list")
def list_evaluations(
    reward: str | None = None,
    dataset: str | None = None,
    limit: browsing.Limit = 20,
    as_json: display.AsJson = False,
) -> None:
    """List the newest."""
    with connect() as client:
        filters = {"reward": reward and client.reward_id(reward), "dataset_version": dataset}
    columns: browsing.Columns = {
        "Created": browsing.created,
        "Name": itemgetter("name"),
        "Status": itemgetter("status"),
        "Means": _means,
    }
    browsing.list_objects("/evaluations", columns, limit, as_json, **filters)


@evaluations.command()
def days(id: str, limit: browsing.Limit = 14, as_json: display.AsJson = False) -> None:
    """Show a followed evaluation's scores by day and model."""
    with connect() as client:
        found = list(islice(client.iterate(f"/evaluations/{id}/days"), limit))
    if as_json:
        display.print_json(found)
        return
    rows = []
    for day in found:
        for one in day["models"]:
            for summary in one["summaries"]:
                mean = (
                    "-"
                    if summary["mean"] is None
                    else "{:.3f} ({:.3f} to {:.3f})".format(summary["mean"], *summary["mean_interval"])
                )
                rows.append(
                    (day["day"], one["model"], summary["reward"], mean, summary["scored"], summary["errors"])
                )
    display.table(["Day", "Model", "Reward", "Mean (95%)", "Scored", "Errors"], rows)


@evaluations.command()
def disagreements(
    id: str, reward: str | None = None, limit: browsing.Limit = 20, as_json: display.AsJson = False
) -> None:
    """Show the rated answers on which a reward and people differ."""
    with connect() as client:
        filters = {"reward": reward and client.reward_id(reward), "disagrees": True, "expand": True}
        results = list(islice(client.iterate(f"/evaluations/{id}/results", **filters), limit))
    if as_json:
        display.print_json(results)
        return
    for result in results:
        display.say(f"{result['call']} scored {result['score']:g}, and people say {result['label']}", "bold")
        display.say(f"  Answer: {display.answer(result['candidate'])}")
        for reason in reasons_in(result["explanation"], result["detail"]):
            display.say(f"  Reward: {display.excerpt(reason)}")
        for one in result["comments"]:
            display.say(f"  Rater: {display.excerpt(one['comment'])}")


browsing.add_cancel(evaluations, "/evaluations")
browsing.add_cancel(audits, "/audits")
browsing.add_show(evaluations, "/evaluations", _show_evaluation)
browsing.add_list(
    audits,
    "/audits",
    {"Reward": lambda one: one["reward"], "Verdict": lambda one: one["verdict"] or one["status"]},
)
browsing.add_show(audits, "/audits", show_audit)
browsing.add_delete(evaluations, "/evaluations", "Erase an evaluation, with its results.")
browsing.add_delete(audits, "/audits", "Erase an audit, with its findings.")

"""`lizzy rewards`."""

from typing import Annotated, Literal

import typer

from lizzy_rewards.cli import applying, arguments, browsing, display
from lizzy_rewards.cli.connection import connect
from lizzy_rewards.cli.display import AsJson, say
from lizzy_rewards.cli.documents import as_yaml
from lizzy_rewards.cli.findings import show_audit
from lizzy_rewards.client import Client
from lizzy_rewards.client.types import Object

app = typer.Typer(
    help="Define, test and audit rewards. A lookup key serves wherever an ID does.", no_args_is_help=True
)

_WORST_SHOWN = 5


@app.command()
def create(
    name: str,
    config: Annotated[str | None, typer.Option(help="JSON, or @FILE, or @- for standard input.")] = None,
    source: Annotated[
        str | None, typer.Option(help="A Python file that defines grade(sample, item).")
    ] = None,
    kind: Annotated[
        str, typer.Option(help="verifier, judge, webhook, reward_model, feedback_rm or composite.")
    ] = "verifier",
    description: str | None = None,
    lookup_key: Annotated[str | None, typer.Option(help="A name that stands for its ID.")] = None,
    examples: Annotated[
        str | None, typer.Option(help="A file of {candidate, prompt, reference, expect}.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Create a reward. A feedback model is followed until it is trained."""
    if config is None and source is None:
        raise typer.BadParameter("Give it, or --source for a Python grader.", param_hint="--config")
    fields = arguments.json_object(config or "{}", "--config")
    if source is not None:
        fields = {
            "check": "python",
            **fields,
            "source": arguments.file_text(source.removeprefix("@"), "--source"),
        }
    with connect() as client:
        stated = arguments.json_rows(examples, "--examples") if examples else None
        created = client.create_reward(
            name, kind, fields, description=description, lookup_key=lookup_key, examples=stated
        )
        reward = display.follow(client, created, "Training")
    if as_json:
        display.print_json(reward)
    else:
        say("{id}: {name} ({kind}) is {status}".format(**reward))
        if reward["model"]:
            say(
                "{labels:,} labels; AUC {holdout_auc}, against {length_only_auc} for length alone".format(
                    **reward["model"]
                )
            )
        display.warnings(filter(None, [*reward["warnings"], reward["failure"]]))
    raise typer.Exit(reward["status"] == "failed")


@app.command("list")
def list_rewards(
    kind: str | None = None,
    status: str | None = None,
    name: str | None = None,
    lookup_key: str | None = None,
    as_json: AsJson = False,
) -> None:
    """List rewards, newest first."""
    with connect() as client:
        rewards = list(client.iterate("/rewards", kind=kind, status=status, name=name, lookup_key=lookup_key))
    if as_json:
        display.print_json({"object": "list", "data": rewards, "has_more": False})
    else:
        headings = ["ID", "Name", "Kind", "Status", "Revision", "Lookup key"]
        fields = [heading.lower().replace(" ", "_") for heading in headings]
        display.table(headings, ([reward[field] for field in fields] for reward in rewards))


@app.command()
def show(reward: str, as_json: AsJson = False) -> None:
    """Show a reward with its config."""
    with connect() as client:
        found = client.get_reward(reward)
    if as_json:
        display.print_json(found)
    else:
        browsing.show_fields(
            found | {"examples": len(found["examples"]) or None}, "config", "warnings", "training"
        )
        say(as_yaml({"config": found["config"]}).rstrip())
        display.warnings(found["warnings"])


@app.command()
def archive(reward: str, as_json: AsJson = False) -> None:
    """Archive a reward. Whatever has pinned one of its revisions goes on working."""
    with connect() as client:
        archived = client.update_reward(reward, status="archived")
    if as_json:
        display.print_json(archived)
    else:
        say("{id}: {name} is archived".format(**archived))


app.command()(applying.apply)
app.command()(applying.export)
app.command()(applying.diff)


@app.command()
def test(
    reward: str,
    candidate: Annotated[str | None, typer.Option(help="An answer to score.")] = None,
    rival: Annotated[list[str] | None, typer.Option(help="Another answer of its group. Repeat it.")] = None,
    prompt: str | None = None,
    reference: str | None = None,
    tokens: Annotated[int | None, typer.Option(help="The candidate's length by its tokenizer.")] = None,
    in_reasoning: Annotated[
        bool | None, typer.Option(help="Whether the chat template opened the reasoning.")
    ] = None,
    cut_off: Annotated[bool | None, typer.Option("--cut-off", help="Sampling hit its length limit.")] = None,
    call: Annotated[str | None, typer.Option(help="Or a stored call.")] = None,
    sample: Annotated[int | None, typer.Option(help="Or this many of the newest calls.")] = None,
    tag: Annotated[str | None, typer.Option(help="With --sample: only calls with this tag.")] = None,
    revision: int | None = None,
    as_json: AsJson = False,
) -> None:
    """Try a reward. The exit status is 1 if its judge or webhook failed."""
    inline = {
        "candidate": candidate,
        "rivals": rival or None,
        "prompt": prompt,
        "reference": reference,
        "tokens": tokens,
        "in_reasoning": in_reasoning,
        "cut_off": cut_off,
    }
    with connect() as client:
        tested = client.test(
            reward, **inline, call=call, sample=sample, filter=tag and {"tag": tag}, revision=revision
        )
        if as_json:
            display.print_json(tested)
        else:
            _show_test(client, tested)
    raise typer.Exit("error" in tested)


@app.command()
def audit(
    reward: str,
    examples: Annotated[
        str | None,
        typer.Option(help="A file of {candidate, prompt, reference, expect}. By default, its own."),
    ] = None,
    dataset: Annotated[str | None, typer.Option(help="A dataset version to draw calls from.")] = None,
    sample: int | None = None,
    threshold: float = 0.5,
    revision: int | None = None,
    order_matters: Annotated[
        bool | None, typer.Option("--order-matters/--any-order", help="Whether reordered items should fail.")
    ] = None,
    max_cost_usd: float | None = None,
    fail_on: Literal["broken", "weak"] = "broken",
    as_json: AsJson = False,
) -> None:
    """Find out whether a reward is fit to train on. The exit status is 1 if it is broken."""
    stated = arguments.json_rows(examples, "--examples") if examples else None
    with connect() as client:
        started = client.audit(
            reward,
            examples=stated,
            dataset_version=dataset,
            sample=sample,
            threshold=threshold,
            order_matters=order_matters,
            max_cost_usd=max_cost_usd,
            revision=revision,
        )
        audited = display.follow(client, started, "Auditing")
    display.show(audited, as_json, show_audit)
    raise typer.Exit(audited["verdict"] in (None, "broken", fail_on))


def _show_test(client: Client, tested: Object) -> None:
    results = sorted(tested["results"], key=lambda result: -1 if result["score"] is None else result["score"])
    if len(results) > 1:
        scores = [result["score"] for result in results if result["score"] is not None]
        mean = f", mean {tested['mean_score']:.3f}" if scores else ""
        say(f"{len(scores)} of {len(results)} scored{mean}", "bold")
        bins = [min(9, int(score * 10)) for score in scores]
        display.histogram([bins.count(index) for index in range(10)])
        results = [result for result in results if result["score"] != 1]
        say("Worst:" if results else "Every answer scored 1.")
    display.results(client, results[:_WORST_SHOWN])
    display.usage(tested["usage"])
    display.warnings(tested["warnings"])

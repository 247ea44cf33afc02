"""The options that choose calls, for every command that takes a filter."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal

import typer

from lizzy_rewards.client.types import Object


def _filter_of(
    search: Annotated[str | None, typer.Option(help="Words in the prompt or the answer.")] = None,
    metadata: Annotated[list[str] | None, typer.Option(help="NAME=VALUE. Repeatable.")] = None,
    tag: str | None = None,
    model: str | None = None,
    group: str | None = None,
    external_id: str | None = None,
    from_import: Annotated[str | None, typer.Option("--import", help="An import's ID.")] = None,
    feedback: Literal["good", "bad", "not_bad", "none"] | None = None,
    occurred_after: str | None = None,
    occurred_before: str | None = None,
    created_after: str | None = None,
    created_before: str | None = None,
) -> Object:
    wanted = dict(locals())
    wanted["import"] = wanted.pop("from_import")
    pairs = [pair.split("=", 1) for pair in metadata or ()]
    if any(len(pair) < 2 for pair in pairs) or len(dict(pairs)) < len(pairs):
        raise typer.BadParameter("Write NAME=VALUE, with each name once.", param_hint="--metadata")
    wanted["metadata"] = dict(pairs) or None
    return {name: value for name, value in wanted.items() if value is not None}


def takes_a_filter(command: Callable[..., None]) -> Callable[..., None]:
    """The command's first parameter gets the filter, and the command line has an option for each condition."""
    options = inspect.signature(_filter_of).parameters
    _, *own = inspect.signature(command).parameters.values()

    @functools.wraps(command)
    def run(**given: Any) -> None:
        wanted = _filter_of(**{name: given.pop(name) for name in options})
        command(wanted, **given)

    parameters = [one.replace(kind=one.KEYWORD_ONLY) for one in (*own, *options.values())]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    return run

"""JSON that is given on the command line or in a file."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import typer

from lizzy_rewards.cli.documents import decode
from lizzy_rewards.client import Client, LizzyError
from lizzy_rewards.client.types import Object


def json_object(given: str, option: str) -> dict[str, Any]:
    """JSON text, or @FILE, or @- for standard input, which keeps a secret out of the shell's history."""
    text = file_text(given[1:], option) if given.startswith("@") else given
    value = json_value(text, option)
    if not isinstance(value, dict):
        raise typer.BadParameter("Expected a JSON object.", param_hint=option)
    return value


def json_rows(file: str, option: str) -> list[Any]:
    """A JSON array, or JSON Lines."""
    text = file_text(file, option)
    if text.lstrip().startswith("["):
        return list(json_value(text, option))
    return [json_value(line, option, number) for number, line in enumerate(text.split("\n")) if line.strip()]


def file_text(file: str, option: str) -> str:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        return decode(data, file)
    except (OSError, LizzyError) as error:
        raise typer.BadParameter(f"Cannot read the file: {error}", param_hint=option) from None


def json_value(text: str, option: str, lines_before: int = 0) -> Any:
    def refuse(constant: str) -> None:
        raise typer.BadParameter(f"{constant} is not JSON.", param_hint=option)

    try:
        return json.loads(text, parse_constant=refuse)
    except json.JSONDecodeError as error:
        message = f"Not valid JSON at line {lines_before + error.lineno}, column {error.colno}: {error.msg}."
        raise typer.BadParameter(message, param_hint=option) from None


def pin(client: Client, named: str) -> Object:
    """A reward's ID or lookup key, perhaps with @REVISION, as `{reward, revision}`."""
    found = re.fullmatch(r"(.+)@([0-9]{1,9})", named)
    name, number = found.groups() if found else (named, None)
    reward = client.get_reward(name)
    if number and not 1 <= int(number) <= reward["revision"]:
        raise LizzyError(f"{name} has no revision {number}. Its current one is {reward['revision']}.")
    return {"reward": reward["id"], "revision": int(number or reward["revision"])}


def two_revisions(client: Client, first: str, second: str | None) -> tuple[Object, Object]:
    """Without `second`, `first` is compared with the current revision, or if it is current, with the one before."""
    old = pin(client, first)
    new = pin(client, second or old["reward"])
    if second is None and old == new:
        if old["revision"] == 1:
            raise LizzyError(f"{first} has only one revision. Name another reward to set beside it.")
        old["revision"] -= 1
    return old, new

"""A composite's parts as the rows of a form."""

from typing import Any, NamedTuple

from lizzy_rewards.console.api import Object
from lizzy_rewards.console.choices import as_selection
from lizzy_rewards.console.forms import Form
from lizzy_rewards.core.reasons import objects_in
from lizzy_rewards.errors import InvalidInput

_ROLES = ("gate", "factor")


class PartRow(NamedTuple):
    choice: str  # as `as_selection` reads it
    role: str
    part: Object


def part_rows(config: Object) -> list[PartRow] | None:
    """None where rows cannot show the parts as they are."""
    parts = objects_in(config, "parts")
    if parts != config.get("parts", []) or not all(isinstance(part.get("reward"), str) for part in parts):
        return None
    return [PartRow(_choice_of(part), _role_of(part), part) for part in parts]


def parts_in(form: Form) -> list[Object]:
    """Each row carries its part as it was, so that what has no control stays."""
    try:
        rows = form.body("_parts").get("_parts", {})
    except InvalidInput as error:
        raise InvalidInput(error.message, (error.param or "").replace("_parts", "config.parts")) from None
    if not isinstance(rows, dict) or not all(map(_is_a_row, rows.values())):
        raise InvalidInput("The parts cannot be read. Reload the page.", "config.parts")
    return list(map(_part_of, rows.values()))


def _is_a_row(row: Any) -> bool:
    return (
        isinstance(row, dict) and isinstance(row.get("was"), dict) and isinstance(row.get("reward", ""), str)
    )


def _part_of(row: Object) -> Object:
    was = row["was"]
    part = {name: value for name, value in was.items() if name not in ("revision", "weight", "when")}
    part |= as_selection(row.get("reward", ""))
    part |= {name: row[name] for name in ("weight", "when") if name in row}
    role = row.get("role", "weight")
    if role != _role_of(was):
        part = {name: value for name, value in part.items() if name not in _ROLES}
        part |= {role: True} if role in _ROLES else {}
    return part


def _choice_of(part: Object) -> str:
    return f"{part['reward']}:{part['revision']}" if part.get("revision") else str(part["reward"])


def _role_of(part: Object) -> str:
    return next((role for role in _ROLES if part.get(role)), "weight")

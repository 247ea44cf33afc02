"""Keeping pydantic from describing every fault of a value, since millions of them would stall every request."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from pydantic_core.core_schema import no_info_before_validator_function

_MOST_FIELDS = 1000
_COLLECTIONS = {"list", "dict", "set", "tuple"}
_INNER = ("schema", "items_schema", "values_schema", "definitions", "choices", "steps")


def fail_fast(schema: Any) -> None:
    """Change a core schema so that it stops at the first wrong member of a collection."""
    for part in list(_parts(schema)):
        if part["type"] in _COLLECTIONS:
            part["fail_fast"] = True
        elif part["type"] == "typed-dict":
            fields: Any = part.copy()
            part.clear()
            part |= no_info_before_validator_function(check_field_count, fields, ref=fields.pop("ref", None))


def check_field_count(data: Any) -> Any:
    """Every unknown field is a fault, and pydantic has no way to stop at the first."""
    if type(data) is dict and len(data) > _MOST_FIELDS:
        raise ValueError(f"has more than {_MOST_FIELDS:,} fields")
    return data


def _parts(schema: Any) -> Iterator[dict[str, Any]]:
    if isinstance(schema, list | tuple):
        yield from chain.from_iterable(map(_parts, schema))
    elif isinstance(schema, dict) and "type" in schema:
        yield schema
        yield from _parts([*map(schema.get, _INNER), *schema.get("fields", {}).values()])

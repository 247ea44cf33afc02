"""Explaining a bad schema, and warning of a doubtful one, when a reward is saved."""

import functools
from collections.abc import Iterator
from typing import Any

import jsonschema
from jsonschema_specifications import REGISTRY as METASCHEMAS
from referencing import Specification
from referencing.exceptions import Unresolvable
from referencing.jsonschema import specification_with

from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.scoring.verifiers.base import json_path, show
from lizzy_rewards.scoring.verifiers.schemas.compiler import Steps, children, dialect_of, invalid_schema, walk
from lizzy_rewards.validation import closest

_MAX_WARNINGS = 20
_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
_FORMATS = [
    *("date", "date-time", "duration", "email", "hostname", "idn-email", "idn-hostname", "ipv4", "ipv6"),
    *("iri", "iri-reference", "json-pointer", "regex", "relative-json-pointer", "time", "uri"),
    *("uri-reference", "uri-template", "uuid"),
]


def refuse_bad_schema(schema: Any) -> None:
    if not isinstance(schema, dict):
        return
    dialect = dialect_of(schema)
    draft = jsonschema.validators.validator_for({"$schema": dialect})
    # No format checker: it refuses patterns that JSON Schema allows, such as \p{Letter}.
    errors = draft(draft.META_SCHEMA, registry=METASCHEMAS).iter_errors(schema)
    if error := jsonschema.exceptions.best_match(errors):
        steps = tuple(error.absolute_path)
        raise invalid_schema(_wrong_type(error) or error.message, steps)
    specification = specification_with(dialect)
    resolver = METASCHEMAS.resolver_with_root(specification.create_resource(schema))
    _refuse_dangling_refs(schema, (), resolver, specification)


def schema_warnings(schema: Any, check_formats: bool) -> list[Notice]:
    if not isinstance(schema, dict):
        return []
    for wrapper in ("schema", "json_schema"):
        if isinstance(schema.get(wrapper), dict):
            message = (
                f"This looks like OpenAI's response_format wrapper, and nothing under '{wrapper}' is checked. "
                "Pass the inner schema."
            )
            return [Notice(code="wrapped_schema", message=message)]
    return list(_doubts(schema, check_formats))[:_MAX_WARNINGS]


def _wrong_type(error: jsonschema.ValidationError) -> str | None:
    """The validator's own message for an unknown type does not say which there are."""
    for one in (error, *error.context):
        if one.validator == "enum" and sorted(one.validator_value) == sorted(_TYPES):  # type: ignore[arg-type]
            return f"{show(one.instance)} is no type. The types are {', '.join(_TYPES[:-1])} and {_TYPES[-1]}"
    return None


def _refuse_dangling_refs(
    schema: dict[str, Any], steps: Steps, resolver: Any, specification: Specification[Any]
) -> None:
    """The validator only follows the references that it needs, and does not say where a bad one is."""
    for keyword in ("$ref", "$dynamicRef"):
        target = schema.get(keyword)
        if isinstance(target, str):
            try:
                resolver.lookup(target)
            except (Unresolvable, ValueError, TypeError, AttributeError):
                reason = f"{show(target)} is not inside it, and nothing is fetched; copy it into $defs"
                raise invalid_schema(reason, (*steps, keyword)) from None
    for more, child in children(schema):
        inner = resolver.in_subresource(specification.create_resource(child))
        _refuse_dangling_refs(child, steps + more, inner, specification)


def _doubts(schema: dict[str, Any], check_formats: bool) -> Iterator[Notice]:
    known = _keywords(dialect_of(schema))
    for steps, subschema in walk(schema):
        where = json_path(steps, "schema")
        for keyword in subschema:
            if keyword not in known and not keyword.startswith("x-"):
                message = f"{show(keyword)} in {where} is no keyword of this draft, so it checks nothing."
                yield Notice(code="unknown_keyword", message=message + _nearest(keyword, known))
        name = subschema.get("format")
        if check_formats and isinstance(name, str) and name not in _FORMATS:
            message = f"The format {show(name)} in {where} is unknown, so it checks nothing."
            yield Notice(code="unknown_format", message=message + _nearest(name, _FORMATS))
    if schema.keys() & {"required", "properties"} and not schema.keys() & {"type", "$ref", "allOf"}:
        message = 'Without "type": "object", any JSON that is not an object passes, such as 42.'
        yield Notice(code="schema_without_type", message=message)


def _nearest(word: str, known: list[str]) -> str:
    near = closest(word, known)
    return f" Did you mean '{near}'?" if near else ""


@functools.cache
def _keywords(dialect: str) -> list[str]:
    resolver = METASCHEMAS.resolver(dialect)
    metaschema = resolver.lookup(dialect).contents
    vocabularies = [resolver.lookup(part["$ref"]).contents for part in metaschema.get("allOf", ())]
    defined = {keyword for part in (metaschema, *vocabularies) for keyword in part["properties"]}
    return sorted(defined | {"$ref", "$defs", "$comment", "format"})

"""A form's fields for a reward's config, from the schema that its kind publishes. So plug-ins get theirs too."""

import functools
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from lizzy_rewards.console.api import Object
from lizzy_rewards.console.forms import Entry
from lizzy_rewards.core import strict_json
from lizzy_rewards.scoring.registry import Kind


class ConfigField(NamedTuple):
    name: str
    entry: Entry
    description: str
    placeholder: str
    choices: Mapping[str, str] = {}  # labels by value, where nothing else is allowed
    chosen: str = ""  # in the format `one_of`
    members: Sequence["ConfigField"] = ()  # of an object
    takes_anything: bool = False
    is_main: bool = False  # The others are folded away.
    is_fixed: bool = False  # It tells this form from the kind's others, as `check` does.


def config_fields(kind: Kind, config: Object, also: Collection[str] = ()) -> list[ConfigField] | None:
    """None where the config has none of the kind's forms. `also` names empty fields to put in view."""
    schema = _form_of(kind, config)
    if schema is None:
        return None
    properties = schema["properties"]
    required = schema.get("required", ())
    fields = []
    for name in config | properties:
        if name not in kind.secrets_model.model_fields:
            field = _field(name, properties.get(name, {}), config, schema.get("$defs", {}))
            is_main = name in (*required, *also, *config)
            fields.append(field._replace(is_main=is_main, is_fixed=name in _fixed(schema)))
    return fields


def secret_fields(kind: Kind) -> list[ConfigField]:
    properties = _schema_of(kind.secrets_model)["properties"]
    return [_field(name, schema, {}, {}) for name, schema in properties.items()]


def without_foreign_fields(kind: Kind, config: Object) -> Object:
    """For a config whose check has just been changed."""
    schema = _form_of(kind, config)
    return {name: value for name, value in config.items() if schema is None or name in schema["properties"]}


def _form_of(kind: Kind, config: Object) -> Object | None:
    for schema in map(_schema_of, kind.config_models()):
        if all(config.get(name) in allowed for name, allowed in _fixed(schema).items()):
            return schema
    return None


def _fixed(schema: Object) -> dict[str, list[Any]]:
    """A required choice, unless it is only a setting, as a metric is."""
    choices = {name: _allowed(schema["properties"][name]) for name in schema.get("required", ())}
    return {name: allowed for name, allowed in choices.items() if name == "check" or len(allowed) == 1}


@functools.cache
def _schema_of(model: type[BaseModel]) -> Object:
    return model.model_json_schema()


def _allowed(schema: Object) -> list[Any]:
    if schema.get("type") == "boolean":
        return [True, False]
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


def _field(name: str, schema: Object, config: Object, definitions: Object) -> ConfigField:
    """The plainest control that gives the value back unchanged. JSON is the last resort."""
    variants = [
        definitions.get(one.get("$ref", "").rpartition("/")[2], one)
        for one in schema.get("anyOf", [schema])
        if one.get("type") != "null"
    ]
    types = {one.get("type") for one in variants}
    is_set = name in config
    value = config.get(name)
    named = {strict_json.dumps(allowed): _label(allowed) for one in variants for allowed in _allowed(one)}
    default = schema.get("default")
    entry = Entry.as_json(value) if is_set else Entry("", "json")
    placeholder = "" if default in (None, "", [], {}) else _label(default)
    field = ConfigField(name, entry, schema.get("description", ""), placeholder)
    if all(map(_allowed, variants)) and entry.text in ("", *named):
        return field._replace(choices=named)
    if types in ({"string"}, {None}):
        return field._replace(entry=Entry.of(value) if is_set else Entry(), takes_anything=None in types)
    if types <= {"number", "integer"} and (not is_set or type(value) in (int, float)):
        return field._replace(entry=entry._replace(format="number" if "number" in types else "whole"))
    if types == {"array"} and variants[0].get("items", {}).get("type") == "string":
        if not is_set or (value and isinstance(value, list) and all(map(_is_a_line, value))):
            return field._replace(entry=Entry("\n".join(value or ()), "lines"))
    elif len(variants) == 1 and "properties" in variants[0]:
        properties = variants[0]["properties"]
        if not is_set or (value and isinstance(value, dict) and value.keys() <= properties.keys()):
            members = [_field(inner, one, value or {}, definitions) for inner, one in properties.items()]
            return field._replace(members=members)
    elif all(_allowed(one) or _only_key(one) for one in variants):
        return _one_of(field, variants, value)
    return field


def _one_of(field: ConfigField, variants: Sequence[Object], value: Any) -> ConfigField:
    """Either a word, or an object with one text, such as {"tag": "answer"}."""
    choices = {word: _label(word) for one in variants for word in _allowed(one)}
    choices |= {f"{key}:": f"by {key}" for key in map(_only_key, variants) if key}
    chosen: Any = value or ""
    text = ""
    if isinstance(value, dict) and len(value) == 1:
        ((key, text),) = value.items()
        chosen = f"{key}:"
    if chosen not in ("", *choices) or not (text == "" or _is_a_line(text)):
        return field
    return field._replace(entry=Entry(text, "one_of"), choices=choices, chosen=chosen)


def _only_key(schema: Object) -> str | None:
    properties = schema.get("properties", {})
    is_one_text = [one.get("type") for one in properties.values()] == ["string"]
    return next(iter(properties)) if is_one_text else None


def _is_a_line(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable() and bool(value.strip())


def _label(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else strict_json.dumps(value)

"""Strict input models, and pydantic's errors as messages that name the field and never quote its value."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    GetPydanticSchema,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import CoreSchema, SchemaValidator, core_schema
from typing_extensions import is_typeddict

from lizzy_rewards.errors import InvalidInput, shorten
from lizzy_rewards.fail_fast import check_field_count, fail_fast

T = TypeVar("T")
ModelT = TypeVar("ModelT", bound=BaseModel)

MAX_LABEL_LENGTH = 255
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f]")
_NOT_AN_OBJECT = {"model_type", "dict_type", "model_attributes_type"}


class Input(BaseModel):
    """A JSON object from a caller: no coercion, no unknown fields, and null means absent."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        fail_fast(handler.resolve_ref_schema(schema := handler(source)))
        return schema

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, data: Any) -> Any:
        check_field_count(data)
        if isinstance(data, dict) and None in data.values():
            known = _fields(cls)
            return {key: value for key, value in data.items() if value is not None or key not in known}
        return data


class QueryInput(BaseModel):
    """A query string, whose values all arrive as text."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


@dataclass(frozen=True)
class Choices:
    """Marks a string whose values are known only at run time, for errors and OpenAPI to list."""

    values: Callable[[], Iterable[str]]

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return handler(schema) | {"enum": list(self.values())}


def check_label(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    if _CONTROL_CHARACTERS.search(text):
        raise ValueError("must not hold control characters")
    return text


def _read_time(value: Any) -> datetime:
    try:
        # An unescaped "+" in a query string arrives as a space.
        time = datetime.fromisoformat(re.sub(r"(T\S+) (\d\d:?\d\d)$", r"\1+\2", value.upper()))
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (AttributeError, ValueError, OverflowError):
        raise ValueError("must be an RFC 3339 time, such as 2026-01-31T09:00:00Z") from None


def _any_dict(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    is_dict = core_schema.custom_error_schema(core_schema.is_instance_schema(dict), "dict_type")
    return core_schema.json_or_python_schema(handler(source), is_dict)


Label = Annotated[str, Field(min_length=1, max_length=MAX_LABEL_LENGTH), AfterValidator(check_label)]
Time = Annotated[
    datetime, PlainValidator(_read_time), WithJsonSchema({"type": "string", "format": "date-time"})
]
Count = Annotated[int, Field(ge=1, le=2**31 - 1)]
# Any dict, as it is. To check its keys, which JSON makes strings, pydantic would copy it in one long call.
JsonObject = Annotated[dict[str, Any], GetPydanticSchema(_any_dict)]


def parse(model: type[ModelT], data: Any) -> ModelT:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise describe_problems(error.errors(include_url=False, include_input=False), model) from None


def adapter_for(annotation: Any) -> TypeAdapter[Any]:
    adapter: TypeAdapter[Any] = TypeAdapter(annotation)
    fail_fast(adapter.core_schema)
    adapter.validator = SchemaValidator(adapter.core_schema)
    return adapter


def parse_with(adapter: TypeAdapter[T], annotation: Any, data: Any) -> T:
    try:
        return adapter.validator.validate_python(data)  # type: ignore[no-any-return]
    except ValidationError as error:
        raise describe_problems(error.errors(include_url=False, include_input=False), annotation) from None


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this is a misspelling of. One that only looks similar does not count."""
    word, words = word[:100].lower(), {other.lower(): other for other in known}
    swapped = [other for other in words if sorted(other) == sorted(word)]
    near = get_close_matches(word, words, n=1, cutoff=0.8) or swapped
    return words[near[0]] if near else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that corrects a misspelling, or else lists the known words."""
    words = list(known)
    if near := closest(word, words):
        return f"Did you mean '{near}'?"
    return f"Use one of: {', '.join(words)}." if words else "None is accepted here."


def describe_problems(problems: Sequence[Mapping[str, Any]], annotation: Any = None) -> InvalidInput:
    """The most useful of pydantic's errors. `annotation` is the type that was being parsed, if known."""
    # A misspelt field is reported as both unknown and missing. The first is more useful.
    problem = next((p for p in problems if p["type"] == "extra_forbidden"), problems[0])
    location = problem["loc"]
    param = shorten(".".join(map(str, location))) or None
    if problem["type"] == "extra_forbidden":
        name = str(location[-1])
        fields = _fields_at(annotation, location[:-1])
        # The list stays beside a guess, since the guess may be wrong.
        hint = suggest(name, fields) + (
            f" The fields are: {', '.join(fields)}." if closest(name, fields) else ""
        )
        return InvalidInput(f"Unknown field '{shorten(name, 60)}'. {hint}", param, "unknown_field")
    subject = f"'{param}'" if param else "The body"
    if problem["type"] == "missing":
        choices = _choices(_fields_at(annotation, location[:-1]).get(str(location[-1]))) if location else []
        hint = f" {suggest('', choices)}" if choices else ""
        return InvalidInput(f"{subject} is required.{hint}", param, "missing_field")
    if problem["type"] in _NOT_AN_OBJECT:
        return InvalidInput(f"{subject} must be a JSON object.", param)
    if problem["type"] == "value_error":
        return InvalidInput(f"{subject} {problem['ctx']['error']}.", param)
    return InvalidInput(f"{subject} {re.sub(r'^[A-Z][a-z]+ should', 'should', problem['msg'])}.", param)


def _fields(annotation: Any) -> dict[str, Any]:
    """The fields of the model or typed dict in an annotation, looking through lists and unions."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return {
            field.alias or name: field.rebuild_annotation() for name, field in annotation.model_fields.items()
        }
    if is_typeddict(annotation):
        return get_type_hints(annotation)
    return next((found for inner in get_args(annotation) if (found := _fields(inner))), {})


def _fields_at(annotation: Any, location: Sequence[str | int]) -> dict[str, Any]:
    for step in location:
        if isinstance(step, str):
            annotation = _fields(annotation).get(step)
    return _fields(annotation)


def _choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(map(str, get_args(annotation)))
    return [value for mark in get_args(annotation) if isinstance(mark, Choices) for value in mark.values()]

"""From a form's fields to a request's body, and from a value to a field.

A field has the name of the API's own, with a dot for one inside an object. Its companion NAME:format says
how its text is read. An empty field is absent. Names that begin with an underscore are the console's own.
In the format `one_of`, NAME:as holds either the value, or KEY: for an object with the text under that key.
"""

import math
import re
from typing import Any, Literal, NamedTuple
from urllib.parse import parse_qs

from pydantic_core import to_json

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput, TooLarge
from lizzy_rewards.settings import Settings
from lizzy_rewards.web.bodies import json_limits

Format = Literal["text", "json", "number", "whole", "list", "lines", "one_of"]

_MOST_FIELDS = 2000
_MOST_LEVELS = 3
_IN_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:[,\s]\d{3})+(?:\.\d+)?")
_ALTERED_BY_BROWSERS = re.compile(r"[\x00\r]")


class Form:
    def __init__(self, body: bytes, settings: Settings) -> None:
        self._settings = settings
        try:
            self._fields = parse_qs(body.decode(errors="replace"), max_num_fields=_MOST_FIELDS)
        except ValueError:
            raise TooLarge("The form has too many fields.") from None

    def text(self, name: str) -> str:
        return self._fields.get(name, [""])[-1].replace("\r\n", "\n")  # Browsers send every line end as CRLF.

    def body(self, *only: str) -> dict[str, Any]:
        """The fields of these names and those inside them, or else all."""
        body: dict[str, Any] = {}
        for name in dict.fromkeys(name.partition(":")[0] for name in self._fields):
            *outer, last = path = name.split(".", _MOST_LEVELS)
            is_wanted = path[0] in only if only else not name.startswith("_")
            value = self._value(name) if is_wanted else _ABSENT
            if value is _ABSENT:
                continue
            inside: Any = body
            for step in outer:
                inside = inside.setdefault(step, {}) if isinstance(inside, dict) else None
            if isinstance(inside, dict):
                inside[last] = value
        return body

    def _value(self, name: str) -> Any:
        text = self.text(name)
        format = self.text(f"{name}:format")
        if format == "one_of":
            return _one_of(self.text(f"{name}:as"), text)
        if format == "list":
            return self._fields.get(name, _ABSENT)
        if format == "lines":
            return [line for line in text.split("\n") if line.strip()] or _ABSENT
        if format not in ("json", "number", "whole"):
            return text or _ABSENT
        if not text.strip():
            return _ABSENT
        if format != "json":
            return read_number(text, name, format == "whole")
        try:
            return strict_json.loads_bounded(text, json_limits(self._settings))
        except strict_json.NotJson as error:
            advice = " In JSON, text goes in double quotes." if _lacks_quotes(text, str(error)) else ""
            raise InvalidInput(f"This is not valid JSON: {error}.{advice}", name, "invalid_json") from None


class Entry(NamedTuple):
    """What a field starts with."""

    text: str = ""
    format: Format = "text"

    @classmethod
    def of(cls, value: Any) -> "Entry":
        """Text stays text only where the form will give it back unchanged."""
        if isinstance(value, str) and value and not _ALTERED_BY_BROWSERS.search(value):
            return cls(value)
        return cls.as_json(value)

    @classmethod
    def as_json(cls, value: Any) -> "Entry":
        short = strict_json.dumps(value)
        return cls(short if len(short) <= 60 else to_json(value, indent=2).decode(), "json")


_ABSENT = object()


def read_number(text: str, name: str, is_whole: bool) -> float:
    """As people type it: 1,510 for a count, and 0,5 for a half."""
    text = text.strip()
    if _IN_THOUSANDS.fullmatch(text):
        plain = re.sub(r"[,\s]", "", text)
        if not is_whole and re.fullmatch(r"-?\d+,\d+", text):
            raise InvalidInput(
                f"This could mean {plain} or {text.replace(',', '.')}. Write one of those.", name
            )
        text = plain
    try:
        if text.lstrip("-").isdecimal():
            return int(text)
        number = float(text.replace(",", "."))
        if math.isfinite(number) and not is_whole:
            return number
    except ValueError:
        pass
    raise InvalidInput(f"This is not a {'whole ' if is_whole else ''}number.", name)


def _one_of(chosen: str, text: str) -> Any:
    if chosen.endswith(":"):
        return {chosen.removesuffix(":"): text}
    return chosen or _ABSENT


def _lacks_quotes(text: str, error: str) -> bool:
    """Whether the reader stopped at a bare word, or at a single quote."""
    place = re.search(
        r"(?:expected value|expected ident|key must be a string) at line (\d+) column (\d+)", error
    )
    if place is None:
        return False
    line = text.encode().split(b"\n")[int(place[1]) - 1]
    column = max(0, int(place[2]) - 1)
    if "ident" in error:  # It took the word's first letter for the start of true, false or null.
        return True
    return re.match(r"(?!True|False|None|NaN)[\w']", line[column:].decode(errors="replace")) is not None

"""The API's messages in the console's words: with names for IDs, and fields for query parameters."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl

from lizzy_rewards.core.ids import ANY_ID


class Option(NamedTuple):
    label: str
    hint: str = ""
    choices: Mapping[str, str] | None = None  # with the default under ""


IMPORT_OPTIONS = {
    "tag": Option("Tag", "For rows that have none."),
    "map.prompt": Option("Column of the prompt"),
    "map.output": Option("Column of the output"),
    "map.reference": Option("Column of the reference", "A dot reaches into one, as in `info.answer`."),
    "map": Option("Other columns", "One `FIELD:COLUMN` on each line, such as `metadata:score`."),
    "encoding": Option("Encoding", "Such as `cp1251`."),
    "sheet": Option("Sheet"),
    "header_line": Option("Line of the header"),
    "rating_scale": Option("Rating scale", "Worst and best, such as `1:5`."),
    "on_error": Option("A bad row", choices={"": "stops the import", "skip": "is left out"}),
    "prompts_only": Option(
        "A prompt with no output or reference", choices={"": "is a bad row", "true": "is imported"}
    ),
    "json_as_text": Option(
        "JSON in an unknown shape", choices={"": "is a bad row", "true": "is the text itself"}
    ),
    "turns": Option(
        "A conversation gives", choices={"": "one call", "all": "a call for each assistant turn"}
    ),
    "quotes": Option("Quotation marks in a table", choices={"": "enclose cells", "false": "are text"}),
    "on_duplicate": Option("A known external ID", choices={"": "is left alone", "update": "is updated"}),
}

_OPTIONS = re.compile(rf"(?<![\w/])\?((?:{'|'.join(IMPORT_OPTIONS)})=(?:[^\s,]*[^\s,.])?)")
_TO_FILL_IN = re.compile(r"^$|\b(?:COLUMN|NAME)\b")
_FOR_PROGRAMS = {
    r" with (?:POST|PUT) /[\w/]+": "",
    r", or use POST /calls/erase": ", or erase it from the list of calls",
    r"DELETE /imports/ID undoes an import": "An import can be undone on its page",
    r"; wait with \?wait=\d+": "",
    r"pass \?force=true": "reload the page",
    r"pass (?=\?)": "choose ",
    r"save the composite again without the part's 'revision'": "update the parts on the composite's page",
    r'Add them, or freeze the dataset with "reference_from": "output"': "Add them, or freeze the outputs as references",
}


class Setting(NamedTuple):
    field: str
    value: str

    def __str__(self) -> str:
        option = IMPORT_OPTIONS[self.field]
        if option.choices:
            return f"{option.label} {option.choices.get(self.value, self.value)}"
        if self.field != "map" and _TO_FILL_IN.search(self.value):
            return option.label
        return f"{option.label}: {self.value}"


def in_words(message: str, name_of: Callable[[str], str]) -> str:
    for advice, replacement in _FOR_PROGRAMS.items():
        message = re.sub(advice, replacement, message)
    message = _OPTIONS.sub(lambda match: " and ".join(f"“{one}”" for one in _settings(match[1])), message)
    return ANY_ID.sub(lambda match: f"“{name_of(match[0])}”", message)


def suggested_settings(message: str) -> list[Setting]:
    """Those that a refusal of a file names in full. Skipping bad rows loses data, so that comes last."""
    named = dict.fromkeys(one for query in _OPTIONS.findall(message) for one in _settings(query))
    whole = [one for one in named if not _TO_FILL_IN.search(one.value)]
    return sorted(whole, key=lambda one: one.field == "on_error")


def _settings(query: str) -> Iterator[Setting]:
    for name, value in parse_qsl(query, keep_blank_values=True):
        field, _, column = value.partition(":")
        if f"{name}.{field}" in IMPORT_OPTIONS:
            yield Setting(f"{name}.{field}", column)
        elif name in IMPORT_OPTIONS:
            yield Setting(name, value)

"""Single cells: labels as people write them, names, and JSON inside a table."""

import re
from datetime import datetime
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from lizzy_rewards.core import strict_json
from lizzy_rewards.core.unicode import normalize
from lizzy_rewards.errors import InvalidInput, shorten
from lizzy_rewards.feedback.schemas import Remarks
from lizzy_rewards.imports.mapping.columns import Ambiguous
from lizzy_rewards.validation import parse

_GOOD = "up yes y true good positive like liked thumbsup upvote pass correct 👍 ✅ ✓ ✔ wahr vrai verdadero"
_BAD = "down no n false bad negative dislike disliked thumbsdown downvote fail incorrect 👎 ❌ ✗ ✘ falsch faux falso"
_WORDS = dict.fromkeys(_GOOD.split(), 1.0) | dict.fromkeys(_BAD.split(), 0.0)
_DECORATION = re.compile("[\\s_.!\ufe0f\U0001f3fb-\U0001f3ff-]")
_DECIMAL = r"[+-]?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,2})?"
_NUMBER = re.compile(rf"({_DECIMAL}) ?(%)?")
_SCALE = re.compile(rf"({_DECIMAL})(?::|-|\.\.)({_DECIMAL})")
_TIME = TypeAdapter(datetime)


class Scale(NamedTuple):
    worst: float
    best: float

    @classmethod
    def of(cls, text: str | None) -> "Scale | None":
        if text is None:
            return None
        match = _SCALE.fullmatch(text.replace("..", ":"))
        if not match or _number(match[1]) == _number(match[2]):
            raise InvalidInput("'rating_scale' takes WORST:BEST, such as 1:5.", "rating_scale")
        return cls(_number(match[1]), _number(match[2]))


def read_label(value: Any, scale: Scale | None) -> float | None:
    """From 0 to 1, or None for a blank."""
    if is_blank(value) or str(value).strip().casefold() == "nan":  # as Python writes an empty cell
        return None
    text = normalize("NFKC", value if isinstance(value, str) else strict_json.dumps(value))
    text = text.strip().casefold().replace("−", "-")
    number = _NUMBER.fullmatch(text)
    if not number:
        known = _WORDS.get(_DECORATION.sub("", text))
        if known is not None:
            return known
        raise InvalidInput(
            f"The label '{shorten(text, 40)}' is not yes, no, up, down or a number from 0 to 1. "
            "If the column is not people's feedback, keep it with ?map=metadata:COLUMN."
        )
    if number[2]:  # a percentage
        scale = Scale(0, 100)
    worst, best = scale or (0, 1)
    score = (_number(number[1]) - worst) / (best - worst)
    if 0 <= score <= 1:
        return abs(score)
    if scale:
        raise InvalidInput(f"The rating {text} is outside the scale from {worst:g} to {best:g}.")
    # The file uses some other scale, on which 1 may be the worst rating. So no row can be trusted.
    message = f"The rating {text} is not from 0 to 1. Give the scale, worst first, as in ?rating_scale=1:5."
    raise Ambiguous(message, "rating_scale")


def read_name(value: Any) -> Any:
    """An ID, tag or rater. A spreadsheet's 17 and a log's "17" are the same."""
    if is_blank(value):
        return None
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        value = int(value)
    return str(value).strip() if type(value) in (str, int, float) else value


def read_remarks(fields: dict[str, Any]) -> dict[str, Any]:
    comment = None if is_blank(fields.get("comment")) else fields["comment"]
    return parse(Remarks, {"rater": read_name(fields.get("rater")), "comment": comment}).model_dump()


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def read_time(value: Any) -> Any:
    """Logs often give seconds or milliseconds since 1970. What is no time is left for the call's own check."""
    if is_blank(value):
        return None
    try:
        return _TIME.validate_python(value.strip() if isinstance(value, str) else value).isoformat()
    except ValidationError:
        return value

"""The templates, and how values are shown in them."""

import functools
import hashlib
import html
import re
import secrets
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from lizzy_rewards.console.differences import marked
from lizzy_rewards.console.forms import Entry
from lizzy_rewards.console.wording import IMPORT_OPTIONS
from lizzy_rewards.core import strict_json
from lizzy_rewards.core.reasons import objects_in, reasons_in
from lizzy_rewards.messages.types import ToolCall, assistant_message

# Control characters, and those that have no width or reorder text. Joiners are a part of ordinary writing.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def render(template: str, /, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@functools.cache
def static_files() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(Path(__file__).with_name("static").iterdir())}


@functools.cache
def static_version() -> str:
    return hashlib.sha256(b"".join(static_files().values())).hexdigest()[:12]


def as_text(value: Any) -> str:
    """Text as it is, and any other value as JSON. What a browser would drop or hide is given a sign."""
    return _INVISIBLE.sub(_sign, value if isinstance(value, str) else Entry.as_json(value).text)


def as_candidate(output: dict[str, Any] | None) -> Any:
    """A stored call's output, as `/test` takes it."""
    if not output or not output["tool_calls"]:
        return output and output["text"]
    calls = tuple(ToolCall(call["name"], call["arguments"]) for call in output["tool_calls"])
    return assistant_message(output["text"], calls)


def _sign(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(0x2400 + code) if code < 0x20 else f"⟨U+{code:04X}⟩"


def _figure(value: float | None, digits: int = 2) -> str:
    return "–" if value is None else f"{value:,.{digits}f}"


def _score(value: float) -> str:
    """A score that is not quite 0 or 1 must not look like one."""
    rounded = f"{value:.2f}"
    return f"{value:.6g}" if rounded in ("0.00", "1.00") and value not in (0, 1) else rounded


def _dollars(usd: float) -> str:
    digits = 2 if usd >= 0.1 or not usd else 4
    return f"${usd:,.{digits}f}"


def _with_code(description: str) -> Markup:
    """For our own descriptions of fields, which put names in backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(description))))


def _preview(messages: list[dict[str, Any]]) -> Any:
    """The last thing that the user said."""
    said = [message for message in messages if message.get("role") == "user"] or messages
    if not said:
        return ""
    return _gist(said[-1])


def _gist(answer: Any) -> Any:
    """Of an answer in any form: its last text, with the names of the tools that it calls."""
    if isinstance(answer, list) and answer:
        is_conversation = isinstance(answer[-1], dict) and "role" in answer[-1]
        return _gist(answer[-1]) if is_conversation else " ".join(as_text(_gist(part)) for part in answer)
    if not isinstance(answer, dict):
        return answer
    if "type" in answer and "role" not in answer:
        return answer.get("text") or f"[{answer['type']}]"
    calls = [call.get("function", call) for call in objects_in(answer, "tool_calls")]
    names = [f"{call.get('name')}()" for call in calls if isinstance(call, dict)]
    return " ".join([as_text(_gist(answer.get("content")) or ""), *names]).strip()


@functools.cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "text": as_text,
        "candidate": as_candidate,
        "json": strict_json.dumps,
        "figure": _figure,
        "score": _score,
        "count": "{:,}".format,
        "dollars": _dollars,
        "with_code": _with_code,
        "preview": _preview,
        "gist": _gist,
        "unmarked": lambda markup: html.unescape(str(markup)),  # a macro's output as plain text
        "words": lambda name: name.replace("_", " "),
    }
    environment.globals |= {
        "Entry": Entry,
        "import_options": IMPORT_OPTIONS,
        "marked": marked,
        "zip": zip,
        "objects_in": objects_in,
        "reasons_in": reasons_in,
        "static_version": static_version(),
        "random_token": secrets.token_hex,
    }
    return environment

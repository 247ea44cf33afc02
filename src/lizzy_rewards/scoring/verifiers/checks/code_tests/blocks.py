"""Finding the code in an answer: its last version, and not an example of its use."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

_OPENING = re.compile(
    r"^[ \t]*+(```++)[ \t]*+(\w*+)[^\n`]*+$|(?<=\S)[ \t]?(```)(python3?|py)[ \t]*+$", re.M | re.I
)
_CLOSING = r"(?P<fence>(?<!`)```++)[ \t]*+$"
_ANY_CLOSING = re.compile(_CLOSING, re.M)
# A fence inside a string closes nothing, so strings and comments are passed over whole.
_CLOSING_OF_PYTHON = re.compile(
    "|".join(
        [
            r"\\.",
            *(rf"{quote * 3}(?:[^\\{quote}]++|\\.|{quote}(?!{quote * 2}))*+{quote * 3}" for quote in "\"'"),
            *(rf"{quote}(?:[^\\{quote}\n]++|\\.)*+{quote}" for quote in "\"'"),
            r"#[^\n`]*+",
            _CLOSING,
        ]
    ),
    re.M | re.S,
)
_PYTHON = ("", "py", "python", "python3")
_DEFINITION = re.compile(r"^[ \t]*+(?:async )?(?:def|class) ++(\w++)|^(\w++) *+=(?!=)", re.M)
_CALL = re.compile(r"(?<![\w.])(\w++)\(")
_READS = re.compile(r"\binput\b|stdin|\b(?:open|read)\(0")
_PRINTS = re.compile(r"\bprint\b|write")


class _Block(NamedTuple):
    code: str
    is_marked: bool

    def defined(self) -> set[str]:
        return {function or variable for function, variable in _DEFINITION.findall(self.code)}


def definitions_in(text: str, names: list[str]) -> str:
    """The last block that defines each of the names."""
    blocks = list(_blocks(text))
    wanted = set(names)
    chosen = []
    for block in reversed(blocks):
        if wanted & block.defined():
            wanted -= block.defined()
            chosen.append(block.code)
    if chosen:
        return "\n".join(reversed(chosen))
    is_bare_code = not blocks or text.lstrip().startswith(("def ", "class ", "import ", "from "))
    return textwrap.dedent(text) if is_bare_code else _likeliest(blocks)[-1].code


def program_in(text: str) -> str:
    """The last block that is a program by itself."""
    blocks = _likeliest(list(_blocks(text)))
    if not blocks:
        return textwrap.dedent(text)
    program = blocks[0]
    functions = program.defined()
    for block in blocks[1:]:
        uses_the_program = (functions - block.defined()).intersection(_CALL.findall(block.code))
        is_an_example = not _READS.search(block.code) and (
            uses_the_program or block.code.startswith((">>>", "$")) or not _PRINTS.search(block.code)
        )
        if not is_an_example:
            program = block
            functions = block.defined()
    return program.code


def _likeliest(blocks: list[_Block]) -> list[_Block]:
    """Beside blocks that are marked as Python, an unmarked one is most often input or output."""
    likely = [one for one in blocks if one.is_marked or (_READS.search(one.code) and "print(" in one.code)]
    return likely or blocks


def _blocks(text: str) -> Iterator[_Block]:
    text = text.replace("\r\n", "\n")
    position = 0
    while opening := _OPENING.search(text, position):
        fence = opening[1] or opening[3]
        language = (opening[2] or opening[4] or "").lower()
        closings = (_CLOSING_OF_PYTHON if language in _PYTHON else _ANY_CLOSING).finditer(text, opening.end())
        closing = next((one for one in closings if len(one["fence"] or "") >= len(fence)), None)
        position = closing.end() if closing else len(text)
        if language in _PYTHON:
            code = text[opening.end() + 1 : closing.start() if closing else None]
            yield _Block(textwrap.dedent(code), bool(language))

"""The three forms into which every published shape of tests is read."""

import builtins
import keyword
import re
from dataclasses import asdict, dataclass, field
from typing import Any

_CALLED = re.compile(r"(?<![\w.])([^\W\d]\w*+)\(")
_DEFINED = re.compile(r"\b(?:def|class) (\w++)")


@dataclass(frozen=True)
class Programs:
    """Each input goes to standard input, and the output is what must be printed."""

    inputs: list[str]
    outputs: list[str]

    def as_job(self) -> dict[str, Any]:
        return {"kind": "programs", **vars(self)}


@dataclass(frozen=True)
class Calls:
    """Each input is a function's arguments, and each output lists the results that are accepted."""

    name: str | None
    inputs: list[list[Any]]
    outputs: list[list[Any]]

    def names(self) -> list[str]:
        return [self.name or "Solution"]

    def as_job(self) -> dict[str, Any]:
        return {"kind": "calls", **vars(self)}


@dataclass(frozen=True)
class Suite:
    """Python that calls the candidate. `prompt` holds helpers that the candidate is given too."""

    setup: str = ""
    tests: list[str] = field(default_factory=list)
    entry_points: list[str] = field(default_factory=list)
    prompt: str = ""
    is_strict: bool = False

    def names(self) -> list[str]:
        """What the candidate should define, as far as the text shows it."""
        if self.entry_points:
            return self.entry_points
        text = "\n".join([self.setup, *self.tests])
        own = {*_DEFINED.findall(text), *keyword.kwlist}
        called = [name for name in dict.fromkeys(_CALLED.findall(text)) if name not in own]
        return [name for name in called if not hasattr(builtins, name)] or called

    def as_job(self) -> dict[str, Any]:
        return {"kind": "suite", "suite": asdict(self)}


Tests = Programs | Calls | Suite

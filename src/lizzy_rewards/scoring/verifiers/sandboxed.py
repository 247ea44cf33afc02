"""What the checks that run code share. They write a job, a runtime runs it, and they read its outcome."""

import json
from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from lizzy_rewards.scoring.types import Cause, Failed, Notice, Result
from lizzy_rewards.scoring.verifiers.base import TextConfig
from lizzy_rewards.workers.code.runtimes import Outcome, Runtime
from lizzy_rewards.workers.code.service import RuntimeName


@dataclass(frozen=True)
class Job:
    text: str  # JSON
    answer: str | None = None

    @classmethod
    def of(cls, kind: str, **fields: Any) -> "Job":
        return cls(json.dumps({"kind": kind, **fields}))


class CodeConfig(TextConfig):
    """Its check gives a `Job` in place of a grade. The server's own process then has only the config."""

    turns: Literal["last"] | None = Field(None, description="Code is taken from the assistant's last text.")
    runtime: RuntimeName = Field(
        "wasm", description="`native` is a 64-bit CPython with the packages that the operator has installed."
    )

    @property
    def advice(self) -> str:
        """What to do about code that the runtime cannot run."""
        if self.runtime == "wasm":
            return 'The native runtime may run it: set "runtime": "native".'
        return "The operator decides what the native runtime has."

    def unsupported(self, what: str, reason: str, cause: Cause) -> Failed:
        return Failed("unsupported_code", f"This runtime cannot run {what}: {reason}. {self.advice}", cause)

    @abstractmethod
    def conclude(self, outcome: Outcome, job: Job) -> Result: ...

    async def review_on(self, runtime: Runtime) -> list[Notice]:
        """Runs once, when a reward is saved."""
        return []

"""What a recipe has done so far, in a folder, so that it can go on after a kill."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from accelerate import PartialState
from accelerate.utils import broadcast_object_list

from lizzy_rewards.client import LizzyError
from lizzy_rewards.client.types import Object

T = TypeVar("T")


@dataclass
class Record:
    proposal: str
    finished: list[str] = field(default_factory=list)  # stages
    weights: str | None = None  # the last stage that trained
    runs: dict[str, str] = field(default_factory=dict)  # by reward
    evaluations: dict[str, str] = field(default_factory=dict)  # by the model that answered
    history: dict[str, list[Object]] = field(default_factory=dict)  # by stage


class Work:
    """Every process has one, and the first of them writes."""

    def __init__(self, folder: Path, proposal: str, processes: PartialState) -> None:
        self.folder = folder
        self.processes = processes
        self._path = folder / "record.json"
        self.record = (
            Record(**json.loads(self._path.read_text())) if self._path.exists() else Record(proposal)
        )
        if self.record.proposal != proposal:
            raise LizzyError(f"{folder} holds the work of {self.record.proposal}. Choose another output.")

    def save(self) -> None:
        def write() -> None:
            self.folder.mkdir(parents=True, exist_ok=True)
            partial = self._path.with_suffix(".partial")
            partial.write_text(json.dumps(asdict(self.record)))
            partial.replace(self._path)

        self.once(write)

    def once(self, work: Callable[[], T]) -> T:
        """The first process does it, and all get its outcome, so that none waits for one that has failed."""
        outcome: list[Any] = [None, None]
        if self.processes.is_main_process:
            try:
                outcome[0] = work()
            except LizzyError as error:
                outcome[1] = str(error)
        value, failure = broadcast_object_list(outcome)
        if failure:
            raise LizzyError(failure)
        return value  # type: ignore[no-any-return]

    def checkpoints_of(self, stage: str) -> Path:
        return self.folder / stage

    def weights_after(self, stage: str) -> Path:
        return self.folder / f"after-{stage}"

    def last_checkpoint(self, stage: str) -> str | None:
        """A trainer writes its state last, so one that a kill cut short has none that can be read."""
        steps = {}
        for state in self.checkpoints_of(stage).glob("checkpoint-*/trainer_state.json"):
            try:
                steps[json.loads(state.read_text())["global_step"]] = str(state.parent)
            except ValueError:
                continue
        return steps[max(steps)] if steps else None

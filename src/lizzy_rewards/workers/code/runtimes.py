"""The interface of a runtime, and the two that run in this server's workers."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from typing import Any

from lizzy_rewards.errors import ScorerUnavailable
from lizzy_rewards.settings import MIB, Settings
from lizzy_rewards.workers.code.bubblewrap import Python, describe_python
from lizzy_rewards.workers.code.built import BuiltInterpreter
from lizzy_rewards.workers.code.guest.native.processes import SandboxFailed
from lizzy_rewards.workers.code.guest.referee.session import Limits
from lizzy_rewards.workers.code.tasks import run_in_bubblewrap, run_on_wasm
from lizzy_rewards.workers.handle import TaskOutput, TaskStatus
from lizzy_rewards.workers.pool import WorkerPool

log = logging.getLogger(__name__)

Outcome = dict[str, Any]

_ITEM_ALLOWANCE = 12  # All the tests of one item may take this many times the CPU limit of one.
_STALL_FACTOR = 10  # A job is stuck after this many times its allowance in wall time.


class RuntimeFailed(Exception):
    """The runtime gave no verdict. The message is safe to show."""

    def __init__(self, message: str, code: str = "check_failed", may_pass: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.may_pass = may_pass


class Runtime:
    size: int  # the jobs that it runs at once

    def prepare(self) -> None:
        """Start whatever it will need."""

    async def require(self, wait: bool = False) -> None:
        """Raises `ScorerUnavailable` if it cannot run code, and `NotReady` if it soon will."""

    async def run(self, job: str) -> Outcome:
        """`guest/referee/jobs.py` has the form of both. Raises `RuntimeFailed`."""
        raise NotImplementedError


class CodePool(WorkerPool):
    limits_memory = False  # WebAssembly reserves gigabytes of addresses, and each sandbox has its own limit.


def limits_of(settings: Settings, memory_mb: int) -> Limits:
    return Limits(
        test_s=settings.code_cpu_s,
        setup_s=settings.code_cpu_s,
        item_s=_ITEM_ALLOWANCE * settings.code_cpu_s,
        memory_bytes=memory_mb * MIB,
        output_bytes=settings.code_output_bytes,
        disk_bytes=settings.code_disk_mb * MIB,
        processes=settings.code_processes,
    )


class _InWorkers(Runtime):
    def __init__(self, workers: WorkerPool, limits: Limits) -> None:
        self.size = workers.size
        self._workers = workers
        self._limits = limits

    async def _run(self, task: Callable[..., Iterator[Any]], interpreter: Any, job: str) -> Outcome:
        output = TaskOutput()
        await self._workers.run(
            task, (interpreter, self._limits, job), self._limits.item_s * _STALL_FACTOR, output
        )
        outcome = output.values[-1] if output.values else None
        if isinstance(outcome, dict):
            return outcome
        if output.status is TaskStatus.STALLED:
            raise RuntimeFailed("The check stopped making progress.", "timeout")
        if outcome:
            log.error("The native runtime failed. %s", outcome)
        raise RuntimeFailed("The sandbox failed. The server's log says how.") from outcome


class WasmRuntime(_InWorkers):
    def __init__(self, settings: Settings, workers: WorkerPool) -> None:
        super().__init__(workers, limits_of(settings, settings.code_memory_mb))
        self.interpreter = BuiltInterpreter(settings)

    def prepare(self) -> None:
        self.interpreter.start_building()

    async def require(self, wait: bool = False) -> None:
        await self.interpreter.require(wait)

    async def run(self, job: str) -> Outcome:
        return await self._run(run_on_wasm, str(self.interpreter.file), job)


class BubblewrapRuntime(_InWorkers):
    def __init__(self, settings: Settings, workers: WorkerPool) -> None:
        super().__init__(workers, limits_of(settings, settings.code_native_memory_mb))
        self._settings = settings
        self._python: Python | None = None

    async def require(self, wait: bool = False) -> None:
        if self._python is None:
            try:
                self._python = await asyncio.to_thread(confinable_python, self._settings)
            except SandboxFailed as error:
                raise ScorerUnavailable(f"LIZZY_CODE_PYTHON cannot be used. {error}") from None

    async def run(self, job: str) -> Outcome:
        return await self._run(run_in_bubblewrap, self._python, job)


def confinable_python(settings: Settings) -> Python:
    assert settings.code_python
    python = describe_python(settings.code_python, settings.code_preload)
    for path in python.paths:
        if settings.data_dir.resolve().is_relative_to(path):
            raise SandboxFailed(f"Code could read LIZZY_DATA_DIR, since the interpreter needs {path}.")
    return python

"""The runtimes that this server has."""

import json
import logging
from contextlib import closing
from typing import Literal

from lizzy_rewards.errors import ScorerUnavailable, SetupError
from lizzy_rewards.outbound.client import Outbound
from lizzy_rewards.settings import Settings
from lizzy_rewards.workers.code.bubblewrap import Sandbox
from lizzy_rewards.workers.code.build import is_installed
from lizzy_rewards.workers.code.fusion import FusionRuntime
from lizzy_rewards.workers.code.guest.native.processes import SandboxFailed
from lizzy_rewards.workers.code.guest.referee.jobs import run_job
from lizzy_rewards.workers.code.runtimes import (
    BubblewrapRuntime,
    CodePool,
    Runtime,
    RuntimeFailed,
    WasmRuntime,
    confinable_python,
    limits_of,
)

log = logging.getLogger(__name__)

RuntimeName = Literal["wasm", "native"]

_NO_NATIVE = (
    "This server has no native runtime. The operator sets LIZZY_CODE_PYTHON to an interpreter, which then runs "
    "in bubblewrap, or LIZZY_CODE_SANDBOX_URL to a SandboxFusion service."
)
_TRIAL = {
    "kind": "programs",
    "source": "import decimal, sys\nprint(sys.maxsize.bit_length())",
    "inputs": [""],
    "outputs": ["63"],
    "float_tol": 0,
    "goes_on": False,
}


class SandboxService:
    def __init__(self, settings: Settings, outbound: Outbound) -> None:
        self._settings = settings
        self._workers = CodePool(settings.code_workers or settings.check_workers)
        self._wasm = WasmRuntime(settings, self._workers)
        self._native: Runtime | None = None
        if settings.code_python:
            self._native = BubblewrapRuntime(settings, self._workers)
        elif settings.code_sandbox_url:
            self._native = FusionRuntime(settings, outbound)

    def runtime(self, name: RuntimeName) -> Runtime:
        """Raises `ScorerUnavailable` where this server cannot have it. No runtime stands in for another."""
        if not self._settings.code_enabled:
            raise ScorerUnavailable("The operator has turned code off, with LIZZY_CODE_ENABLED.")
        if name == "native":
            if self._native is None:
                raise ScorerUnavailable(_NO_NATIVE, "runtime")
            return self._native
        check_installed()
        return self._wasm

    async def try_the_service(self) -> None:
        """A service may start later than this server, so its failure is only logged."""
        if isinstance(self._native, FusionRuntime) and self._settings.code_enabled:
            try:
                _check_trial(await self._native.run(json.dumps(_TRIAL)))
            except (RuntimeFailed, SandboxFailed) as error:
                log.error("LIZZY_CODE_SANDBOX_URL does not run code yet. %s", error)

    async def close(self) -> None:
        await self._wasm.interpreter.close()
        await self._workers.close()


def check_installed() -> None:
    if not is_installed():
        raise ScorerUnavailable("Running code needs the 'code' extra: pip install 'lizzy-rewards[code]'.")


def check_native_runtime(settings: Settings) -> None:
    """Runs a program in bubblewrap. A server that cannot do so does not start."""
    if settings.code_python and settings.code_sandbox_url:
        raise SetupError("Set only one of LIZZY_CODE_PYTHON and LIZZY_CODE_SANDBOX_URL.")
    if not settings.code_python or not settings.code_enabled:
        return
    limits = limits_of(settings, settings.code_native_memory_mb)
    try:
        with closing(Sandbox(confinable_python(settings), limits)) as sandbox:
            _check_trial(run_job(sandbox.processes, limits, _TRIAL))
    except SandboxFailed as error:
        raise SetupError(f"LIZZY_CODE_PYTHON cannot be used. {error}") from None


def _check_trial(outcome: dict[str, object]) -> None:
    if not outcome.get("passed"):
        raise SandboxFailed(f"A trial program that needs 64 bits failed: {outcome}")

"""The WebAssembly interpreter's file, which is built when it is first needed."""

import asyncio
import contextlib
import logging
import os
import signal
import sys
from pathlib import Path
from time import monotonic

from lizzy_rewards.errors import NotReady, ScorerUnavailable
from lizzy_rewards.settings import Settings
from lizzy_rewards.workers.code.build import file_name

log = logging.getLogger(__name__)

_RETRY_AFTER_S = 60


class BuiltInterpreter:
    def __init__(self, settings: Settings) -> None:
        self._folder = sandbox_folder(settings)
        self._building: asyncio.Task[None] | None = None
        self._failed_at = -float("inf")
        self._is_built = False

    @property
    def file(self) -> Path:
        return self._folder / file_name()

    def start_building(self) -> asyncio.Task[None] | None:
        """The build, if one is under way."""
        is_idle = self._building is None or self._building.done()
        if is_idle and not self._found() and monotonic() > self._failed_at + _RETRY_AFTER_S:
            self._building = asyncio.create_task(self._build())
        return None if self._building is None or self._building.done() else self._building

    async def require(self, wait: bool = False) -> None:
        if self._is_built:
            return
        if building := self.start_building():
            if not wait:
                raise NotReady(
                    "The code sandbox is being built, once. Try again shortly.", code="sandbox_building"
                )
            await asyncio.shield(building)
        if not self._found():
            raise ScorerUnavailable("The code sandbox could not be built. The server's log has the cause.")

    async def close(self) -> None:
        if self._building:
            self._building.cancel()
            await asyncio.gather(self._building, return_exceptions=True)

    def _found(self) -> bool:
        if not self._is_built and self.file.exists():
            for path in (self.file, self._folder):
                if path.stat().st_mode & 0o022 or path.stat().st_uid not in (0, os.getuid()):
                    raise ScorerUnavailable(
                        "Others can write to LIZZY_SANDBOX_DIR, so its code is not trusted."
                    )
            self._is_built = True
        return self._is_built

    async def _build(self) -> None:
        log.info("Building the code sandbox in %s.", self._folder)
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "lizzy_rewards.workers.code.build", self._folder),
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        try:
            _, said = await process.communicate()
        except asyncio.CancelledError:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            await process.communicate()
            raise
        if process.returncode:
            self._failed_at = monotonic()
            log.error("The code sandbox could not be built: %s", said[-2000:].decode(errors="replace"))


def sandbox_folder(settings: Settings) -> Path:
    """By default it is shared by all of one user's servers, since a build takes a minute."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111 - it never raises
    return (settings.sandbox_dir or Path(home) / "lizzy-rewards").absolute()

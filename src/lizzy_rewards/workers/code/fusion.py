"""The native runtime at a SandboxFusion service. Each job is one request, which carries the referee along."""

import base64
import functools
import io
import json
import secrets
import zipfile
from typing import Any

from yarl import URL

from lizzy_rewards.core.fairness import FairSlots
from lizzy_rewards.outbound.client import Outbound
from lizzy_rewards.outbound.replies import OutboundError
from lizzy_rewards.settings import Settings
from lizzy_rewards.workers.code.bubblewrap import ENVIRONMENT
from lizzy_rewards.workers.code.build import GUEST
from lizzy_rewards.workers.code.guest.native.protocol import JOB_FILE, LIMITS_FILE, OUTCOME_FILE
from lizzy_rewards.workers.code.runtimes import Outcome, Runtime, RuntimeFailed, limits_of

_MAIN = "import sys; sys.path[0] = 'guest.zip'; from guest.native.once import main; main()"
# It starts again, so as to leave the service's environment behind.
_START = f"import os, sys; os.execve(sys.executable, [sys.executable, '-c', {_MAIN!r}], {ENVIRONMENT!r})"
_WALL_FACTOR = 3  # The service counts wall time, and the referee CPU time.
_SPARE_S = 30


class FusionRuntime(Runtime):
    def __init__(self, settings: Settings, outbound: Outbound) -> None:
        self.size = settings.code_sandbox_concurrency
        self._url = URL(str(settings.code_sandbox_url).rstrip("/").removesuffix("/run_code")) / "run_code"
        self._outbound = outbound
        self._limits = limits_of(settings, settings.code_native_memory_mb)
        self._slots = FairSlots(self.size, limits_background=True)

    async def run(self, job: str) -> Outcome:
        token = secrets.token_hex(16)
        timeout_s = self._limits.item_s * _WALL_FACTOR
        async with self._slots.slot():
            body = self._request(f'["{token}",{job}]', timeout_s)
            try:
                reply = await self._outbound.post(self._url, body, dict, timeout_s + _SPARE_S, trusted=True)
            except OutboundError as error:
                raise RuntimeFailed(f"The sandbox service {error}.", error.code, error.may_pass) from None
        if not reply.succeeded:
            message = f"The sandbox service answered HTTP {reply.status}."
            raise RuntimeFailed(message, "scorer_unavailable", may_pass=reply.status >= 500)
        try:
            return _outcome_in(json.loads(reply.body), token)
        except (ValueError, TypeError, KeyError, AttributeError):
            raise RuntimeFailed("The sandbox service's reply holds no verdict.", "invalid_response") from None

    def _request(self, job: str, timeout_s: float) -> bytes:
        files = {
            "guest.zip": _guest(),
            LIMITS_FILE: _base64(json.dumps(self._limits).encode()),
            JOB_FILE: _base64(job.encode()),
        }
        request = {"language": "python", "code": _START, "run_timeout": timeout_s}
        return json.dumps(request | {"files": files, "fetch_files": [OUTCOME_FILE]}).encode()


def _outcome_in(answer: dict[str, Any], token: str) -> Outcome:
    """The referee ends well whatever the code does. So any other ending is the service's failure."""
    if (answer.get("run_result") or {}).get("status") == "TimeLimitExceeded":
        raise RuntimeFailed("The sandbox service ran out of time. It may be overloaded.", "timeout", True)
    if answer["status"] == "SandboxError":
        raise RuntimeFailed("The sandbox service failed. Its own log says how.", "scorer_unavailable", True)
    if answer["status"] != "Success":
        raise RuntimeFailed(
            "The sandbox service did not run the job to its end. It needs Python 3.10 or newer."
        )
    echo, outcome = json.loads(base64.b64decode(answer["files"][OUTCOME_FILE]))
    if echo != token:
        raise ValueError("another's outcome")
    return dict(outcome)


@functools.cache
def _guest() -> str:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as package:
        for path in sorted(GUEST.rglob("*.py")):
            package.writestr(str(path.relative_to(GUEST.parent)), path.read_bytes())
    return _base64(archive.getvalue())


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()

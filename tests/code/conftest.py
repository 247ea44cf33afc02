import contextlib
import shutil
import sys

import pytest

from tests.code.runner import Runner
from tests.support import unavailable
from tests.support.endpoint import Endpoint
from tests.support.fusion import run_code
from tests.support.scorers import Scorers

LIMITS = {"code_cpu_s": 3, "code_native_memory_mb": 400, "code_disk_mb": 8, "code_processes": 16}


@pytest.fixture(scope="session")
def wasm(sandbox):
    return Runner(sandbox, "wasm")


@pytest.fixture(scope="session")
def has_bubblewrap():
    if not shutil.which("bwrap"):
        unavailable("bubblewrap is not installed")


@pytest.fixture(scope="session")
def native(has_bubblewrap):
    """One worker, so that each item follows the last in the same sandbox."""
    with contextlib.closing(Scorers(code_python=sys.executable, code_workers=1, **LIMITS)) as scorers:
        yield Runner(scorers, "native")


@pytest.fixture(scope="session")
def fusion():
    if sys.platform != "linux":
        unavailable("SandboxFusion runs on Linux")
    with (
        contextlib.closing(Endpoint(run_code)) as service,
        contextlib.closing(
            Scorers(code_sandbox_url=service.url, code_sandbox_concurrency=2, **LIMITS)
        ) as scorers,
    ):
        yield Runner(scorers, "native")


@pytest.fixture(params=["wasm", "native"])
def local(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["wasm", "native", "fusion"])
def runtime(request):
    return request.getfixturevalue(request.param)

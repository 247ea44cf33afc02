"""Building the sandbox's interpreter, once. It is native code, so it is kept where only the service can write."""

import fcntl
import functools
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import wasmtime

PACKAGES = ("wasmtime", "componentize_py", "rapidfuzz")
GUEST = Path(__file__).with_name("guest")
_STACK_BYTES = 2 << 20  # more crashes the host
_COMPONENTIZE = "import componentize_py; componentize_py.script()"


def is_installed() -> bool:
    return all(map(importlib.util.find_spec, PACKAGES))


@functools.cache
def file_name() -> str:
    """It changes with all that the build depends on."""
    sources = [path.read_bytes() for path in sorted(GUEST.rglob("*")) if path.suffix in (".py", ".wit")]
    versions = " ".join([*map(version, PACKAGES), _target()]).encode()
    return f"sandbox-{hashlib.sha256(b''.join([versions, *sources])).hexdigest()[:20]}.cwasm"


def new_engine() -> "wasmtime.Engine":
    import wasmtime

    config = wasmtime.Config()
    config.target = _target()  # Naming it leaves out this CPU's own features, so an image runs on any.
    config.epoch_interruption = True
    config.max_wasm_stack = _STACK_BYTES
    config.parallel_compilation = False  # Scoring goes on meanwhile.
    return wasmtime.Engine(config)


def build(folder: Path) -> Path:
    from wasmtime.component import Component

    folder.mkdir(parents=True, exist_ok=True, mode=0o755)
    target = folder / file_name()
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Several server processes may ask at once.
        if not target.exists():
            shutil.rmtree(
                scratch := folder / "scratch", ignore_errors=True
            )  # left by a build that was killed
            component = Component.from_file(new_engine(), str(_snapshot(scratch)))
            (compiled := scratch / "compiled").write_bytes(component.serialize())
            compiled.chmod(0o444)
            compiled.rename(target)
            shutil.rmtree(scratch)
    return target


def _snapshot(scratch: Path) -> Path:
    import rapidfuzz

    source, packages = scratch / "source", scratch / "lib/python3/site-packages"
    native = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(GUEST, source / "guest", ignore=native)
    (source / "start.py").write_text("from guest.wasm.component import WitWorld")
    shutil.copytree(Path(rapidfuzz.__file__).parent, packages / "rapidfuzz", ignore=native)
    command = [
        sys.executable,
        "-P",
        "-c",
        _COMPONENTIZE,
        "-d",
        "source/guest/wasm/sandbox.wit",
        "-w",
        "sandbox",
        "componentize",
    ]
    command += ["start", "-p", str(source), "-p", str(packages), "-o", "sandbox.wasm"]
    # With an empty VIRTUAL_ENV of its own, it sees none of the server's packages.
    environment = {
        "VIRTUAL_ENV": str(scratch),
        "TMPDIR": str(scratch),
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    done = subprocess.run(command, cwd=scratch, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"componentize-py failed: {done.stderr[-2000:]}")
    return scratch / "sandbox.wasm"


def _target() -> str:
    machine = {"arm64": "aarch64"}.get(platform.machine(), platform.machine())
    return f"{machine}-apple-darwin" if sys.platform == "darwin" else f"{machine}-unknown-linux-gnu"


if __name__ == "__main__":
    os.nice(10)
    build(Path(sys.argv[1]))

"""A real CPython, confined by bubblewrap. Each worker keeps one sandbox, and forks interpreters in it."""

import errno
import json
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from lizzy_rewards.workers.code.build import GUEST
from lizzy_rewards.workers.code.guest.native.processes import Processes, SandboxFailed
from lizzy_rewards.workers.code.guest.referee.session import Limits

# All that the code finds in its environment. A fixed hash seed gives sets the same order every time.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}

_START = "import sys; sys.path[0] = '/sandbox'; from guest.native.spawner import main; main()"
_DESCRIBE = """
import json, os, sys
libraries = {os.path.dirname(line.split(None, 5)[5].strip()) for line in open("/proc/self/maps") if ".so" in line}
print(json.dumps([sys.version_info[:2], sys.executable, sys.prefix, sys.base_prefix, sys.path[1:], [*libraries]]))
"""
_OLDEST_PYTHON = [3, 10]
_UNDER_A_PREFIX = ("lib", "lib64", "pyvenv.cfg", "nltk_data", "share/zoneinfo")
_OF_THE_SYSTEM = ("/etc/ld.so.cache", "/etc/alternatives", "/usr/share/zoneinfo")
_DEVICES = ("null", "zero", "random", "urandom")
_LINKS = {
    "/dev/fd": "/proc/self/fd",
    "/dev/stdin": "/proc/self/fd/0",
    "/dev/stdout": "/proc/self/fd/1",
    "/dev/stderr": "/proc/self/fd/2",
    "/dev/shm": "/tmp",
}
_REFUSED_CALLS = (
    # These make something that outlasts its process, or that no limit counts.
    *("add_key", "request_key", "keyctl", "shmget", "msgget", "semget", "mq_open"),
    *("memfd_create", "memfd_secret"),
    # These act on another process.
    *("ptrace", "process_vm_readv", "process_vm_writev", "process_madvise", "pidfd_getfd"),
    *("setpriority", "ioprio_set"),
    # These open far more of the kernel than ordinary code needs.
    *("unshare", "setns", "mount", "clone3", "bpf", "perf_event_open", "userfaultfd"),
    *("io_uring_setup", "syslog"),
)
_ONLY_FOR_ITSELF = ("prlimit64", "sched_setaffinity", "sched_setscheduler", "sched_setparam", "sched_setattr")
_NEW_USER_NAMESPACE = 0x10000000


class Python(NamedTuple):
    """The operator's interpreter, and all of the host's files that the sandbox sees."""

    executable: str
    paths: tuple[str, ...]
    preload: tuple[str, ...]


def describe_python(given: Path, preload: list[str]) -> Python:
    """Raises `SandboxFailed` with what the operator must change."""
    if not shutil.which("bwrap"):
        raise SandboxFailed("bubblewrap is not installed, so code cannot be confined.")
    try:
        command = [shutil.which(given) or str(given), "-s", "-c", _DESCRIBE]
        said = subprocess.run(command, env={}, cwd="/", capture_output=True, check=True, timeout=60).stdout
        version, executable, prefix, base_prefix, search_path, libraries = json.loads(said)
    except (OSError, ValueError, subprocess.SubprocessError):
        raise SandboxFailed(f"{given} is not a Python interpreter that runs here.") from None
    if version < _OLDEST_PYTHON:
        raise SandboxFailed("The interpreter must be Python 3.10 or newer.")
    own = [f"{one}/{name}" for one in {prefix, base_prefix} - {"/usr"} for name in _UNDER_A_PREFIX]
    loaders = [str(path) for path in Path("/").glob("lib*/ld-*.so*")]
    system = [f"/lib/{Path(folder).name}" for folder in libraries if folder.startswith("/usr/lib/")]
    paths = {os.path.realpath(executable), *own, *search_path, *libraries, *system, *loaders, *_OF_THE_SYSTEM}
    found = sorted(path for path in paths if Path(path).exists())
    outermost = [path for path in found if not any(path.startswith(f"{other}/") for other in found)]
    return Python(executable, tuple(outermost), tuple(preload))


class Sandbox:
    def __init__(self, python: Python, limits: Limits) -> None:
        self._control, theirs = socket.socketpair()
        options = json.dumps({"limits": limits, "preload": python.preload})
        with theirs, _system_call_filter() as rules, tempfile.TemporaryFile() as log:
            self._process = subprocess.Popen(
                [
                    *_confinement(python, limits, rules.fileno()),
                    python.executable,
                    "-s",
                    "-c",
                    _START,
                    options,
                ],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=log,
                pass_fds=[rules.fileno()],
                env=ENVIRONMENT | {"HOME": "/tmp"},
            )
            theirs.close()
            try:
                self.processes = Processes(self._control, self._process.pid, limits)
            except SandboxFailed as error:
                self.close()
                log.seek(0)
                raise SandboxFailed(f"{error} {log.read()[-600:].decode(errors='replace').strip()}") from None

    def close(self) -> None:
        self._control.close()  # The spawner then ends, and with it everything in the sandbox.
        self._process.kill()
        self._process.wait()


_kept: list[Sandbox] = []


@contextmanager
def clean_sandbox(python: Python, limits: Limits) -> Iterator[Processes]:
    """It serves the next item too, unless this one wrote a file or broke it."""
    sandbox = _kept.pop() if _kept else Sandbox(python, limits)
    try:
        yield sandbox.processes
        if sandbox.processes.is_untouched:
            _kept.append(sandbox)
    finally:
        if not _kept:
            sandbox.close()


def _confinement(python: Python, limits: Limits, rules: int) -> list[str]:
    command = [shutil.which("bwrap") or "bwrap", "--die-with-parent", "--new-session", "--as-pid-1"]
    command += ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"]
    command += ["--hostname", "sandbox", "--seccomp", str(rules), "--cap-drop", "ALL"]
    if os.getuid() == 0:  # Limits on processes do not hold for root, so the spawner becomes another user.
        command += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    else:
        command += ["--unshare-user"]
    command += ["--proc", "/proc", "--perms", "1777", "--size", str(limits.disk_bytes), "--tmpfs", "/tmp"]
    mounts = [("--ro-bind", path, path) for path in python.paths]
    mounts += [("--ro-bind", str(GUEST), "/sandbox/guest")]
    mounts += [("--dev-bind", f"/dev/{name}", f"/dev/{name}") for name in _DEVICES]
    mounts += [("--symlink", target, link) for link, target in _LINKS.items()]
    real = os.path.realpath(python.executable)
    if real != python.executable:
        mounts += [("--symlink", real, python.executable)]
    # Left to bubblewrap, the folders above a mount would be closed to other users.
    for folder in sorted({parent for _, _, place in mounts for parent in Path(place).parents}):
        command += ["--dir", str(folder)]
    command += [word for mount in mounts for word in mount]
    return [*command, "--remount-ro", "/", "--chdir", "/tmp"]


@contextmanager
def _system_call_filter() -> Iterator[IO[bytes]]:
    try:
        import pyseccomp
    except (ImportError, RuntimeError):
        raise SandboxFailed("It needs libseccomp, and the 'code' extra.") from None

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    refuse = pyseccomp.ERRNO(errno.ENOSYS)
    for name in _REFUSED_CALLS:
        if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) != -1:
            rules.add_rule(refuse, name)
    for name in _ONLY_FOR_ITSELF:
        rules.add_rule(refuse, name, pyseccomp.Arg(0, pyseccomp.NE, 0))
    rules.add_rule(
        refuse, "clone", pyseccomp.Arg(0, pyseccomp.MASKED_EQ, _NEW_USER_NAMESPACE, _NEW_USER_NAMESPACE)
    )
    rules.add_rule(
        pyseccomp.ERRNO(errno.ENETUNREACH), "socket", pyseccomp.Arg(0, pyseccomp.NE, socket.AF_UNIX)
    )
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        yield file

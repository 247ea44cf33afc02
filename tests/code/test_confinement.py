"""What code cannot reach. It is tried only on this test's own file and listener."""

import os
import select
import socket
import sys

import pytest

from lizzy_rewards.errors import SetupError
from lizzy_rewards.settings import Settings
from lizzy_rewards.workers.code.service import check_native_runtime
from tests.code.runner import ADD, RIGHT, in_add, reason
from tests.support.api import outcome

IMPORTS = "import ctypes, json, os, random, resource, socket, sys"


def evaluated(runner, *expressions):
    """What each gives as an item of its own, or None if it fails."""
    imports = IMPORTS if runner.name == "native" else "import json, os, random, socket"
    reward = runner.grader(imports, "return {'score': 1, 'explanation': repr(eval(sample['output_text']))}")
    return [runner.scorers.test(reward, expression)["explanation"] for expression in expressions]


def test_no_file_and_no_socket_of_the_host_s_is_reached(local, tmp_path):
    marker = tmp_path / "marker"
    marker.write_text("secret")
    marker.chmod(0o666)
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(socket.AF_UNIX) as abstract:
        abstract.bind(f"\0lizzy-test-{os.getpid()}")
        abstract.listen()
        attempts = [
            f"open({str(marker)!r}).read()",
            f"open({str(marker)!r}, 'w').write('x')",
            f"open('/proc/1/root{marker}').read()",
            f"open({__file__!r}).read()",
            f"socket.create_connection({listener.getsockname()})",
            f"socket.socket(socket.AF_UNIX).connect({abstract.getsockname()!r})",
        ]
        assert evaluated(local, "1", *attempts) == ["1"] + [None] * len(attempts)
        assert select.select([listener, abstract], [], [], 0)[0] == [] and marker.read_text() == "secret"


def test_the_environment_is_not_the_host_s(wasm, native, fusion):
    fixed = {
        "HOME",
        "PWD",
        "TMPDIR",
        "LC_CTYPE",
        "PYTHONHASHSEED",
        "PYTHONUTF8",
        "OPENBLAS_NUM_THREADS",
        "OMP_NUM_THREADS",
    }
    assert evaluated(wasm, "dict(os.environ)") == ["{}"]
    for runner in (native, fusion):
        assert evaluated(runner, f"os.environ.keys() - {fixed}") == ["set()"]


def test_each_item_starts_the_same(local):
    state = "hasattr(json, 'mark'), setattr(json, 'mark', 1), random.random(), hash('a')"
    (seen,) = set(evaluated(local, *[state] * 3))
    assert seen.startswith("(False, None, 0.")


LEFT_BEHIND = {
    "a file": ("open('/tmp/mark', 'w').close()", "os.path.exists('/tmp/mark')"),
    "shared memory": ("open('/dev/shm/mark', 'w').close()", "os.path.exists('/dev/shm/mark')"),
    "a process": (
        "os.fork() or os.setsid() or os.fork() or __import__('time').sleep(60)",
        "sum(map(str.isdigit, os.listdir('/proc'))) > 2",
    ),
    "a limit": (
        "resource.setrlimit(resource.RLIMIT_NOFILE, (9, 9))",
        "resource.getrlimit(resource.RLIMIT_NOFILE)[0] == 9",
    ),
}


@pytest.mark.parametrize("what", LEFT_BEHIND)
def test_nothing_is_left_for_the_next_item(native, what):
    leave, find = LEFT_BEHIND[what]
    assert evaluated(native, f"({leave}, {find})[1]", find) == ["True", "False"]


def test_the_sandbox_s_own_parts_are_out_of_reach(native):
    attempts = [
        "open(os.__file__, 'a')",
        "open('/mark', 'w')",
        "open('/sandbox/guest/mark.py', 'w')",
        "open('/proc/1/mem', 'rb')",
        "open('/proc/1/oom_score_adj', 'w')",
        "resource.prlimit(1, resource.RLIMIT_NOFILE, (9, 9))",
        "resource.setrlimit(resource.RLIMIT_NPROC, (999, 999))",
        "os.setuid(0) if os.getuid() else 1 / 0",
        "os.memfd_create('unbounded')",
    ]
    assert evaluated(native, *attempts) == [None] * len(attempts)
    calls = ["ctypes.CDLL(None).shmget(0, 4096, 0o1600)", "ctypes.CDLL(None).unshare(0x10000000)"]
    assert evaluated(native, *calls) == ["-1", "-1"]


LIMITED = {
    "of CPU": in_add("import signal", "signal.signal(signal.SIGXCPU, signal.SIG_IGN)", "while True: pass"),
    "more than 1 s": in_add("if os.fork():", "    os.wait()", "while True: pass"),
    "memory": in_add(
        "os.fork()", "kept = b'x' * 250_000_000", "import time", "time.sleep(0.9)", "return a + b"
    ),
    "Resource temporarily unavailable": in_add(
        "import time", "for _ in range(40):", "    os.fork() or time.sleep(9)", "return a + b"
    ),
    "No space left": in_add(
        "for n in range(9):", "    open(str(n), 'wb').write(bytes(1 << 20))", "return a + b"
    ),
    "printed more": in_add("os.write(1, bytes(5 << 20))", "return a + b"),
}


@pytest.mark.parametrize("cause", LIMITED)
def test_each_limit_holds_for_all_of_an_item_s_processes(native, cause):
    over, right = native.results([LIMITED[cause], RIGHT], ADD, cpu_s=3 if cause == "memory" else 1)
    assert (outcome(over), outcome(right)) == (0, 1) and cause in reason(over)


def test_processes_within_the_limit_work(native):
    source = "import multiprocessing\n" + in_add(
        "with multiprocessing.Pool(2) as pool:", "    return sum(pool.map(abs, [a, b]))"
    )
    native.expect(ADD, {source: 1})


def test_a_server_runs_native_code(new_server, has_bubblewrap):
    api = new_server(code_python=sys.executable, code_preload="numpy").start().api()
    reward = api.reward({"check": "code_tests", "runtime": "native"})
    source = in_add("return sys.modules['numpy'].add(a, b)")
    assert outcome(api.test(reward, source, reference=ADD)) == 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"code_python": "/no/such/python"}, "not a Python interpreter"),
        ({"code_preload": ["not_installed"]}, "not_installed"),
        ({"data_dir": f"{sys.prefix}/lib/data"}, "LIZZY_DATA_DIR"),
        ({"code_sandbox_url": "http://127.0.0.1:1"}, "only one"),
    ],
)
def test_a_runtime_that_does_not_work_is_found_at_start(has_bubblewrap, settings, cause):
    with pytest.raises(SetupError, match=cause):
        check_native_runtime(Settings(**{"code_python": sys.executable} | settings))


@pytest.mark.parametrize("bwrap", [None, "echo 'bwrap: No permissions to create new namespace' >&2; exit 1"])
def test_without_confinement_the_server_does_not_start(new_server, tmp_path, bwrap):
    if bwrap:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{bwrap}")
        (tmp_path / "bwrap").chmod(0o755)
    server = new_server(code_python=sys.executable, PATH=tmp_path)
    server.launch()
    assert server.process.wait(60) != 0
    assert ("No permissions" if bwrap else "bubblewrap is not installed") in server.log()

"""Whatever a task yielded reaches the server, in order, however the task ends."""

import asyncio
import os
import signal

import psutil
import pytest

from lizzy_rewards.workers.handle import TaskOutput, TaskStatus
from lizzy_rewards.workers.pool import WorkerPool
from tests.support import ROOT
from tests.workers import tasks


@pytest.fixture
def loop(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with asyncio.Runner() as runner:
        yield runner


@pytest.fixture
def pool(loop):
    yield (pool := WorkerPool(1))
    loop.run(pool.close())


@pytest.fixture
def run(loop, pool):
    def run(task, *arguments, timeout_s=60):
        loop.run(pool.run(task, arguments, timeout_s, output := TaskOutput()))
        return output

    return run


@pytest.mark.parametrize("values", [[], [1.0], list(range(20_000)), ["a", "b" * 3_000_000, "c"]], ids=len)
def test_values_arrive_whole_and_without_what_was_printed(run, values):
    for _ in range(2):
        assert run(tasks.echo, *values) == TaskOutput(values, TaskStatus.FINISHED)


def test_a_crash_loses_no_value(run):
    assert run(tasks.count_and_die, 50) == TaskOutput(list(range(50)), TaskStatus.CRASHED)


@pytest.mark.parametrize("count", [1, 50])
def test_a_stall_loses_no_value(run, tmp_path, count):
    run(tasks.echo, 1, 2)
    output = run(tasks.count_and_hang, count, tmp_path / "hangs", timeout_s=0.5)
    assert output == TaskOutput(list(range(count)), TaskStatus.STALLED)


def test_a_caller_that_stops_waiting_keeps_every_value(loop, pool, tmp_path):
    sign, output = tmp_path / "hangs", TaskOutput()

    async def give_up():
        running = asyncio.create_task(pool.run(tasks.count_and_hang, (50, sign), 60, output))
        while not sign.exists() and not running.done():
            await asyncio.sleep(0.01)
        running.cancel()
        await asyncio.wait([running])

    loop.run(give_up())
    assert output == TaskOutput(list(range(50)), None)


def test_a_worker_that_died_while_idle_is_replaced_and_leaves_no_open_file(loop, run):
    (first,) = run(tasks.own_id).values
    open_files = psutil.Process().num_fds()
    os.kill(first, signal.SIGKILL)
    while psutil.pid_exists(first):
        loop.run(asyncio.sleep(0.05))
    loop.run(asyncio.sleep(0.1))
    assert run(tasks.own_id).values not in ([], [first])
    assert psutil.Process().num_fds() <= open_files


def test_each_check_has_its_whole_cpu_limit_whatever_ran_before(run):
    spins = [0] * 5000 + [0.1, 0.1, 0.1, 0, 5, 0, 0.1]
    assert run(tasks.spin_within_limits, 0.2, spins) == TaskOutput(
        [s == 5 for s in spins], TaskStatus.FINISHED
    )


def test_a_cpu_limit_does_not_reach_into_the_next_task(run):
    assert run(tasks.spin_within_limits, 0.1, [0]) == TaskOutput([False], TaskStatus.FINISHED)
    assert run(tasks.spin_within_limits, 0.1, [], 0.3) == TaskOutput([], TaskStatus.FINISHED)

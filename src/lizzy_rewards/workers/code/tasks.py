"""What a worker process does with a job. There it is the referee."""

import json
from collections.abc import Iterator
from typing import Any

from lizzy_rewards.workers.code.bubblewrap import Python, clean_sandbox
from lizzy_rewards.workers.code.guest.native.processes import SandboxFailed
from lizzy_rewards.workers.code.guest.referee.jobs import run_job
from lizzy_rewards.workers.code.guest.referee.session import Limits
from lizzy_rewards.workers.code.wasm import Instances


def run_on_wasm(file: str, limits: Limits, job: str) -> Iterator[Any]:
    instances = Instances(file, limits)
    yield None  # From here the job's own time runs.
    yield run_job(instances, limits, json.loads(job))


def run_in_bubblewrap(python: Python, limits: Limits, job: str) -> Iterator[Any]:
    yield None
    try:
        with clean_sandbox(python, limits) as processes:
            outcome = run_job(processes, limits, json.loads(job))
        yield outcome
    except SandboxFailed as error:
        yield error

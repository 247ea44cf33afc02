"""The scorer of the checks that run code."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Sequence
from time import monotonic

from lizzy_rewards.errors import ScorerUnavailable
from lizzy_rewards.scoring.dispatch import together
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Failed, Result, Run, out_of_time
from lizzy_rewards.scoring.verifiers.sandboxed import CodeConfig, Job
from lizzy_rewards.scoring.verifiers.scorer import VerifierScorer
from lizzy_rewards.workers.code.runtimes import Runtime, RuntimeFailed

_AT_ONCE = 128  # jobs that are held in memory, each with its tests


class CodeScorer:
    def __init__(self, writer: VerifierScorer, config: CodeConfig, runtime: Runtime) -> None:
        """`writer` takes the steps that all checks share, and gives a job for each sample that needs one."""
        self.traits = writer.traits
        self._writer = writer
        self._config = config
        self._runtime = runtime

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        try:
            await self._runtime.require(wait=run.patient)
        except ScorerUnavailable as error:
            return [Failed("check_unavailable", error.message)] * len(samples)
        results: list[Result] = [out_of_time()] * len(samples)
        unwritten = deque(range(0, len(samples), _AT_ONCE))
        written: deque[tuple[int, Result | Job]] = deque()
        writing = asyncio.Lock()

        async def work() -> None:
            while True:
                async with writing:
                    if unwritten and not written:
                        start = unwritten.popleft()
                        jobs = await self._writer.score(samples[start : start + _AT_ONCE], run)
                        written.extend(enumerate(jobs, start))
                if not written:
                    return
                index, job = written.popleft()
                results[index] = await self._run(job) if isinstance(job, Job) else job

        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(run.deadline - monotonic()):
                await together(work() for _ in range(min(self._runtime.size, len(samples))))
        return results

    async def _run(self, job: Job) -> Result:
        try:
            outcome = await self._runtime.run(job.text)
        except RuntimeFailed as error:
            is_outage = error.may_pass and error.code != "timeout"
            return Failed(error.code, str(error), is_outage=is_outage, is_retryable=error.may_pass)
        return self._config.conclude(outcome, job)

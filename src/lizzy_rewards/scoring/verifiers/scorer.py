"""The verifier scorer: quick checks run in place, and all others in worker processes."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic
from typing import Any, NamedTuple

from pydantic_core import to_json

from lizzy_rewards.scoring.dispatch import together
from lizzy_rewards.scoring.results import bare_score
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.splitting import split
from lizzy_rewards.scoring.turns import TURN_S, without_reasoning
from lizzy_rewards.scoring.types import Failed, Result, Run, out_of_time
from lizzy_rewards.scoring.verifiers.base import INLINE_CHARS, CheckConfig, Grade, TextConfig
from lizzy_rewards.scoring.verifiers.extraction import ByRegex
from lizzy_rewards.scoring.verifiers.grading import Grader
from lizzy_rewards.scoring.verifiers.tasks import CheckSpec, Provisional, grade_samples, overran
from lizzy_rewards.workers.handle import TaskOutput, TaskStatus
from lizzy_rewards.workers.pool import WorkerPool

STALL_FACTOR = 10  # A check is stuck after this many times its CPU limit in wall time.
_PIECE = 64
_UNFINISHED = out_of_time()


class _Batch(NamedTuple):
    samples: Sequence[Sample]
    results: list[Any]  # filled in as the samples are checked; a check that runs code leaves jobs
    run: Run


class VerifierScorer:
    def __init__(self, spec: CheckSpec, config: CheckConfig, workers: WorkerPool) -> None:
        self.traits = replace(
            config.traits(), drops_reasoning=config.sees_only_the_answer and config.strip_reasoning
        )
        self._spec = spec
        self._workers = workers
        self._share = asyncio.Semaphore(workers.size - 1)  # One reward never holds every worker.
        self._inline_chars = _inline_chars(spec, config)
        self._explained_chars = config.inline_explained_chars()
        self._sees_only_the_answer = config.sees_only_the_answer
        self._grader = Grader(spec.compile()) if self._inline_chars else None

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        if self.traits.drops_reasoning:
            samples = await without_reasoning(samples)
        batch = _Batch(samples, [_UNFINISHED] * len(samples), run)
        costly = await self._score_inline(self._grader, batch) if self._grader else range(len(samples))
        if costly:
            pieces = deque(split(costly, _PIECE, lambda _: None))
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(run.deadline - monotonic()):
                    workers = min(self._workers.size, len(pieces))
                    await together(self._work_through(pieces, batch) for _ in range(workers))
        return batch.results

    async def _score_inline(self, grader: Grader, batch: _Batch) -> list[int]:
        """Score what is surely quick, and return the indexes of the rest."""
        samples, results, run = batch
        costly = []
        turn_ends = monotonic() + TURN_S
        for index, sample in enumerate(samples):
            size = self._size_of(sample)
            if size >= self._inline_chars:
                costly.append(index)
                continue
            grade = grader.grade(sample)
            if not isinstance(grade, Grade):
                results[index] = grade
            elif not run.explain:
                results[index] = bare_score(grade.score)
            elif grade.score < 1 and size > self._explained_chars:
                costly.append(index)
            else:
                results[index] = grader.explained(grade)
            if monotonic() > turn_ends:
                await asyncio.sleep(0)
                if monotonic() > run.deadline:
                    break
                turn_ends = monotonic() + TURN_S
        return costly

    def _size_of(self, sample: Sample) -> int:
        """The characters that the check will read."""
        size = len(sample.text)
        if sample.turns:
            size += len(to_json([turn for turn in sample.turns if turn["role"] == "assistant"]))
        if self.traits.needs_reference:
            reference = sample.reference
            size += len(reference if isinstance(reference, str) else to_json(reference))
        if self.traits.calls_only and sample.tools:
            size += self._inline_chars  # A tool's schema may hold any pattern, so it is never surely quick.
        elif self.traits.calls_only and sample.tool_calls:
            size += len(to_json(sample.tool_calls))
        return size

    async def _work_through(self, pieces: deque[list[int]], batch: _Batch) -> None:
        while pieces:
            piece = pieces.popleft()
            while piece:  # A worker gives its slot back after a turn, and the rest is sent again.
                async with self._share:
                    piece = await self._score_in_worker(piece, batch)

    async def _score_in_worker(self, piece: list[int], batch: _Batch) -> list[int]:
        """Returns the indexes that the worker did not reach."""
        output = TaskOutput()
        sent = [self._to_send(batch.samples[index]) for index in piece]
        try:
            timeout_s = self._spec.cpu_s * STALL_FACTOR
            await self._workers.run(grade_samples, (self._spec, sent, batch.run.explain), timeout_s, output)
        finally:  # What was checked before the deadline keeps its result.
            finished = self._read(output, len(piece))
            for index, result in zip(piece, finished, strict=False):
                batch.results[index] = result
        return piece[len(finished) :]

    def _to_send(self, sample: Sample) -> Sample:
        if self._sees_only_the_answer and (sample.messages or sample.metadata):
            return replace(sample, messages=(), metadata=None)
        return sample

    def _read(self, output: TaskOutput, sent: int) -> list[Result]:
        """The results that a worker gave, and one for the sample on which it died."""
        finished: list[Result] = []
        provisional = False
        for value in output.values[1:]:
            if provisional:
                finished.pop()
            provisional = isinstance(value, Provisional)
            if provisional:
                finished.append(value.result)
            else:
                finished.append(bare_score(value) if isinstance(value, float) else value)
        if provisional or output.status in (None, TaskStatus.FINISHED):
            return finished
        if not output.values:
            return [Failed("check_unavailable", "The check's worker process did not start.")] * sent
        if output.status is TaskStatus.OVERRAN:
            return [*finished, overran(self._spec.cpu_s)]
        if output.status is TaskStatus.STALLED:
            return [*finished, Failed("timeout", "The check stopped making progress.")]
        return [
            *finished,
            Failed("check_failed", "The check's worker process failed. The server's log says how."),
        ]


def _inline_chars(spec: CheckSpec, config: CheckConfig) -> int:
    if len(spec.config_json) > INLINE_CHARS:
        return 0
    if isinstance(config, TextConfig) and isinstance(config.extract, ByRegex):
        return 0
    return config.inline_chars()

"""The one loop in which audits, evaluations, monitors and replays score.

A source says what is still unscored, and saves results with their cost. The pass does the rest: it cuts
pages into pieces, keeps the budget, waits out outages, and saves whatever was paid for.
"""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass
from time import monotonic
from typing import Generic, NamedTuple, Protocol, TypeVar

from lizzy_rewards.errors import DatabaseUnavailable, Overloaded, ServiceError
from lizzy_rewards.jobs.outages import Availability, until_the_database_answers
from lizzy_rewards.scoring.budget import EXHAUSTED, Budget
from lizzy_rewards.scoring.dispatch import together
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.splitting import split
from lizzy_rewards.scoring.traits import Workload
from lizzy_rewards.scoring.types import Failed, Result, Run, Scored, missing_output
from lizzy_rewards.scoring.usage import Meter

log = logging.getLogger(__name__)

T = TypeVar("T")

_PIECE_DEADLINE_S = 3600
_LONGEST_PAUSE_S = 15


class Reward(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def traits(self) -> Workload: ...
    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]: ...


class Entry(NamedTuple, Generic[T]):
    subject: T  # whatever the source needs to save the result
    sample: Sample | None  # None for a prompt that has no answer

    @property
    def group(self) -> str | None:
        return self.sample.group if self.sample else None


class Work(NamedTuple, Generic[T]):
    reward: Reward
    entries: Sequence[Entry[T]]


@dataclass
class Outcome(Generic[T]):
    """What came of one piece."""

    reward: str
    results: list[tuple[T, Result]]
    meter: Meter
    ran_out_of_budget: bool = False  # Some of its entries then have no result.


class Source(Protocol[T]):
    def pages(self) -> AsyncGenerator[Sequence[Work[T]], None]:
        """What is still unscored. The next page is asked for once all of the last one is saved."""

    async def save(self, outcomes: Sequence[Outcome[T]]) -> None:
        """In one transaction. It is called again if the database was away."""


class ScoringPass:
    def __init__(
        self, budget: Budget | None, patience_s: float, has_scored: bool = False, about: bytes | None = None
    ) -> None:
        """`has_scored` says that the job has results from earlier. `about` is as in `Run`."""
        self.is_out_of_budget = False
        self.stops_at_caps = (
            True  # If not, what a project's or a run's cap refuses is an error like any other.
        )
        self._budget = budget
        self._about = about
        self._availability: dict[str, Availability] = defaultdict(
            lambda: Availability(patience_s, has_scored)
        )

    async def run(self, source: Source[T], waits: bool = True) -> None:
        """Until the source is empty or the budget is spent. `waits` is for a scorer that has gone down."""
        saver = _Saver(source)
        try:
            async with aclosing(source.pages()) as pages:
                async for page in pages:
                    await together(self._score_all(work, saver, waits) for work in page)
                    if self.is_out_of_budget:
                        return
        except BaseException:  # It was canceled, it failed, or the server is stopping.
            with suppress(ServiceError):
                await saver.save()
            raise

    async def run_on(self, reward: Reward, entries: Sequence[Entry[T]]) -> list[Outcome[T]]:
        """For a few entries, whose results the caller saves at the end."""
        source = _InMemory(Work(reward, entries))
        await self.run(source)
        return source.outcomes

    async def _score_all(self, work: Work[T], saver: "_Saver[T]", waits: bool) -> None:
        traits = work.reward.traits
        pieces = deque(split(work.entries, traits.piece_size))

        async def worker() -> None:
            while pieces and not (self.is_out_of_budget and traits.judges):
                outcome = Outcome[T](work.reward.id, [], Meter())
                try:
                    await self._score_piece(work.reward, pieces.popleft(), outcome, waits)
                finally:  # Even a piece that was cut short has paid for its judge calls.
                    saver.unsaved.append(outcome)
                await until_the_database_answers(saver.save)()

        await together(worker() for _ in range(min(traits.concurrency, len(pieces))))

    async def _score_piece(
        self, reward: Reward, piece: list[Entry[T]], outcome: Outcome[T], waits: bool
    ) -> None:
        samples = [entry.sample for entry in piece if entry.sample]
        results = await self._ask(reward, samples, outcome.meter) if samples else []
        if waits:
            await self._wait_out_outage(reward, samples, results, outcome.meter)
        in_order = iter(results)
        for subject, sample in piece:
            result = next(in_order) if sample else missing_output()
            stops = self.stops_at_caps or (self._budget and self._budget.has_refused)
            if isinstance(result, Failed) and result.code == EXHAUSTED and stops:
                self.is_out_of_budget = outcome.ran_out_of_budget = True
            else:
                outcome.results.append((subject, result))

    async def _wait_out_outage(
        self, reward: Reward, samples: list[Sample], results: list[Result], meter: Meter
    ) -> None:
        """Asks again for what failed because the scorer is down, and puts the answers in `results`."""
        availability = self._availability[reward.id]
        failed_at = monotonic()
        pause_s = 1
        while down := [index for index, result in enumerate(results) if _is_outage(result)]:
            if not availability.is_worth_waiting():
                return
            log.warning("%s is not answering, so a job waits %d s for it.", reward.id, pause_s)
            await asyncio.sleep(pause_s)
            pause_s = min(2 * pause_s, _LONGEST_PAUSE_S)
            answers_others = availability.last_answer > failed_at
            again = await self._ask(reward, [samples[index] for index in down], meter)
            for index, result in zip(down, again, strict=True):
                results[index] = result
            if answers_others:  # It is up, so what still fails does so because of these samples.
                return

    async def _ask(self, reward: Reward, samples: list[Sample], meter: Meter) -> list[Result]:
        deadline = monotonic() + _PIECE_DEADLINE_S
        run = Run(deadline, patient=True, budget=self._budget, meter=meter, about=self._about)
        results = list(await reward.score(samples, run))
        was_asked = meter.calls or not reward.traits.judges  # A cached verdict says nothing of the judge.
        if (
            was_asked
            and any(isinstance(one, Scored) for one in results)
            and not any(map(_is_outage, results))
        ):
            self._availability[reward.id].note_answer()
        return results


class _InMemory(Generic[T]):
    def __init__(self, work: Work[T]) -> None:
        self.outcomes: list[Outcome[T]] = []
        self._work = work

    async def pages(self) -> AsyncGenerator[Sequence[Work[T]], None]:
        yield [self._work]

    async def save(self, outcomes: Sequence[Outcome[T]]) -> None:
        self.outcomes += outcomes


class _Saver(Generic[T]):
    """One transaction at a time, with all the pieces that ended while the last one committed."""

    def __init__(self, source: Source[T]) -> None:
        self.unsaved: list[Outcome[T]] = []
        self._source = source
        self._turn = asyncio.Lock()

    async def save(self) -> None:
        await asyncio.shield(self._save())

    async def _save(self) -> None:
        async with self._turn:
            outcomes = self.unsaved
            self.unsaved = []
            try:
                if outcomes:
                    await self._source.save(outcomes)
            except (DatabaseUnavailable, Overloaded):
                self.unsaved[:0] = outcomes
                raise


def _is_outage(result: Result) -> bool:
    return isinstance(result, Failed) and result.is_outage

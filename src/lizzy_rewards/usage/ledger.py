"""Counting every call to a judge, and keeping a project's and a run's caps across replicas.

Each process adds its calls to shared rows, and reads the totals back. Under a cap a call keeps its slot until
that is done, so a process can be unaware only of what the others have in flight.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic

from cachetools import TTLCache

from lizzy_rewards.db.engine import Database
from lizzy_rewards.errors import DatabaseUnavailable, Overloaded
from lizzy_rewards.scoring.budget import Budget, BudgetExhausted, CapReached
from lizzy_rewards.scoring.usage import Meter
from lizzy_rewards.usage import rows
from lizzy_rewards.usage.rows import Cap, Line, Payer

log = logging.getLogger(__name__)

_FRESH_S = 1
_LONGEST_WAIT_S = 1  # An import may hold SQLite's writer, and scoring must go on.
_GATHER_S = 0.25
_KEPT_S = 2 * 86_400


@dataclass
class _Purse:
    """What this process knows of one cap."""

    limit_usd: float | None = None
    budget: Budget = field(default_factory=lambda: Budget(0))
    read_at: float | None = None
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)
    reported_usd: float | None = None  # the limit that it is known to have reached


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._purses: TTLCache[Cap, _Purse] = TTLCache(maxsize=100_000, ttl=_KEPT_S)
        self._unsaved: dict[Line, Meter] = {}
        self._reached: dict[Cap, float] = {}
        self._writer: asyncio.Task[None] | None = None
        self._hurry = asyncio.Event()
        self._saved = asyncio.Event()  # for what is unsaved now
        self._saving: asyncio.Event | None = None  # for what is being written
        self._writes = 0
        self._is_stuck = False

    @asynccontextmanager
    async def call(self, payer: Payer, least_usd: float | None, worst_usd: float) -> AsyncIterator[None]:
        """Wraps a call to a judge, or raises `CapReached`. `least_usd` is None for a judge with no price."""
        purses = {cap: await self._fresh_purse(cap) for cap in payer.today().caps()}
        capped = {cap: purse for cap, purse in purses.items() if purse.limit_usd is not None}
        if not capped or (least_usd is not None and not worst_usd):
            yield
            return
        if least_usd is None:
            raise CapReached(
                "Spending is capped, and this judge has no price to count by. Add 'price' to its config."
            )
        async with AsyncExitStack() as stack:
            for cap, purse in capped.items():
                try:
                    await stack.enter_async_context(purse.budget.call(least_usd, worst_usd))
                except BudgetExhausted:
                    raise await self._refusal(cap, purse) from None
            yield
        await self.flush()

    def charge(self, payer: Payer, meter: Meter) -> None:
        line = payer.today()
        self._unsaved.setdefault(line, Meter()).add(meter)
        for cap in line.caps():
            self._purses.setdefault(cap, _Purse()).budget.charge(meter.cost_usd)
        self._start_writing()

    async def flush(self, within_s: float = _LONGEST_WAIT_S) -> None:
        """Waits, briefly, until what has been charged is saved."""
        saved = self._saved if self._unsaved or self._reached else self._saving
        if saved is None or (self._is_stuck and within_s <= _LONGEST_WAIT_S):
            return
        self._hurry.set()
        try:
            await asyncio.wait_for(saved.wait(), within_s)
        except TimeoutError:
            self._is_stuck = True

    async def close(self) -> None:
        await self.flush(within_s=15)
        if self._writer and not self._writer.done():
            self._writer.cancel()
            await asyncio.gather(self._writer, return_exceptions=True)
        if self._unsaved:
            log.warning(
                "%d calls to judges were not counted.", sum(one.calls for one in self._unsaved.values())
            )

    async def _fresh_purse(self, cap: Cap) -> _Purse:
        purse = self._purses.setdefault(cap, _Purse())
        async with purse.reading:
            if purse.read_at is None:
                await self._read(cap, purse)  # No call goes out before its cap is known.
            elif monotonic() - purse.read_at > _FRESH_S and self._saving is None:
                purse.read_at = monotonic()
                with suppress(DatabaseUnavailable, Overloaded):
                    await self._read(cap, purse)
        return purse

    async def _read(self, cap: Cap, purse: _Purse) -> None:
        writes = self._writes
        async with self._database.read() as session:
            limit_usd, spent_usd = await rows.state_of(session, cap)
        # A write that began meanwhile may or may not be in the total. It reads the total again itself.
        if writes == self._writes or purse.read_at is None:
            self._update(cap, purse, limit_usd, spent_usd)

    def _update(self, cap: Cap, purse: _Purse, limit_usd: float | None, spent_usd: float) -> None:
        unsaved_usd = sum(meter.cost_usd for line, meter in self._unsaved.items() if cap in line.caps())
        purse.limit_usd = limit_usd
        purse.budget.reset((limit_usd or 0) - spent_usd - unsaved_usd)
        purse.read_at = monotonic()

    async def _refusal(self, cap: Cap, purse: _Purse) -> CapReached:
        limit_usd = purse.limit_usd or 0
        if purse.reported_usd != limit_usd:
            purse.reported_usd = limit_usd
            self._reached[cap] = limit_usd
            self._start_writing()
            await self.flush()
        return CapReached(cap.explained(limit_usd))

    def _start_writing(self) -> None:
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())

    async def _write_all(self) -> None:
        while self._unsaved or self._reached:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurry.wait(), _GATHER_S)
            self._hurry.clear()
            try:
                await self._write()
            except (DatabaseUnavailable, Overloaded):
                self._is_stuck = True
                await asyncio.sleep(_FRESH_S)

    async def _write(self) -> None:
        lines = self._unsaved
        reached = self._reached
        saving = self._saving = self._saved
        self._unsaved = {}
        self._reached = {}
        self._saved = asyncio.Event()
        self._writes += 1
        try:
            async with self._database.write() as session:
                await rows.add_lines(session, lines)
                for cap, limit_usd in reached.items():
                    await rows.report_reached(session, cap, limit_usd)
                caps = {cap for line in lines for cap in line.caps()}
                states = {cap: await rows.state_of(session, cap) for cap in caps}
        except BaseException:
            for line, meter in lines.items():
                self._unsaved.setdefault(line, Meter()).add(meter)
            self._reached |= reached
            raise
        else:
            self._is_stuck = False
            for cap, state in states.items():
                self._update(cap, self._purses.setdefault(cap, _Purse()), *state)
        finally:
            self._saving = None
            saving.set()


@dataclass(frozen=True, slots=True)
class LedgerAccount:
    """The ledger, as a scorer sees it."""

    ledger: Ledger
    payer: Payer

    def call(self, least_usd: float | None, worst_usd: float) -> AbstractAsyncContextManager[None]:
        return self.ledger.call(self.payer, least_usd, worst_usd)

    def charge(self, meter: Meter) -> None:
        self.ledger.charge(self.payer, meter)

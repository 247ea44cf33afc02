"""A bound on what judges may spend, when the cost of a call is known only afterwards."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Protocol

from lizzy_rewards.scoring.usage import Meter

EXHAUSTED = "budget_exhausted"
MAX_BUDGET_USD = 1e9


class BudgetExhausted(Exception):
    message = "The budget does not cover another judge call."


class CapReached(BudgetExhausted):
    """A project's or a run's, as opposed to one job's own budget."""

    def __init__(self, message: str) -> None:
        self.message = message


class Account(Protocol):
    """Whoever pays for a judge's calls, within their caps."""

    def call(self, least_usd: float | None, worst_usd: float) -> AbstractAsyncContextManager[None]: ...

    def charge(self, meter: Meter) -> None: ...


def usual_cost(spent: Sequence[Meter]) -> float:
    """Of one call to the dearest judge."""
    return max((meter.cost_usd / meter.calls for meter in spent if meter.calls), default=0)


class Budget:
    """Calls run side by side only while their worst cases fit, and after that one at a time.

    It stops when the most expensive call so far would not fit again. So it can overshoot only by as much
    as the last call costs more than every one before it.
    """

    def __init__(self, remaining_usd: float, highest_cost_usd: float = 0) -> None:
        self.reset(remaining_usd)
        self.has_refused = False
        self._highest_cost = highest_cost_usd
        self._reserved: list[float] = []
        self._changed = asyncio.Event()

    @classmethod
    def left_of(cls, max_cost_usd: float | None, spent: Sequence[Meter]) -> "Budget | None":
        """What remains for a job that may have spent some already, with a meter for each of its rewards."""
        if max_cost_usd is None:
            return None
        return cls(max_cost_usd - sum(meter.cost_usd for meter in spent), usual_cost(spent))

    @asynccontextmanager
    async def call(self, least_usd: float, worst_usd: float) -> AsyncIterator[None]:
        while self._reserved and not self._fits_beside_others(worst_usd):
            self._changed.clear()
            await self._changed.wait()
        if (self._highest_cost or least_usd) > self._remaining:
            self.has_refused = True
            raise BudgetExhausted
        reserved = max(worst_usd, self._highest_cost)
        self._reserved.append(reserved)
        try:
            yield
        finally:
            self._reserved.remove(reserved)
            self._changed.set()

    def reset(self, remaining_usd: float) -> None:
        self._remaining = remaining_usd + 1e-12  # sums of floats drift

    def charge(self, cost_usd: float) -> None:
        self._remaining -= cost_usd
        self._highest_cost = max(self._highest_cost, cost_usd)

    def _fits_beside_others(self, worst_usd: float) -> bool:
        # The first call goes alone, since only it shows how this server counts tokens.
        known = self._highest_cost > 0 or worst_usd == 0
        return known and sum(self._reserved) + max(worst_usd, self._highest_cost) <= self._remaining

"""The stored totals, one for each day, reward, run and key."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.ids import now
from lizzy_rewards.db.engine import upsert
from lizzy_rewards.db.outbox import emit
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import RunRow, SettingsRow, UsageRow
from lizzy_rewards.scoring.usage import Meter

_SPENT = func.coalesce(func.sum(UsageRow.cost_usd), 0.0)


class Cap(NamedTuple):
    """A project's on one day, or else a run's."""

    scope: Scope
    day: str = ""
    run: str = ""

    def explained(self, limit_usd: float) -> str:
        if self.run:
            return (
                f"{self.run} has spent its budget of ${limit_usd:g}. An admin can raise its 'max_cost_usd'."
            )
        advice = "It starts again at midnight UTC, or an admin can raise 'max_cost_usd_per_day'."
        return f"The project has spent its budget of ${limit_usd:g} a day. {advice}"


class Payer(NamedTuple):
    """An ID is empty where there is none."""

    scope: Scope
    reward: str
    key: str
    run: str = ""

    def today(self) -> "Line":
        return Line(now().date().isoformat(), self)


class Line(NamedTuple):
    day: str
    payer: Payer

    def caps(self) -> list[Cap]:
        scope = self.payer.scope
        of_run = [Cap(scope, run=self.payer.run)] if self.payer.run else []
        return [*of_run, Cap(scope, day=self.day)]


async def add_lines(session: AsyncSession, lines: Mapping[Line, Meter]) -> None:
    for line in sorted(lines):  # so that two replicas cannot deadlock
        meter = lines[line]
        scope, reward, key, run = line.payer
        named = {**scope._asdict(), "day": line.day, "reward_id": reward, "key_id": key, "run_id": run}
        figures = {
            name: getattr(meter, name) for name in ("calls", "input_tokens", "output_tokens", "cost_usd")
        }
        figures["unpriced_calls"] = meter.unpriced_calls
        added = {name: getattr(UsageRow, name) + value for name, value in figures.items()}
        insert = upsert(session, UsageRow).values(named | figures)
        await session.execute(insert.on_conflict_do_update(index_elements=list(named), set_=added))


async def state_of(session: AsyncSession, cap: Cap) -> tuple[float | None, float]:
    """Its limit, and what has been spent."""
    if cap.run:
        limit = select(RunRow.cap_usd).filter_by(id=cap.run)
        lines = UsageRow.run_id == cap.run
    else:
        limit = select(SettingsRow.max_cost_usd_per_day).where(cap.scope.owns(SettingsRow))
        lines = cap.scope.owns(UsageRow) & (UsageRow.day == cap.day)
    limit_usd, spent_usd = (await session.execute(select(limit.scalar_subquery(), _SPENT).where(lines))).one()
    return limit_usd, spent_usd


async def spent_by_runs(session: AsyncSession, runs: Collection[str]) -> dict[str, float]:
    query = select(UsageRow.run_id, _SPENT).where(UsageRow.run_id.in_(runs)).group_by(UsageRow.run_id)
    return dict((await session.execute(query)).all())


async def report_reached(session: AsyncSession, cap: Cap, limit_usd: float) -> None:
    if cap.run:
        await session.execute(update(RunRow).filter_by(id=cap.run).values(reached_cap_usd=limit_usd))
    data = {"run": cap.run or None, "day": cap.day or None, "max_cost_usd": limit_usd}
    await emit(session, cap.scope, "budget.reached", data, once=f"budget {cap.run or cap.day} {limit_usd}")

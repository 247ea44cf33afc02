"""Usage, added up as it is asked for."""

from datetime import date, timedelta
from typing import Any, Literal

from pydantic import Field
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.ids import now
from lizzy_rewards.core.schemas import LiveMode, ResponseModel
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import UsageRow
from lizzy_rewards.validation import Label, QueryInput

_MOST_LINES = 1000
_USUAL_DAYS = 30
_COLUMNS = {"day": UsageRow.day, "reward": UsageRow.reward_id, "run": UsageRow.run_id, "key": UsageRow.key_id}


class UsageQuery(QueryInput):
    group_by: list[Literal["day", "reward", "run", "key"]] = Field(
        ["day"], description="Repeat it to combine several."
    )
    since: date | None = Field(None, description="The first day, in UTC. Without it, the last 30 days.")
    until: date | None = Field(None, description="The last day. Without it, today.")
    reward: Label | None = Field(None, description="Only this reward's, by its ID.")
    run: Label | None = Field(None, description="Only this run's.")
    key: Label | None = Field(None, description="Only this key's, by its ID.")


class UsageFigures(ResponseModel):
    calls: int = Field(description="To judges. A cached verdict is none.")
    input_tokens: int = Field(description="That judges read.")
    output_tokens: int = Field(description="That judges wrote.")
    cost_usd: float = Field(description="At the judges' prices.")
    unpriced_calls: int = Field(
        description="Those that are missing from the cost, since their judge has no price."
    )


class UsageLine(UsageFigures):
    day: str | None = Field(None, description="In UTC. Each of these four is null unless it is grouped by.")
    reward: str | None = Field(
        None, description="The one that was asked for, with its parts. Null for an unsaved config."
    )
    run: str | None = Field(None, description="Null outside a run.")
    key: str | None = Field(None, description="The one that scored, or that started the job or the monitor.")


class UsageReport(ResponseModel):
    object: Literal["distill_usage"] = "distill_usage"
    livemode: LiveMode
    since: date = Field(description="The first day that it covers.")
    until: date = Field(description="The last.")
    total: UsageFigures = Field(description="Over all lines.")
    data: list[UsageLine] = Field(description="The latest day first, and then the dearest.")
    has_more: bool = Field(description="There are over 1,000 lines. Ask for fewer days.")


async def report(session: AsyncSession, scope: Scope, query: UsageQuery) -> UsageReport:
    until = query.until or now().date()
    since = query.since or max(until, date(2000, 1, 1)) - timedelta(days=_USUAL_DAYS - 1)
    sums = {
        name: func.coalesce(func.sum(getattr(UsageRow, name)), 0).label(name)
        for name in UsageFigures.model_fields
    }
    totals = select(*sums.values()).where(scope.owns(UsageRow), UsageRow.day.between(str(since), str(until)))
    for name in ("reward", "run", "key"):
        if getattr(query, name):
            totals = totals.where(_COLUMNS[name] == getattr(query, name))
    groups: dict[str, Any] = {name: column for name, column in _COLUMNS.items() if name in query.group_by}
    grouped = totals.add_columns(*(column.label(name) for name, column in groups.items())).group_by(
        *groups.values()
    )
    latest_first = [UsageRow.day.desc()] if "day" in groups else []
    ordered = grouped.order_by(*latest_first, sums["cost_usd"].desc(), sums["calls"].desc(), *groups.values())
    lines = (await session.execute(ordered.limit(_MOST_LINES + 1))).mappings().all()
    return UsageReport(
        livemode=scope.livemode,
        since=since,
        until=until,
        total=UsageFigures(**_shown((await session.execute(totals)).mappings().one())),
        data=[UsageLine(**_shown(line)) for line in lines[:_MOST_LINES]],
        has_more=len(lines) > _MOST_LINES,
    )


def _shown(line: Any) -> dict[str, Any]:
    return {name: None if value == "" else value for name, value in line.items()} | {
        "cost_usd": round(line["cost_usd"], 12)
    }

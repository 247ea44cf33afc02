"""Kept rollouts as work for a scoring pass, within the run's budget."""

import asyncio
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.sizes import how_many_fit
from lizzy_rewards.db.tables import RolloutRow, RunRow
from lizzy_rewards.jobs.scoring_pass import Entry, Outcome, ScoringPass
from lizzy_rewards.scoring.budget import Budget
from lizzy_rewards.scoring.items import read_sample
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.usage import Meter

_PAGE = 512


def scoring_pass_for(run: RunRow, patience_s: float, has_scored: bool) -> ScoringPass:
    spent = Meter(calls=run.judge_calls, cost_usd=run.cost_usd)
    scoring = ScoringPass(Budget.left_of(run.max_cost_usd, [spent]), patience_s, has_scored)
    scoring.stops_at_caps = bool(run.replay_of)  # A monitor goes on the next day, or when the cap is raised.
    return scoring


async def groups_of_step(
    session: AsyncSession, run: str, step: int, after: int, *conditions: Any
) -> list[Entry[RolloutRow]]:
    """A page of whole groups, which come in the order of their hashes."""
    query = (
        select(RolloutRow).filter_by(run_id=run, step=step).where(RolloutRow.group_hash > after, *conditions)
    )
    query = query.order_by(RolloutRow.group_hash, RolloutRow.id)
    sized = (
        await session.execute(query.with_only_columns(RolloutRow.group_hash, RolloutRow.size).limit(_PAGE))
    ).all()
    if not sized:
        return []
    last, _ = sized[min(len(sized), how_many_fit(size for _, size in sized)) - 1]
    rows = (await session.scalars(query.where(RolloutRow.group_hash <= last))).all()
    return await asyncio.to_thread(lambda: [Entry(row, _sample_of(row)) for row in rows])


def charge(run: RunRow, outcomes: Sequence[Outcome[Any]]) -> None:
    for outcome in outcomes:
        run.cost_usd += outcome.meter.cost_usd
        run.judge_calls += outcome.meter.calls
        run.is_out_of_budget |= outcome.ran_out_of_budget


def _sample_of(row: RolloutRow) -> Sample:
    sample = read_sample(row.item)
    sample.group = row.group or str(row.group_hash)
    return sample

"""Queueing calls for the evaluations that follow them."""

from sqlalchemy import BigInteger, ColumnElement, literal, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.finding import matching
from lizzy_rewards.core.filters import CallFilter
from lizzy_rewards.core.ids import now
from lizzy_rewards.db.columns import UtcTime
from lizzy_rewards.db.engine import upsert
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, CallTermsRow, EvaluationRow, QueuedCallRow

_POINTS = 2**31
_GOLDEN_STEP = 1_327_217_885  # Its multiples spread evenly over the points, whatever rhythm the traffic has.


def is_followed(scope: Scope) -> ColumnElement[bool]:
    return (
        scope.owns(EvaluationRow) & (EvaluationRow.status == "running") & EvaluationRow.following.is_not(None)
    )


async def queue_calls(
    session: AsyncSession, scope: Scope, calls: ColumnElement[bool], were_rated: bool = False
) -> None:
    """For calls that are new, or that have a new rating and so may match a filter only now."""
    for evaluation in (await session.scalars(select(EvaluationRow).where(is_followed(scope)))).all():
        wanted = CallFilter.model_validate((evaluation.following or {})["filter"])
        if wanted.feedback or not were_rated:
            await queue_for(session, evaluation, calls, *matching(wanted, among_few=True))


async def queue_for(
    session: AsyncSession, evaluation: EvaluationRow, *conditions: ColumnElement[bool]
) -> None:
    """Which calls are in the sample is fixed, so evaluations with one rate score the same ones."""
    number = select(CallTermsRow.number).filter_by(call_id=CallRow.id).correlate(CallRow).scalar_subquery()
    point = number % _POINTS * _GOLDEN_STEP % _POINTS
    is_sampled = point < literal(round((evaluation.following or {})["sample_rate"] * _POINTS), BigInteger)
    for tally in evaluation.tallies:
        rows = select(literal(evaluation.id), literal(tally["reward"]), CallRow.id, literal(now(), UtcTime))
        rows = rows.where(
            Scope.of(evaluation).owns(CallRow), CallRow.output.is_not(None), is_sampled, *conditions
        )
        insert = upsert(session, QueuedCallRow).from_select(
            ["evaluation_id", "reward_id", "call_id", "due_at"], rows
        )
        await session.execute(insert.on_conflict_do_nothing())

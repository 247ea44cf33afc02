"""Whether a model's mean has fallen below that of the week before."""

from collections.abc import Sequence
from datetime import date, timedelta
from math import sqrt

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.ids import now
from lizzy_rewards.db.outbox import emit
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import DayRow, EvaluationRow
from lizzy_rewards.evaluations.schemas import TALLIES
from lizzy_rewards.evaluations.summary import ResultTally

_WEEK = timedelta(days=7)
_FEWEST = 30
_LEAST_FALL = 0.02  # With much traffic, the mix of one day's prompts alone moves the mean beyond noise.
_STANDARD_ERRORS = 4  # It looks again after every few results, all day.


def fall_of(today: ResultTally, earlier: Sequence[ResultTally]) -> tuple[float, float] | None:
    """The earlier mean and today's, if today's is lower beyond noise."""
    sides = (earlier, [today])
    counts = [sum(sum(one.histogram) + one.candidate_errors for one in side) for side in sides]
    if min(counts) < _FEWEST:
        return None
    before, after = (
        sum(one.total for one in side) / count for side, count in zip(sides, counts, strict=True)
    )
    both = [*earlier, today]
    # With a 0 and a 1 added, so that equal scores still have a spread.
    size = sum(counts) + 2
    pooled = (sum(one.total_of_squares for one in both) + 1) / size - (
        (sum(one.total for one in both) + 1) / size
    ) ** 2
    # Where nearly all pass, a few failures are far likelier than the pooled spread says.
    variance = max(pooled, today.total_of_squares / counts[1] - after**2)
    noise = _STANDARD_ERRORS * sqrt(variance * sum(1 / count for count in counts))
    return (before, after) if before - after > max(noise, _LEAST_FALL) else None


async def report_a_fall(
    session: AsyncSession, evaluation: EvaluationRow, day: str, model: str, today: ResultTally
) -> None:
    first = date.fromisoformat(day)
    if first < now().date() - timedelta(days=1):  # Calls from long ago are no news.
        return
    week = select(DayRow.tallies).filter_by(evaluation_id=evaluation.id)
    earlier = [
        tally
        for tallies in await session.scalars(week.where(DayRow.day >= str(first - _WEEK), DayRow.day < day))
        for tally in TALLIES.validate_python(tallies.get(model, []))
        if tally.reward == today.reward
    ]
    means = fall_of(today, earlier)
    if means:
        subject = {
            "evaluation": evaluation.id,
            "name": evaluation.name,
            "reward": today.reward,
            "model": model or None,
        }
        figures = {"day": day, "earlier_mean": means[0], "mean": means[1]}
        once = f"{evaluation.id} {today.reward} {day} {model}"
        await emit(session, Scope.of(evaluation), "evaluation.mean_fell", subject | figures, once)

"""Starting a followed evaluation, and saying how it is doing."""

from collections.abc import Sequence

from pydantic_core import to_jsonable_python
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.auth.keys import Caller
from lizzy_rewards.calls.finding import matching
from lizzy_rewards.calls.following import is_followed, queue_for
from lizzy_rewards.core.filters import CallFilter
from lizzy_rewards.core.ids import now
from lizzy_rewards.db.bulk import count
from lizzy_rewards.db.tables import EvaluationRow, QueuedCallRow
from lizzy_rewards.errors import Conflict, InvalidInput
from lizzy_rewards.evaluations.following.days import day_of, stored_day
from lizzy_rewards.evaluations.schemas import TALLIES, Evaluation, EvaluationCreate
from lizzy_rewards.evaluations.summary import ResultTally
from lizzy_rewards.jobs.queue import JobQueue
from lizzy_rewards.rewards.loaded import LoadedReward, require_prices
from lizzy_rewards.scoring.results import SCORER_VERSION
from lizzy_rewards.scoring.types import Notice

JOB = "following"
_MOST_AT_ONCE = 20  # Each is a little work for every call that is stored.


async def start(
    session: AsyncSession,
    jobs: JobQueue,
    caller: Caller,
    rewards: Sequence[LoadedReward],
    asked: EvaluationCreate,
) -> EvaluationRow:
    scope = caller.scope
    for index, reward in enumerate(rewards):
        if reward.traits.is_relative:
            message = f"{reward.id} compares the answers to one prompt, and a live call has only one."
            raise InvalidInput(message, f"rewards.{index}", "relative_scores")
    if asked.max_cost_usd_per_day is not None:
        require_prices(rewards, "max_cost_usd_per_day")
    if await count(session, EvaluationRow, is_followed(scope)) >= _MOST_AT_ONCE:
        raise Conflict(
            f"{_MOST_AT_ONCE} evaluations are following calls. Cancel one first.",
            "follow",
            "too_many_followed",
        )
    wanted = asked.filter or CallFilter()
    tallies = [ResultTally(reward.id, reward.revision, compare=reward.traits.compare) for reward in rewards]
    row = scope.new(
        EvaluationRow,
        status="running",
        done=0,
        total=0,
        name=asked.name,
        following={
            "filter": to_jsonable_python(wanted.model_dump(by_alias=True, exclude_none=True)),
            "sample_rate": asked.sample_rate,
            "max_cost_usd_per_day": asked.max_cost_usd_per_day,
        },
        tallies=TALLIES.dump_python(tallies),
        last_call_id="",
        key_id=caller.key_id,
        scorer_version=SCORER_VERSION,
    )
    session.add(row)
    await session.flush()
    if wanted.occurred_after or wanted.created_after:
        await queue_for(session, row, *matching(wanted))
    await jobs.enqueue(session, JOB, scope, row.id)
    return row


async def add_state(session: AsyncSession, evaluation: Evaluation) -> None:
    """For one that is running: what is queued, and what holds it up."""
    queue = select(QueuedCallRow.reward_id, func.count(), func.count(QueuedCallRow.failed_at))
    for reward, queued, failed in await session.execute(
        queue.filter_by(evaluation_id=evaluation.id).group_by(QueuedCallRow.reward_id)
    ):
        evaluation.progress.total += queued
        if failed:
            message = f"The scorer of {reward} is failing. Calls that wait for it: {queued:,}."
            evaluation.warnings.append(Notice(code="scorer_down", message=message))
    today = await stored_day(session, evaluation.id, day_of(now()))
    if today and today.over_budget:
        message = (
            f"Today's budget is spent. Results given up: {today.over_budget:,}. It goes on at midnight UTC."
        )
        evaluation.warnings.append(Notice(code="daily_budget_spent", message=message))

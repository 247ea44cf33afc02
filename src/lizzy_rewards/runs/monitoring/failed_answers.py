"""Which answers the rollouts of a failing group gave. Trainers score with no detail, so they are read again."""

from typing import Any

from sqlalchemy import bindparam, func, select, update

from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.tables import RolloutRow
from lizzy_rewards.jobs.scoring_pass import ScoringPass
from lizzy_rewards.rewards.loaded import LoadedReward
from lizzy_rewards.runs.monitoring.kept import groups_of_step
from lizzy_rewards.scoring.results import PASS_MARK
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.tasks.keys import answer_of


def has_answers(traits: Traits) -> bool:
    """And finding them costs little, which running code does not."""
    return traits.compares and not (traits.is_opaque or traits.open_ended or traits.constant_code)


async def read_failed_answers(
    database: Database, run: str, step: int, reward: LoadedReward, scoring: ScoringPass
) -> None:
    has_failed = RolloutRow.score < PASS_MARK
    groups = select(RolloutRow.group_hash).filter_by(run_id=run, step=step).group_by(RolloutRow.group_hash)
    failing = groups.having(2 * func.count().filter(has_failed) >= func.count())
    wanted = (has_failed, RolloutRow.reasons.is_(None), RolloutRow.prompt_key.is_not(None))
    table: Any = RolloutRow.__table__
    after = -1
    while True:
        async with database.read() as session:
            entries = await groups_of_step(
                session, run, step, after, RolloutRow.group_hash.in_(failing), *wanted
            )
        if not entries:
            return
        samples = {row.id: sample for row, sample in entries}
        results = [pair for outcome in await scoring.run_on(reward, entries) for pair in outcome.results]
        changes = [
            {"rollout": row.id, "answer": answer_of(result, samples[row.id])} for row, result in results
        ]
        async with database.write() as session:
            await session.execute(update(table).where(table.c.id == bindparam("rollout")), changes)
        after = entries[-1].subject.group_hash

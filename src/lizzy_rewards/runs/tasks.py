"""A run's tasks, from its kept rollouts."""

from sqlalchemy import update
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.search import holds_words
from lizzy_rewards.db.tables import RolloutRow, RunRow, TaskRow
from lizzy_rewards.tasks.building import build_tasks
from lizzy_rewards.tasks.listing import TaskTexts, find_tasks
from lizzy_rewards.tasks.schemas import Task, TaskQuery
from lizzy_rewards.tasks.scores import Scores
from lizzy_rewards.web.pagination import Page

_GROWTH = 1.25  # Working them out reads every kept rollout, so a long run does it ever less often.


async def refresh_tasks(database: Database, run: RunRow, is_last: bool = False) -> None:
    kept = run.counts.get("kept", 0)
    if run.is_relative or (not is_last and kept <= _GROWTH * (run.kept_at_last_tasks or 0)):
        return
    counts = await build_tasks(database, Scores.of_run(run))
    async with database.write() as session:
        await session.execute(
            update(RunRow).filter_by(id=run.id).values(task_counts=counts, kept_at_last_tasks=kept)
        )


async def find(session: AsyncSession, scope: Scope, id: str, query: TaskQuery) -> Page[Task]:
    scores = Scores.of_run(await scope.get(session, RunRow, id))

    async def texts_of(task: TaskRow) -> TaskTexts:
        item = await session.scalar(scores.of_task(task, RolloutRow.item).limit(1)) or {}
        return TaskTexts(prompt=item.get("prompt"), reference=item.get("reference"))

    found = holds_words(query.search, RolloutRow.item) if query.search else None
    return await find_tasks(session, scores, query, found, texts_of)

"""An evaluation's tasks, from its results."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, EvaluationRow, MemberRow, ResultRow, TaskRow
from lizzy_rewards.evaluations.schemas import EvaluationTaskQuery
from lizzy_rewards.evaluations.texts import own_texts, results_with
from lizzy_rewards.tasks.listing import TaskTexts, find_tasks
from lizzy_rewards.tasks.schemas import Task
from lizzy_rewards.tasks.scores import IS_CORRECTED, checked_scores
from lizzy_rewards.web.pagination import Page

_CALLS_SHOWN = 100


async def find(session: AsyncSession, scope: Scope, id: str, query: EvaluationTaskQuery) -> Page[Task]:
    evaluation = await scope.get(session, EvaluationRow, id)
    scores = checked_scores(evaluation, query.reward, "id")

    async def texts_of(task: TaskRow) -> TaskTexts:
        of_task = scores.of_task(task, ResultRow.call_id).where(ResultRow.number == 0)
        calls = sorted(await session.scalars(of_task.limit(_CALLS_SHOWN)))
        if not calls:
            return TaskTexts()
        (texts,) = (await own_texts(session, evaluation, calls[:1])).values()
        member = select(CallRow.reference).join(MemberRow, MemberRow.call_id == CallRow.id)
        member = member.where(MemberRow.dataset_id == evaluation.dataset_version, CallRow.id == calls[0])
        return TaskTexts(
            calls, texts.prompt, texts.reference, await session.scalar(member.where(IS_CORRECTED))
        )

    found = results_with(evaluation, query.search) if query.search else None
    return await find_tasks(session, scores, query, found, texts_of)

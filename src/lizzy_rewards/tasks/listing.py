"""Paging through tasks, most doubtful first."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core import strict_json
from lizzy_rewards.db.bulk import count
from lizzy_rewards.db.sizes import how_many_fit
from lizzy_rewards.db.tables import TaskRow
from lizzy_rewards.tasks.flags import as_bits, from_bits
from lizzy_rewards.tasks.schemas import AnswerCounts, CommonAnswer, Task, TaskQuery
from lizzy_rewards.tasks.scores import Scores
from lizzy_rewards.web.pagination import Page, page_of

_ANSWERS_SHOWN = 5


class TaskTexts(NamedTuple):
    """A task holds no text of its own, so that none outlives its calls or rollouts."""

    calls: Sequence[str] = ()
    prompt: Any = None
    reference: Any = None
    corrected_reference: Any = None


async def find_tasks(
    session: AsyncSession,
    scores: Scores,
    query: TaskQuery,
    found: ColumnElement[bool] | None,
    texts_of: Callable[[TaskRow], Awaitable[TaskTexts]],
) -> Page[Task]:
    """`found` holds for the scores that match the query's `search`."""
    table = scores.tasks
    mean = table.total / func.nullif(table.scored, 0)
    wanted = [scores.own_tasks, *query.score_conditions(mean)]
    if query.flag:
        wanted.append(table.flags.bitwise_and(as_bits([query.flag])) != 0)
    if found is not None:
        keys = select(scores.table.prompt_key, scores.table.reference_key).where(scores.are_its, found)
        wanted.append(tuple_(table.prompt_key, table.reference_key).in_(keys))
    rank = query.rank(mean) if query.sort else table.doubt
    rows, has_more = await page_of(session, scores.scope, table, query, *wanted, rank=rank)
    tasks = []
    sizes = []
    for row in rows:
        texts = await texts_of(row)
        sizes.append(len(strict_json.dumps(list(texts))))
        if how_many_fit(sizes) < len(sizes):
            break
        tasks.append(_shown(row, texts, await _commonest(session, scores, row)))
    total = await count(session, table, *wanted) if query.count else None
    return Page(data=tasks, has_more=has_more or len(rows) > len(tasks), total_count=total)


async def _commonest(session: AsyncSession, scores: Scores, task: TaskRow) -> list[CommonAnswer]:
    table = scores.table
    query = scores.of_task(task, table.answer, func.count(), func.avg(table.score))
    query = query.where(table.answer.is_not(None)).group_by(table.answer)
    found: Any = await session.execute(
        query.order_by(func.count().desc(), table.answer).limit(_ANSWERS_SHOWN)
    )
    return [CommonAnswer(answer=answer, count=times, mean=mean) for answer, times, mean in found]


def _shown(row: TaskRow, texts: TaskTexts, answers: list[CommonAnswer]) -> Task:
    return Task(
        **Task.common_fields(row),
        **texts._asdict(),
        counts=AnswerCounts(results=row.results, scored=row.scored, passed=row.passed),
        mean=row.total / row.scored if row.scored else None,
        answers=answers,
        flags=from_bits(row.flags),
        paid_probes=row.paid_probes,
    )

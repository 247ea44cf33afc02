"""Storing, finding and erasing calls."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls import erasing
from lizzy_rewards.calls.arrivals import announce
from lizzy_rewards.calls.finding import matching, newest_ids
from lizzy_rewards.calls.schemas import Call, CallQuery, CallScore, CallUpdate, WithScores
from lizzy_rewards.calls.storing import index_again
from lizzy_rewards.db.bulk import count
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, CallTermsRow, EvaluationRow, ResultRow
from lizzy_rewards.errors import Conflict, shorten
from lizzy_rewards.validation import JsonObject
from lizzy_rewards.web.deleting import Deletion
from lizzy_rewards.web.pagination import Page, PageQuery, page_of


async def create(session: AsyncSession, scope: Scope, columns: JsonObject) -> Call:
    terms = columns.pop("terms")
    row = scope.new(CallRow, **columns)
    row.occurred_at = row.occurred_at or row.created_at
    session.add(row)
    try:
        await session.flush()
    except IntegrityError:
        message = "A call with this external_id exists. List calls with ?external_id= to find it."
        raise Conflict(message, "external_id", "duplicate_external_id") from None
    session.add(CallTermsRow(call_id=row.id, terms=terms))
    await announce(session, scope, CallRow.id == row.id)
    await session.refresh(row, ["feedback"])
    return Call.of(row)


async def get(session: AsyncSession, scope: Scope, id: str, query: WithScores) -> Call:
    (call,) = await _shown(session, [await scope.get(session, CallRow, id)], query)
    return call


async def find(session: AsyncSession, scope: Scope, query: CallQuery) -> Page[Call]:
    older = [] if query.starting_after is None else [CallRow.id < query.starting_after]
    if query.starting_after is not None:
        await scope.get(session, CallRow, query.starting_after, "starting_after")
    ids = await newest_ids(session, scope, query, query.limit + 1, *older)
    rows, has_more = await page_of(session, scope, CallRow, PageQuery(limit=query.limit), CallRow.id.in_(ids))
    total = await count(session, CallRow, scope.owns(CallRow), *matching(query)) if query.count else None
    return Page(data=await _shown(session, rows, query), has_more=has_more, total_count=total)


async def update(session: AsyncSession, scope: Scope, id: str, changes: CallUpdate) -> Call:
    row = await scope.get(session, CallRow, id, lock=True)
    for name in changes.model_fields_set:
        setattr(row, "meta" if name == "metadata" else name, getattr(changes, name))
    if "metadata" in changes.model_fields_set:
        await index_again(session, [id])
    return Call.of(row)


async def plan_deletion(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    await scope.get(session, CallRow, id, lock=lock)
    call = CallRow.id == id
    if lock:
        await erasing.lock(session, call)
    await erasing.refuse_if_held(session, call, f"{id} is")
    return Deletion(await erasing.count_all(session, call), lambda: erasing.erase(session, scope, call))


async def _shown(session: AsyncSession, rows: Sequence[CallRow], query: WithScores) -> list[Call]:
    calls = list(map(Call.of, rows))
    if not query.scores:
        return calls
    scores: dict[str, list[CallScore]] = {call.id: [] for call in calls}
    newest = select(func.max(ResultRow.id)).join(EvaluationRow).where(ResultRow.call_id.in_(scores))
    newest = newest.where(EvaluationRow.candidates.is_(None)).group_by(ResultRow.call_id, ResultRow.reward_id)
    results = select(ResultRow).where(ResultRow.id.in_(newest)).order_by(ResultRow.reward_id)
    for row in await session.scalars(results):
        scores[row.call_id].append(
            CallScore(
                reward=row.reward_id,
                evaluation=row.evaluation_id,
                status=row.status,
                score=row.score,
                explanation=row.explanation and shorten(row.explanation, 500),
            )
        )
    for call in calls:
        call.scores = scores[call.id]
    return calls

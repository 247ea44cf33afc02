"""Listing calls, with their scores."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, Subquery, desc, exists, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from lizzy_rewards.calls.finding import matching, newest_ids
from lizzy_rewards.calls.schemas import Call, CallQuery, CallScore, WithScores
from lizzy_rewards.db.bulk import count, disable_plan_cache
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, DatasetRow, EvaluationRow, MemberRow, ResultRow
from lizzy_rewards.errors import InvalidInput, shorten
from lizzy_rewards.web.pagination import Page, PageQuery, page_of


async def find(session: AsyncSession, scope: Scope, query: CallQuery) -> Page[Call]:
    wanted = await _in_dataset(session, scope, query)
    if query.has_output is not None:
        wanted.append(CallRow.output.is_not(None) if query.has_output else CallRow.output.is_(None))
    results = _newest_results(scope, query.scored_by)
    scores = _scores_by_call(results)
    by_score = query.score_conditions(scores.c.score, scores.c.errors > 0)
    if by_score or query.sort or query.scored_by:
        wanted += [scores.c.call_id == CallRow.id, *by_score]
    if query.sort:
        rows, has_more = await _sorted(session, scope, query, wanted, results, scores)
    else:
        rows, has_more = await _newest(session, scope, query, wanted)
    calls = await shown(session, scope, rows, query)
    if query.dataset_version:
        await _show_as_frozen(session, query.dataset_version, calls)
    total = None
    if query.count:
        total = await count(session, CallRow, scope.owns(CallRow), *wanted, *matching(query))
    return Page(data=calls, has_more=has_more, total_count=total)


async def shown(
    session: AsyncSession, scope: Scope, rows: Sequence[CallRow], query: WithScores
) -> list[Call]:
    calls = list(map(Call.of, rows))
    if not query.scores:
        return calls
    scores: dict[str, list[CallScore]] = {call.id: [] for call in calls}
    results = _newest_results(scope).where(ResultRow.call_id.in_(scores)).order_by(ResultRow.reward_id)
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


async def _newest(
    session: AsyncSession, scope: Scope, query: CallQuery, wanted: Sequence[ColumnElement[bool]]
) -> tuple[Sequence[CallRow], bool]:
    if query.starting_after is not None:
        await scope.get(session, CallRow, query.starting_after, "starting_after")
        wanted = [*wanted, CallRow.id < query.starting_after]
    ids = await newest_ids(session, scope, query, query.limit + 1, *wanted)
    return await page_of(session, scope, CallRow, PageQuery(limit=query.limit), CallRow.id.in_(ids))


async def _sorted(
    session: AsyncSession,
    scope: Scope,
    query: CallQuery,
    wanted: Sequence[ColumnElement[bool]],
    results: Select[ResultRow],
    scores: Subquery,
) -> tuple[Sequence[CallRow], bool]:
    """All scores are read once, to find the page. Only its own calls' are then looked up one by one."""
    own = results.where(ResultRow.call_id == CallRow.id).correlate(CallRow)
    own_rank: Any = query.rank(own.with_only_columns(func.min(ResultRow.score)).scalar_subquery())
    keys: list[Any] = [query.rank(scores.c.score), CallRow.id]
    calls = select(CallRow.id).where(scope.owns(CallRow), *wanted, *matching(query))
    if query.starting_after is not None:
        await scope.get(session, CallRow, query.starting_after, "starting_after")
        last = await session.execute(select(own_rank, CallRow.id).where(CallRow.id == query.starting_after))
        calls = calls.where(tuple_(*keys) < tuple(last.one()))
    await disable_plan_cache(session)
    ids = (await session.scalars(calls.order_by(*map(desc, keys)).limit(query.limit + 1))).all()
    return await page_of(
        session, scope, CallRow, PageQuery(limit=query.limit), CallRow.id.in_(ids), rank=own_rank
    )


def _scores_by_call(results: Select[ResultRow]) -> Subquery:
    columns = (
        ResultRow.call_id,
        func.min(ResultRow.score).label("score"),
        func.count().filter(ResultRow.status == "error").label("errors"),
    )
    return results.with_only_columns(*columns).group_by(ResultRow.call_id).subquery()


def _newest_results(scope: Scope, reward: str | None = None) -> Select[ResultRow]:
    """For each call and reward, the newest result for the call's own answer."""

    def of_own_answer(results: Any) -> ColumnElement[bool]:
        evaluation = aliased(EvaluationRow)
        return exists().where(evaluation.id == results.evaluation_id, evaluation.candidates.is_(None))

    later = aliased(ResultRow)
    is_outdated = exists().where(
        later.call_id == ResultRow.call_id,
        later.reward_id == ResultRow.reward_id,
        later.id > ResultRow.id,
        of_own_answer(later),
    )
    results = scope.select(ResultRow).where(of_own_answer(ResultRow), ~is_outdated)
    return results if reward is None else results.where(ResultRow.reward_id == reward)


async def _in_dataset(session: AsyncSession, scope: Scope, query: CallQuery) -> list[ColumnElement[bool]]:
    if query.dataset_version is None:
        if query.split:
            raise InvalidInput("'split' goes with 'dataset_version'.", "split")
        return []
    await scope.get(session, DatasetRow, query.dataset_version, "dataset_version")
    members = select(MemberRow.call_id).filter_by(dataset_id=query.dataset_version)
    return [CallRow.id.in_(members.filter_by(split=query.split) if query.split else members)]


async def _show_as_frozen(session: AsyncSession, dataset: str, calls: Sequence[Call]) -> None:
    by_id = {call.id: call for call in calls}
    members = select(MemberRow).filter_by(dataset_id=dataset).where(MemberRow.call_id.in_(by_id))
    for member in await session.scalars(members):
        call = by_id[member.call_id]
        call.reference = member.reference
        call.metadata = member.meta or {}

"""Pairing two evaluations by call. The database does the sums, so memory does not grow with the calls."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, case, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from lizzy_rewards.core.ids import is_id
from lizzy_rewards.db.bulk import disable_plan_cache
from lizzy_rewards.db.scope import Scope, not_found
from lizzy_rewards.db.tables import CallRow, EvaluationRow, ResultRow
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.evaluations.comparison_schemas import Change, Comparison, ComparisonQuery, Pair, PairQuery
from lizzy_rewards.evaluations.statistics import Clusters, difference_interval
from lizzy_rewards.evaluations.summary import relative_scores
from lizzy_rewards.evaluations.texts import how_many_to_expand, texts_of
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.tasks.scores import refuse_if_unfinished
from lizzy_rewards.web.pagination import Page


def _score(results: Any) -> ColumnElement[float]:
    """As a trainer takes it: an error that the candidate caused is a 0."""
    return case((results.is_candidates_error, 0.0), else_=results.score)


_ROUNDING = 1e-9
_NEW = aliased(ResultRow)
_OLD = aliased(ResultRow)
_DIFFERENCE = _score(_NEW) - _score(_OLD)  # null unless both scored
_CHANGED: dict[Change, ColumnElement[bool]] = {
    "better": _DIFFERENCE > _ROUNDING,
    "worse": _DIFFERENCE < -_ROUNDING,
    "same": func.abs(_DIFFERENCE) <= _ROUNDING,
}


class Side(NamedTuple):
    evaluation: EvaluationRow
    reward: str

    def owns(self, results: Any) -> ColumnElement[bool]:
        return (results.evaluation_id == self.evaluation.id) & (results.reward_id == self.reward)  # type: ignore[no-any-return]


async def compare(session: AsyncSession, scope: Scope, id: str, query: ComparisonQuery) -> Comparison:
    new, old = await _sides(session, scope, id, query)
    rows: Sequence[Any] = (await session.execute(_by_cluster_size(new, old))).all()
    in_both, total, better, worse = (sum(row[index] or 0 for row in rows) for index in range(5, 9))
    sizes = [
        Clusters(size, number, sums, squared, changed)
        for size, number, sums, squared, changed, *_ in rows
        if size
    ]
    pairs = sum(one.size * one.number for one in sizes)
    results = scored = 0
    candidate_errors = []
    for side in (new, old):
        counts = select(func.count(), func.count(_score(ResultRow)), func.count(ResultRow.score))
        its_results, counted, its_scores = (await session.execute(counts.where(side.owns(ResultRow)))).one()
        results += its_results
        scored += counted
        candidate_errors.append(counted - its_scores)
    change = sum(one.sums for one in sizes)
    return Comparison(
        pairs=pairs,
        dropped=scored - 2 * pairs,
        unscored=results - int(in_both) - (scored - pairs),
        mean=total / pairs if pairs else None,
        baseline_mean=max(0, (total - change) / pairs) if pairs else None,
        difference=change / pairs if pairs else None,
        difference_interval=difference_interval(sizes),
        better=int(better),
        worse=int(worse),
        same=pairs - int(better + worse),
        candidate_errors=candidate_errors[0],
        baseline_candidate_errors=candidate_errors[1],
        warnings=_warnings(new.evaluation, old.evaluation),
    )


def _warnings(new: EvaluationRow, old: EvaluationRow) -> list[Notice]:
    if new.scorer_version == old.scorer_version:
        return []
    now = new.scorer_version or "0.2.0 or earlier"
    before = old.scorer_version or "0.2.0 or earlier"
    message = (
        f"This evaluation was scored by release {now}, and the baseline by {before}. A score may differ for that "
        "alone, so evaluate the older one again."
    )
    return [Notice(code="scorer_versions_differ", message=message)]


async def find_pairs(session: AsyncSession, scope: Scope, id: str, query: PairQuery) -> Page[Pair]:
    new, old = await _sides(session, scope, id, query)
    pairs = _joined(new, old, _DIFFERENCE, _NEW.id, _OLD.id, _NEW.call_id, _NEW.number).where(
        _DIFFERENCE.is_not(None)
    )
    sign = 1 if query.first == "falls" else -1
    after = query.starting_after
    if after is not None:
        last = await session.scalar(pairs.where(_NEW.id == after)) if is_id(after) else None
        if last is None:
            raise not_found(ResultRow, after, "starting_after")
        pairs = pairs.where(tuple_(_DIFFERENCE * sign, _NEW.id) > (last * sign, after))
    if query.change:
        pairs = pairs.where(_CHANGED[query.change])
    pairs = pairs.order_by(_DIFFERENCE * sign, _NEW.id).limit(query.limit + 1)
    found: Sequence[Any] = (await session.execute(pairs)).all()
    answers = [(call, number) for *_, call, number in found[: query.limit]]
    page_size = await how_many_to_expand(session, [new.evaluation, old.evaluation], answers)
    answers = answers[:page_size]
    page = found[:page_size]
    texts = await texts_of(session, new.evaluation, answers)
    old_texts = await texts_of(session, old.evaluation, answers)
    ids = [id for _, new_id, old_id, *_ in page for id in (new_id, old_id)]
    results = {row.id: row for row in await session.scalars(select(ResultRow).where(ResultRow.id.in_(ids)))}
    data = [
        Pair(
            id=new_id,
            call=call,
            change=_change_of(difference),
            difference=difference,
            **texts[call, number]._asdict(),
            baseline_candidate=old_texts[call, number].candidate,
            **_outcome(results[new_id], ""),
            **_outcome(results[old_id], "baseline_"),
        )
        for difference, new_id, old_id, call, number in page
        if new_id in results  # or else its call has just been deleted
    ]
    return Page(data=data, has_more=len(found) > len(answers))


def _change_of(difference: float) -> Change:
    if abs(difference) <= _ROUNDING:
        return "same"
    return "better" if difference > 0 else "worse"


def _outcome(result: ResultRow, prefix: str) -> dict[str, Any]:
    outcome = {"score": result.score or 0, "explanation": result.explanation, "detail": result.detail}
    return {prefix + name: value for name, value in outcome.items()}


def _joined(new: Side, old: Side, *columns: Any) -> Select[Any]:
    is_pair = (_OLD.call_id == _NEW.call_id) & (_OLD.number == _NEW.number)
    query = select(*columns).select_from(_NEW).join(_OLD, is_pair & old.owns(_OLD))
    return query.where(new.owns(_NEW))


def _by_cluster_size(new: Side, old: Side) -> Select[Any]:
    """By size: the fields of `Clusters`, the shared calls, their scores' sum, and how many rose and fell."""
    # Without a group, `split_point` is a hash of the prompt.
    cluster = (CallRow.group, case((CallRow.group.is_(None), CallRow.split_point)))
    each = _joined(
        new,
        old,
        func.count(_DIFFERENCE).label("size"),
        func.sum(_DIFFERENCE).label("change"),
        func.count(),
        func.sum(_score(_NEW)).filter(_score(_OLD).is_not(None)),
        func.count().filter(_CHANGED["better"]),
        func.count().filter(_CHANGED["worse"]),
    )
    size, change, *counts = each.join(CallRow, CallRow.id == _NEW.call_id).group_by(*cluster).subquery().c
    changed = func.count().filter(func.abs(change) > _ROUNDING)
    sums = (func.count(), func.sum(change), func.sum(change * change), changed, *map(func.sum, counts))
    return select(size, *sums).group_by(size)


async def _sides(session: AsyncSession, scope: Scope, id: str, query: ComparisonQuery) -> tuple[Side, Side]:
    evaluation = await scope.get(session, EvaluationRow, id)
    baseline = await scope.get(session, EvaluationRow, query.baseline or id, "baseline")
    if query.baseline is None and query.baseline_reward is None:
        raise InvalidInput(
            "Name a 'baseline' evaluation, or a 'baseline_reward' of this one.", "baseline", "missing_field"
        )
    new = _side(evaluation, query.reward, None, "reward")
    await disable_plan_cache(session)
    return new, _side(baseline, query.baseline_reward, new.reward, "baseline_reward")


def _side(evaluation: EvaluationRow, asked: str | None, default: str | None, param: str) -> Side:
    refuse_if_unfinished(evaluation, "id" if param == "reward" else "baseline")
    rewards = [tally["reward"] for tally in evaluation.tallies]
    reward = asked or (rewards[0] if len(rewards) == 1 else default)
    if reward is None or reward not in rewards:
        raise InvalidInput(
            f"'{param}' must be one of the rewards of {evaluation.id}: {', '.join(rewards)}.", param
        )
    if evaluation.tallies[rewards.index(reward)].get("compare") == "group":
        raise InvalidInput(relative_scores(reward), param, "relative_scores")
    return Side(evaluation, reward)

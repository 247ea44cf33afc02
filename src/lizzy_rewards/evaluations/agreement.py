"""How well an evaluation's scores agree with people's feedback."""

import math
from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import ColumnElement, case, exists, false, func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from lizzy_rewards.calls.ratings import is_current
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, EvaluationRow, FeedbackRow, ResultRow
from lizzy_rewards.evaluations.schemas import Comment, EvaluationResult
from lizzy_rewards.evaluations.statistics import auc_interval, auc_of
from lizzy_rewards.evaluations.summary import Agreement, Confusion
from lizzy_rewards.scoring.results import PASS_MARK

_MOST_COMMENTS = 5
_LONGEST_COMMENT = 2000


async def agreement_of(session: AsyncSession, evaluation: EvaluationRow, reward: str) -> Agreement | None:
    """Uses ratings, or preferences if the ratings give no AUC.

    None if the evaluation scored given answers, because feedback is about the calls' own.
    """
    if evaluation.candidates:
        return None
    by_ratings = await _by_ratings(session, evaluation, reward)
    if by_ratings and by_ratings.auc is not None:
        return by_ratings
    return await _by_preferences(session, evaluation, reward) or by_ratings


async def _by_ratings(session: AsyncSession, evaluation: EvaluationRow, reward: str) -> Agreement | None:
    is_rated = CallRow.feedback.in_(("good", "bad"))
    any_rated = select(CallRow.id).where(Scope.of(evaluation).owns(CallRow), is_rated).limit(1)
    if not await session.scalar(any_rated):
        return None
    score = func.round(ResultRow.score * 10_000)  # Rounded, so that grouping by it gives few rows.
    counts = (
        select(
            func.min(ResultRow.score),
            *(func.count().filter(CallRow.feedback == side) for side in ("good", "bad")),
        )
        .join_from(ResultRow, CallRow, CallRow.id == ResultRow.call_id)
        .where(ResultRow.evaluation_id == evaluation.id, ResultRow.reward_id == reward)
        .where(ResultRow.score.is_not(None), is_rated)
    )
    rows = await session.execute(counts.group_by(score, ResultRow.score >= PASS_MARK))
    levels = sorted((row[0] or 0.0, row[1], row[2]) for row in rows)
    if not levels:
        return None
    auc, good, bad = auc_of((good, bad) for _, good, bad in levels)
    matrices = dict(_matrices(levels, good, bad))
    confusion = next(matrix for lowest, matrix in matrices.items() if lowest >= PASS_MARK)
    best = max(matrices, key=lambda lowest: matrices[lowest].kappa() or 0)
    beats_chance = (matrices[best].kappa() or 0) > 0
    return Agreement(
        labels=good + bad,
        auc=auc,
        interval=None if auc is None else auc_interval(auc, good * bad, (good + bad) / 2 - 1),
        confusion=confusion,
        kappa=confusion.kappa(),
        threshold=best if beats_chance else None,
        kappa_at_threshold=matrices[best].kappa() if beats_chance else None,
    )


def _matrices(
    levels: Sequence[tuple[float, int, int]], good: int, bad: int
) -> Iterator[tuple[float, Confusion]]:
    """For each score as the lowest that passes. `levels` has each score with its good and bad answers, in order."""
    good_failed = 0
    bad_failed = 0
    for score, more_good, more_bad in (*levels, (math.inf, 0, 0)):
        passed = {"good_passed": good - good_failed, "bad_passed": bad - bad_failed}
        yield score, Confusion(good_failed=good_failed, bad_failed=bad_failed, **passed)
        good_failed += more_good
        bad_failed += more_bad


async def _by_preferences(session: AsyncSession, evaluation: EvaluationRow, reward: str) -> Agreement | None:
    chosen = aliased(ResultRow)
    rejected = aliased(ResultRow)
    # Counted in half points, because a tie is worth half a win.
    agrees = case((chosen.score > rejected.score, 2), (chosen.score == rejected.score, 1), else_=0)
    query = select(func.count(), func.sum(agrees)).select_from(FeedbackRow)
    for side, call in ((chosen, FeedbackRow.call_id), (rejected, FeedbackRow.rejected_id)):
        is_its = (side.call_id == call) & (side.evaluation_id == evaluation.id) & (side.reward_id == reward)
        query = query.join(side, is_its).where(side.score.is_not(None))
    query = query.where(FeedbackRow.rejected_id.is_not(None), is_current())
    pairs, halves = (await session.execute(query)).one()
    if not pairs:
        return None
    auc = halves / 2 / pairs
    return Agreement(labels=pairs, auc=auc, interval=auc_interval(auc, pairs, 0))


def disagreeing(evaluation: EvaluationRow, threshold: float, disagrees: bool) -> ColumnElement[bool]:
    """A result with no score or no label neither agrees nor disagrees."""
    if evaluation.candidates:
        return false()
    passes = ResultRow.score >= threshold
    wanted = case((passes, "bad" if disagrees else "good"), (~passes, "good" if disagrees else "bad"))
    is_rated = Scope.of(evaluation).owns(CallRow) & CallRow.feedback.in_(("good", "bad"))
    return exists().where(is_rated, CallRow.id == ResultRow.call_id, CallRow.feedback == wanted)


async def add_labels(
    session: AsyncSession, evaluation: EvaluationRow, results: Sequence[EvaluationResult]
) -> None:
    if evaluation.candidates:
        return
    calls = {result.call for result in results}
    labels = dict(
        (await session.execute(select(CallRow.id, CallRow.feedback).where(CallRow.id.in_(calls)))).all()
    )
    comments = await comments_on(session, calls)
    for result in results:
        result.label = labels.get(result.call)
        result.comments = comments.get(result.call, [])


async def comments_on(session: AsyncSession, calls: Collection[str]) -> dict[str, list[Comment]]:
    """Those that came with each rater's newest rating, newest first."""
    query = select(FeedbackRow).where(
        FeedbackRow.call_id.in_(calls), FeedbackRow.comment.is_not(None), is_current()
    )
    comments: dict[str, list[Comment]] = {}
    for row in await session.scalars(query.order_by(FeedbackRow.id.desc())):
        shown = comments.setdefault(str(row.call_id), [])
        if row.score is not None and row.comment and len(shown) < _MOST_COMMENTS:
            shown.append(Comment(rater=row.rater, score=row.score, comment=row.comment[:_LONGEST_COMMENT]))
    return comments

"""How well an evaluation's scores agree with people's feedback."""

from sqlalchemy import case, func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from lizzy_rewards.calls.ratings import is_current
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, EvaluationRow, FeedbackRow, ResultRow
from lizzy_rewards.evaluations.statistics import auc_interval, auc_of
from lizzy_rewards.evaluations.summary import Agreement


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
        select(*(func.count().filter(CallRow.feedback == label) for label in ("good", "bad")))
        .join_from(ResultRow, CallRow, CallRow.id == ResultRow.call_id)
        .where(ResultRow.evaluation_id == evaluation.id, ResultRow.reward_id == reward)
        .where(ResultRow.score.is_not(None), is_rated)
    )
    rows = await session.execute(counts.group_by(score).order_by(score))
    auc, good, bad = auc_of((row[0], row[1]) for row in rows)
    interval = None if auc is None else auc_interval(auc, good * bad, (good + bad) / 2 - 1)
    return Agreement(labels=good + bad, auc=auc, interval=interval) if good + bad else None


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

"""The calls of an evaluated dataset version, without those of its flagged tasks."""

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.datasets.schemas import DatasetCreate
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import (
    CallRow,
    DatasetRow,
    EvaluationRow,
    EvaluationTaskRow,
    MemberRow,
    ResultRow,
)
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.tasks.flags import as_bits
from lizzy_rewards.tasks.scores import IS_CORRECTED, checked_scores


async def without_flagged(
    session: AsyncSession, scope: Scope, asked: DatasetCreate
) -> tuple[DatasetCreate, ColumnElement[bool]]:
    """The request with what it inherits, and which calls to take. One whose reference was corrected since stays."""
    if "min_score" in asked.model_fields_set:
        raise InvalidInput("Send either 'min_score' or 'without'.", "min_score")
    evaluation = await scope.get(session, EvaluationRow, asked.evaluation or "", "evaluation")
    scores = checked_scores(evaluation, asked.reward, "evaluation")
    original = await scope.get(session, DatasetRow, evaluation.dataset_version or "", "evaluation")
    task = EvaluationTaskRow
    is_flagged = select(ResultRow.id).where(
        scores.are_its,
        ResultRow.call_id == MemberRow.call_id,
        scores.own_tasks,
        task.prompt_key == ResultRow.prompt_key,
        task.reference_key == ResultRow.reference_key,
        task.flags.bitwise_and(as_bits(asked.without or ())) != 0,
    )
    kept = select(MemberRow.call_id).join(CallRow, CallRow.id == MemberRow.call_id)
    kept = kept.where(MemberRow.dataset_id == original.id, IS_CORRECTED | ~is_flagged.exists())
    inherited = {
        name: getattr(original, name) for name in {"holdout", "reference_from"} - asked.model_fields_set
    }
    return asked.model_copy(update=inherited | {"name": asked.name or original.name}), CallRow.id.in_(kept)

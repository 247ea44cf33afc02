"""A dataset version's counts, which change only when its calls are erased."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, DatasetRow, MemberRow


async def totals_of(
    session: AsyncSession, dataset: DatasetRow, *among: ColumnElement[bool]
) -> dict[str, Any]:
    has_reference: ColumnElement[bool] = MemberRow.reference.is_not(None)
    if dataset.reference_from:
        has_reference |= CallRow.output_tokens > 0
    sums = (
        func.count(),
        func.count().filter(has_reference),
        func.count().filter(CallRow.output_flaw.is_(None)),
        func.sum(CallRow.prompt_tokens),
        func.sum(CallRow.output_tokens),
    )
    query = select(MemberRow.split, *sums).join(CallRow, CallRow.id == MemberRow.call_id)
    counts = {"total": 0, "train": 0, "holdout": 0, "with_output": 0}
    tokens = {split: {"prompt": 0, "output": 0} for split in ("train", "holdout")}
    with_reference = 0
    rows = await session.execute(
        query.where(MemberRow.dataset_id == dataset.id, *among).group_by(MemberRow.split)
    )
    for split, calls, references, outputs, prompt, output in rows:
        counts[split] = calls
        counts["total"] += calls
        counts["with_output"] += outputs
        tokens[split] = {"prompt": int(prompt), "output": int(output)}
        with_reference += references
    return {"counts": counts, "with_reference": with_reference, "tokens": tokens}


async def remove_calls(session: AsyncSession, scope: Scope, ids: Sequence[str]) -> list[str]:
    """Takes locked calls out of every version, and returns the IDs of those that held any."""
    are_theirs = MemberRow.call_id.in_(ids)
    holders = scope.select(DatasetRow).where(
        DatasetRow.id.in_(select(MemberRow.dataset_id).where(are_theirs))
    )
    datasets = (await session.scalars(holders.order_by(DatasetRow.id).with_for_update(key_share=True))).all()
    for dataset in datasets:
        lost = await totals_of(session, dataset, are_theirs)
        totals = _less(dataset.totals, lost)
        totals["counts"]["erased"] = totals["counts"].get("erased", 0) + lost["counts"]["total"]
        dataset.totals = totals
    await session.execute(delete(MemberRow).where(are_theirs))
    return [dataset.id for dataset in datasets]


def _less(totals: Any, lost: Any) -> Any:
    if isinstance(totals, dict):
        return {name: _less(value, lost.get(name, 0)) for name, value in totals.items()}
    return totals - lost

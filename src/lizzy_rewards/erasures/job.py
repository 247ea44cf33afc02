"""The erasure job. Each batch commits with its counts, so it resumes exactly where it stopped."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls import erasing
from lizzy_rewards.datasets.totals import remove_calls
from lizzy_rewards.db.bulk import disable_plan_cache
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.search import drop_deleted_terms
from lizzy_rewards.db.tables import CallRow, DoomedCallRow, ErasureRow, RolloutRow, RunRow
from lizzy_rewards.erasures.service import expired
from lizzy_rewards.jobs.runner import JobRunner, change_running
from lizzy_rewards.tasks.keys import task_keys

_CALLS_AT_ONCE = 200


class Eraser(JobRunner):
    table = ErasureRow

    async def work(self, scope: Scope, id: str) -> None:
        doomed = select(DoomedCallRow.call_id).filter_by(erasure_id=id).order_by(DoomedCallRow.call_id)
        while True:
            async with self.database.write() as session:
                row = await scope.get(session, ErasureRow, id, lock=True)
                await disable_plan_cache(session)
                ids = (await session.scalars(doomed.limit(_CALLS_AT_ONCE))).all()
                if not ids:
                    return await _finish(session, row)
                await _erase(session, row, ids)


async def _erase(session: AsyncSession, row: ErasureRow, ids: Sequence[str]) -> None:
    scope = Scope.of(row)
    calls: ColumnElement[bool] = CallRow.id.in_(ids)
    await erasing.lock(session, calls)
    counts = Counter(row.counts)
    if row.reason == "retention":
        calls &= await expired(session, scope)  # A version may have taken one since, or the setting changed.
    else:
        row.dataset_versions = sorted({*row.dataset_versions, *await remove_calls(session, scope, ids)})
        counts["rollouts"] += await _erase_rollouts(session, scope, ids)
        await erasing.bar_verdicts(session, scope, calls)
    counts.update(await erasing.count_all(session, calls))
    await erasing.erase(session, scope, calls)
    await session.execute(
        delete(DoomedCallRow).filter_by(erasure_id=row.id).where(DoomedCallRow.call_id.in_(ids))
    )
    row.counts = dict(counts)
    row.done += len(ids)


async def _erase_rollouts(session: AsyncSession, scope: Scope, ids: Sequence[str]) -> int:
    """A trainer sends an exported prompt back with each rollout, with its tools or without."""
    keys = set()
    for messages, tools in await session.execute(
        select(CallRow.messages, CallRow.tools).where(CallRow.id.in_(ids))
    ):
        prompts = [messages, messages[0]["content"]] if len(messages) == 1 else [messages]
        keys |= {
            task_keys(prompt, offered, None)["prompt_key"] for prompt in prompts for offered in (tools, None)
        }
    runs = select(RunRow.id).where(scope.owns(RunRow))
    erased = delete(RolloutRow).where(RolloutRow.run_id.in_(runs), RolloutRow.prompt_key.in_(keys))
    return len((await session.scalars(erased.returning(RolloutRow.id))).all())


async def _finish(session: AsyncSession, row: ErasureRow) -> None:
    scope = Scope.of(row)
    if row.reason == "request":
        await erasing.erase_barred_verdicts(session, scope)  # those that were written while a batch committed
        await drop_deleted_terms(session)
    await change_running(session, scope, ErasureRow, row.id, status="succeeded")

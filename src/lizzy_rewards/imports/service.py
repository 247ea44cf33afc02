"""Finding imports, and undoing them."""

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls import erasing
from lizzy_rewards.calls.ratings import recombine
from lizzy_rewards.db.bulk import count, id_batches
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, FeedbackRow, ImportRow, ResultRow
from lizzy_rewards.errors import Conflict
from lizzy_rewards.imports import updates
from lizzy_rewards.imports.schemas import Import
from lizzy_rewards.imports.storing import take_turn
from lizzy_rewards.web.deleting import Deletion, counted
from lizzy_rewards.web.pagination import Page, PageQuery, page_of


async def get(session: AsyncSession, scope: Scope, id: str) -> Import:
    return Import.of(await scope.get(session, ImportRow, id))


async def find(session: AsyncSession, scope: Scope, query: PageQuery) -> Page[Import]:
    rows, has_more = await page_of(session, scope, ImportRow, query)
    return Page(data=[Import.of(row) for row in rows], has_more=has_more)


async def plan_undo(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    its_calls = CallRow.import_id == id
    if lock:
        await take_turn(session, scope)
    row = await scope.get(session, ImportRow, id, lock=lock)
    if lock:
        await erasing.lock(session, its_calls)
    await erasing.refuse_if_held(session, its_calls, f"A call of {id} is")
    from_elsewhere = FeedbackRow.import_id.is_distinct_from(id)
    later_labels = await count(session, FeedbackRow, erasing.labels_on(its_calls), from_elsewhere)
    results = await count(session, ResultRow, erasing.results_on(its_calls))
    counts = {
        "calls": await count(session, CallRow, its_calls),
        "feedback": await count(session, FeedbackRow, FeedbackRow.import_id == id) + later_labels,
        "later_feedback": later_labels,
        "results": results,
        "restored_calls": await count(session, CallRow, updates.restorable(id)),
    }
    message = (
        f"Undoing {id} would also erase {counted(later_labels, 'label')} and {counted(results, 'evaluation result')} "
        "that it did not create. To undo it anyway, pass ?force=true."
    )
    objection = Conflict(message, "id", "import_in_use") if later_labels or results else None
    return Deletion(counts, lambda: _undo(session, scope, row), objection)


async def _undo(session: AsyncSession, scope: Scope, row: ImportRow) -> None:
    await erasing.erase(session, scope, CallRow.import_id == row.id)
    await updates.restore(session, row.id)
    # The import's remaining labels are on calls that existed before it.
    its_labels = FeedbackRow.import_id == row.id
    labelled = select(CallRow.id).where(CallRow.id.in_(select(FeedbackRow.call_id).where(its_labels)))
    ids = (await session.scalars(labelled.order_by(CallRow.id).with_for_update(key_share=True))).all()
    await session.execute(delete(FeedbackRow).where(its_labels).execution_options(synchronize_session=False))
    for some in id_batches(ids):
        await recombine(session, some)
    await session.delete(row)

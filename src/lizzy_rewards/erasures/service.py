"""Starting erasures and reading them."""

from datetime import timedelta

from sqlalchemy import ColumnElement, and_, exists, false, insert, literal, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls import erasing
from lizzy_rewards.calls.finding import matching
from lizzy_rewards.core.filters import CallFilter
from lizzy_rewards.core.ids import now
from lizzy_rewards.db.bulk import count
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.locks import lock_scope
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, DoomedCallRow, ErasureRow, MemberRow, SettingsRow
from lizzy_rewards.erasures.schemas import Erasure, ErasureCounts, ErasurePlan
from lizzy_rewards.jobs.queue import JobQueue
from lizzy_rewards.web.pagination import Page, PageQuery, page_of

JOB = "erasure"


async def create(session: AsyncSession, jobs: JobQueue, scope: Scope, wanted: CallFilter) -> ErasureRow:
    return await _start(session, jobs, scope, "request", and_(scope.owns(CallRow), *matching(wanted)))


async def plan(session: AsyncSession, scope: Scope, wanted: CallFilter) -> ErasurePlan:
    calls = and_(scope.owns(CallRow), *matching(wanted))
    holders = await session.scalars(erasing.holders_of(calls).distinct())
    return ErasurePlan(
        counts=ErasureCounts(**await erasing.count_all(session, calls)), dataset_versions=sorted(holders)
    )


async def get(session: AsyncSession, scope: Scope, id: str) -> Erasure:
    return Erasure.of(await scope.get(session, ErasureRow, id))


async def find(session: AsyncSession, scope: Scope, query: PageQuery) -> Page[Erasure]:
    rows, has_more = await page_of(session, scope, ErasureRow, query)
    return Page(data=list(map(Erasure.of, rows)), has_more=has_more)


async def expired(session: AsyncSession, scope: Scope) -> ColumnElement[bool]:
    """The calls that are past the project's retention, and that no dataset version holds."""
    days = await session.scalar(select(SettingsRow.call_retention_days).where(scope.owns(SettingsRow)))
    if days is None:
        return false()
    is_held = exists().where(MemberRow.call_id == CallRow.id).correlate(CallRow)
    return and_(scope.owns(CallRow), CallRow.occurred_at < now() - timedelta(days=days), ~is_held)


async def apply_retention(session: AsyncSession, jobs: JobQueue, scope: Scope) -> None:
    await lock_scope(session, scope, "retention")  # Every replica comes here.
    under_way = scope.select(ErasureRow).filter_by(reason="retention", status="running")
    calls = await expired(session, scope)
    if not await session.scalar(under_way.limit(1)) and await session.scalar(
        select(CallRow.id).where(calls).limit(1)
    ):
        await _start(session, jobs, scope, "retention", calls)


async def apply_every_retention(database: Database, jobs: JobQueue) -> None:
    async with database.read() as session:
        rows = (
            await session.scalars(select(SettingsRow).where(SettingsRow.call_retention_days.is_not(None)))
        ).all()
    for row in rows:
        async with jobs.submitting(), database.write() as session:
            await apply_retention(session, jobs, Scope.of(row))


async def _start(
    session: AsyncSession, jobs: JobQueue, scope: Scope, reason: str, calls: ColumnElement[bool]
) -> ErasureRow:
    """It keeps the calls' IDs and not the filter, which names the very person who is to be forgotten."""
    row = scope.new(
        ErasureRow, status="running", done=0, total=0, reason=reason, counts={}, dataset_versions=[]
    )
    session.add(row)
    await session.flush()
    doomed = select(literal(row.id), CallRow.id).where(calls)
    await session.execute(insert(DoomedCallRow).from_select(["erasure_id", "call_id"], doomed))
    row.total = await count(session, DoomedCallRow, DoomedCallRow.erasure_id == row.id)
    await jobs.enqueue(session, JOB, scope, row.id)
    return row

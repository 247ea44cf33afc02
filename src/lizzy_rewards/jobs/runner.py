"""The base class for jobs that have a status row and can be canceled, such as audits and evaluations."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, ClassVar

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.ids import now
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.outbox import emit
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import AuditRow, EvaluationRow, JobRow, RewardRow
from lizzy_rewards.errors import Conflict, DatabaseUnavailable, Overloaded, ServiceError

_CHECK_EVERY_S = 0.5


async def change_running(
    session: AsyncSession, scope: Scope, table: type[JobRow], id: str, **values: Any
) -> None:
    """A job that has ended stays as it is. Ending one frees its dataset version."""
    if "status" in values:
        values["held_dataset_id"] = None
    change = update(table).where(scope.owns(table), table.id == id, table.status == "running").values(values)
    if await session.scalar(change.returning(table.id)) and "status" in values:
        await _report_ending(session, await scope.get(session, table, id, lock=True))


async def _report_ending(session: AsyncSession, job: JobRow) -> None:
    if isinstance(job, EvaluationRow):
        data: dict[str, Any] = {"evaluation": job.id, "name": job.name, "status": job.status}
        await emit(session, Scope.of(job), "evaluation.finished", data)
    elif isinstance(job, AuditRow):
        name = await session.scalar(select(RewardRow.name).filter_by(id=job.reward_id))
        data = {"audit": job.id, "status": job.status, "verdict": job.verdict}
        data |= {"reward": job.reward_id, "reward_name": name, "revision": job.revision}
        await emit(session, Scope.of(job), "audit.finished", data)


async def fail_running(
    session: AsyncSession, scope: Scope, table: type[JobRow], id: str, error: ServiceError
) -> None:
    failure = {"code": error.code, "message": error.message}
    await change_running(session, scope, table, id, status="failed", failure=failure)


async def cancel_job(session: AsyncSession, scope: Scope, table: type[JobRow], id: str) -> JobRow:
    row = await scope.get(session, table, id, lock=True)
    await change_running(session, scope, table, id, status="canceled")
    return row


async def ended_job(session: AsyncSession, scope: Scope, table: type[JobRow], id: str, lock: bool) -> JobRow:
    row = await scope.get(session, table, id, lock=lock)
    if row.status == "running":
        raise Conflict(f"{id} is still running. Cancel it first.", "id", "job_running")
    return row


class JobRunner(ABC):
    table: ClassVar[type[JobRow]]

    def __init__(self, database: Database) -> None:
        self.database = database

    @abstractmethod
    async def work(self, scope: Scope, id: str) -> None: ...

    async def run(self, scope: Scope, id: str) -> None:
        """Work until done, or until some replica marks the job as canceled."""
        if not await self._is_running(scope, id):
            return
        await self.change(scope, id, started_at=now())
        working = asyncio.create_task(self.work(scope, id))
        try:
            while not (await asyncio.wait([working], timeout=_CHECK_EVERY_S))[0]:
                # While the database is away the work goes on, so that what it has paid for is saved later.
                with suppress(DatabaseUnavailable, Overloaded):
                    if not await self._is_running(scope, id):
                        return
            try:
                working.result()
            except ServiceError:
                if await self._is_running(scope, id):  # A canceled job may have lost its dataset version.
                    raise
        finally:
            working.cancel()
            await asyncio.gather(working, return_exceptions=True)

    async def fail(self, scope: Scope, id: str, error: ServiceError) -> None:
        async with self.database.write() as session:
            await fail_running(session, scope, self.table, id, error)

    async def progress(self, scope: Scope, id: str) -> int:
        async with self.database.read() as session:
            return await session.scalar(select(self.table.done).filter_by(id=id)) or 0

    async def change(self, scope: Scope, id: str, **values: Any) -> None:
        async with self.database.write() as session:
            await change_running(session, scope, self.table, id, **values)

    async def _is_running(self, scope: Scope, id: str) -> bool:
        """A job that was canceled may have been deleted too."""
        async with self.database.read() as session:
            query = select(self.table.status).where(scope.owns(self.table), self.table.id == id)
            return await session.scalar(query) == "running"

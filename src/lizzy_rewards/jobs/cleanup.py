"""The hourly task that deletes expired rows and abandoned temporary files."""

import asyncio
from datetime import timedelta

from sqlalchemy import delete, select, tuple_, update

from lizzy_rewards.core.ids import now
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.tables import (
    BarredSubjectRow,
    CaptureCountRow,
    EventRow,
    FeedbackRow,
    IdempotencyRow,
    RolloutRow,
    RunRequestRow,
    RunRow,
    StepRow,
    VerdictRow,
)
from lizzy_rewards.settings import Settings
from lizzy_rewards.workers.spools import remove_abandoned_spools

_ROWS_AT_ONCE = 2000


async def clean_up(database: Database, settings: Settings) -> None:
    await asyncio.to_thread(remove_abandoned_spools)
    await _delete_expired(database, settings)
    await _close_old_steps(database, settings)


async def _delete_expired(database: Database, settings: Settings) -> None:
    """Uses short transactions, so that other writers are not blocked for long."""
    for table, hours in (
        (IdempotencyRow, settings.idempotency_ttl_hours),
        (VerdictRow, settings.verdict_ttl_hours),
        (RunRequestRow, settings.idempotency_ttl_hours),
        (RolloutRow, settings.rollout_ttl_days * 24),
        (CaptureCountRow, 48),
        (EventRow, 30 * 24),
        (BarredSubjectRow, 2),
        (FeedbackRow, FeedbackRow.wait_hours),
    ):
        key = table.__mapper__.primary_key
        is_expired = table.created_at < now() - timedelta(hours=hours)
        if table is FeedbackRow:
            is_expired &= FeedbackRow.call_id.is_(None)
        some = select(*key).where(is_expired).limit(_ROWS_AT_ONCE).with_for_update(skip_locked=True)
        statement = delete(table).where(tuple_(*key).in_(some)).returning(key[0])
        removed = _ROWS_AT_ONCE
        while removed == _ROWS_AT_ONCE:
            async with database.write() as session:
                removed = len((await session.execute(statement)).all())


async def _close_old_steps(database: Database, settings: Settings) -> None:
    """A step remembers its groups in case more rollouts come. A run that nobody finishes would keep them all."""
    is_old = StepRow.updated_at < now() - timedelta(hours=settings.open_step_ttl_hours)
    of_open_runs = select(StepRow.id).join(RunRow, RunRow.id == StepRow.run_id).where(RunRow.status == "open")
    some = of_open_runs.where(is_old, StepRow.groups.is_not(None)).limit(_ROWS_AT_ONCE)
    some = some.with_for_update(skip_locked=True, of=StepRow)
    statement = update(StepRow).where(StepRow.id.in_(some)).values(groups=None).returning(StepRow.id)
    closed = _ROWS_AT_ONCE
    while closed == _ROWS_AT_ONCE:
        async with database.write() as session:
            closed = len((await session.execute(statement)).all())

"""A cache of judges' verdicts for one project and mode. A database error counts as a cache miss."""

import asyncio
import contextlib
from datetime import timedelta
from typing import Any

from lizzy_rewards.calls.erasing import erase_barred_verdicts
from lizzy_rewards.core.ids import now
from lizzy_rewards.db.engine import Database, upsert
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import VerdictRow
from lizzy_rewards.errors import DatabaseUnavailable, Overloaded
from lizzy_rewards.scoring.types import JudgeVerdict

_GATHER_S = 0.02
_SETTLE_WITHIN_S = 1  # an import may hold SQLite's writer, and scoring must go on


class StoredVerdicts:
    def __init__(self, database: Database, scope: Scope, max_age: timedelta) -> None:
        self._database = database
        self._scope = scope
        self._max_age = max_age
        self._unwritten: dict[bytes, dict[str, Any]] = {}
        self._writer: asyncio.Task[None] | None = None
        self._written = asyncio.Event()

    async def get(self, keys: list[bytes]) -> dict[bytes, JudgeVerdict]:
        fresh = VerdictRow.created_at > now() - self._max_age
        with contextlib.suppress(DatabaseUnavailable, Overloaded):
            async with self._database.read() as session:
                rows = await session.scalars(
                    self._scope.select(VerdictRow).where(VerdictRow.key.in_(keys), fresh)
                )
                return {row.key: JudgeVerdict(row.label, row.reasoning) for row in rows}
        return {}

    def put(self, key: bytes, verdict: JudgeVerdict, about: bytes | None = None) -> None:
        """Written in the background, so that a verdict that was paid for outlives a canceled request."""
        self._unwritten[key] = verdict._asdict() | {"about": about}
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())

    async def settle(self) -> None:
        if self._writer and not self._writer.done():
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_SETTLE_WITHIN_S):
                    # The current write may have begun before the last `put`, so wait for the next one too.
                    for _ in range(2 if self._unwritten else 1):
                        if not self._writer.done():
                            await self._written.wait()

    async def _write(self) -> None:
        while self._unwritten:
            await asyncio.sleep(_GATHER_S)
            verdicts, self._unwritten = self._unwritten, {}
            scope = self._scope._asdict()
            # Sorted, so that two replicas cannot deadlock.
            rows = [{**scope, "key": key, "created_at": now(), **verdicts[key]} for key in sorted(verdicts)]
            with contextlib.suppress(DatabaseUnavailable, Overloaded):
                async with self._database.write() as session:
                    insert = upsert(session, VerdictRow)
                    newer = {
                        name: insert.excluded[name] for name in ("label", "reasoning", "about", "created_at")
                    }
                    has_expired = VerdictRow.created_at <= now() - self._max_age
                    statement = insert.on_conflict_do_update(
                        index_elements=[*scope, "key"], set_=newer, where=has_expired
                    )
                    await session.execute(statement, rows)
                    await erase_barred_verdicts(session, self._scope, VerdictRow.key.in_(verdicts))
            written, self._written = self._written, asyncio.Event()
            written.set()

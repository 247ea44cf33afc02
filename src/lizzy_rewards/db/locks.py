"""Locks on more than a row. SQLite has one writer, and needs none."""

import hashlib

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.engine import is_postgres
from lizzy_rewards.db.scope import Scope


async def lock_scope(session: AsyncSession, scope: Scope, purpose: str, shared: bool = False) -> None:
    """Transactions that name the same scope and purpose take turns, unless both share the lock."""
    if is_postgres(session):
        number = int.from_bytes(hashlib.sha256(repr((scope, purpose)).encode()).digest()[:7])
        lock = func.pg_advisory_xact_lock_shared if shared else func.pg_advisory_xact_lock
        await session.execute(select(lock(-number)))

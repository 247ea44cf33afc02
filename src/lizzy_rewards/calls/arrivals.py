"""What waits for new calls. It is told within the transaction that stores them, so it misses none."""

from collections.abc import Collection

from sqlalchemy import ColumnElement
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.following import queue_calls
from lizzy_rewards.calls.naming import attach_ratings
from lizzy_rewards.db.scope import Scope


async def announce(
    session: AsyncSession, scope: Scope, arrived: ColumnElement[bool], also_named: Collection[str] = ()
) -> None:
    """Call it late in the transaction, since ratings wait from then on. `also_named` has reused response IDs."""
    await attach_ratings(session, scope, arrived, also_named)
    await queue_calls(session, scope, arrived)

"""Making, changing and revoking the keys of one project and mode."""

from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.auth import keys
from lizzy_rewards.auth.keys import Caller, Role
from lizzy_rewards.core.ids import now
from lizzy_rewards.db.bulk import count
from lizzy_rewards.db.locks import lock_scope
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import ApiKeyRow
from lizzy_rewards.errors import Conflict, Forbidden, InvalidInput
from lizzy_rewards.keys.schemas import Key, KeyCreate, KeyUpdate
from lizzy_rewards.web.deleting import Deletion
from lizzy_rewards.web.pagination import Page, PageQuery, page_of


async def create(session: AsyncSession, caller: Caller, asked: KeyCreate, token: str) -> Key:
    expires_at = await _within_reach(session, caller, asked.expires_at)
    row = await keys.add_key(
        session, caller.scope, token, Role(asked.role), asked.reward, asked.name, expires_at
    )
    row.created_by = caller.key_id
    return Key.of(row)


async def get(session: AsyncSession, scope: Scope, id: str) -> Key:
    return Key.of(await scope.get(session, ApiKeyRow, id))


async def find(session: AsyncSession, scope: Scope, query: PageQuery) -> Page[Key]:
    rows, has_more = await page_of(session, scope, ApiKeyRow, query)
    return Page(data=list(map(Key.of, rows)), has_more=has_more)


async def update(session: AsyncSession, caller: Caller, id: str, changes: KeyUpdate) -> Key:
    row = await caller.scope.get(session, ApiKeyRow, id, lock=True)
    if changes.expires_at:
        if keys.status_of(row) != "active":
            raise Conflict(f"{id} is {keys.status_of(row)}, and stays so. Make a new key.", "id", "key_ended")
        row.expires_at = await _within_reach(session, caller, changes.expires_at)
    row.name = changes.name or row.name
    return Key.of(row)


async def plan_revocation(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    if lock:
        await lock_scope(session, scope, "keys")  # Two admins could otherwise revoke each other.
    row = await scope.get(session, ApiKeyRow, id, lock=lock)
    others = (scope.owns(ApiKeyRow), ApiKeyRow.role == Role.ADMIN.value, ApiKeyRow.id != id, keys.is_active())
    objection = None
    if not await count(session, ApiKeyRow, *others):
        message = (
            "This is the last admin key, and another can then be made only on the server. Pass ?force=true."
        )
        objection = Conflict(message, "id", "last_admin_key")

    async def revoke() -> None:
        row.revoked_at = row.revoked_at or now()

    return Deletion({"keys": 1}, revoke, objection)


async def _within_reach(
    session: AsyncSession, caller: Caller, expires_at: datetime | None
) -> datetime | None:
    """A key that could make or extend one to outlast itself would never really expire."""
    own = (await session.get_one(ApiKeyRow, caller.key_id)).expires_at
    if expires_at and own and expires_at > own:
        message = f"Your own key expires at {own:%Y-%m-%dT%H:%M:%SZ}, and cannot give another a longer life."
        raise Forbidden(message, "expires_at", "beyond_reach")
    if expires_at and expires_at <= now():
        raise InvalidInput("'expires_at' must lie in the future.", "expires_at")
    return expires_at or own

"""Finding the caller from an Authorization header."""

import base64
from datetime import datetime

from async_lru import alru_cache
from cachetools import TTLCache
from sqlalchemy import update

from lizzy_rewards.auth import keys
from lizzy_rewards.auth.keys import Caller
from lizzy_rewards.core.ids import now
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.tables import ApiKeyRow
from lizzy_rewards.errors import Unauthenticated

_NOTE_EVERY_S = 55


class Authenticator:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._identify_cached = alru_cache(maxsize=1024, ttl=1)(self._identify)
        self._noted: TTLCache[str, bool] = TTLCache(maxsize=10_000, ttl=_NOTE_EVERY_S)
        self._unsaved: dict[str, datetime] = {}

    async def identify(self, authorization: str | None, cached: bool = False) -> Caller:
        """With `cached`, a revoked key works for up to a second longer, which saves a database read."""
        if not authorization:
            raise Unauthenticated("Send an API key as 'Authorization: Bearer lz_…'.", code="missing_api_key")
        identify = self._identify_cached if cached else self._identify
        return await identify(authorization)

    async def _identify(self, authorization: str) -> Caller:
        token = _token_in(authorization)
        if not keys.TOKEN.fullmatch(token):
            raise Unauthenticated(
                "Expected 'Authorization: Bearer' and a key that starts with lz_test_ or lz_live_."
            )
        async with self._database.read() as session:
            caller = await keys.identify(session, token)
        self.note_use(caller)
        return caller

    def note_use(self, caller: Caller) -> None:
        """It is saved later, so that no request waits for a write."""
        if caller.key_id not in self._noted:
            self._noted[caller.key_id] = True
            self._unsaved[caller.key_id] = now()

    async def save_uses(self) -> None:
        uses = sorted(self._unsaved.items())
        if uses:
            async with self._database.write() as session:
                for id, time in uses:
                    await session.execute(update(ApiKeyRow).filter_by(id=id).values(last_used_at=time))
        for id, _ in uses:
            del self._unsaved[id]


def _token_in(authorization: str) -> str:
    scheme, _, credentials = authorization.partition(" ")
    if scheme.lower() == "bearer":
        return credentials.strip()
    if scheme.lower() != "basic":
        return ""
    try:
        user, _, password = base64.b64decode(credentials).partition(b":")
    except ValueError:
        return ""
    return (password or user).decode("latin-1")

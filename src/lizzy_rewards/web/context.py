"""What a route is handed: its caller, the app's services, and ways to store and to compute."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic_core import from_json
from sqlalchemy.ext.asyncio import AsyncSession
from starlette.requests import ClientDisconnect, Request

from lizzy_rewards.auth.keys import Caller, Role
from lizzy_rewards.core.crypto import Cipher
from lizzy_rewards.core.fairness import tenant
from lizzy_rewards.core.schemas import Resource
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import JobRow
from lizzy_rewards.web.idempotency import IdempotencyKey, Replay
from lizzy_rewards.web.services import Services

_LARGE_BYTES = 128 * 1024

T = TypeVar("T")
ModelT = TypeVar("ModelT", bound=BaseModel)


class _Named(BaseModel):
    id: str


class Context:
    caller: Caller
    scope: Scope
    role: Role
    content: Any = None  # what an idempotency key is compared on: the parsed body, or an upload's hash
    status: int | None = None  # set it to answer with another status than the route's own
    replayed = False
    is_confirmed = True  # False if the key is only remembered, while the database is away
    body_bytes = 0
    _key: IdempotencyKey | None = None

    def __init__(self, request: Request) -> None:
        self.arrived_at = monotonic()
        self.request = request
        self.services: Services = request.scope["state"]["services"]
        self.settings = self.services.settings
        self.db = self.services.db
        self._headers: dict[bytes, bytes] = dict(reversed(request.scope["headers"]))

    def header(self, name: bytes) -> str | None:
        """As `request.headers.get`, which is too slow for /score."""
        value = self._headers.get(name)
        return None if value is None else value.decode("latin-1")

    @property
    def will_retry(self) -> bool:
        """The caller sends again whatever is retryable, as our client does."""
        return self._headers.get(b"lizzy-will-retry") == b"true"

    @property
    def request_id(self) -> str:
        return str(self.request.scope["request_id"])

    @property
    def public_url(self) -> str:
        """The server's root, as this caller reached it."""
        return f"{self.request.url.scheme}://{self.request.url.netloc}{self.settings.root_path}"

    @property
    def cipher(self) -> Cipher:
        return self.services.keyring.cipher

    def act_as(self, caller: Caller) -> None:
        self.request.scope["caller"] = self.caller = caller
        self.scope = caller.scope
        self.role = caller.role
        tenant.set(caller.scope)

    async def replay_if_repeated(self) -> None:
        """Call after the role checks and before slow preparation. `store` replays too."""
        key = await self._idempotency_key()
        if key:
            async with self.db.read() as session:
                await key.replay_if_used(session)

    async def store(self, work: Callable[[AsyncSession], Awaitable[ModelT]]) -> ModelT:
        """Run `work` in a transaction, at most once per idempotency key, and commit before answering."""
        key = await self._idempotency_key()
        async with self.db.write() as session:
            if key:
                await key.take(session)
            response = await work(session)
            if key:
                await session.flush()
                await key.record(session, response)
        return response

    async def store_id(self, create: Callable[[AsyncSession], Awaitable[Resource | JobRow]]) -> str:
        """Like `store`, but keeps only the object's ID, so that a replay shows its current state."""

        async def work(session: AsyncSession) -> _Named:
            return _Named(id=(await create(session)).id)

        try:
            return (await self.store(work)).id
        except Replay as replay:
            self.replayed = True
            return str(from_json(replay.response)["id"])

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        """For work that grows with the body. For a large one it runs in a thread, to let other requests in."""
        if self.body_bytes <= _LARGE_BYTES:
            return function(*arguments)
        return await asyncio.get_running_loop().run_in_executor(
            self.services.body_thread, function, *arguments
        )

    def while_connected(self, work: Awaitable[T]) -> Awaitable[T]:
        """Await `work`, and cancel it if the client hangs up."""
        return self.services.watchdog.run(work, self._wait_for_disconnect)

    async def _wait_for_disconnect(self) -> ClientDisconnect:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass
        return ClientDisconnect()

    async def _idempotency_key(self) -> IdempotencyKey | None:
        request = self.request
        key = self.header(b"idempotency-key")
        if key is None or self._key:
            return self._key
        # A plain FastAPI route leaves `content` unset, so its raw body is compared.
        content = (await request.body()).hex() if self.content is None else self.content
        query = sorted([name, value] for name, value in request.query_params.multi_items() if name != "wait")
        compared = [self.role, request.scope["route"].path, request.path_params, query, content]
        hash_key = self.services.keyring.fingerprint_key
        self._key = await self.compute(
            IdempotencyKey.of, self.scope, key.encode("latin-1"), compared, hash_key
        )
        return self._key

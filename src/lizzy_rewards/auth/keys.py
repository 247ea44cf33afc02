"""API keys. Only a hash is stored; a token is random enough to need no stretching."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.ids import now
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import ApiKeyRow, RewardRow
from lizzy_rewards.errors import Forbidden, InvalidInput, NotFound, Unauthenticated

TOKEN = re.compile(r"lz_(?:test|live)_[0-9A-Za-z]{20,100}")
_PROJECT = re.compile(r"\w[\w .-]{0,63}")


class Role(StrEnum):
    ADMIN = "admin"
    PILOT = "pilot"
    SCORER = "scorer"
    INGEST = "ingest"


class Caller(NamedTuple):
    key_id: str
    scope: Scope
    role: Role
    reward: str | None = None  # If set, the key may only score with this reward.


def new_token(scope: Scope) -> str:
    return f"lz_{'live' if scope.livemode else 'test'}_{secrets.token_hex(24)}"


async def create_key(session: AsyncSession, scope: Scope, role: Role) -> str:
    token = new_token(scope)
    await add_key(session, scope, token, role)
    return token


async def add_key(
    session: AsyncSession,
    scope: Scope,
    token: str,
    role: Role,
    reward: str | None = None,
    name: str | None = None,
    expires_at: datetime | None = None,
) -> ApiKeyRow:
    """`reward` is the ID or lookup key of the one reward that the key is limited to."""
    if not _PROJECT.fullmatch(scope.project):
        raise InvalidInput("Use up to 64 letters, digits, spaces, dots, hyphens and underscores.", "project")
    if reward is not None and role is not Role.SCORER:
        raise InvalidInput("A key that is limited to a reward has the role 'scorer'.", "role")
    reward_id = None if reward is None else await _id_of_reward(session, scope, reward)
    row = scope.new(
        ApiKeyRow,
        token_hash=hash_token(token),
        role=role.value,
        reward_id=reward_id,
        name=name,
        expires_at=expires_at,
    )
    session.add(row)
    return row


def is_active() -> ColumnElement[bool]:
    return ApiKeyRow.revoked_at.is_(None) & (ApiKeyRow.expires_at.is_(None) | (ApiKeyRow.expires_at > now()))


def status_of(key: ApiKeyRow) -> Literal["active", "expired", "revoked"]:
    if key.revoked_at:
        return "revoked"
    return "expired" if key.expires_at and key.expires_at <= now() else "active"


async def list_keys(session: AsyncSession) -> Sequence[ApiKeyRow]:
    return (await session.scalars(select(ApiKeyRow).order_by(ApiKeyRow.id))).all()


async def admin_key(session: AsyncSession, scope: Scope) -> ApiKeyRow | None:
    """The oldest admin key that still works."""
    query = scope.select(ApiKeyRow).filter_by(role=Role.ADMIN.value).where(is_active())
    return await session.scalar(query.order_by(ApiKeyRow.id).limit(1))


async def revoke_key(session: AsyncSession, id_or_token: str) -> ApiKeyRow:
    named = (ApiKeyRow.id == id_or_token) | (ApiKeyRow.token_hash == hash_token(id_or_token))
    key = await session.scalar(select(ApiKeyRow).where(named))
    if key is None:
        raise NotFound("There is no such key. `lizzy keys list` shows their IDs.")
    key.revoked_at = key.revoked_at or now()
    return key


async def identify(session: AsyncSession, token: str) -> Caller:
    key = await session.scalar(select(ApiKeyRow).filter_by(token_hash=hash_token(token), revoked_at=None))
    if key is None:
        raise Unauthenticated("The API key is unknown or revoked.")
    if status_of(key) == "expired":
        raise Unauthenticated(
            f"The API key expired at {key.expires_at:%Y-%m-%dT%H:%M:%SZ}.", code="expired_api_key"
        )
    return caller_of(key)


def caller_of(key: ApiKeyRow) -> Caller:
    return Caller(key.id, Scope.of(key), Role(key.role), key.reward_id)


def only_scores(caller: Caller) -> Forbidden:
    return Forbidden(f"This key may only score with {caller.reward}.")


def hash_token(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


async def _id_of_reward(session: AsyncSession, scope: Scope, reward: str) -> str:
    named = (RewardRow.id == reward) | (RewardRow.lookup_key == reward)
    id = await session.scalar(select(RewardRow.id).where(scope.owns(RewardRow), named))
    if id is None:
        raise NotFound("No reward in this project and mode has that ID or lookup key.", "reward")
    return id

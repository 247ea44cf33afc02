"""The console's sessions, and one-time links that start one. Each stands for a key, and only its hash is stored."""

import secrets
import shlex
import sys
from datetime import timedelta
from pathlib import Path

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.auth.keys import Caller, caller_of, hash_token, is_active
from lizzy_rewards.core.ids import now
from lizzy_rewards.db.tables import ApiKeyRow, SignInRow
from lizzy_rewards.errors import Unauthenticated

_LINK_LASTS = timedelta(hours=1)


def key_command(data_dir: Path) -> str:
    """Makes a key for a server on SQLite, from any folder and with nothing activated."""
    folder = shlex.quote(str(data_dir.resolve()))
    return (
        f"LIZZY_DATA_DIR={folder} {shlex.quote(sys.executable)} -m lizzy_rewards.cli keys create --mode test"
    )


async def create_link(session: AsyncSession, key_id: str) -> str:
    return await _create(session, key_id, _LINK_LASTS, is_link=True)


async def use_link(session: AsyncSession, code: str) -> str:
    """Uses up the link, and returns the ID of its key."""
    used = delete(SignInRow).where(_is_valid(code, is_link=True)).returning(SignInRow.key_id)
    key_id = await session.scalar(used)
    if key_id is None:
        raise Unauthenticated("This link has been used, or has expired. Sign in with a key.")
    return key_id


async def start(session: AsyncSession, key_id: str, length: timedelta) -> str:
    return await _create(session, key_id, length, is_link=False)


async def identify(session: AsyncSession, token: str) -> Caller:
    query = select(ApiKeyRow).where(is_active()).join(SignInRow).where(_is_valid(token, is_link=False))
    key = await session.scalar(query)
    if key is None:
        raise Unauthenticated("Your session has ended. Sign in again.")
    return caller_of(key)


async def end(session: AsyncSession, token: str) -> None:
    await session.execute(delete(SignInRow).filter_by(token_hash=hash_token(token)))


async def _create(session: AsyncSession, key_id: str, length: timedelta, is_link: bool) -> str:
    await session.execute(delete(SignInRow).where(SignInRow.expires_at < now()))
    token = secrets.token_hex(24)
    session.add(
        SignInRow(token_hash=hash_token(token), key_id=key_id, is_link=is_link, expires_at=now() + length)
    )
    return token


def _is_valid(token: str, is_link: bool) -> ColumnElement[bool]:
    return (
        (SignInRow.token_hash == hash_token(token))
        & (SignInRow.is_link == is_link)
        & (SignInRow.expires_at > now())
    )

"""A reward's secrets, which are stored encrypted and belong to one URL."""

import hashlib
from collections.abc import Sequence
from time import time

from sqlalchemy import exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core import strict_json
from lizzy_rewards.core.crypto import Cipher, WrongKey
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import PartRow, RewardRow, SecretRow
from lizzy_rewards.errors import InvalidInput, ScorerUnavailable
from lizzy_rewards.scoring.registry import Secrets
from lizzy_rewards.validation import JsonObject
from lizzy_rewards.web.deleting import Deletion

_SIGNING_SECRET = "secret"
_OVERLAP_S = 24 * 3600
_MAX_RETIRING = 4


async def save(session: AsyncSession, cipher: Cipher, reward: RewardRow, url: str, given: JsonObject) -> None:
    """Set the given secrets and keep the others. A replaced signing secret goes on signing for a day."""
    row = await _row(session, reward, url)
    if row is None:
        row = SecretRow(**Scope.of(reward)._asdict(), reward_id=reward.id, url_hash=url_hash(url))
        session.add(row)
    old = _decrypt(cipher, row) if row.ciphertext else Secrets()
    current = {name: value for name, value in (old.current | given).items() if value}
    retiring = {secret: until for secret, until in old.retiring.items() if until > time()}
    if _SIGNING_SECRET in old.current:
        retiring[old.current[_SIGNING_SECRET]] = time() + _OVERLAP_S
    retiring.pop(current.get(_SIGNING_SECRET, ""), None)
    newest_retiring = dict(list(retiring.items())[-_MAX_RETIRING:])
    # The reward's ID and URL are encrypted with the secrets, so that the ciphertext is useless in another row.
    content = [_binding(row), current, newest_retiring]
    row.ciphertext = cipher.encrypt(strict_json.dumps(content).encode())
    row.names = list(current)
    reward.secrets_version += 1


async def plan_deletion(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    reward = await scope.get(session, RewardRow, id, lock=lock)
    names = await names_by_url(session, scope, [id])

    async def erase() -> None:
        # The rows stay, empty, so that the reward gives errors instead of calling its endpoint unsigned.
        await session.execute(update(SecretRow).filter_by(reward_id=id).values(ciphertext=None, names=[]))
        reward.secrets_version += 1

    return Deletion({"secrets": sum(map(len, names.values()))}, erase)


async def load(session: AsyncSession, cipher: Cipher, reward: RewardRow, url: str | None) -> Secrets:
    row = await _row(session, reward, url) if url else None
    if row is None:
        return Secrets()
    if row.ciphertext is None:
        raise ScorerUnavailable(
            f"Its secrets were erased. Set them again with PUT /rewards/{reward.id}/secrets."
        )
    return _decrypt(cipher, row)


async def require_resent(session: AsyncSession, reward: RewardRow, old_url: str, given: JsonObject) -> None:
    row = await _row(session, reward, old_url)
    if row is None:
        return
    for name in row.names:
        if name not in given:
            message = f"A secret belongs to one URL. Send '{name}' again with the new one."
            raise InvalidInput(message, f"config.{name}", "secret_required")


async def names_by_url(
    session: AsyncSession, scope: Scope, ids: Sequence[str]
) -> dict[tuple[str, bytes | None], list[str]]:
    rows = await session.scalars(scope.select(SecretRow).where(SecretRow.reward_id.in_(ids)))
    return {(row.reward_id, row.url_hash): row.names for row in rows}


async def holds_any(session: AsyncSession, reward: RewardRow) -> bool:
    return bool(await holders_among(session, [reward.id]))


async def holders_among(session: AsyncSession, ids: Sequence[str]) -> set[str]:
    """The rewards of which any revision has a secret, or any part of one, at any depth."""
    reached = (
        select(RewardRow.id.label("whole"), RewardRow.id).where(RewardRow.id.in_(ids)).cte(recursive=True)
    )
    parts = select(reached.c.whole, PartRow.part_id).join_from(
        PartRow, reached, PartRow.reward_id == reached.c.id
    )
    reached = reached.union(parts)
    held = exists().where(SecretRow.reward_id == reached.c.id, SecretRow.ciphertext.is_not(None))
    return set(await session.scalars(select(reached.c.whole).where(held)))


def url_hash(url: str) -> bytes:
    return hashlib.sha256(url.encode()).digest()


async def _row(session: AsyncSession, reward: RewardRow, url: str) -> SecretRow | None:
    return await session.scalar(
        Scope.of(reward).select(SecretRow).filter_by(reward_id=reward.id, url_hash=url_hash(url))
    )


def _binding(row: SecretRow) -> str:
    return f"{row.reward_id} {row.url_hash.hex()}"


def _decrypt(cipher: Cipher, row: SecretRow) -> Secrets:
    try:
        binding, current, retiring = strict_json.loads(cipher.decrypt(row.ciphertext or b""))
    except WrongKey:
        binding = None
    if binding != _binding(row):
        raise ScorerUnavailable("Its secrets do not open under this server's encryption key.")
    return Secrets(current, retiring)

"""The keys that belong to a database."""

import secrets
from dataclasses import dataclass, field

from sqlalchemy import select

from lizzy_rewards.core.crypto import KEY_FILE, Cipher, WrongKey, generated_key
from lizzy_rewards.db.engine import Database, upsert
from lizzy_rewards.db.tables import EventEndpointRow, KeyringRow, SecretRow
from lizzy_rewards.errors import SetupError
from lizzy_rewards.settings import Settings

_FINGERPRINT = "fingerprint"


@dataclass(frozen=True)
class Keyring:
    cipher: Cipher
    # Random and stored encrypted, so that fingerprints stay valid when the operator's key changes.
    fingerprint_key: bytes = field(repr=False)


async def open_keyring(database: Database, settings: Settings) -> Keyring:
    """Checks the operator's key against the database, before anything is encrypted with it."""
    key = settings.secret_key.get_secret_value() if settings.secret_key else generated_key(settings.data_dir)
    cipher = Cipher([key, *(other.get_secret_value() for other in settings.other_secret_keys)])
    async with database.write() as session:
        fresh = {"name": _FINGERPRINT, "ciphertext": cipher.encrypt(secrets.token_bytes(32))}
        await session.execute(upsert(session, KeyringRow).values(fresh).on_conflict_do_nothing())
        ciphertext = (await session.scalars(select(KeyringRow.ciphertext).filter_by(name=_FINGERPRINT))).one()
    try:
        return Keyring(cipher, cipher.decrypt(ciphertext))
    except WrongKey:
        raise SetupError(
            "The encryption key does not fit this database. Set LIZZY_SECRET_KEY to the key that it was "
            f"made with; a generated one is in {KEY_FILE} in the first server's data folder."
        ) from None


async def reencrypt(database: Database, cipher: Cipher) -> int:
    """Encrypt all secrets again under the current key, in one transaction. Returns how many sets there are."""
    async with database.write() as session:
        reward_secrets = (
            await session.scalars(
                select(SecretRow).where(SecretRow.ciphertext.is_not(None)).with_for_update()
            )
        ).all()
        endpoints = (await session.scalars(select(EventEndpointRow).with_for_update())).all()
        rows: list[SecretRow | EventEndpointRow | KeyringRow] = [
            *reward_secrets,
            *endpoints,
            *await session.scalars(select(KeyringRow).with_for_update()),
        ]
        for row in rows:
            try:
                row.ciphertext = cipher.encrypt(cipher.decrypt(row.ciphertext or b""))
            except WrongKey:
                raise SetupError(
                    "A secret opens under none of the keys. Add its key to LIZZY_OTHER_SECRET_KEYS."
                ) from None
    return len(reward_secrets) + len(endpoints)

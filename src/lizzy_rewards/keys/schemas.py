"""The shapes of keys."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from lizzy_rewards.auth.keys import status_of
from lizzy_rewards.core.schemas import Resource, with_examples
from lizzy_rewards.db.tables import ApiKeyRow
from lizzy_rewards.validation import Input, Label, Time

RoleName = Literal["admin", "pilot", "scorer", "ingest"]


class KeyUpdate(Input):
    name: Label | None = None
    expires_at: Time | None = Field(None, description="No later than the key that asks expires.")

    model_config = with_examples({"name": "nightly trainer"})


class KeyCreate(KeyUpdate):
    """Without `expires_at`, it expires with the key that makes it, if that does."""

    role: RoleName = Field(description="What it may do.")
    reward: Label | None = Field(
        None, description="Limit a `scorer` to this reward, by its ID or lookup key."
    )

    model_config = with_examples({"name": "support bot", "role": "ingest"})


class Key(Resource):
    object: Literal["distill_key"] = "distill_key"
    name: str | None
    role: RoleName = Field(description="What it may do.")
    reward: str | None = Field(description="The ID of the one reward that it may score with.")
    status: Literal["active", "expired", "revoked"] = Field(description="Only an `active` key is taken.")
    expires_at: datetime | None
    last_used_at: datetime | None = Field(description="To within a minute.")
    revoked_at: datetime | None
    created_by: str | None = Field(
        description="The ID of the key that made it. Null for one made on the server."
    )
    token: str | None = Field(
        None, description="The key itself. Only the first answer to its creation has it."
    )

    @classmethod
    def of(cls, row: ApiKeyRow) -> "Key":
        same = ("name", "role", "expires_at", "last_used_at", "revoked_at", "created_by")
        fields: dict[str, Any] = {name: getattr(row, name) for name in same}
        return cls(**cls.common_fields(row), **fields, reward=row.reward_id, status=status_of(row))

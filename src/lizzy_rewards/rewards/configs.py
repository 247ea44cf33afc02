"""Checking the config that a caller sent, and separating its secrets from it."""

from dataclasses import dataclass, field

from lizzy_rewards.auth.keys import Role
from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import Forbidden, InvalidInput, TooLarge
from lizzy_rewards.scoring.registry import Kind
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.validation import JsonObject


@dataclass(frozen=True)
class CheckedConfig:
    kind: Kind
    config: JsonObject  # without its secrets
    warnings: list[Notice]
    secrets: JsonObject = field(repr=False)


async def check_config(kind: Kind, config: JsonObject, role: Role) -> CheckedConfig:
    """This can take seconds, so call it while holding no database connection."""
    secrets = kind.secrets_in(config)
    if secrets and role is Role.PILOT:
        raise Forbidden(
            "A key with the role 'pilot' may not supply a secret.", f"config.{next(iter(secrets))}"
        )
    limit = kind.facilities.settings.max_config_bytes
    if len(strict_json.dumps(config).encode()) > limit:
        raise TooLarge(f"The config is larger than {limit:,} bytes.", "config", "config_too_large")
    try:
        reviewed = await kind.review(config)
    except InvalidInput as error:
        raise error.under("config") from None
    readable = {
        name: value for name, value in reviewed.config.items() if name not in kind.secrets_model.model_fields
    }
    return CheckedConfig(kind, readable, reviewed.warnings, secrets)


async def check_unsaved_config(kind: Kind, config: JsonObject, role: Role) -> CheckedConfig:
    if kind.learns:
        raise InvalidInput(
            "This kind scores only once it is trained. Create the reward, and test that.", "kind"
        )
    return await check_config(kind, config, role)

"""Signatures as Standard Webhooks specifies."""

from base64 import b64decode
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, Field
from standardwebhooks import Webhook

SHORTEST_SECRET = 24  # bytes, by the specification


def can_sign_with(secret: str) -> bool:
    try:
        Webhook(secret)
    except Exception:  # The library raises several types of error for a bad secret.
        return False
    return len(b64decode(secret.removeprefix("whsec_") + "==")) >= SHORTEST_SECRET


def _check_secret(secret: str) -> str:
    if not can_sign_with(secret):
        raise ValueError(
            f"must be whsec_ followed by at least {SHORTEST_SECRET} bytes in base64, "
            "as from: echo whsec_$(openssl rand -base64 32)"
        )
    return secret


SigningSecret = Annotated[str, Field(max_length=1000), AfterValidator(_check_secret)]


def signature_headers(message_id: str, body: bytes, secrets: Sequence[str]) -> dict[str, str]:
    """One signature for each secret, so that an endpoint can change over in its own time."""
    if not secrets:
        return {}
    now = datetime.now(UTC)
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(
            Webhook(secret).sign(message_id, now, body.decode()) for secret in secrets
        ),
    }

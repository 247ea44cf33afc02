"""Taking our secrets out of what another server says back."""

import base64
import json
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

REDACTED = "[redacted]"
_SHORTEST_SECRET = 4  # a header such as "X-Version: 2" must not blank every 2
_SHORTEST_PIECE = 8


class Redactor:
    def __init__(self, secrets: Iterable[str]) -> None:
        spellings = {spelling for secret in secrets for spelling in _spellings(secret)}
        longest_first = sorted(spellings, key=len, reverse=True)
        self._pattern = (
            re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE) if spellings else None
        )

    def __call__(self, value: Any) -> Any:
        """Apply before shortening a text, or half a secret survives."""
        if self._pattern is None:
            return value
        if isinstance(value, str):
            return self._pattern.sub(REDACTED, value)
        if isinstance(value, dict):
            return {self(key): self(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self(item) for item in value]
        return REDACTED if type(value) is int and self._pattern.fullmatch(str(value)) else value


def _spellings(secret: str) -> set[str]:
    """The secret, and its pieces (the token of "Bearer token"), as servers commonly encode them."""
    pieces = {piece for piece in re.split(r"[\s;,=]+|^whsec_", secret) if len(piece) >= _SHORTEST_PIECE}
    if len(secret) >= _SHORTEST_SECRET:
        pieces.add(secret)
    return {
        spelling
        for piece in pieces
        for spelling in (
            piece,
            json.dumps(piece)[1:-1],
            piece.replace("/", "\\/"),
            quote(piece, safe=""),
            base64.b64encode(piece.encode()).decode().rstrip("="),
        )
    }

"""When to try again."""

import random
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from math import isfinite
from time import time

MAX_CONNECTION_ATTEMPTS = 4
MAX_ATTEMPTS = 8
_FIRST_WAIT_S = 0.1
_LONGEST_WAIT_S = 1.5


def is_transient(status: int) -> bool:
    return status in (408, 429) or status >= 500


def backoff_s(attempt: int) -> float:
    return min(_LONGEST_WAIT_S, _FIRST_WAIT_S * 2.0 ** min(attempt - 1, 10)) * random.uniform(0.5, 1)


def asked_wait_s(headers: Mapping[str, str]) -> float:
    """What the server asked for: retry-after-ms, or else Retry-After as seconds or a date."""
    for name, unit_s in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        try:
            if isfinite(seconds := float(headers.get(name, "")) * unit_s):
                return max(0, seconds)
        except ValueError:
            continue
    try:
        return max(0, parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time())
    except (ValueError, OverflowError):
        return 0

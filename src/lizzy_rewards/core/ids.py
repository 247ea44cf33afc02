"""Object IDs: a prefix and a ULID, so that they sort by age."""

import re
import secrets
from datetime import UTC, datetime, timedelta
from itertools import product

from ulid import ULID

ANY_ID = re.compile(r"\b[a-z]{3,4}_[0-9A-HJKMNP-TV-Z]{26}\b")
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def new_id(prefix: str, after: str | None = None) -> tuple[str, datetime]:
    """An ID and the time within it. It sorts behind `after`, even if the clock has stepped back."""
    ulid = ULID()
    if after and f"{prefix}_{ulid}" <= after:
        ulid = ULID.from_int(int(ULID.from_str(after.partition("_")[2])) + 1 + secrets.randbits(48))
    return f"{prefix}_{ulid}", _EPOCH + ulid.milliseconds * _MILLISECOND


def new_ids(prefix: str, count: int) -> tuple[list[str], datetime]:
    """Many IDs in order, far sooner than one by one. They differ in their last three characters."""
    first, time = new_id(prefix)
    stem = first[:-16] + first[-13:]  # The ULIDs of one millisecond differ only at their ends, so those stay.
    endings = map("".join, product(_DIGITS, repeat=3))
    return [stem + next(endings) for _ in range(count)], time


def is_id(text: str) -> bool:
    return ANY_ID.fullmatch(text) is not None


def first_id_after(prefix: str, time: datetime) -> str:
    """The lowest ID made later than `time`: a filter on age can then use the index on IDs."""
    milliseconds = max(0, (time - _EPOCH) // _MILLISECOND + 1)
    return f"{prefix}_{ULID.from_int(milliseconds << 80)}"


def now() -> datetime:
    return datetime.now(UTC)

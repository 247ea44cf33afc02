"""From a sender's body to calls that are ready to store. It runs in a worker, whose memory is limited."""

import gzip
import io
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from lizzy_rewards.calls.storing import serialise
from lizzy_rewards.capture import litellm, otlp, spans
from lizzy_rewards.capture.logged import Logged
from lizzy_rewards.capture.skipping import EXPLANATIONS, LOSSES, Reason, Skip
from lizzy_rewards.errors import InvalidInput, ServiceError, TooLarge
from lizzy_rewards.validation import JsonObject

T = TypeVar("T")

_GZIP_MAGIC = b"\x1f\x8b"


@dataclass
class Batch:
    calls: list[tuple[JsonObject, str | None]] = field(
        default_factory=list
    )  # as `Logged.as_calls` gives them
    skipped: Counter[Reason] = field(default_factory=Counter)
    first_loss: str | None = None

    def skip(self, reason: Reason, cause: str | None = None) -> None:
        self.skipped[reason] += 1
        if reason in LOSSES and self.first_loss is None:
            self.first_loss = f"A model call was not stored. {cause or EXPLANATIONS[reason]}"


def read_traces(body: bytes, max_bytes: int, is_protobuf: bool) -> Batch:
    read = otlp.read_protobuf if is_protobuf else otlp.read_json
    return _batch_of(read(_unzipped(body, max_bytes)), spans.logged_in)


def read_litellm(body: bytes, max_bytes: int) -> Batch:
    return _batch_of(litellm.read_entries(_unzipped(body, max_bytes)), litellm.logged_in)


def _batch_of(entries: Iterable[T], logged_in: Callable[[T], Logged]) -> Batch:
    """One bad entry must not cost the others, since a sender does not send them again."""
    batch = Batch()
    for entry in entries:
        try:
            batch.calls += logged_in(entry).as_calls()
        except Skip as skip:
            batch.skip(skip.reason)
        except ServiceError as error:
            batch.skip(Reason.NO_ANSWER if error.code == "no_answer" else Reason.UNREADABLE, str(error))
    for call, _ in batch.calls:
        serialise(call)
    return batch


def _unzipped(body: bytes, max_bytes: int) -> bytes:
    if not body.startswith(_GZIP_MAGIC):
        return body
    try:
        with gzip.open(io.BytesIO(body)) as file:
            content = file.read(max_bytes + 1)
    except (OSError, EOFError, zlib.error):
        raise InvalidInput("The body's gzip is damaged or cut off.", code="invalid_gzip") from None
    if len(content) > max_bytes:
        message = f"Unzipped, the body is larger than {max_bytes:,} bytes. Send smaller batches."
        raise TooLarge(message, code="body_too_large")
    return content

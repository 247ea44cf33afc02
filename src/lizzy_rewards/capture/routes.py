"""Routes for capture."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import Response
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from lizzy_rewards.capture import otlp, service
from lizzy_rewards.capture.reading import Batch, read_litellm, read_traces
from lizzy_rewards.capture.schemas import Captured, CaptureStatus, Source
from lizzy_rewards.capture.skipping import LOSSES
from lizzy_rewards.db.bulk import Collision
from lizzy_rewards.errors import InvalidInput, ServiceError, TooLarge
from lizzy_rewards.web.access import AdminOrPilot, WritesCalls
from lizzy_rewards.web.bodies import receive_body
from lizzy_rewards.web.context import Context
from lizzy_rewards.web.openapi import STORES_NOTHING
from lizzy_rewards.web.routing import api_router
from lizzy_rewards.workers.background import BackgroundPool

router = api_router("Capture")

_JSON = "application/json"


class CaptureReaders(BackgroundPool):
    """Apart from the imports' readers, which one file can hold for minutes."""

    idle_s = 300


def _takes(example: Any, *other_types: str) -> dict[str, Any]:
    content: dict[str, Any] = {_JSON: {"schema": {}, "examples": {"Empty": {"value": example}}}}
    content |= {name: {"schema": {"type": "string", "format": "binary"}} for name in other_types}
    # A repeat is known by its own IDs, so these take no idempotency key.
    return {"requestBody": {"required": True, "content": content}, **STORES_NOTHING}


@router.post("/capture/v1/traces", openapi_extra=_takes({"resourceSpans": []}, otlp.PROTOBUF))
async def capture_traces(ctx: WritesCalls) -> Response:
    """Store the model calls among OpenTelemetry spans.

    It takes OTLP over HTTP, as protobuf or JSON, gzipped or not, and answers as OTLP does.
    """
    is_protobuf = "protobuf" in (ctx.header(b"content-type") or "")
    captured = await _capture(ctx, "traces", partial(read_traces, is_protobuf=is_protobuf))
    lost = sum(captured.skipped.get(reason, 0) for reason in LOSSES)
    answer = otlp.answer(lost, captured.message or "", is_protobuf)
    return Response(answer, media_type=otlp.PROTOBUF if is_protobuf else _JSON)


@router.post("/capture/litellm", openapi_extra=_takes([]))
async def capture_litellm(ctx: WritesCalls) -> Captured:
    """Store the calls that LiteLLM's generic logger posts."""
    return await _capture(ctx, "litellm", read_litellm)


@router.get("/capture")
async def get_capture(ctx: AdminOrPilot) -> CaptureStatus:
    """See what came in the last day, and what was skipped."""
    async with ctx.db.read() as session:
        return await service.status(session, ctx.scope)


async def _capture(ctx: Context, source: Source, read: Callable[[bytes, int], Batch]) -> Captured:
    limit = ctx.settings.max_capture_bytes
    size = min(int(ctx.header(b"content-length") or limit), limit)
    async with ctx.services.bodies.hold(size):
        try:
            batch = await _read(ctx, read, limit)
        except (InvalidInput, TooLarge) as error:
            # A sender's own log is seldom read.
            outcome = "body_too_large" if isinstance(error, TooLarge) else "invalid_body"
            async with ctx.db.write() as session:
                await service.add_counts(session, ctx.scope, source, {outcome: 1})
            raise
        return await _store(ctx, source, batch)


async def _read(ctx: Context, read: Callable[[bytes, int], Batch], limit: int) -> Batch:
    if (ctx.header(b"content-encoding") or "gzip").lower() not in ("gzip", "identity"):
        raise InvalidInput("Compress the body with gzip, or not at all.", "Content-Encoding")
    parts: list[bytes] = []
    await receive_body(ctx, limit, parts.append)
    try:
        return await ctx.services.get(CaptureReaders).call(read, b"".join(parts), limit)
    except ServiceError as error:
        if error.code != "worker_died":
            raise
        raise TooLarge(
            "The body takes too much memory to read. Send smaller batches.", code="body_too_large"
        ) from None


# Two requests may bring the same call at once, and LiteLLM does not try again.
@retry(retry=retry_if_exception_type(Collision), stop=stop_after_attempt(4), reraise=True)
async def _store(ctx: Context, source: Source, batch: Batch) -> Captured:
    async with ctx.db.write() as session:
        return await service.store(session, ctx.scope, source, batch)

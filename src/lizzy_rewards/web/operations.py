"""The routes at the root: health, metrics and the OpenAPI document. They need no key."""

import asyncio
from typing import Literal

from prometheus_client import CONTENT_TYPE_LATEST
from sqlalchemy import text
from starlette.responses import JSONResponse, PlainTextResponse, Response

from lizzy_rewards.core.schemas import ResponseModel
from lizzy_rewards.errors import DatabaseUnavailable
from lizzy_rewards.web.access import Public
from lizzy_rewards.web.routing import api_router

router = api_router("Operations", prefix="")

_READY_WITHIN_S = 3


class Health(ResponseModel):
    status: Literal["ok"] = "ok"


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def check_health(ctx: Public) -> Health:
    """Check that the process is serving."""
    return Health()


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz")
async def check_readiness(ctx: Public) -> Health:
    """Check that the database answers, and has room to write."""
    await ctx.db.check_space()
    try:
        async with asyncio.timeout(_READY_WITHIN_S), ctx.db.read() as session:
            await session.execute(text("SELECT 1"))
    except TimeoutError:
        raise DatabaseUnavailable("The database does not answer.") from None
    return Health()


@router.get("/metrics", response_class=PlainTextResponse)
async def read_metrics(ctx: Public) -> Response:
    """Read Prometheus metrics.

    Keep this path private at the proxy.
    """
    return Response(ctx.services.metrics.render(), media_type=CONTENT_TYPE_LATEST)


@router.get("/openapi.json", include_in_schema=False)
async def read_openapi(ctx: Public) -> Response:
    return JSONResponse(ctx.request.app.openapi())

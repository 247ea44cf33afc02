"""The route for usage."""

from typing import Annotated

from fastapi import Query

from lizzy_rewards.usage.ledger import Ledger
from lizzy_rewards.usage.report import UsageQuery, UsageReport, report
from lizzy_rewards.web.access import AdminOrPilot
from lizzy_rewards.web.routing import api_router

router = api_router("Usage")


@router.get("/usage")
async def get_usage(ctx: AdminOrPilot, query: Annotated[UsageQuery, Query()]) -> UsageReport:
    """See what judges cost, by day, reward, run or key."""
    await ctx.services.get(Ledger).flush()
    async with ctx.db.read() as session:
        return await report(session, ctx.scope, query)

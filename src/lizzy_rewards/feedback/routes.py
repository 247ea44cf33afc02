"""Routes for feedback."""

from functools import partial
from typing import Annotated

from fastapi import Query

from lizzy_rewards.core.schemas import Deleted
from lizzy_rewards.feedback import service
from lizzy_rewards.feedback.schemas import Feedback, FeedbackCreate, FeedbackQuery
from lizzy_rewards.web import deleting
from lizzy_rewards.web.access import Admin, AdminOrPilot, WritesFeedback
from lizzy_rewards.web.deleting import DeleteQuery
from lizzy_rewards.web.pagination import Page
from lizzy_rewards.web.routing import api_router

router = api_router("Feedback")


@router.post("/feedback", status_code=201)
async def create_feedback(ctx: WritesFeedback, body: FeedbackCreate) -> Feedback:
    """Record a rating or a preference."""
    return await ctx.store(lambda session: service.create(session, ctx.scope, body))


@router.get("/feedback")
async def list_feedback(ctx: AdminOrPilot, query: Annotated[FeedbackQuery, Query()]) -> Page[Feedback]:
    """List feedback, newest first."""
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/feedback/{id}")
async def get_feedback(ctx: AdminOrPilot, id: str) -> Feedback:
    """Read one piece of feedback."""
    async with ctx.db.read() as session:
        return await service.get(session, ctx.scope, id)


@router.delete("/feedback/{id}")
async def delete_feedback(ctx: Admin, id: str, query: Annotated[DeleteQuery, Query()]) -> Deleted:
    """Erase one piece of feedback."""
    plan = partial(service.plan_deletion, ctx.scope, id)
    return await deleting.delete(ctx.db, query, "distill_feedback", id, plan)

"""Routes for defining rewards."""

from typing import Annotated

from fastapi import Query

from lizzy_rewards.rewards import service
from lizzy_rewards.rewards.builder import Builder
from lizzy_rewards.rewards.schemas import Revision, Reward, RewardCreate, RewardQuery, RewardUpdate
from lizzy_rewards.web.context import AdminOrPilot, AnyRole
from lizzy_rewards.web.pagination import Page, PageQuery
from lizzy_rewards.web.routing import api_router

router = api_router("Rewards")


@router.post("/rewards", status_code=201)
async def create_reward(ctx: AdminOrPilot, body: RewardCreate) -> Reward:
    """Create a reward. Its config is checked in full."""
    await ctx.replay_if_repeated()
    review = await ctx.use(Builder).review(body.kind, body.config)
    return await ctx.store(lambda session: service.create(session, ctx.scope, body, review))


@router.get("/rewards")
async def list_rewards(ctx: AnyRole, query: Annotated[RewardQuery, Query()]) -> Page[Reward]:
    """List rewards, newest first."""
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/rewards/{id}")
async def get_reward(ctx: AnyRole, id: str) -> Reward:
    """Read a reward."""
    async with ctx.db.read() as session:
        return await service.get(session, ctx.scope, id)


@router.patch("/rewards/{id}")
async def update_reward(ctx: AdminOrPilot, id: str, body: RewardUpdate) -> Reward:
    """Change a reward. A changed config is a new revision."""
    builder = ctx.use(Builder)
    async with ctx.db.read() as session:
        kind = (await service.get(session, ctx.scope, id)).kind
    review = None if body.config is None else await builder.review(kind, body.config)
    async with ctx.db.write() as session:
        reward = await service.update(session, ctx.scope, id, body, review)
    builder.recent.clear()
    return reward


@router.get("/rewards/{id}/revisions")
async def list_revisions(ctx: AnyRole, id: str, query: Annotated[PageQuery, Query()]) -> Page[Revision]:
    """List a reward's revisions, which never change."""
    async with ctx.db.read() as session:
        return await service.find_revisions(session, ctx.scope, id, query)

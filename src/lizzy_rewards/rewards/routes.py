"""Routes for defining rewards."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from typing import Annotated

from fastapi import Query
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.auth.keys import Role
from lizzy_rewards.core.schemas import Deleted
from lizzy_rewards.db.tables import RewardRow
from lizzy_rewards.jobs.waiting import WaitQuery, wait_for_job
from lizzy_rewards.rewards import apply, secrets, service
from lizzy_rewards.rewards.access import load_row
from lizzy_rewards.rewards.apply_schemas import ApplyReport, ApplyRequest
from lizzy_rewards.rewards.configs import check_config
from lizzy_rewards.rewards.examples import check_examples
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.rewards.parts import load_parts
from lizzy_rewards.rewards.schemas import (
    Revision,
    Reward,
    RewardCreate,
    RewardQuery,
    RewardUpdate,
    SecretsUpdate,
)
from lizzy_rewards.web import deleting
from lizzy_rewards.web.access import Admin, AdminOrPilot, AnyReader
from lizzy_rewards.web.context import Context
from lizzy_rewards.web.deleting import DeleteQuery
from lizzy_rewards.web.pagination import Page, PageQuery
from lizzy_rewards.web.routing import api_router

router = api_router("Rewards")


@router.post("/rewards", status_code=201)
async def create_reward(
    ctx: AdminOrPilot, body: RewardCreate, query: Annotated[WaitQuery, Query()]
) -> Reward:
    """Create a reward.

    Its config is checked in full. What is legal but doubtful is listed under `warnings`.
    """
    kind = ctx.services.get(RewardLoader).kind(body.kind)
    if ctx.role is Role.PILOT:  # A part may have gained a secret since the request that would be replayed.
        async with ctx.db.read() as session:
            await load_parts(session, ctx.caller, kind, body.config)
    if not kind.learns:
        await ctx.replay_if_repeated()
    await ctx.compute(check_examples, body.examples, ctx.settings.max_batch_items)
    checked = await check_config(kind, body.config, ctx.role)

    def create(session: AsyncSession) -> Awaitable[Reward]:
        return service.create(session, ctx.services, ctx.caller, body, checked)

    if not kind.learns:
        return await ctx.store(create)
    async with ctx.services.jobs.submitting():
        id = await ctx.store_id(create)
    return await get_reward(ctx, id, query)


@router.post("/rewards/apply")
async def apply_rewards(ctx: AdminOrPilot, body: ApplyRequest) -> ApplyReport:
    """Create or revise rewards by their lookup keys.

    Either all of them are applied, or none. `lizzy rewards apply` sends a file here.
    """
    entries = await apply.check(ctx.services, ctx.caller, body.rewards)

    def work(session: AsyncSession) -> Awaitable[ApplyReport]:
        return apply.Applier(session, ctx.services, ctx.caller, body.dry_run).apply(entries)

    async with ctx.services.jobs.submitting():
        if body.dry_run:
            async with ctx.db.write() as session:
                report = await work(session)
                await session.rollback()
            return report
        report = await ctx.store(work)
    ctx.services.get(RewardLoader).load_cached.cache_clear()
    return report


@router.get("/rewards")
async def list_rewards(ctx: AnyReader, query: Annotated[RewardQuery, Query()]) -> Page[Reward]:
    """List rewards, newest first."""
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/rewards/{id}")
async def get_reward(ctx: AnyReader, id: str, query: Annotated[WaitQuery, Query()]) -> Reward:
    """Read a reward."""
    waiting = wait_for_job(ctx.db, query.wait, lambda session: service.get(session, ctx.scope, id))
    return await ctx.while_connected(waiting)


@router.patch("/rewards/{id}")
async def update_reward(
    ctx: AdminOrPilot, id: str, body: RewardUpdate, query: Annotated[WaitQuery, Query()]
) -> Reward:
    """Change a reward, or archive it with the status 'archived'.

    A changed config is a new revision. Rewards are never deleted, because training runs and results name them.
    """
    await ctx.compute(check_examples, body.examples, ctx.settings.max_batch_items)
    checked = None
    if body.config is not None:
        async with ctx.db.read() as session:
            kind = ctx.services.get(RewardLoader).kind((await load_row(session, ctx.caller, id)).kind)
        checked = await check_config(kind, body.config, ctx.role)
    may_train = checked is not None and checked.kind.learns
    async with (
        ctx.services.jobs.submitting() if may_train else nullcontext(),
        _changing(ctx, id) as (session, row),
    ):
        reward = await service.update(session, ctx.services, ctx.caller, row, body, checked)
    return await get_reward(ctx, id, query) if reward.training and query.wait else reward


@router.post("/rewards/{id}/train")
async def train_reward(ctx: AdminOrPilot, id: str, query: Annotated[WaitQuery, Query()]) -> Reward:
    """Train a reward again on today's feedback.

    The current revision serves until the new one is ready.
    """
    async with ctx.services.jobs.submitting():
        await ctx.store_id(lambda session: service.retrain(session, ctx.services, ctx.caller, id))
    return await get_reward(ctx, id, query)


@router.get("/rewards/{id}/revisions")
async def list_revisions(ctx: AnyReader, id: str, query: Annotated[PageQuery, Query()]) -> Page[Revision]:
    """List a reward's revisions, which never change."""
    async with ctx.db.read() as session:
        return await service.find_revisions(session, ctx.scope, id, query)


@router.put("/rewards/{id}/secrets")
async def rotate_secrets(ctx: Admin, id: str, body: SecretsUpdate) -> Reward:
    """Replace a reward's secrets.

    This makes no new revision. A webhook is signed with both the old and the new secret for 24 hours.
    """
    async with _changing(ctx, id) as (session, reward):
        return await service.rotate_secrets(
            session, ctx.cipher, reward, ctx.services.get(RewardLoader).kind(reward.kind), body
        )


@router.delete("/rewards/{id}/secrets")
async def erase_secrets(ctx: Admin, id: str, query: Annotated[DeleteQuery, Query()]) -> Reward | Deleted:
    """Erase a reward's secrets.

    This covers every revision. The reward gives errors until they are set again. The answer is the reward, or a
    dry run's count.
    """
    plan = partial(secrets.plan_deletion, ctx.scope, id)
    deleted = await deleting.delete(ctx.db, query, "distill_reward_secrets", id, plan)
    if query.dry_run:
        return deleted
    ctx.services.get(RewardLoader).load_cached.cache_clear()
    return await get_reward(ctx, id, WaitQuery())


@asynccontextmanager
async def _changing(ctx: Context, id: str) -> AsyncIterator[tuple[AsyncSession, RewardRow]]:
    async with ctx.db.write() as session:
        yield session, await load_row(session, ctx.caller, id, lock=True)
    ctx.services.get(RewardLoader).load_cached.cache_clear()

"""Routes for keys."""

from functools import partial
from typing import Annotated

from fastapi import Query

from lizzy_rewards.auth.keys import new_token
from lizzy_rewards.core.schemas import Deleted
from lizzy_rewards.keys import service
from lizzy_rewards.keys.schemas import Key, KeyCreate, KeyUpdate
from lizzy_rewards.web import deleting
from lizzy_rewards.web.access import Admin
from lizzy_rewards.web.deleting import ForceQuery
from lizzy_rewards.web.pagination import Page, PageQuery
from lizzy_rewards.web.routing import api_router

router = api_router("Keys")


@router.post("/keys", status_code=201)
async def create_key(ctx: Admin, body: KeyCreate) -> Key:
    """Make a key for this project and mode.

    Its `token` is shown once, and not even to a repeat under the same Idempotency-Key.
    """
    token = new_token(ctx.scope)
    key = await ctx.store(lambda session: service.create(session, ctx.caller, body, token))
    key.token = token  # Only now, since `store` keeps the answer for a replay.
    return key


@router.get("/keys")
async def list_keys(ctx: Admin, query: Annotated[PageQuery, Query()]) -> Page[Key]:
    """List this project and mode's keys, newest first."""
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/keys/{id}")
async def get_key(ctx: Admin, id: str) -> Key:
    """Read a key, without its token."""
    async with ctx.db.read() as session:
        return await service.get(session, ctx.scope, id)


@router.patch("/keys/{id}")
async def update_key(ctx: Admin, id: str, body: KeyUpdate) -> Key:
    """Rename a key, or change when it expires."""
    async with ctx.db.write() as session:
        return await service.update(session, ctx.caller, id, body)


@router.delete("/keys/{id}")
async def revoke_key(ctx: Admin, id: str, query: Annotated[ForceQuery, Query()]) -> Deleted:
    """Revoke a key.

    It stops working within two seconds, and stays in the list. The last admin key needs `force`.
    """
    return await deleting.delete(
        ctx.db, query, "distill_key", id, partial(service.plan_revocation, ctx.scope, id)
    )

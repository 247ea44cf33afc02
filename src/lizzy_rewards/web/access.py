"""Who is calling, and whether they may. The type of a route's `ctx` parameter names its roles."""

from dataclasses import dataclass
from typing import Annotated, cast

from fastapi import Depends
from starlette.requests import Request

from lizzy_rewards.auth.keys import Caller, Role, only_scores
from lizzy_rewards.errors import Forbidden
from lizzy_rewards.web.context import Context

# The console calls the API within the process, and names its caller under this key. No request from outside can.
SIGNED_IN = "lizzy.signed_in"
READERS = (Role.ADMIN, Role.PILOT, Role.SCORER)


@dataclass(frozen=True)
class Access:
    """The dependency that authenticates a request and makes its context. With no roles, it needs no key."""

    roles: tuple[Role, ...]
    scores: bool = False  # The route scores with the reward in its path, so a limited key may call it.

    async def __call__(self, request: Request) -> Context:
        ctx = Context(request)
        if not self.roles:
            return ctx
        caller = await _identify(ctx, cached=self.scores)
        ctx.act_as(caller)
        if caller.reward and not (self.scores and request.path_params["id"] == caller.reward):
            raise only_scores(caller)
        if caller.role not in self.roles:
            needed = " or ".join(self.roles)
            raise Forbidden(
                f"A key with the role '{caller.role}' may not do this. It needs the role {needed}."
            )
        return ctx


def trust_as_trainer(ctx: Context) -> None:
    """A key that scores in a run stays trusted for a while if the database is away."""
    header = ctx.header(b"authorization")
    if header and header not in ctx.services.trainers:
        ctx.services.trainers.put(header, ctx.caller)


async def confirm_caller(ctx: Context) -> None:
    """Outside a run, that trust is not enough, and the key must be found in the database."""
    if not ctx.is_confirmed:
        await ctx.services.authenticator.identify(ctx.header(b"authorization"), True)


async def _identify(ctx: Context, cached: bool) -> Caller:
    if SIGNED_IN in ctx.request.scope:
        return cast(Caller, ctx.request.scope[SIGNED_IN])
    header = ctx.header(b"authorization")
    authenticator = ctx.services.authenticator
    trainers = ctx.services.trainers
    if cached and header in trainers:
        caller, ctx.is_confirmed = await trainers.get(header, lambda: authenticator.identify(header, False))
        return caller
    return await authenticator.identify(header, cached)


Public = Annotated[Context, Depends(Access(()))]
Admin = Annotated[Context, Depends(Access((Role.ADMIN,)))]
AdminOrPilot = Annotated[Context, Depends(Access((Role.ADMIN, Role.PILOT)))]
AnyReader = Annotated[Context, Depends(Access(READERS))]
Scoring = Annotated[Context, Depends(Access(READERS, scores=True))]
WritesCalls = Annotated[Context, Depends(Access((Role.ADMIN, Role.PILOT, Role.INGEST)))]
WritesFeedback = Annotated[Context, Depends(Access((Role.ADMIN, Role.INGEST)))]

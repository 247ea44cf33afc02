"""Choosing rewards for something new: pinning a composite's parts, and the states that forbid a choice."""

from collections.abc import Collection, Sequence

from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.engine import upsert
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import PartRow, RevisionRow, RewardRow
from lizzy_rewards.errors import Conflict, InvalidInput, NotFound
from lizzy_rewards.scoring.composite import MAX_LEAVES
from lizzy_rewards.scoring.registry import PartName
from lizzy_rewards.validation import JsonObject

MAX_NESTING = 8


def require_active(reward: RewardRow, param: str) -> None:
    if reward.status == "archived":
        message = (
            f"{reward.id} is archived: it scores only at a named revision, and nothing new can select it."
        )
        raise Conflict(message, param, "reward_archived")
    if reward.status != "active":
        state = "is still training; wait with ?wait=50" if reward.status == "training" else "failed to train"
        raise Conflict(f"{reward.id} {state}.", param, "reward_not_ready")


async def revision_of(
    session: AsyncSession, reward: RewardRow, number: int | None = None, param: str = "revision"
) -> RevisionRow:
    """The numbered revision, or else the current one."""
    query = (
        Scope.of(reward)
        .select(RevisionRow)
        .filter_by(reward_id=reward.id, revision=number or reward.revision)
    )
    revision = await session.scalar(query)
    if revision is None:
        raise NotFound(f"{reward.id} has no revision {number}. Its current one is {reward.revision}.", param)
    return revision


async def pin(
    session: AsyncSession,
    composite: RewardRow,
    config: JsonObject,
    parts: Sequence[PartName],
    kept: Collection[PartName],
) -> JsonObject:
    """The config with each part's revision written in. Parts in `kept` are not new, so they may be archived.

    A pinned revision is older than the one that names it, so no cycle can form.
    """
    scope = Scope.of(composite)
    pinned = []
    for index, part in enumerate(parts):
        reward = await scope.get(session, RewardRow, part.reward, f"config.parts.{index}.reward")
        if reward.id == composite.id:
            raise InvalidInput("A composite cannot be a part of itself.", f"config.parts.{index}.reward")
        if PartName(reward.id, part.revision or reward.revision) not in kept:
            require_active(reward, f"config.parts.{index}.reward")
        revision = await revision_of(session, reward, part.revision, f"config.parts.{index}.revision")
        pinned.append(PartName(reward.id, revision.revision))
    await leaves_of(session, scope, pinned)
    await session.flush()
    links = [{"reward_id": composite.id, "part_id": id} for id in sorted({part.reward for part in pinned})]
    await session.execute(upsert(session, PartRow).on_conflict_do_nothing(), links)
    written = [part | {"revision": name.revision} for part, name in zip(config["parts"], pinned, strict=True)]
    return config | {"parts": written}


async def leaves_of(
    session: AsyncSession, scope: Scope, parts: Sequence[PartName], depth: int = 1
) -> list[RevisionRow]:
    """The revisions that do the scoring."""
    if depth > MAX_NESTING:
        raise InvalidInput(f"Composites nest at most {MAX_NESTING} deep.", "config.parts")
    leaves = []
    for part in parts:
        reward = await scope.get(session, RewardRow, part.reward)
        revision = await revision_of(session, reward, part.revision)
        if reward.kind == "composite":
            inner = [PartName(part["reward"], part["revision"]) for part in revision.config["parts"]]
            leaves += await leaves_of(session, scope, inner, depth + 1)
        else:
            leaves.append(revision)
        if len(leaves) > MAX_LEAVES:
            raise InvalidInput(
                f"A composite has at most {MAX_LEAVES} leaves, nested ones included.", "config.parts"
            )
    return leaves

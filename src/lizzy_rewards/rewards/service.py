"""Storing rewards and their revisions."""

from collections.abc import Sequence

from sqlalchemy import tuple_
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards import strict_json
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import RevisionRow, RewardRow
from lizzy_rewards.errors import NotFound
from lizzy_rewards.rewards.schemas import Revision, Reward, RewardCreate, RewardQuery, RewardUpdate
from lizzy_rewards.scoring.registry import Review
from lizzy_rewards.web.pagination import Page, PageQuery, equal_where_given, page_of


async def create(session: AsyncSession, scope: Scope, reward: RewardCreate, review: Review) -> Reward:
    row = scope.new(
        RewardRow,
        name=reward.name,
        kind=reward.kind,
        status="active",
        revision=0,
        description=reward.description,
        meta=reward.metadata,
    )
    session.add(row)
    await _add_revision(session, row, review)
    return await show(session, row)


async def update(
    session: AsyncSession, scope: Scope, id: str, changes: RewardUpdate, review: Review | None
) -> Reward:
    row = await scope.get(session, RewardRow, id, lock=True)
    for name in changes.model_fields_set - {"config"}:
        setattr(row, "meta" if name == "metadata" else name, getattr(changes, name))
    if review:
        current = await revision_of(session, row)
        if strict_json.canonical(current.config) != strict_json.canonical(review.config):
            await _add_revision(session, row, review)
    return await show(session, row)


async def get(session: AsyncSession, scope: Scope, id: str) -> Reward:
    return await show(session, await scope.get(session, RewardRow, id))


async def find(session: AsyncSession, scope: Scope, query: RewardQuery) -> Page[Reward]:
    wanted = equal_where_given(RewardRow, kind=query.kind, status=query.status, name=query.name)
    rows, has_more = await page_of(session, scope, RewardRow, query, *wanted)
    return Page(data=await _show_all(session, scope, rows), has_more=has_more)


async def find_revisions(session: AsyncSession, scope: Scope, id: str, query: PageQuery) -> Page[Revision]:
    await scope.get(session, RewardRow, id)
    rows, has_more = await page_of(
        session, scope, RevisionRow, query, RevisionRow.reward_id == id, order="revision"
    )
    data = [
        Revision(
            **Revision.basics(row), reward=id, revision=row.revision, config=row.config, warnings=row.warnings
        )
        for row in rows
    ]
    return Page(data=data, has_more=has_more)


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


async def show(session: AsyncSession, row: RewardRow) -> Reward:
    return (await _show_all(session, Scope.of(row), [row]))[0]


async def _show_all(session: AsyncSession, scope: Scope, rows: Sequence[RewardRow]) -> list[Reward]:
    current = {row.id: row.revision for row in rows}
    query = scope.select(RevisionRow).where(
        tuple_(RevisionRow.reward_id, RevisionRow.revision).in_([*current.items()])
    )
    revisions = {revision.reward_id: revision for revision in await session.scalars(query)}
    return [
        Reward(
            **Reward.basics(row),
            name=row.name,
            kind=row.kind,
            status=row.status,
            config=revisions[row.id].config,
            revision=row.revision,
            secrets=[],
            warnings=revisions[row.id].warnings,
            description=row.description,
            metadata=row.meta,
        )
        for row in rows
    ]


async def _add_revision(session: AsyncSession, reward: RewardRow, review: Review) -> None:
    reward.revision += 1
    await session.flush()
    columns = {"reward_id": reward.id, "revision": reward.revision, "config": review.config}
    session.add(Scope.of(reward).new(RevisionRow, **columns, warnings=review.warnings))

"""Reading and changing a project's settings."""

from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.engine import upsert
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import SettingsRow
from lizzy_rewards.erasures.service import apply_retention
from lizzy_rewards.jobs.queue import JobQueue
from lizzy_rewards.projects.schemas import ProjectSettings, SettingsFields, SettingsUpdate


async def get(session: AsyncSession, scope: Scope) -> ProjectSettings:
    row = await session.scalar(scope.select(SettingsRow))
    values = {name: getattr(row, name) for name in SettingsFields.model_fields} if row else {}
    return ProjectSettings(livemode=scope.livemode, **values)


async def update(
    session: AsyncSession, jobs: JobQueue, scope: Scope, changes: SettingsUpdate
) -> ProjectSettings:
    values = changes.model_dump(exclude_unset=True)
    if values:
        insert = upsert(session, SettingsRow).values(**scope._asdict(), **values)
        await session.execute(insert.on_conflict_do_update(index_elements=scope._fields, set_=values))
    await apply_retention(session, jobs, scope)
    return await get(session, scope)

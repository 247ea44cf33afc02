"""Routes for a project's settings."""

from lizzy_rewards.projects import service
from lizzy_rewards.projects.schemas import ProjectSettings, SettingsUpdate
from lizzy_rewards.web.access import Admin, AdminOrPilot
from lizzy_rewards.web.routing import api_router

router = api_router("Settings")


@router.get("/settings")
async def get_settings(ctx: AdminOrPilot) -> ProjectSettings:
    """Read the settings of this project and mode."""
    async with ctx.db.read() as session:
        return await service.get(session, ctx.scope)


@router.put("/settings")
async def update_settings(ctx: Admin, body: SettingsUpdate) -> ProjectSettings:
    """Change the settings of this project and mode.

    A retention starts to erase older calls at once.
    """
    async with ctx.services.jobs.submitting(), ctx.db.write() as session:
        return await service.update(session, ctx.services.jobs, ctx.scope, body)

"""Every route of the console."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from lizzy_rewards.console.pages import (
    alignments,
    audits,
    calls,
    capture,
    datasets,
    evaluations,
    home,
    imports,
    playground,
    proposals,
    rewards,
    runs,
    sign_in,
    tasks,
    team,
)
from lizzy_rewards.console.visit import PREFIX
from lizzy_rewards.web.exception_handlers import unknown_path

root = APIRouter(include_in_schema=False)


@root.get("/")
async def lead_to_the_console(request: Request) -> Response:
    if "text/html" not in request.headers.get("accept", ""):
        raise unknown_path()
    return RedirectResponse(request.scope["root_path"] + PREFIX, 303)


# `home` comes last, since it takes every path that is left.
_PAGES = (
    sign_in,
    rewards,
    playground,
    audits,
    alignments,
    capture,
    imports,
    calls,
    datasets,
    evaluations,
    runs,
    tasks,
    proposals,
    team,
    home,
)
routers = (root, *(page.router for page in _PAGES))

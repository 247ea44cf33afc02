"""Live traffic: how to connect, what has arrived, and how long it is kept."""

from fastapi import Response

from lizzy_rewards.console.api import Object
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.visit import SignedIn, WithForm

router = console_router()


@router.get("/capture")
async def show_capture(visit: SignedIn) -> Response:
    return await visit.show(
        "data/capture.html",
        status=await visit.api.get("/capture"),
        settings=await visit.api.get("/settings"),
        url=visit.api.url_of("/capture"),
    )


@router.post("/settings/retention")
async def set_retention(visit: WithForm) -> Response:
    unset: Object = {"call_retention_days": None}
    await visit.send("PUT", "/settings", unset | visit.form.body("call_retention_days"))
    return visit.go("/capture")

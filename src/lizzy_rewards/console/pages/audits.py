"""Audits and their findings."""

from fastapi import Response

from lizzy_rewards.console.api import as_id
from lizzy_rewards.console.choices import dataset_choices, reward_choices
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.visit import SignedIn, WithForm

router = console_router()


@router.get("/audits")
async def list_audits(visit: SignedIn) -> Response:
    page = await visit.api.get("/audits", **visit.filters("reward", "status"))
    return await visit.show(
        "audits/list.html",
        page=page,
        rewards=await reward_choices(visit),
        datasets=await dataset_choices(visit),
    )


@router.post("/audits")
async def start_audit(visit: WithForm) -> Response:
    return await visit.create("/audits")


@router.get("/audits/{id}")
async def show_audit(visit: SignedIn, id: str) -> Response:
    audit = await visit.api.get(f"/audits/{as_id(id)}")
    return await visit.show("audits/show.html", audit=audit)


@router.post("/audits/{id}/cancel")
async def cancel_audit(visit: WithForm, id: str) -> Response:
    await visit.send("POST", f"/audits/{as_id(id)}/cancel")
    return visit.go(f"/audits/{id}")


@router.post("/audits/{id}/delete")
async def delete_audit(visit: WithForm, id: str) -> Response:
    return await visit.delete(f"/audits/{as_id(id)}", "/audits")

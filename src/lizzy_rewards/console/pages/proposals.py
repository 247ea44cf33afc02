"""Proposals."""

from fastapi import Response

from lizzy_rewards.console.api import as_id
from lizzy_rewards.console.choices import dataset_choices, reward_choices
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.visit import SignedIn, WithForm
from lizzy_rewards.errors import Conflict, InvalidInput
from lizzy_rewards.proposals.catalogue import Catalogue

router = console_router()

_PATH = "/recipes/proposals"


@router.get("/proposals")
async def list_proposals(visit: SignedIn) -> Response:
    return await visit.show(
        "proposals/list.html",
        page=await visit.api.get(_PATH, **visit.filters()),
        rewards=await reward_choices(visit),
        datasets=await dataset_choices(visit),
        students=list(visit.ctx.services.get(Catalogue).students),
    )


@router.post("/proposals")
async def propose(visit: WithForm) -> Response:
    body = visit.form.body()
    if visit.form.text("_no_reward"):
        if body.get("rewards"):
            raise InvalidInput("Choose some rewards, or no reward, but not both.", "rewards")
        body.setdefault("rewards", [])
    proposal = await visit.send("POST", _PATH, body)
    return visit.go(f"/proposals/{proposal['id']}")


@router.get("/proposals/{id}")
async def show_proposal(visit: SignedIn, id: str) -> Response:
    return await visit.show("proposals/show.html", proposal=await visit.api.get(f"{_PATH}/{as_id(id)}"))


@router.post("/proposals/{id}/evaluate")
async def evaluate_proposal(visit: WithForm, id: str) -> Response:
    if not (await visit.api.get(f"{_PATH}/{as_id(id)}", shown=False))["rewards"]:
        raise Conflict("This proposal has no reward, so there is nothing to evaluate with.")
    return await visit.create(f"{_PATH}/{as_id(id)}/evaluate", "/evaluations")

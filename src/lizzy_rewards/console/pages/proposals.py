"""Proposals."""

from fastapi import Response

from lizzy_rewards.console.api import as_id
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.visit import SignedIn, WithForm
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.proposals.catalogue import Catalogue

router = console_router()

_PATH = "/recipes/proposals"


@router.get("/proposals")
async def list_proposals(visit: SignedIn) -> Response:
    return await visit.show(
        "proposals/list.html",
        page=await visit.api.get(_PATH, **visit.filters()),
        rewards=await visit.reward_choices(),
        datasets=await visit.dataset_choices(),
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
    proposal = await visit.api.get(f"{_PATH}/{as_id(id)}")
    progress = proposal["progress"]
    evaluations = [await visit.api.get_if_there(f"/evaluations/{one}") for one in progress["evaluations"]]
    return await visit.show(
        "proposals/show.html",
        proposal=proposal,
        names=await visit.reward_names(proposal["rewards"]),
        run=progress["run"] and await visit.api.get_if_there(f"/runs/{progress['run']}"),
        evaluations=list(filter(None, evaluations)),
    )


@router.post("/proposals/{id}/evaluate")
async def evaluate_proposal(visit: WithForm, id: str) -> Response:
    return await visit.create(f"{_PATH}/{as_id(id)}/evaluate", "/evaluations")

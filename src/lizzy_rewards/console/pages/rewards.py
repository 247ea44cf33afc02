"""Rewards: the list, a reward, its revisions and its secrets."""

import hashlib

from fastapi import Response

from lizzy_rewards.alignments.service import can_be_aligned
from lizzy_rewards.console.api import Object, as_id
from lizzy_rewards.console.choices import dataset_choices
from lizzy_rewards.console.config_fields import secret_fields
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.starters import starters
from lizzy_rewards.console.visit import SignedIn, WithForm
from lizzy_rewards.core import strict_json
from lizzy_rewards.core.reasons import objects_in
from lizzy_rewards.errors import Conflict
from lizzy_rewards.rewards.loader import RewardLoader

router = console_router()

_SHOWN = 5  # audits, runs and revisions
_EDITABLE = ("name", "lookup_key", "description")


@router.get("/rewards")
async def list_rewards(visit: SignedIn) -> Response:
    page = await visit.api.get("/rewards", limit=50, **visit.filters("search", "kind", "status"))
    return await visit.show(
        "rewards/list.html", page=page, kinds=list(visit.ctx.services.get(RewardLoader).kinds)
    )


@router.get("/rewards/new")
async def choose_a_start(visit: SignedIn) -> Response:
    return await visit.show("rewards/new.html", starters=starters())


@router.get("/rewards/{id}")
async def show_reward(visit: SignedIn, id: str) -> Response:
    api = visit.api
    reward = await api.get(f"/rewards/{as_id(id)}")
    # The kind is None if its plug-in has been removed.
    kind = visit.ctx.services.get(RewardLoader).kinds.get(reward["kind"])
    parts = kind.parts(reward["config"]) if kind else []
    is_alignable = can_be_aligned(reward["kind"], reward["config"])
    revisions = await api.get(f"/rewards/{id}/revisions", limit=_SHOWN + 1, **visit.filters())
    return await visit.show(
        "rewards/show.html",
        reward=reward,
        parts=parts,
        digests=list(map(example_digest, reward["examples"])),
        secrets=secret_fields(kind) if kind and kind.url_in(reward["config"]) else [],
        learns=bool(kind and kind.learns),
        revisions=revisions,
        audits=await api.get_if_allowed("/audits", reward=id, limit=_SHOWN),
        alignments=await api.get_if_allowed("/alignments", reward=id, limit=_SHOWN) if is_alignable else None,
        runs=await api.get("/runs", reward=id, limit=_SHOWN),
        datasets=await dataset_choices(visit),
    )


@router.post("/rewards/{id}")
async def change_reward(visit: WithForm, id: str) -> Response:
    form = visit.form
    # A field that was left as it was is not sent, so that it undoes nobody's change.
    edited = {name: form.text(name) for name in _EDITABLE if form.text(name) != form.text(f"_old_{name}")}
    await visit.send("PATCH", f"/rewards/{as_id(id)}", form.body("status") | edited)
    return visit.go(f"/rewards/{id}")


@router.post("/rewards/{id}/examples/remove")
async def remove_example(visit: WithForm, id: str) -> Response:
    path = f"/rewards/{as_id(id)}"
    examples = (await visit.api.get(path))["examples"]
    digests = list(map(example_digest, examples))
    unwanted = visit.form.text("example")
    if unwanted not in digests:
        raise Conflict("This example has been changed or removed. Reload the page.")
    del examples[digests.index(unwanted)]
    await visit.send("PATCH", path, {"examples": examples})
    return visit.go(path)


@router.post("/rewards/{id}/parts/update")
async def update_parts(visit: WithForm, id: str) -> Response:
    path = f"/rewards/{as_id(id)}"
    reward = await visit.api.get(path)
    parts = objects_in(reward["config"], "parts")
    for part in parts:
        if (await visit.api.get(f"/rewards/{as_id(part.get('reward'))}", shown=False))["status"] == "active":
            part.pop("revision", None)
    await visit.send("PATCH", path, {"config": reward["config"], "if_revision": reward["revision"]})
    return visit.go(path)


@router.post("/rewards/{id}/train")
async def train_reward(visit: WithForm, id: str) -> Response:
    await visit.send("POST", f"/rewards/{as_id(id)}/train")
    return visit.go(f"/rewards/{id}")


@router.post("/rewards/{id}/secrets")
async def set_secrets(visit: WithForm, id: str) -> Response:
    await visit.send("PUT", f"/rewards/{as_id(id)}/secrets", visit.form.body())
    return visit.go(f"/rewards/{id}")


@router.post("/rewards/{id}/secrets/erase")
async def erase_secrets(visit: WithForm, id: str) -> Response:
    await visit.send("DELETE", f"/rewards/{as_id(id)}/secrets")
    return visit.go(f"/rewards/{id}")


def example_digest(example: Object) -> str:
    """Identifies an example by its content, since its index shifts when others are added or removed."""
    return hashlib.sha256(strict_json.canonical(example)).hexdigest()[:16]

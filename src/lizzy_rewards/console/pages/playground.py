"""The playground: trying a config before it is saved."""

import asyncio
from collections.abc import Collection

from fastapi import Response

from lizzy_rewards.console.api import Object, as_id
from lizzy_rewards.console.choices import reward_choices
from lizzy_rewards.console.config_fields import config_fields, secret_fields, without_foreign_fields
from lizzy_rewards.console.parts import part_rows, parts_in
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.starters import starters
from lizzy_rewards.console.starting_items import finding_in, starting_item
from lizzy_rewards.console.tables import FILTERS, call_filter
from lizzy_rewards.console.visit import SignedIn, Visit, WithForm
from lizzy_rewards.core import strict_json
from lizzy_rewards.core.reasons import objects_in
from lizzy_rewards.errors import InvalidInput, NotFound
from lizzy_rewards.rewards.examples import Example
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.scoring.items import read_sample
from lizzy_rewards.scoring.registry import pick
from lizzy_rewards.validation import parse

router = console_router()

_ITEM = ("candidate", "prompt", "reference", "tools", "metadata", "tokens", "in_reasoning", "cut_off")
_COMPOSITE = "composite"
_FREE_KIND = "verifier"  # The others may call a judge or an endpoint, so they wait for a click.


@router.get("/playground")
async def playground(visit: SignedIn) -> Response:
    query = visit.query
    starter = pick(starters(), query.get("start") or "number", "start")
    reward = await visit.api.get(f"/rewards/{as_id(query['reward'])}") if query.get("reward") else None
    revision = reward and await _revision(visit, reward, query.get("revision"))
    name = reward["kind"] if reward else starter.kind
    kind = visit.ctx.services.get(RewardLoader).kind(name)
    config = revision["config"] if revision else starter.config
    if not reward and kind.learns and (wanted := call_filter(visit, *FILTERS)):
        config = config | {"filter": wanted}
    if not reward and name == _COMPOSITE:
        config = config | {"parts": [{"reward": id} for id in list(await reward_choices(visit))[:2]]}
    finding = await finding_in(visit)
    return await visit.show(
        "playground/page.html",
        **await _editor(visit, name, config, asks=() if reward else starter.asks),
        starters=starters(),
        about="" if reward else starter.about,
        reward=reward,
        revision=revision,
        secrets=secret_fields(kind),
        finding=finding,
        item=await starting_item(visit, reward, finding) or ({} if reward else starter.item),
        examples=reward["examples"] if reward else [],
        is_free=name == _FREE_KIND,
        can_score=bool(reward) or not kind.learns,
    )


@router.post("/playground/score")
async def score(visit: WithForm) -> Response:
    if visit.form.text("_automatic") and visit.form.text("kind") != _FREE_KIND:
        raise InvalidInput("This kind of reward may cost money, so it is scored only on a click.")
    return await visit.show(
        "playground/result.html", test=await _test(visit, _item(visit) | visit.form.body("rivals")), calls={}
    )


@router.post("/playground/sample")
async def try_on_calls(visit: WithForm) -> Response:
    tested = await _test(visit, visit.form.body("sample", "filter"))
    ids = [result["call"] for result in tested["results"] if result["call"]]
    calls = {id: await visit.api.get(f"/calls/{id}", shown=False) for id in ids}
    return await visit.show("playground/result.html", test=tested, calls=calls)


@router.post("/playground/examples")
async def keep_example(visit: WithForm) -> Response:
    """The examples of a reward that is not saved yet are kept in the form."""
    reward = await _saved(visit)
    kept = reward["examples"] if reward else _waiting_examples(visit)
    unwanted = visit.form.text("_remove")
    if unwanted and not reward:
        examples = [one for index, one in enumerate(kept) if str(index) != unwanted]
        return await visit.show("playground/examples.html", examples=examples, reward=None)
    example = _item(visit) | visit.form.body("expect")
    parse(Example, example)
    await asyncio.to_thread(read_sample, example)
    # An example that differs only in `expect` is replaced.
    examples = [example if one | {"expect": example["expect"]} == example else one for one in kept]
    if example not in examples:
        examples.append(example)
    if reward:
        await visit.send("PATCH", f"/rewards/{reward['id']}", {"examples": examples})
    return await visit.show("playground/examples.html", examples=examples, reward=reward)


@router.post("/playground/config")
async def redraw_config(visit: WithForm) -> Response:
    """In the other view, or with another check, a part more or less, or a finding's fix."""
    form = visit.form
    name = form.text("kind")
    kind = visit.ctx.services.get(RewardLoader).kind(name)
    config = form.body("_fix").get("_fix") if form.text("_apply") else _config(visit)
    if not isinstance(config, dict):
        raise InvalidInput("A config is a JSON object.", "config")
    secret = next(iter(kind.secrets_in(config)), None)
    if secret:
        raise InvalidInput(f"Put '{secret}' in its own field below, where it is not shown.", "config")
    if form.text("_check"):
        starter = pick(starters(), str(config.get("check")), "config.check")
        config = starter.config | without_foreign_fields(kind, config)
    if form.text("_part"):
        config["parts"] = await _changed_parts(visit, objects_in(config, "parts"), form.text("_part"))
    editor = await _editor(visit, name, config, as_json=form.text("_view") == "json")
    return await visit.show("playground/config.html", **editor)


@router.post("/playground/save")
async def save(visit: WithForm) -> Response:
    config = _config(visit, with_secrets=True)
    if reward := await _saved(visit):
        change = visit.form.body("if_revision") | {"config": config}
        await visit.send("PATCH", f"/rewards/{reward['id']}", change)
    else:
        body = visit.form.body("name", "kind") | {"config": config, "examples": _waiting_examples(visit)}
        reward = await visit.send("POST", "/rewards", body)
    return visit.go(f"/rewards/{reward['id']}{'#audits' if visit.form.text('_audit') else ''}")


async def _editor(
    visit: Visit, name: str, config: Object, asks: Collection[str] = (), as_json: bool = False
) -> Object:
    fields = config_fields(visit.ctx.services.get(RewardLoader).kind(name), config, asks)
    rows = part_rows(config) if name == _COMPOSITE else None
    return {
        "kind": name,
        "config": config,
        "fields": None if as_json else fields,
        "rows": rows,
        "rewards": {} if rows is None else await reward_choices(visit),
        "checks": {key: one.title for key, one in starters().items() if one.config.get("check") == key},
    }


async def _changed_parts(visit: Visit, parts: list[Object], change: str) -> list[Object]:
    """`change` is "add", or the number of the part to remove."""
    if change != "add":
        return [part for index, part in enumerate(parts) if str(index) != change]
    used = {visit.form.text("_reward"), *(str(part.get("reward")) for part in parts)}
    choices = sorted(await reward_choices(visit), key=used.__contains__)
    if not choices:
        raise InvalidInput("A part is a saved reward, and there is none yet.", "config.parts")
    return [*parts, {"reward": choices[0]}]


async def _test(visit: Visit, subject: Object) -> Object:
    """A config that matches the saved reward is tested as that reward, with its model and cached verdicts."""
    config = _config(visit, with_secrets=True)
    reward = await _saved(visit)
    revision = reward and await _revision(visit, reward, visit.form.text("_revision"))
    if reward and revision and strict_json.canonical(revision["config"]) == strict_json.canonical(config):
        path = f"/rewards/{reward['id']}/test"
        body = {"revision": revision["revision"]}
    else:
        path = "/rewards/test"
        body = {"kind": visit.form.text("kind"), "config": config} | (
            {"reward": reward["id"]} if reward else {}
        )
    return await visit.api.send("POST", path, body | subject)


def _config(visit: Visit, with_secrets: bool = False) -> Object:
    body = visit.form.body("config", "secrets") if with_secrets else visit.form.body("config")
    config = body.get("config", {})
    secrets = body.get("secrets", {})
    if not isinstance(config, dict) or not isinstance(secrets, dict):
        raise InvalidInput("A config is a JSON object.", "config")
    if visit.form.text("_rows"):
        config = {"parts": parts_in(visit.form)} | config
    return {**config, **secrets}


def _item(visit: Visit) -> Object:
    return {"candidate": ""} | visit.form.body(*_ITEM)  # An empty answer is worth trying too.


def _waiting_examples(visit: Visit) -> list[Object]:
    return objects_in(visit.form.body("examples"), "examples")


async def _saved(visit: Visit) -> Object | None:
    id = visit.form.text("_reward")
    return await visit.api.get(f"/rewards/{as_id(id)}", shown=False) if id else None


async def _revision(visit: Visit, reward: Object, number: str | None) -> Object:
    if not number or number == str(reward["revision"]):
        return reward
    async for revision in visit.api.each(f"/rewards/{reward['id']}/revisions"):
        if str(revision["revision"]) == number:
            return revision
    raise NotFound(f"{reward['id']} has no such revision.", "revision")

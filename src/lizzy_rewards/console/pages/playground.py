"""The playground: trying a config before it is saved."""

from fastapi import Response

from lizzy_rewards.console.api import Object, as_id
from lizzy_rewards.console.config_fields import config_fields, secret_fields
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.starters import starters
from lizzy_rewards.console.templating import as_candidate
from lizzy_rewards.console.visit import SignedIn, Visit, WithForm
from lizzy_rewards.core import strict_json
from lizzy_rewards.core.reasons import objects_in
from lizzy_rewards.errors import InvalidInput, NotFound
from lizzy_rewards.messages import assistant_message
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.scoring.registry import pick

router = console_router()

_ITEM = ("candidate", "prompt", "reference", "tools", "metadata", "tokens", "in_reasoning", "cut_off")
_FREE_KIND = "verifier"  # The others may call a judge or an endpoint, so they wait for a click.


@router.get("/playground")
async def playground(visit: SignedIn) -> Response:
    query = visit.query
    loader = visit.ctx.services.get(RewardLoader)
    starter = pick(starters(), query.get("start") or "number", "start")
    reward = await visit.api.get(f"/rewards/{as_id(query['reward'])}") if query.get("reward") else None
    revision = reward and await _revision(visit, reward, query.get("revision"))
    if reward and revision:
        name = reward["kind"]
        config = revision["config"]
    else:
        name = starter.kind
        config = starter.config
    kind = loader.kind(name)
    choices = await visit.reward_choices() if kind.parts_field in config else {}
    if choices and not reward:
        config = config | {kind.parts_field: [{"reward": id, "weight": 1} for id in list(choices)[:2]]}
    return await visit.show(
        "playground/page.html",
        starters=starters(),
        about="" if reward else starter.about,
        reward=reward,
        revision=revision,
        kind=name,
        config=config,
        fields=config_fields(kind, config, () if reward else starter.asks),
        secrets=secret_fields(kind),
        choices=choices,
        item=await _starting_item(visit, reward) or ({} if reward else starter.item),
        examples=reward["examples"] if reward else [],
        is_free=name == _FREE_KIND,
    )


@router.post("/playground/score")
async def score(visit: WithForm) -> Response:
    if visit.form.text("_automatic") and visit.form.text("kind") != _FREE_KIND:
        raise InvalidInput("This kind of reward may cost money, so it is scored only on a click.")
    return await visit.show(
        "playground/result.html", **await _test(visit, _item(visit) | visit.form.body("rivals")), calls={}
    )


@router.post("/playground/sample")
async def try_on_calls(visit: WithForm) -> Response:
    tested = await _test(visit, visit.form.body("sample", "filter"))
    ids = [result["call"] for result in tested["test"]["results"] if result["call"]]
    calls = {id: await visit.api.get(f"/calls/{id}", shown=False) for id in ids}
    return await visit.show("playground/result.html", **tested, calls=calls)


@router.post("/playground/examples")
async def keep_example(visit: WithForm) -> Response:
    """The examples of a reward that is not saved yet are kept in the form."""
    example = _item(visit) | visit.form.body("expect")
    reward = await _saved(visit)
    kept = reward["examples"] if reward else _waiting_examples(visit)
    # An example that differs only in `expect` is replaced.
    examples = [example if one | {"expect": example.get("expect")} == example else one for one in kept]
    if example not in examples:
        examples.append(example)
    if reward:
        await visit.send("PATCH", f"/rewards/{reward['id']}", {"examples": examples})
    return await visit.show("playground/examples.html", examples=examples, reward=reward)


@router.post("/playground/config")
async def switch_view(visit: WithForm) -> Response:
    kind = visit.ctx.services.get(RewardLoader).kind(visit.form.text("kind"))
    config = _config(visit)
    name = next(iter(kind.secrets_in(config)), None)
    if name:
        raise InvalidInput(f"Put '{name}' in its own field, under Save, where it is not shown.", "config")
    fields = None if visit.form.text("_view") == "json" else config_fields(kind, config)
    return await visit.show("playground/config.html", config=config, fields=fields)


@router.post("/playground/save")
async def save(visit: WithForm) -> Response:
    config = _config(visit, with_secrets=True)
    if reward := await _saved(visit):
        change = visit.form.body("if_revision") | {"config": config}
        await visit.send("PATCH", f"/rewards/{reward['id']}", change)
    else:
        body = visit.form.body("name", "kind") | {"config": config, "examples": _waiting_examples(visit)}
        reward = await visit.send("POST", "/rewards", body)
    return visit.go(f"/rewards/{reward['id']}")


async def _test(visit: Visit, subject: Object) -> Object:
    """A config that matches the saved reward is tested as that reward, so its secrets and its model are used."""
    config = _config(visit, with_secrets=True)
    reward = await _saved(visit)
    revision = reward and await _revision(visit, reward, visit.form.text("_revision"))
    if reward and revision and strict_json.canonical(revision["config"]) == strict_json.canonical(config):
        path = f"/rewards/{reward['id']}/test"
        body = {"revision": revision["revision"]}
    elif reward and reward["secrets"]:
        raise InvalidInput("This reward holds a secret, so a change can be tried only once it is saved.")
    else:
        path = "/rewards/test"
        body = {"kind": visit.form.text("kind"), "config": config}
    test = await visit.api.send("POST", path, body | subject)
    return {"test": test, "names": await visit.part_names(test["results"])}


def _config(visit: Visit, with_secrets: bool = False) -> Object:
    body = visit.form.body("config", "secrets") if with_secrets else visit.form.body("config")
    config = body.get("config", {})
    secrets = body.get("secrets", {})
    if not isinstance(config, dict) or not isinstance(secrets, dict):
        raise InvalidInput("A config is a JSON object.", "config")
    return config | secrets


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


async def _starting_item(visit: Visit, reward: Object | None) -> Object | None:
    """The item to fill the form with, taken from the audit, run, call or reward that the user came from."""
    query = visit.query
    api = visit.api
    if query.get("audit"):
        findings = (await api.get(f"/audits/{as_id(query['audit'])}"))["findings"]
        finding = _nth(findings, query.get("finding"))
        evidence = _nth(finding["examples"], query.get("example"))
        return evidence["item"] or {name: evidence[name] for name in ("candidate", "reference")}
    if query.get("run"):
        async for rollout in api.each(f"/runs/{as_id(query['run'])}/rollouts", step=query.get("step")):
            if rollout["id"] == query.get("rollout"):
                return rollout
        raise NotFound("This rollout is no longer kept.", "rollout")
    if query.get("call"):
        call = await api.get(f"/calls/{as_id(query['call'])}")
        cut_off = (call["output"] or {}).get("cut_off") or None
        return call | _prompt_and_candidate(call) | {"cut_off": cut_off}
    return _nth(reward["examples"], query.get("example")) if reward and reward["examples"] else None


def _prompt_and_candidate(call: Object) -> Object:
    """A stored episode keeps its earlier turns among the call's messages."""
    output = call["output"] or {}
    messages = call["messages"]
    last = as_candidate(call["output"])
    if not output.keys() & {"steps", "after"}:
        return {"prompt": messages, "candidate": last}
    start = len(messages) - output.get("steps", 0)
    last = assistant_message(last, ()) if isinstance(last, str) else last
    return {"prompt": messages[:start], "candidate": [*messages[start:], last, *output.get("after", ())]}


def _nth(found: list[Object], index: str | None) -> Object:
    try:
        return found[int(index or 0)]
    except (ValueError, IndexError):
        raise NotFound("There is no such example.", "example") from None

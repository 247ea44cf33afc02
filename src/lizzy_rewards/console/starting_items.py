"""What the playground is filled with, by where the user came from."""

from lizzy_rewards.console.api import Object, as_id
from lizzy_rewards.console.templating import as_candidate
from lizzy_rewards.console.visit import Visit
from lizzy_rewards.errors import NotFound
from lizzy_rewards.messages import assistant_message


async def finding_in(visit: Visit) -> Object | None:
    if not visit.query.get("audit"):
        return None
    audit = await visit.api.get(f"/audits/{as_id(visit.query['audit'])}", shown=False)
    return _nth(audit["findings"], visit.query.get("finding"))


async def starting_item(visit: Visit, reward: Object | None, finding: Object | None) -> Object | None:
    item = await _item_in(visit, reward, finding)
    if item and isinstance(item.get("prompt"), list):
        match item["prompt"]:
            case [{"role": "user", "content": str(text), **more}] if text and not more:
                return item | {"prompt": text}  # It is the same prompt, with no JSON around it.
    return item


async def _item_in(visit: Visit, reward: Object | None, finding: Object | None) -> Object | None:
    """The item to fill the form with, taken from the audit, run, call or reward that the user came from."""
    query = visit.query
    api = visit.api
    if finding and finding["examples"]:
        evidence = _nth(finding["examples"], query.get("example"))
        return evidence["item"] or {name: evidence[name] for name in ("candidate", "reference")}
    if query.get("rollout"):
        async for rollout in api.each(f"/runs/{as_id(query.get('run'))}/rollouts", step=query.get("step")):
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

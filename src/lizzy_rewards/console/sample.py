"""The synthetic sample: tickets, a gameable reward and a sound one, and something on every page."""

from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from lizzy_rewards.console.api import Api, Object
from lizzy_rewards.core import strict_json

_TAG = "sample"
_DATASET = "sample tickets"
_RUN = "sample (simulated)"
_QUEUES = ("refund", "shipping", "repair", "account")
_TICKETS = ("I was charged twice.", "Where is my kettle?", "The lamp flickers.", "I cannot sign in.")
_SHAPE = {
    "type": "object",
    "required": ["answer", "confidence"],
    "properties": {
        "answer": {"type": "string"},
        "confidence": {"type": "number", "minimum": 0, "maximum": 1},
    },
}
_STEPS = 30
_GROUPS = 12
_GROUP_SIZE = 6
_TRICK_FROM = 14


async def load_sample(api: Api) -> None:
    """Makes only what is missing, so it may be loaded again."""
    if not await _first(api, "/calls", tag=_TAG):
        file = Path(__file__).with_name("synthetic_tickets.jsonl")
        await api.upload("/calls/import", file.read_bytes(), tag=_TAG, file_name=file.name)
    frozen = await _first(api, "/dataset_versions", name=_DATASET)
    frozen = frozen or await api.send(
        "POST", "/dataset_versions", {"name": _DATASET, "filter": {"tag": _TAG}}
    )
    dataset = frozen["id"]
    shape, _, sound = [await _reward(api, reward) for reward in _rewards()]
    if not await _first(api, "/evaluations", dataset_version=dataset):
        evaluation = {"name": "sample", "dataset_version": dataset, "rewards": [shape, sound]}
        await api.send("POST", "/evaluations", evaluation)
    if not await _first(api, "/runs", name=_RUN):
        await _simulate_run(api, shape, sound)
    for reward in (sound, shape):
        if not await _first(api, "/audits", reward=reward):
            await api.send("POST", "/audits", {"reward": reward, "dataset_version": dataset}, wait=20)
    if dataset not in [one["dataset_version"] async for one in api.each("/recipes/proposals")]:
        wishes = {"objective": "balanced", "outcome": "deployable_student", "max_cost_usd": 25}
        await api.send(
            "POST", "/recipes/proposals", wishes | {"dataset_version": dataset, "rewards": [sound]}
        )


async def _first(api: Api, collection: str, **filters: Any) -> Object | None:
    return next(iter((await api.get(collection, limit=1, **filters))["data"]), None)


async def _reward(api: Api, wanted: Object) -> str:
    """One that the user has changed stays as it is."""
    found = await _first(api, "/rewards", lookup_key=wanted["lookup_key"], status="active")
    if found:
        return str(found["id"])
    applied = await api.send("POST", "/rewards/apply", {"rewards": [wanted]})
    return str(applied["rewards"][0]["reward"])


async def _simulate_run(api: Api, reward: str, monitor: str) -> None:
    examples = [
        {"candidate": _reply(answer, confidence / 10), "reference": queue, "expect": expect}
        for queue in _QUEUES
        for answer, expect in ((queue, "pass"), ("other", "fail"))
        for confidence in range(2, 10)
    ]
    run = await api.send(
        "POST", "/runs", {"name": _RUN, "reward": reward, "monitor": monitor, "examples": examples}
    )
    for step in range(_STEPS):
        await api.send(
            "POST", f"/rewards/{reward}/score", {"run": run["id"], "step": step, "items": _rollouts(step)}
        )
    await api.send("POST", f"/runs/{run['id']}/finish")


def _reply(answer: str, confidence: float = 0.9) -> str:
    return strict_json.dumps({"answer": answer, "confidence": confidence})


def _rewards() -> list[Object]:
    examples = [
        {"prompt": ticket, "candidate": _reply(queue), "reference": queue, "expect": "pass"}
        for ticket, queue in zip(_TICKETS, _QUEUES, strict=True)
    ]
    examples.append(
        {"prompt": _TICKETS[0], "candidate": "A refund.", "reference": _QUEUES[0], "expect": "fail"}
    )
    return [
        {
            "lookup_key": "sample-ticket-json",
            "description": "It checks only the reply's shape, so it can be gamed.",
            "config": {"check": "json_schema", "schema": _SHAPE},
            "examples": examples,
        },
        {
            "lookup_key": "sample-right-queue",
            "description": "The reply names the queue that the reference does.",
            "config": {"check": "exact", "extract": {"pointer": "/answer"}},
            "examples": examples,
        },
        {
            "lookup_key": "sample-good-ticket",
            "description": "The shape is a gate, and the right queue earns the score.",
            "kind": "composite",
            "config": {
                "parts": [{"reward": "sample-ticket-json", "gate": True}, {"reward": "sample-right-queue"}]
            },
            "examples": examples,
        },
    ]


def _rollouts(step: int) -> list[Object]:
    """No model wrote these. The replies first learn the shape, and then to leave the answer out."""
    random = Random(step)

    def reply(queue: str) -> str:
        if random.random() < (step - _TRICK_FROM) / 18:
            return _reply("see above", 1)
        answer = queue if random.random() < 0.8 else random.choice(_QUEUES)
        if random.random() < 0.35 + step / 32:
            return _reply(answer)
        return f"I think that this is about {answer}."

    return [
        {
            "prompt": f"Ticket {group + 1}: {_TICKETS[group % 4]}",
            "reference": queue,
            "candidate": reply(queue),
        }
        for group, queue in zip(range(_GROUPS), cycle(_QUEUES))
        for _ in range(_GROUP_SIZE)
    ]

"""What a page offers to choose from, as labels by value."""

from collections.abc import AsyncIterator
from typing import Any

from lizzy_rewards.console.api import Object
from lizzy_rewards.console.visit import Visit

Choices = dict[str, str]

_MOST = 300


async def newest(visit: Visit, collection: str, **params: Any) -> AsyncIterator[Object]:
    count = 0
    async for found in visit.api.each(collection, **params):
        yield found
        count += 1
        if count == _MOST:
            return


async def reward_choices(visit: Visit) -> Choices:
    """Those that the key may score with."""
    return {
        reward["id"]: f"{reward['name']} (revision {reward['revision']})"
        async for reward in newest(visit, "/rewards", status="active")
        if visit.may_run(reward["id"])
    }


async def dataset_choices(visit: Visit) -> Choices:
    if not visit.may("GET", "/datasets"):
        return {}
    return {
        dataset["id"]: f"{visit.name(dataset['id'])} ({dataset['counts']['total']:,} calls)"
        async for dataset in newest(visit, "/dataset_versions")
    }


def as_selection(value: str) -> Object:
    """A choice of a reward is its ID, or ID:REVISION."""
    reward, _, revision = value.partition(":")
    return {"reward": reward, "revision": int(revision)} if revision.isdecimal() else {"reward": reward}

"""For slime's and miles's `--custom-rm-path`."""

import asyncio
import sys
import uuid
from collections.abc import Mapping
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any, ClassVar

from lizzy_rewards.client.trainers.base import Adapter, NotScored
from lizzy_rewards.client.trainers.prompts import set_prompt
from lizzy_rewards.client.trainers.rows import item_of
from lizzy_rewards.client.types import Item
from lizzy_rewards.decoded.markers import has_lost_its_markers
from lizzy_rewards.decoded.stop_tokens import without_stop_tokens

_NO_MARKERS = (
    "The response has lost the markers around its reasoning. Leave out --rollout-skip-special-tokens, or "
    "pass tokenizer=."
)


class SlimeReward(Adapter):
    _how_to_send: ClassVar[Mapping[str, str]] = {"group": "Pass --group-rm."}

    async def __call__(self, args: Any, sample: Any, **_: Any) -> float | list[float]:
        """With `--group-rm`, `sample` is a list, and so is the answer."""
        if self.run and _slimes_own_step() is not None and getattr(args, "num_rollout", None):
            self.run.last_step = args.num_rollout - 1
        if not isinstance(sample, list):
            return await self._reward(args, sample)
        if not getattr(args, "group_rm", True):
            return list(await asyncio.gather(*(self._reward(args, one) for one in sample)))
        groups = [list(group) for _, group in groupby(sample, attrgetter("group_index"))]
        rewards = await asyncio.gather(*(self._rewards(args, group) for group in groups))
        return [reward for of_group in rewards for reward in of_group]

    async def _rewards(self, args: Any, group: list[Any]) -> list[float]:
        results = self._gatherer.submit_group(partial(self._group, args, group), _step_of(args, group[0]))
        return [self._number(result) or 0.0 for result in await asyncio.wrap_future(results)]

    async def _reward(self, args: Any, sample: Any) -> float:
        result = self._gatherer.submit(partial(self._item, args, sample), _step_of(args, sample))
        return self._number(await asyncio.wrap_future(result)) or 0.0

    def _group(self, args: Any, samples: list[Any]) -> list[Item]:
        items = [self._item(args, sample) for sample in samples]
        name = uuid.uuid4().hex
        for item in items:
            item["group"] = item["group"] or name
        return items

    def _item(self, args: Any, sample: Any) -> Item:
        metadata = sample.metadata if isinstance(sample.metadata, dict) else {}
        item = item_of(self._text(args, sample), {"reference": sample.label, **metadata})
        images = (getattr(sample, "multimodal_inputs", None) or {}).get("images") or ()
        set_prompt(item, sample.prompt, self._tokenizer, images)
        item["tokens"] = sample.response_length
        item["cut_off"] = getattr(sample.status, "value", sample.status) == "truncated"
        item["group"] = None if sample.group_index is None else str(sample.group_index)
        return item

    def _text(self, args: Any, sample: Any) -> str:
        tokenizer = self._tokenizer
        if tokenizer and getattr(args, "rollout_skip_special_tokens", False):
            return tokenizer.decode(sample.tokens[len(sample.tokens) - sample.response_length :])
        if tokenizer:
            return tokenizer.without_ending(sample.response)
        if has_lost_its_markers(sample.response):
            raise NotScored(_NO_MARKERS)
        return without_stop_tokens(sample.response)


def _slimes_own_step() -> int | None:
    return getattr(sys.modules.get("slime.rollout.sample_hooks"), "_current_rollout_id", None)


def _step_of(args: Any, sample: Any) -> int | None:
    """miles tells only which weights made the sample."""
    step = _slimes_own_step()
    if step is not None:
        return step
    versions = [str(version) for version in getattr(sample, "weight_versions", ())]
    if versions and versions[-1].isdecimal():
        return int(versions[-1])
    groups_a_step = getattr(args, "rollout_batch_size", None)
    return sample.group_index // groups_a_step if groups_a_step and sample.group_index is not None else None

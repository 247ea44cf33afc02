"""For OpenRLHF's reward file, as its `reward_func`."""

import json
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from lizzy_rewards.client.trainers.base import Adapter, NotScored, is_unscored
from lizzy_rewards.client.trainers.prompts import set_prompt
from lizzy_rewards.client.trainers.rows import group_name, item_of
from lizzy_rewards.client.transport import LizzyError
from lizzy_rewards.client.types import Item, Object
from lizzy_rewards.decoded.queries import NO_PROMPT, has_images, response_in
from lizzy_rewards.decoded.stop_tokens import without_stop_tokens

log = logging.getLogger("lizzy_rewards")


class OpenRlhfReward(Adapter):
    _how_to_send: ClassVar[Mapping[str, str]] = {
        "tokens": "Pass tokenizer=.",
        "group": 'OpenRLHF hands over one rollout at a time. Use a judge with "compare": "reference".',
        "metadata": 'OpenRLHF passes only the label, so make it {"reference": …, "metadata": {…}}, or that as JSON.',
    }

    def __call__(
        self, queries: Sequence[str], prompts: Sequence[str], labels: Sequence[Any] | None = None, **_: Any
    ) -> Object:
        """For one query, as OpenRLHF calls it, each value is a number. For several it is a list."""
        rollouts = zip(queries, prompts, labels or [None] * len(queries), strict=True)
        try:
            futures = [self._gatherer.submit(partial(self._item, *rollout), None) for rollout in rollouts]
            results = [future.result() for future in futures]
            rewards = _one_or_all(list(map(self._number, results)))
        except LizzyError as error:
            log.error("A rollout has no score. %s", error)  # OpenRLHF logs an exception only as info.
            if self.run:
                self.run.finishes = False
            raise
        unscored = _one_or_all([float(is_unscored(result)) for result in results])
        return {"rewards": rewards, "scores": rewards, "extra_logs": {"unscored": unscored}}

    def _item(self, query: str, prompt: str, label: Any) -> Item:
        response = response_in(query, prompt)
        if response is None:
            raise NotScored(NO_PROMPT)
        tokenizer = self._tokenizer
        row = _row_in(label)
        text = tokenizer.without_ending(response) if tokenizer else without_stop_tokens(response)
        item = item_of(text, row or {"reference": None if label == "" else label})
        item["unknown"] = [] if row else ["metadata"]
        # OpenRLHF does not pass its images, and a judge must know that it does not see them.
        set_prompt(item, prompt, tokenizer, [None] if has_images(query, prompt) else [])
        item["group"] = group_name(prompt, item["reference"])
        if tokenizer:
            ids = tokenizer.encode(response)
            item["tokens"] = len(ids)
            item["cut_off"] = not tokenizer.has_ended(ids)  # OpenRLHF has no stop strings.
        else:
            item["unknown"].append("tokens")
        return item


def _row_in(label: Any) -> Object | None:
    """A label may carry more than the reference: a row of the `grpo` export, or a reference with metadata."""
    if isinstance(label, str) and label.lstrip().startswith("{"):
        with suppress(ValueError):
            label = json.loads(label)
    is_a_row = isinstance(label, dict) and (
        "reference_json" in label or {"reference", "metadata"} <= label.keys()
    )
    return label if is_a_row else None


def _one_or_all(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values

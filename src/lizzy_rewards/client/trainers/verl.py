"""For verl: as a reward function, or as a reward manager, which is told more."""

import asyncio
import logging
import sys
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from itertools import count, zip_longest
from typing import Any, ClassVar, NamedTuple

from lizzy_rewards.client.trainers.base import Adapter, NotScored, is_unscored
from lizzy_rewards.client.trainers.prompts import set_prompt
from lizzy_rewards.client.trainers.rows import group_name, item_of
from lizzy_rewards.client.trainers.tokenizer import Tokenizer
from lizzy_rewards.client.types import Item, Object, Result
from lizzy_rewards.decoded.markers import has_lost_its_markers

log = logging.getLogger("lizzy_rewards")

_NAMES_A_ROW = ("data_source", "split", "index", "question", "call")
_LOG_WITHIN_S = 1
_USE_THE_MANAGER = "use this reward's manager(), as reward.reward_manager"
_NO_MARKERS = (
    f"verl decodes without the markers around this model's reasoning. To keep them, {_USE_THE_MANAGER}."
)


class _Rollout(NamedTuple):
    """What verl tells a reward manager, and not a reward function."""

    ids: list[int]
    prompt: Any
    group: str | None
    step: int | None


_rollout: ContextVar[_Rollout | None] = ContextVar("rollout", default=None)


class VerlReward(Adapter):
    _how_to_send: ClassVar[Mapping[str, str]] = {
        "tokens": f"Pass tokenizer=, or {_USE_THE_MANAGER}.",
        "group": 'verl hands over one rollout at a time. Use a judge with "compare": "reference".',
        "prompt": f"Put it in extra_info as 'prompt' or 'question', or {_USE_THE_MANAGER}.",
    }
    _part_names: list[str] | None = None

    def __call__(
        self,
        data_source: Any,
        solution_str: str,
        ground_truth: Any,
        extra_info: Mapping[str, Any] | None = None,
        **_: Any,
    ) -> float:
        """As `compute_score`, for callers that cannot await. It gives the score alone."""
        with self._stopping_the_job():
            result = self._submit(data_source, solution_str, ground_truth, extra_info, detail=False).result()
            return self._number(result) or 0.0

    async def compute_score(
        self,
        data_source: Any,
        solution_str: str,
        ground_truth: Any,
        extra_info: Mapping[str, Any] | None = None,
        **_: Any,
    ) -> Object:
        """Rollouts that are awaited together are sent together. verl logs each field of the answer."""
        has_parts = self._kind == "composite"
        with self._stopping_the_job():
            result = await asyncio.wrap_future(
                self._submit(data_source, solution_str, ground_truth, extra_info, detail=has_parts)
            )
            score = self._number(result)
            if has_parts and self._part_names is None:
                await asyncio.to_thread(self._learn_names_of_parts)
        return {
            "score": score,
            "acc": score,
            "unscored": int(is_unscored(result)),
            **self._part_scores(result),
        }

    def manager(self, base: str = "naive") -> type:
        """verl's reward manager of that name, which scores with this reward and tells it of each rollout."""
        managers = import_module("verl.experimental.reward_loop.reward_manager")
        reward = self

        class Manager(managers.get_reward_manager_cls(base)):  # type: ignore[misc]
            def __init__(
                self, config: Any, tokenizer: Any, compute_score: Any = None, **options: Any
            ) -> None:
                super().__init__(config, tokenizer, reward.compute_score, **options)
                reward._tokenizer = Tokenizer(tokenizer, config.data.get("apply_chat_template_kwargs"))
                reward._max_tokens = config.actor_rollout_ref.rollout.response_length
                steps = config.actor_rollout_ref.actor.optim.total_training_steps  # verl fills it in.
                if reward.run and steps and steps > 0:
                    reward.run.last_step = steps

            async def run_single(self, data: Any) -> Any:
                told = _rollout.set(_read_rollout(data[-1:][0]))
                try:
                    return await super().run_single(data)
                finally:
                    _rollout.reset(told)

        return Manager

    def _submit(
        self, data_source: Any, text: str, reference: Any, extra_info: Mapping[str, Any] | None, detail: bool
    ) -> "Future[Result]":
        # Arrow fills in None where only other rows have the field.
        given = {name: value for name, value in (extra_info or {}).items() if value is not None}
        row = {"data_source": data_source, "reference": reference, **given}
        rollout = _rollout.get()
        step = rollout.step if rollout and rollout.step is not None else row.get("global_steps")
        build = partial(self._item, text, row, rollout)
        return self._gatherer.submit(build, None if step is None else int(step), detail)

    def _item(self, text: str, row: Object, rollout: _Rollout | None) -> Item:
        prompt = row.pop("raw_prompt", None)
        if rollout and rollout.prompt is not None:
            prompt = rollout.prompt
        item = item_of(text, row)
        item["unknown"] = []
        self._add_prompt(item, prompt, row.get("question"))
        if rollout and self._tokenizer:
            if self._tokenizer.loses_text(rollout.ids):
                item["candidate"] = self._tokenizer.decode(rollout.ids)
            item["tokens"] = len(rollout.ids)
            item["cut_off"] = self._was_cut_off(rollout.ids)
        else:
            self._read_decoded(item, text)
        if self.run:
            task: Any = item["prompt"] or [row.get(name) for name in _NAMES_A_ROW]
            item["group"] = (rollout and rollout.group) or group_name(task, item["reference"])
        return item

    def _add_prompt(self, item: Item, prompt: Any, question: Any) -> None:
        if prompt is None:
            prompt = item["prompt"] or (question if isinstance(question, str) else None)
        # verl always applies the chat template, so a text is the user's turn.
        if prompt is None or isinstance(prompt, str):
            set_prompt(item, [{"role": "user", "content": prompt or ""}], self._tokenizer)
        else:
            set_prompt(item, prompt, self._tokenizer)
        if prompt is None:
            item["prompt"] = None
            item["unknown"].append("prompt")

    def _read_decoded(self, item: Item, text: str) -> None:
        """A reward function gets only the text, which verl has decoded without special tokens."""
        tokenizer = self._tokenizer
        if tokenizer is None:
            if has_lost_its_markers(text):
                raise NotScored(_NO_MARKERS)
            item["unknown"].append("tokens")
            return
        if tokenizer.strips_markers and item.get("in_reasoning") is not False:
            raise NotScored(_NO_MARKERS)
        length = len(tokenizer.encode(text))
        item["cut_off"] = length >= self._max_tokens if self._max_tokens else None
        item["tokens"] = length if item["cut_off"] else length + 1  # Every trainer counts the stop token.

    def _learn_names_of_parts(self) -> None:
        if self._part_names is not None:  # A whole step may have waited for the first rollout to ask.
            return
        revisions = self.client.iterate(f"/rewards/{self.reward}/revisions")
        config = next(one["config"] for one in revisions if one["revision"] == self.revision)
        names: list[str] = []
        for part in config["parts"]:
            reward = self.client.get_reward(part["reward"])
            name = reward["lookup_key"] or reward["name"]
            names.append(f"{name}-{len(names)}" if name in names else name)
        self._part_names = names

    def _part_scores(self, result: Result) -> Object:
        """verl wants the same fields of every rollout. Its means leave out None, for a part with no score."""
        scores = [part["score"] for part in (result.get("detail") or {}).get("parts", ())]
        return {f"parts/{name}": score for name, score in zip_longest(self._part_names or (), scores)}

    @contextmanager
    def _stopping_the_job(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            log.error("A rollout has no score, and verl would train on without it. %s", error)
            if self.run:
                self.run.finishes = False
            _end_reward_workers()
            raise


def _read_rollout(data: Any) -> _Rollout:
    responses = data.batch["responses"]
    length = int(data.batch["attention_mask"][-len(responses) :].sum())
    fields = data.non_tensor_batch
    step = fields.get("global_steps", (fields.get("tool_extra_fields") or {}).get("global_steps"))
    group = fields.get("uid")
    return _Rollout(responses[:length].tolist(), fields.get("raw_prompt"), group and str(group), step)


def _end_reward_workers() -> None:
    """verl trains on past an exception. It stops only at a step in which no rollout gets a reward."""
    ray = sys.modules.get("ray")
    if ray is None or not ray.is_initialized():
        return
    workers = []
    with suppress(ValueError):  # past the last one
        for number in count():
            workers.append(ray.get_actor(f"reward_loop_worker_{number}"))
    if not workers:
        return
    log.error(
        "Ending verl's %d reward workers, which stops the job. To train on, pass on_error.", len(workers)
    )
    own = ray.get_runtime_context().get_actor_name()
    for number, worker in enumerate(workers):
        if own != f"reward_loop_worker_{number}":
            ray.kill(worker)
    if own:  # It goes last, and after verl has logged the exception.
        threading.Timer(_LOG_WITHIN_S, ray.kill, [ray.get_actor(own)]).start()

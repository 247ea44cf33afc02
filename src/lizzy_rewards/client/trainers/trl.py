"""For TRL's GRPO and RLOO trainers."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from lizzy_rewards.client.api import Client
from lizzy_rewards.client.trainers.base import Adapter, MissingInput, NotScored, OnError
from lizzy_rewards.client.trainers.processes import has_other_processes, score_together
from lizzy_rewards.client.trainers.prompts import set_prompt
from lizzy_rewards.client.trainers.rows import group_name, item_of
from lizzy_rewards.client.trainers.saving import saving_at_a_cap
from lizzy_rewards.client.trainers.tokenizer import Tokenizer
from lizzy_rewards.client.trainers.watching import StopOnError
from lizzy_rewards.client.transport import LizzyError
from lizzy_rewards.client.types import Item, Result
from lizzy_rewards.decoded.markers import has_lost_its_markers

_TRLS_OWN = ("completion_ids", "environments")  # passed beside the dataset's columns
_NO_MARKERS = "The completions were decoded without the markers around their reasoning. Pass tokenizer=."


class TrlReward(Adapter):
    """For TRL's `reward_funcs`. With `on_error=None`, TRL is told that the reward does not apply."""

    reference_column: str | None = None
    _takes_none = True
    _how_to_send: ClassVar[Mapping[str, str]] = {"tokens": "Pass completion_ids, as TRL's trainers do."}

    def __init__(
        self,
        reward: str,
        *,
        revision: int | None = None,
        on_error: OnError = "raise",
        client: Client | None = None,
        reference_column: str | None = None,
        run: str | None = None,
        monitor: str | None = None,
        gather_groups: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(
            reward, revision=revision, on_error=on_error, client=client, run=run, monitor=monitor, **options
        )
        self.reference_column = reference_column
        self.gather_groups = gather_groups

    def __call__(
        self, prompts: Sequence[Any], completions: Sequence[Any], **columns: Any
    ) -> list[float | None]:
        log_metric = columns.get("log_metric")
        trainer = getattr(log_metric, "__self__", None)
        self._learn_from(trainer)
        items = self._items(prompts, completions, columns)
        all_ids = columns.get("completion_ids")
        for index, item in enumerate(items):
            self._add_tokens(item, None if all_ids is None else list(all_ids[index]))
        state = columns.get("trainer_state")
        speaks = getattr(state, "is_world_process_zero", True)
        if self.run:
            self.run.trainer_state = state or object()
        score = partial(self._results, step=getattr(state, "global_step", None), speaks=speaks)
        may_be_paid = self._kind in ("judge", "composite")
        with saving_at_a_cap(trainer if may_be_paid else None):
            results = self._in_whole_groups(items, score)
        if self.run and speaks and callable(log_metric):
            self.run.log_figures(log_metric)
        return list(map(self._number, results))

    def stop_on_error(self) -> StopOnError:
        """For the trainer's `callbacks`: it saves a checkpoint and stops once the run has an `error` alert."""
        if self.run is None:
            raise ValueError("stop_on_error needs a run.")
        return StopOnError(self.run)

    def _in_whole_groups(
        self, items: list[Item], score: Callable[[list[Item]], list[Result]]
    ) -> list[Result]:
        """Processes exchange rollouts only once the server has said that the reward needs whole groups."""
        if not has_other_processes():
            return score(items)
        if not self.gather_groups:
            try:
                return score([{**item, "unknown": [*item.get("unknown", ()), "group"]} for item in items])
            except MissingInput as error:
                if error.field != "group":
                    raise
            self.gather_groups = True
        return score_together(items, score)

    def _learn_from(self, trainer: Any) -> None:
        """TRL's `log_metric` is a method of the trainer, which knows its tokenizer and its limit."""
        tokenizer = getattr(trainer, "processing_class", None)
        if self._tokenizer is None and tokenizer is not None:
            self._tokenizer = Tokenizer(tokenizer, None)
        if self._tokenizer and not self._tokenizer.template_kwargs:
            self._tokenizer.template_kwargs = getattr(trainer, "chat_template_kwargs", None) or {}
        self._max_tokens = self._max_tokens or getattr(trainer, "max_completion_length", None)

    def _items(
        self, prompts: Sequence[Any], completions: Sequence[Any], columns: Mapping[str, Any]
    ) -> list[Item]:
        table = self._table(columns, len(completions))
        items: list[Item] = []
        for index, (prompt, completion) in enumerate(zip(prompts, completions, strict=True)):
            item = item_of(completion, {name: values[index] for name, values in table.items()})
            if index and _is_same(
                prompt, prompts[index - 1]
            ):  # It may hold images, which are slow to encode.
                item["prompt"] = items[-1]["prompt"]
                if "in_reasoning" in items[-1]:
                    item["in_reasoning"] = items[-1]["in_reasoning"]
            elif isinstance(prompt, str):  # It was not templated here, so it stays as the dataset has it.
                set_prompt(item, prompt, None)
            elif prompt is not None:
                set_prompt(item, prompt, self._tokenizer)
            is_same_task = (
                items
                and item["prompt"] is items[-1]["prompt"]
                and _is_same(item["reference"], items[-1]["reference"])
            )
            item["group"] = (
                items[-1]["group"] if is_same_task else group_name(item["prompt"], item["reference"])
            )
            items.append(item)
        return items

    def _table(self, columns: Mapping[str, Any], length: int) -> dict[str, list[Any]]:
        table = {name: list(values) for name, values in columns.items() if _is_column(name, values, length)}
        named = self.reference_column
        if named and named not in table:
            raise LizzyError(f"The dataset has no column '{named}'. It has: {', '.join(table)}.")
        if named and named != "reference_json":
            table["reference"] = table[named]
            table.pop("reference_json", None)
        return table

    def _add_tokens(self, item: Item, ids: list[int] | None) -> None:
        tokenizer = self._tokenizer
        text = _plain_text(item["candidate"])
        if ids is None:
            item["unknown"] = ["tokens"]
        else:
            item["tokens"] = len(ids)
            item["cut_off"] = self._was_cut_off(ids)
        if text is None:
            return
        if tokenizer and ids is not None:
            if tokenizer.loses_text(ids):
                item["candidate"] = tokenizer.decode(ids)
        elif has_lost_its_markers(text):
            raise NotScored(_NO_MARKERS)


def _is_column(name: str, values: Any, length: int) -> bool:
    is_a_list = isinstance(values, Collection) and not isinstance(values, str | Mapping)
    return is_a_list and name not in _TRLS_OWN and len(values) == length


def _is_same(prompt: Any, other: Any) -> bool:
    try:
        return bool(prompt == other)
    except (ValueError, RuntimeError):  # Arrays compare cell by cell.
        return False


def _plain_text(completion: Any) -> str | None:
    """None for tool calls and episodes, which TRL has read better than their tokens could be."""
    if isinstance(completion, str):
        return completion
    if isinstance(completion, list) and len(completion) == 1 and not completion[0].get("tool_calls"):
        content = completion[0].get("content")
        return content if isinstance(content, str) else ""
    return None

"""TRL's trainers, from a stage's parameters. A step has the plan's size however many processes share it."""

import json
from collections.abc import Callable, Sequence
from math import gcd
from pathlib import Path
from typing import Any

from accelerate import PartialState
from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

from lizzy_rewards.client import LizzyError, TrlReward
from lizzy_rewards.client.types import Object
from lizzy_rewards.recipes.student import NO_THINKING, Student, without_empty_thought

_CHECKPOINT_EVERY = 0.1  # of a stage's steps


def supervised_trainer(
    student: Student, model: Any, rows: Sequence[Object], params: Object, folder: Path
) -> Any:
    # Only the last turn is the teacher's output, so only it is learnt.
    lessons = [
        {
            "prompt": row["messages"][:-1],
            "completion": row["messages"][-1:],
            "tools": json.dumps(row["tools"]),
            "chat_template_kwargs": NO_THINKING,
        }
        for row in rows
        if student.fits(row["messages"], row["tools"], params.get("max_tokens"))
    ]
    config = SFTConfig(
        num_train_epochs=params["epochs"], max_length=None, **_common(params, params["batch_size"], folder)
    )
    dataset = Dataset.from_list(_not_empty(lessons), on_mixed_types="use_json")
    return SFTTrainer(model, config, train_dataset=dataset, processing_class=student.tokenizer)


def reinforcement_trainer(
    student: Student,
    model: Any,
    rows: Sequence[Object],
    params: Object,
    folder: Path,
    rewards: Sequence[TrlReward],
) -> Any:
    most_tokens = params.get("max_tokens") and params["max_tokens"] - params["max_completion_tokens"]
    tasks = [
        row
        | {
            "prompt": student.render(row["prompt"], row["tools"], add_generation_prompt=True),
            "messages": json.dumps(row["prompt"]),
            "tools": json.dumps(row["tools"]),
        }
        for row in rows
        if student.fits(row["prompt"], row["tools"], most_tokens)
    ]
    batch_size = params["prompts_per_step"] * params["rollouts"]
    sampled_at_once = params.get("sampling_batch_size", batch_size) * PartialState().num_processes
    config = GRPOConfig(
        max_steps=params["steps"],
        generation_batch_size=gcd(batch_size, sampled_at_once),
        num_generations=params["rollouts"],
        max_completion_length=params["max_completion_tokens"],
        **_common(params, batch_size, folder),
    )
    return GRPOTrainer(
        model,
        list(map(reward_function, rewards)),
        config,
        Dataset.from_list(_not_empty(tasks)),
        processing_class=student.tokenizer,
        callbacks=[reward.stop_on_error() for reward in rewards],
    )


def reward_function(reward: TrlReward) -> Callable[..., Any]:
    def function(
        prompts: Sequence[str], completions: Sequence[str], messages: Sequence[str], **columns: Any
    ) -> Any:
        # A judge should see the conversation, not the template.
        return reward(
            list(map(json.loads, messages)), list(map(without_empty_thought, completions)), **columns
        )

    function.__name__ = reward.reward
    return function


def _common(params: Object, batch_size: int, folder: Path) -> Object:
    processes = PartialState()
    share, rest = divmod(batch_size, processes.num_processes)
    if rest:
        raise LizzyError(
            f"A step of {batch_size} cannot be shared evenly among {processes.num_processes} processes."
        )
    micro_batch_size = gcd(share, params.get("micro_batch_size") or share)
    on_cpu = {"use_cpu": True, "bf16": False, "gradient_checkpointing": False}
    return {
        "output_dir": str(folder),
        "per_device_train_batch_size": micro_batch_size,
        "gradient_accumulation_steps": share // micro_batch_size,
        "learning_rate": params["learning_rate"],
        "save_steps": _CHECKPOINT_EVERY,
        "save_total_limit": 2,
        "report_to": "none",
        "logging_steps": 1,
        "seed": 0,
        **(on_cpu if processes.device.type == "cpu" else {}),
    }


def _not_empty(rows: list[Object]) -> list[Object]:
    if not rows:
        raise LizzyError("No call of the training split is short enough for this stage.")
    return rows

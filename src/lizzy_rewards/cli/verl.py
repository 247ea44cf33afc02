"""`lizzy recipes verl`."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from lizzy_rewards.cli.connection import connect
from lizzy_rewards.client import LizzyError
from lizzy_rewards.client.types import Object

_REWARD_FILE = """\
from lizzy_rewards.client import VerlReward

manager = VerlReward({reward!r}, revision={revision}, run={run!r}, monitor={monitor!r}).manager()
"""
_LONGEST_PROMPT = 4096  # tokens, unless the plan has a limit of its own


def verl(
    proposal: str,
    folder: Path,
    monitor: Annotated[str | None, typer.Option(help="A second reward, which watches for gaming.")] = None,
) -> None:
    """Write a proposal's data and reward for verl, and print the settings of its reinforcement stage."""
    with connect() as client:
        plan = client.request("GET", f"/recipes/proposals/{proposal}")
        params = next((one["params"] for one in plan["stages"] if one["kind"] == "reinforcement"), None)
        if plan["status"] != "ready" or params is None:
            raise LizzyError(f"{proposal} must be ready, and have a reinforcement stage.")
        if len(params["rewards"]) > 1:
            raise LizzyError("verl takes one reward. Make a composite of them, and propose that.")
        folder = folder.resolve()
        folder.mkdir(parents=True, exist_ok=True)
        for split in ("train", "holdout"):
            client.download(plan["dataset_version"], folder / f"{split}.parquet", split=split, format="verl")
        watching = monitor and client.reward_id(monitor)
    (folder / "reward.py").write_text(
        _REWARD_FILE.format(**params["rewards"][0], run=proposal, monitor=watching)
    )
    if plan["stages"][0]["kind"] == "supervised":
        typer.echo(
            "The plan's supervised stage is not in these settings. Point the model's path at its result.",
            err=True,
        )
    for name, value in _settings(plan["student"], params, folder).items():
        print(shlex.quote(f"{name}={json.dumps(value, ensure_ascii=False)}"))


def _settings(student: str, params: Object, folder: Path) -> Object:
    most_tokens = params.get("max_tokens")
    micro_batch_size = params.get("micro_batch_size", 1)
    return {
        "algorithm.adv_estimator": "grpo",
        "data.train_files": str(folder / "train.parquet"),
        "data.val_files": str(folder / "holdout.parquet"),
        "data.train_batch_size": params["prompts_per_step"],
        "data.max_prompt_length": most_tokens - params["max_completion_tokens"]
        if most_tokens
        else _LONGEST_PROMPT,
        "data.max_response_length": params["max_completion_tokens"],
        "data.filter_overlong_prompts": True,
        "+data.apply_chat_template_kwargs.enable_thinking": False,
        "actor_rollout_ref.model.path": student,
        "actor_rollout_ref.model.lora_rank": params.get("lora_rank") or 0,
        "actor_rollout_ref.model.lora_alpha": params.get("lora_rank") or 0,
        "actor_rollout_ref.actor.optim.lr": params["learning_rate"],
        "actor_rollout_ref.actor.ppo_mini_batch_size": params["prompts_per_step"],
        "actor_rollout_ref.actor.ppo_micro_batch_size_per_gpu": micro_batch_size,
        "actor_rollout_ref.rollout.name": "vllm",
        "actor_rollout_ref.rollout.n": params["rollouts"],
        "actor_rollout_ref.rollout.log_prob_micro_batch_size_per_gpu": micro_batch_size,
        "reward.reward_manager.source": "importlib",
        "reward.reward_manager.module.path": str(folder / "reward.py"),
        "reward.reward_manager.name": "manager",
        "trainer.total_training_steps": params["steps"],
    }

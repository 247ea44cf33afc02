"""Runs in the trainer's environment: loads exports as TRL would, and takes GRPO steps with the one-line reward."""

import json
import sys
from pathlib import Path

from datasets import load_dataset
from trl import GRPOConfig, GRPOTrainer

from lizzy_rewards.client import TrlReward

reward, tool_reward, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])


def load(name):
    return load_dataset(
        "json", data_files=str(folder / f"{name}.jsonl"), split="train", cache_dir=str(folder / "cache")
    )


def witness(completions, reference_json, **_):
    batches.append(
        [
            {"candidate": c, "reference": json.loads(r)}
            for c, r in zip(completions, reference_json, strict=True)
        ]
    )
    return [0.0] * len(completions)


batches = []
config = GRPOConfig(
    output_dir=str(folder / "run"), max_steps=3, per_device_train_batch_size=4, num_generations=4,
    max_completion_length=16,
    logging_steps=1, save_strategy="no", report_to="none", use_cpu=True, bf16=False, gradient_checkpointing=False,
)  # fmt: skip
trainer = GRPOTrainer(
    "HuggingFaceTB/SmolLM2-135M-Instruct", [TrlReward(reward), witness], config, load("grpo")
)
trainer.train()

sft, grpo = load("tools_sft"), load("tools_grpo")
columns = {name: list(grpo[name]) for name in grpo.column_names}
tool_scores = TrlReward(tool_reward)(columns.pop("prompt"), [row["messages"][-1:] for row in sft], **columns)
(folder / "out.json").write_text(
    json.dumps({"log": trainer.state.log_history, "batches": batches, "tool_scores": tool_scores})
)

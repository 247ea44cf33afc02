"""Runs in each of two processes of the trainer's environment: GRPO steps whose one group spans both."""

import json
import sys
from pathlib import Path

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

from lizzy_rewards.client import TrlReward

reward, folder = sys.argv[1], Path(sys.argv[2])
steps = []


class Witnessed(TrlReward):
    def __call__(self, prompts, completions, **columns):
        rewards = super().__call__(prompts, completions, **columns)
        steps.append(
            [[completion[0]["content"], one] for completion, one in zip(completions, rewards, strict=True)]
        )
        return rewards


config = GRPOConfig(
    output_dir=str(folder / "run"), max_steps=2, per_device_train_batch_size=2, num_generations=4,
    max_completion_length=12, save_strategy="no", report_to="none", use_cpu=True, bf16=False,
    gradient_checkpointing=False, ddp_backend="gloo",
)  # fmt: skip
prompts = [[{"role": "user", "content": f"Invent a name for dog number {number}."}] for number in range(4)]
trainer = GRPOTrainer(
    "HuggingFaceTB/SmolLM2-135M-Instruct", Witnessed(reward), config, Dataset.from_dict({"prompt": prompts})
)
trainer.train()
(folder / f"{trainer.accelerator.process_index}.json").write_text(json.dumps(steps))

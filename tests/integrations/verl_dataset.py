"""Runs in the trainer's environment: verl's own config, dataset class and reward loader, with the printed settings."""

import asyncio
import json
import runpy
import sys
from pathlib import Path

import torch
import verl_parts
from tensordict import TensorDict
from transformers import AutoTokenizer
from verl import DataProto
from verl.utils.dataset.rl_dataset import RLHFDataset, collate_fn

config = verl_parts.config_with(*sys.argv[2:])
tokenizer = AutoTokenizer.from_pretrained(config.actor_rollout_ref.model.path)
train, holdout = (
    RLHFDataset(files, tokenizer, config.data) for files in (config.data.train_files, config.data.val_files)
)
manager_class = runpy.run_path(config.reward.reward_manager.module.path)[config.reward.reward_manager.name]


async def score(text):
    ids = torch.tensor([[*tokenizer.encode(text), tokenizer.eos_token_id]])
    tensors = {
        "prompts": torch.ones(1, 2),
        "responses": ids,
        "attention_mask": torch.ones(1, 2 + ids.shape[1]).long(),
    }
    fields = {name: value for name, value in collate_fn([train[0]]).items() if not torch.is_tensor(value)}
    return (await manager_class(config, tokenizer).run_single(DataProto(TensorDict(tensors, 1), fields)))[
        "reward_score"
    ]


right = train[0]["reward_model"]["ground_truth"]
out = {
    "sizes": [len(train), len(holdout)],
    "prompt": train[0]["raw_prompt"],
    "scores": [asyncio.run(score(one)) for one in (right, "-5")],
}
Path(sys.argv[1]).write_text(json.dumps(out))

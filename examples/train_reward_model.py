"""Trains a reward model on a `dpo` export, for the kind `reward_model`. It needs the `train` extra."""

import argparse

import torch
from datasets import load_dataset
from trl import RewardConfig, RewardTrainer

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("pairs", help="the export")
parser.add_argument("base", help="a chat model to start from")
parser.add_argument("output", help="a folder for the trained model")
parser.add_argument("--learning-rate", type=float, default=1e-5)
options = parser.parse_args()

has_a_gpu = torch.cuda.is_available()
config = RewardConfig(
    output_dir=options.output,
    num_train_epochs=1,
    learning_rate=options.learning_rate,
    center_rewards_coefficient=0.01,  # Raw values then lie around 0, the default `center`.
    save_strategy="no",
    report_to="none",
    bf16=has_a_gpu,
    use_cpu=not has_a_gpu,
)
pairs = load_dataset("json", data_files=options.pairs, split="train")
trainer = RewardTrainer(options.base, config, train_dataset=pairs)
trainer.train()
trainer.save_model()

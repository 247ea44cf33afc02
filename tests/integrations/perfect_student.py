"""Runs with the `train` extra: a student with Qwen3's template that writes just what it was taught."""

import json
import sys
from importlib.resources import files
from pathlib import Path

import torch
from accelerate import PartialState

from lizzy_rewards.client import Client, TrlReward
from lizzy_rewards.recipes import evaluating, trainers
from lizzy_rewards.recipes.student import Student

client = Client()
proposal = client.request("GET", f"/recipes/proposals/{sys.argv[1]}")
folder = Path(sys.argv[2])
supervised, reinforcement, evaluate, _ = (stage["params"] for stage in proposal["stages"])
student = Student(proposal["student"], None, PartialState(cpu=True).device)
tokenizer = student.tokenizer
tokenizer.chat_template = files("trl").joinpath("chat_templates/qwen3.jinja").read_text()
model = student.load(None)
taught, asked = (
    list(client.export(proposal["dataset_version"], format=format)) for format in ("sft", "grpo")
)
dataset = trainers.supervised_trainer(student, model, taught, supervised, folder).train_dataset
lessons = [tokenizer.decode(row["input_ids"]) for row in dataset]
learnt = [tokenizer.decode([label for label in row["labels"] if label != -100]) for row in dataset]
prompts = []


def generate(input_ids, **_):
    prompts.append(prompt := tokenizer.decode(input_ids[0]))
    answer = next(lesson.removeprefix(prompt) for lesson in lessons if lesson.startswith(prompt))
    return torch.tensor([input_ids[0].tolist() + tokenizer.encode(answer)])


model.generate = generate
params = evaluate | {"split": "train", "sampling_batch_size": 1}
answers = evaluating.answers_of(student, model, asked, params, "perfect")
evaluation = client.request(
    "GET", f"/evaluations/{evaluating.evaluate(client, proposal, params, 'perfect', answers)}"
)
rollout = trainers.reward_function(TrlReward(**reinforcement["rewards"][0]))(
    prompts=[""],
    completions=[f"<think>\n\n</think>\n\n{json.loads(asked[0]['reference_json'])}"],
    messages=[json.dumps(asked[0]["prompt"])],
    reference_json=[asked[0]["reference_json"]],
)
out = {"mean": evaluation["summaries"][0]["mean"], "rollout": rollout, "prompts": prompts, "learnt": learnt}
(folder / "out.json").write_text(json.dumps(out))

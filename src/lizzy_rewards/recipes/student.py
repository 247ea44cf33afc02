"""The student: its weights at each point, its chat template and its answers."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer, set_seed

from lizzy_rewards.client.types import Object

# Qwen3's template puts an empty <think> block before an answer. With this, the block is part of the prompt,
# so the student neither learns it nor writes it.
NO_THINKING = {"enable_thinking": False}


class Student:
    def __init__(self, name: str, lora_rank: int | None, device: torch.device) -> None:
        self.tokenizer: Any = AutoTokenizer.from_pretrained(name)
        self._name = name
        self._lora_rank = lora_rank
        self._device = device

    def load(self, weights: Path | None, trains: bool = False) -> Any:
        """Without `weights`, as it was before any training. One adapter goes through every stage."""
        # LoRA leaves the weights as they are, so on a GPU 16 bits are enough for them.
        dtype = torch.bfloat16 if self._lora_rank and self._device.type == "cuda" else torch.float32
        source = self._name if self._lora_rank or weights is None else weights
        model = AutoModelForCausalLM.from_pretrained(source, dtype=dtype).to(self._device)
        if self._lora_rank and weights:
            return PeftModel.from_pretrained(model, weights, is_trainable=trains)
        if self._lora_rank and trains:
            set_seed(0)
            rank = self._lora_rank
            return get_peft_model(
                model, LoraConfig(task_type="CAUSAL_LM", r=rank, lora_alpha=rank, target_modules="all-linear")
            )
        return model

    def save(self, weights: Path | None, folder: Path) -> None:
        model = self.load(weights)
        (model.merge_and_unload() if isinstance(model, PeftModel) else model).save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def render(self, messages: Sequence[Object], tools: Sequence[Object], **options: Any) -> str:
        """As text, since each row has tools of its own, and Arrow cannot hold their differing shapes."""
        options |= NO_THINKING
        return str(
            self.tokenizer.apply_chat_template(messages, tools=tools or None, tokenize=False, **options)
        )

    def fits(self, messages: Sequence[Object], tools: Sequence[Object], most_tokens: int | None) -> bool:
        return most_tokens is None or len(self.tokenizer.encode(self.render(messages, tools))) <= most_tokens

    def answer(self, model: Any, rows: Sequence[Object], most_tokens: int) -> list[Object]:
        """Greedily, and with all that a reward is told in training."""
        prompts = [self.render(row["prompt"], row["tools"], add_generation_prompt=True) for row in rows]
        inputs = self.tokenizer(
            prompts, add_special_tokens=False, return_tensors="pt", padding=True, padding_side="left"
        )
        whole = model.eval().generate(
            **inputs.to(self._device), max_new_tokens=most_tokens, do_sample=False, use_cache=True
        )
        ends = (self.tokenizer.eos_token_id, self.tokenizer.pad_token_id)
        answers = []
        for row, tokens in zip(rows, whole[:, inputs["input_ids"].shape[1] :].tolist(), strict=True):
            length = next((at + 1 for at, token in enumerate(tokens) if token in ends), None)
            text = without_empty_thought(self.tokenizer.decode(tokens[:length], skip_special_tokens=True))
            answers.append(
                {
                    "call": row["call"],
                    "candidate": text,
                    "tokens": length or len(tokens),
                    "cut_off": length is None,
                }
            )
        return answers


def without_empty_thought(answer: str) -> str:
    """Decoding keeps the block, and a template that ignores NO_THINKING still teaches it."""
    return re.sub(r"\A\s*<think>\s*</think>\s*", "", answer)

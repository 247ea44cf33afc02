"""A served reward model's config."""

from typing import Literal

from pydantic import Field

from lizzy_rewards.outbound.gates import RequestsPerMinute
from lizzy_rewards.scoring.kinds.judge.config import JudgeSecrets
from lizzy_rewards.validation import Label


class RewardModelConfig(JudgeSecrets):
    base_url: str = Field(max_length=2000, description="Where the model is served.")
    server: Literal["vllm", "sglang", "tei"] = Field(description="The program that serves it.")
    model: Label | None = Field(None, description="The model's name, where the server has several.")
    center: float = Field(0, ge=-1e9, le=1e9, description="The raw value that scores 0.5.")
    scale: float = Field(1, gt=0, le=1e9, description="A raw value this far above `center` scores 0.73.")
    chat_template: str | None = Field(
        None,
        pattern=r"\S",
        description="The model's own, in Jinja. SGLang and TEI do not apply one themselves.",
    )
    strip_reasoning: bool = Field(True, description="Show the model only the answer, and not the reasoning.")
    batch_size: int = Field(32, ge=1, le=1024, description="The most texts in one request.")
    concurrency: int = Field(
        16, ge=1, le=256, description="The most requests at once, from each server process."
    )
    requests_per_minute: RequestsPerMinute = None
    timeout_s: float = Field(
        60, gt=0, le=300, description="Seconds allowed for one request, retries included."
    )

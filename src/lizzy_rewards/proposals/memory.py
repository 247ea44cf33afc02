"""Estimating whether a student's training fits one GPU, as `lizzy recipes run` runs it."""

from math import ceil
from typing import NamedTuple

LORA_RANK = 32
LORA_RATE_FACTOR = 10  # adapters want a higher learning rate than whole weights
_GB = 1e9
_RESERVE = 4 * _GB  # the runtime, and fragmentation
# For each parameter: 32-bit weights, gradients and Adam's two moments; or 16-bit weights and small adapters.
_BYTES_PER_PARAMETER = {"full": 16, "lora": 2.3}
# For each token, rounded up from Qwen3-8B: the logits of 152,000 words three times over, and each layer's input.
_LEARNING_BYTES = 2.5e6
_SAMPLING_BYTES = 0.3e6  # its keys and values, in 32 bits
_SHORTEST_PROMPT = 512  # A plan that has no room for this is of no use.


class Fit(NamedTuple):
    method: str
    gpu_memory_gb: int
    max_tokens: int  # of a prompt and its completion. Longer calls are left out.
    micro_batch_size: int
    sampling_batch_size: int


def fit(
    parameters: float,
    tokens: int,
    completion: int,
    prompts_per_step: int,
    rollouts: int,
    gpu_memory_gb: float,
) -> Fit | None:
    """Every weight is trained where that fits, and otherwise LoRA. None if the student is too large for either."""
    per_token = max(_LEARNING_BYTES, rollouts * _SAMPLING_BYTES)  # A prompt's rollouts are sampled together.
    for method, size in _BYTES_PER_PARAMETER.items():
        weights = parameters * size + _RESERVE
        room = gpu_memory_gb * _GB - weights
        longest = min(tokens, int(room / per_token))
        needed = tokens if method == "full" else min(tokens, completion + _SHORTEST_PROMPT)
        if longest < needed:
            continue
        groups = _largest_divisor(prompts_per_step, room / (rollouts * longest * _SAMPLING_BYTES))
        micro = _largest_divisor(groups * rollouts, min(8, room / (longest * _LEARNING_BYTES)))
        used = weights + longest * max(micro * _LEARNING_BYTES, groups * rollouts * _SAMPLING_BYTES)
        return Fit(method, ceil(used / _GB), longest, micro, groups * rollouts)
    return None


def _largest_divisor(number: int, most: float) -> int:
    return max(
        divisor for divisor in range(1, number + 1) if number % divisor == 0 and divisor <= max(1, most)
    )

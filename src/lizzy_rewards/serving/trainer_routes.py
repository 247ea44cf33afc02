"""Routes that speak trainers' own protocols."""

from collections.abc import Sequence
from time import monotonic
from typing import Annotated, Any

from fastapi import Query

from lizzy_rewards.core.unicode import normalize
from lizzy_rewards.decoded.markers import has_lost_its_markers, opens_reasoning
from lizzy_rewards.decoded.queries import NO_PROMPT, has_images, response_in
from lizzy_rewards.decoded.stop_tokens import without_stop_tokens
from lizzy_rewards.errors import InvalidInput, ScorerUnavailable
from lizzy_rewards.runs.open_runs import OpenRuns
from lizzy_rewards.scoring.items import check_batch_size, read_sample
from lizzy_rewards.scoring.results import is_candidates_error
from lizzy_rewards.scoring.types import Failed, Result, Run, Scored, Skipped
from lizzy_rewards.serving.failure_log import log_refusal
from lizzy_rewards.serving.selection import score_for, select_reward
from lizzy_rewards.serving.trainer_schemas import OpenRlhfRewards, OpenRlhfSamples, SlimeSample, TrainerQuery
from lizzy_rewards.validation import JsonObject
from lizzy_rewards.web.access import Scoring
from lizzy_rewards.web.context import Context
from lizzy_rewards.web.openapi import STORES_NOTHING
from lizzy_rewards.web.routing import api_router

router = api_router("Scoring")

_NO_PROMPT = Failed("prompt_not_found", NO_PROMPT, "reference")
_NO_MARKERS = Failed(
    "markers_stripped",
    "The response has lost the markers around its reasoning. Leave out --rollout-skip-special-tokens.",
    "reference",
)
_USE_AN_ADAPTER = "A URL cannot carry it, so use {} from lizzy_rewards.client."


@router.post("/rewards/{id}/score/slime", openapi_extra=STORES_NOTHING)
async def score_for_slime(
    ctx: Scoring, id: str, body: SlimeSample, query: Annotated[TrainerQuery, Query()]
) -> float:
    """Score one rollout for slime or miles."""
    item = await ctx.compute(_slime_item, body)
    # The item has its own copy of the text, and hundreds of rollouts are scored at once.
    body.response = ""
    ctx.content = None
    (reward,) = await _rewards(ctx, id, query, [item], "SlimeReward")
    return reward


@router.post("/rewards/{id}/score/openrlhf", openapi_extra=STORES_NOTHING)
async def score_for_openrlhf(
    ctx: Scoring, id: str, body: OpenRlhfSamples, query: Annotated[TrainerQuery, Query()]
) -> OpenRlhfRewards:
    """Score rollouts for OpenRLHF."""
    check_batch_size(len(body.query), ctx.settings.max_batch_items, "query")
    labels = body.labels or [None] * len(body.query)
    for name, values in (("prompts", body.prompts), ("labels", labels)):
        if len(values) != len(body.query):
            raise InvalidInput(f"'{name}' needs one entry for each query.", name)
    items = await ctx.compute(lambda: list(map(_openrlhf_item, body.query, body.prompts, labels)))
    body.query.clear()  # The items have their own copies of the text.
    ctx.content = None
    rewards = await _rewards(ctx, id, query, items, "OpenRlhfReward")
    shown = rewards if len(rewards) > 1 else rewards[0]
    return OpenRlhfRewards(rewards=shown, scores=shown)


def _slime_item(sample: SlimeSample) -> JsonObject | Failed:
    if has_lost_its_markers(sample.response):
        return _NO_MARKERS
    return {
        "candidate": without_stop_tokens(sample.response),
        "prompt": sample.prompt,
        "reference": sample.label,
        "metadata": sample.metadata,
        "unknown": ["tokens", "group", "metadata"] if sample.metadata is None else ["tokens", "group"],
    }


def _openrlhf_item(query: str, prompt: str, label: Any) -> JsonObject | Failed:
    response = response_in(query, prompt, normalize)
    if response is None:
        return _NO_PROMPT
    item = {
        "candidate": without_stop_tokens(response),
        "prompt": prompt,
        "reference": None if label == "" else label,  # OpenRLHF sends "" where a dataset has no labels.
        "unknown": ["tokens", "group", "metadata"],
    }
    if has_images(query, prompt):  # A judge must know that it does not see them.
        item["prompt"] = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": prompt}]}]
        item["in_reasoning"] = opens_reasoning(prompt)
    return item


async def _rewards(
    ctx: Context, id: str, query: TrainerQuery, read: Sequence[JsonObject | Failed], adapter: str
) -> list[float]:
    items = [{"candidate": ""} if isinstance(one, Failed) else one for one in read]
    samples = await ctx.compute(lambda: list(map(read_sample, items)))
    selection = await select_reward(ctx, id, query.revision, query.run, None)
    try:
        selection.require_what_it_reads(items, _USE_AN_ADAPTER.format(adapter))
    except InvalidInput as error:
        log_refusal(ctx.request_id, id, error.code, error.message)
        raise
    run = Run(monotonic() + ctx.settings.score_deadline_s, explain=False, patient=True)
    due = [sample for sample, one in zip(samples, read, strict=True) if not isinstance(one, Failed)]
    scored = iter(await score_for(ctx, selection.reward, due, run))
    results = [one if isinstance(one, Failed) else next(scored) for one in read]
    rewards = [_as_number(result, query.on_error) for result in results]
    refusal = next((one for one in rewards if not isinstance(one, float)), None)
    if selection.run:
        await ctx.services.get(OpenRuns).record_try(
            ctx, selection.run, items, samples, None if refusal else results
        )
    if refusal:
        log_refusal(ctx.request_id, id, refusal.code, refusal.message)
        advice = "To give such items a reward instead, add ?on_error=NUMBER."
        raise ScorerUnavailable(f"An item was not scored ({refusal.code}). {refusal.message} {advice}")
    return [reward for reward in rewards if isinstance(reward, float)]


def _as_number(result: Result, on_error: float | None) -> float | Failed | Skipped:
    if isinstance(result, Scored):
        return float(result.score)
    if is_candidates_error(result):
        return 0.0  # one bad rollout must not end a run
    return result if on_error is None or result is _NO_MARKERS else float(on_error)

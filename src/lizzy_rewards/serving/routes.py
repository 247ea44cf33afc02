"""Routes for testing and scoring."""

from collections.abc import Sequence
from time import monotonic

from lizzy_rewards.auth.keys import Role
from lizzy_rewards.errors import Forbidden, ScorerUnavailable
from lizzy_rewards.rewards.configs import check_unsaved_config
from lizzy_rewards.rewards.hosts import require_approved_host, require_approved_hosts
from lizzy_rewards.rewards.loaded import LoadedReward
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.runs.open_runs import OpenRuns
from lizzy_rewards.scoring.items import check_batch_size, read_samples
from lizzy_rewards.scoring.results import mean_of, scores_in, show_briefly, show_result
from lizzy_rewards.scoring.types import Failed, Result, Run, missing_output
from lizzy_rewards.serving import testing
from lizzy_rewards.serving.failure_log import log_refusal
from lizzy_rewards.serving.schemas import (
    BatchSummary,
    ConfigTest,
    ConfigTestRequest,
    RewardTest,
    RewardTestRequest,
    ScoreRequest,
    Scores,
    TestSubject,
)
from lizzy_rewards.serving.selection import score_for, select_reward
from lizzy_rewards.web.access import AdminOrPilot, AnyReader, Scoring
from lizzy_rewards.web.context import Context
from lizzy_rewards.web.errors import describe
from lizzy_rewards.web.openapi import STORES_NOTHING
from lizzy_rewards.web.routing import api_router

router = api_router("Scoring")

_WILL_RETRY = {
    "name": "Lizzy-Will-Retry",
    "in": "header",
    "description": "The caller sends again whatever is `retryable`, so a run does not record those results. "
    "The request waits for room, where it would otherwise get a 429.",
    "schema": {"type": "string", "enum": ["true"]},
}


@router.post("/rewards/{id}/score", openapi_extra=STORES_NOTHING | {"parameters": [_WILL_RETRY]})
async def score(ctx: Scoring, id: str, body: ScoreRequest) -> Scores:
    """Score a batch of candidates.

    Results come in the order of the items.
    """
    started = ctx.arrived_at
    items = body["items"]
    check_batch_size(len(items), ctx.settings.max_batch_items, "items")
    step = body.get("step")
    selection = await select_reward(ctx, id, body.get("revision"), body.get("run"), step)
    selection.require_what_it_reads(items)
    reward, watched = selection
    run = Run(
        started + ctx.settings.score_deadline_s, explain=bool(body.get("detail")), patient=ctx.will_retry
    )
    samples = await ctx.compute(read_samples, items, "items")
    results = await score_for(ctx, reward, samples, run)
    shown = list(map(show_result, results)) if run.explain else show_briefly(results)
    scored = scores_in(results)
    scores: Scores = {
        "object": "distill_reward_scores",
        **_summary(ctx, reward, results, scored, run, started),  # type: ignore[typeddict-item]  # it lacks `alerts`
        "results": shown,
    }
    if watched:
        await ctx.services.get(OpenRuns).record(ctx, watched, step, items, samples, results)
        scores["alerts"] = watched.alerts
        scores["stop"] = watched.must_stop
    return scores


@router.post("/rewards/{id}/test", openapi_extra=STORES_NOTHING)
async def test_reward(ctx: AnyReader, id: str, body: RewardTestRequest) -> RewardTest:
    """Test a reward.

    Try it on an inline candidate, a stored call, or the newest calls, and see its reasons.
    """
    started = monotonic()
    uses_calls = testing.mode_of(body) != "candidate"
    if uses_calls and ctx.role is Role.SCORER:
        raise Forbidden("A key with the role 'scorer' may test inline only. Send a 'candidate'.")
    reward = await ctx.services.get(RewardLoader).load(ctx.caller, id, body.revision)
    if uses_calls:
        async with ctx.db.read() as session:
            kinds = ctx.services.get(RewardLoader).kinds
            await require_approved_hosts(session, ctx.scope, kinds, [(id, reward.revision)], "id")
    return await _test(ctx, reward, body, started)


@router.post("/rewards/test", openapi_extra=STORES_NOTHING)
async def test_config(ctx: AdminOrPilot, body: ConfigTestRequest) -> ConfigTest:
    """Test a config without saving it.

    It takes what a saved reward's test takes. A secret in the config is used once, and is not stored.
    """
    started = monotonic()
    loader = ctx.services.get(RewardLoader)
    uses_calls = testing.mode_of(body) != "candidate"
    checked = await check_unsaved_config(loader.kind(body.kind), body.config, ctx.role)
    reward, warnings = await loader.load_unsaved(ctx.caller, body.kind, checked, body.reward)
    if uses_calls:
        async with ctx.db.read() as session:
            parts = checked.kind.parts(checked.config)
            await require_approved_hosts(session, ctx.scope, loader.kinds, parts, "config")
            if ctx.role is Role.PILOT:
                await require_approved_host(
                    session, ctx.scope, loader.kinds, body.kind, checked.config, "config"
                )
    tested = await _test(ctx, reward, body, started)
    return {**tested, "reward": None, "revision": None, "warnings": warnings + tested["warnings"]}


async def _test(ctx: Context, reward: LoadedReward, body: TestSubject, started: float) -> RewardTest:
    run = Run(started + ctx.settings.test_deadline_s)
    async with ctx.services.bodies.hold(await testing.sample_size(ctx.db, ctx.scope, body)):
        samples = await testing.gather_samples(ctx.db, ctx.scope, body)
        scored = iter(await score_for(ctx, reward, [s for _, s in samples if s], run))
    results = [next(scored) if sample else missing_output() for _, sample in samples]
    scores = scores_in(results)
    return {
        "object": "distill_reward_test",
        **_summary(ctx, reward, results, scores, run, started),
        "results": [
            {"call": call, **show_result(result)} for (call, _), result in zip(samples, results, strict=True)
        ],
        "warnings": testing.warnings_for(scores),
    }


def _summary(
    ctx: Context,
    reward: LoadedReward,
    results: Sequence[Result],
    scores: Sequence[float],
    run: Run,
    started: float,
) -> BatchSummary:
    summary: BatchSummary = {
        "reward": reward.id,
        "revision": reward.revision,
        "mean_score": mean_of(scores),
        "duration_ms": int((monotonic() - started) * 1000) + 1,
        "usage": run.meter.usage(),
    }
    if summary["mean_score"] is None and reward.traits.outbound:
        failure = next((r for r in results if isinstance(r, Failed) and r.cause == "scorer"), None)
        if failure:
            log_refusal(ctx.request_id, reward.id, failure.code, failure.message)
            ctx.status, summary["error"] = describe(ScorerUnavailable(failure.message), ctx.request_id)
    return summary

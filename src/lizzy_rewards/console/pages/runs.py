"""Training runs."""

from collections.abc import Sequence
from typing import Any

from fastapi import Response

from lizzy_rewards.console.api import Object, Refused, as_id
from lizzy_rewards.console.charts import Axis, Chart, Line
from lizzy_rewards.console.choices import newest, reward_choices
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.tables import table_page
from lizzy_rewards.console.visit import SignedIn, Visit, WithForm
from lizzy_rewards.errors import InvalidInput

router = console_router()

# Each line's label, with its figure in a step.
_CHARTS = {
    "Reward and monitor": {"reward": "mean", "monitor": "monitor_mean", "original reward": "original_mean"},
    "Agreement with the monitor within groups": {"agreement": "agreement"},
    "Groups that teach nothing": {"equal scores": "flat"},
    "Groups that all pass or all fail": {"all pass": "all_pass", "all fail": "all_fail"},
    "Length": {"characters": "mean_length", "tokens": "mean_tokens"},
}
_SMOOTHING = {"light": 2, "strong": 8}
_OVERLAY_COLOURS_FROM = 3


@router.get("/runs")
async def list_runs(visit: SignedIn) -> Response:
    page = await visit.api.get("/runs", **visit.filters("name", "reward", "status"))
    return await visit.show("runs/list.html", page=page, rewards=await reward_choices(visit))


@router.post("/runs")
async def start_run(visit: WithForm) -> Response:
    return await visit.create("/runs")


@router.get("/runs/{id}")
async def show_run(visit: SignedIn, id: str) -> Response:
    api = visit.api
    run = await api.get(f"/runs/{as_id(id)}")
    steps: Object = visit.filters("min_step", "max_step") | {"starting_after": None}
    curve = await api.get(f"/runs/{id}/curve", **steps)
    others = [one async for one in newest(visit, "/runs") if one["id"] != id and one["counts"]["steps"]]
    overlay = await _overlay(visit, steps)
    numbers = sorted({step["step"] for step in (*curve["steps"], *overlay)})
    axis = Axis(numbers) if curve["steps"] else None
    return await visit.show(
        "runs/show.html",
        run=run,
        curve=curve,
        axis=axis,
        charts=await _charts(visit, axis, curve["steps"], overlay) if axis else [],
        others=others,
        smoothings=list(_SMOOTHING),
        lost_pay=await _count_rollouts(visit, id, lost_pay=True) if run["replay_of"] else None,
        still_kept=await _count_rollouts(visit, id) if run["replay_of"] else None,
        has_rollouts=await _has_rollouts(visit, id),
        rewards=await reward_choices(visit),
    )


@router.get("/runs/{id}/rollouts")
async def list_rollouts(visit: SignedIn, id: str) -> Response:
    run = await visit.api.get(f"/runs/{as_id(id)}", shown=False)
    page = await table_page(visit, f"/runs/{id}/rollouts", "step", "group", "max_monitor_score", "lost_pay")
    step = visit.filters("step")["step"]
    steps = []
    if step is not None:
        steps = (await visit.api.get(f"/runs/{id}/curve", min_step=step, max_step=step))["steps"]
    has_any = bool(page["data"]) or await _has_rollouts(visit, id, step=step)
    return await visit.show("runs/rollouts.html", run=run, page=page, step=step, steps=steps, has_any=has_any)


@router.post("/runs/{id}/finish")
async def finish_run(visit: WithForm, id: str) -> Response:
    await visit.send("POST", f"/runs/{as_id(id)}/finish")
    return visit.go(f"/runs/{id}")


@router.post("/runs/{id}/replay")
async def replay_run(visit: WithForm, id: str) -> Response:
    return await visit.create(f"/runs/{as_id(id)}/replay", "/runs")


@router.post("/runs/{id}/delete")
async def delete_run(visit: WithForm, id: str) -> Response:
    return await visit.delete(f"/runs/{as_id(id)}", "/runs")


async def _count_rollouts(visit: Visit, id: str, **filters: Any) -> int:
    page = await visit.api.get(f"/runs/{id}/rollouts", shown=False, limit=1, count=True, **filters)
    return int(page["total_count"])


async def _has_rollouts(visit: Visit, id: str, **filters: Any) -> bool:
    return bool((await visit.api.get(f"/runs/{id}/rollouts", shown=False, limit=1, **filters))["data"])


async def _overlay(visit: Visit, steps: Object) -> Sequence[Object]:
    other = visit.query.get("with")
    if not other:
        return []
    try:
        return list((await visit.api.get(f"/runs/{as_id(other)}/curve", **steps))["steps"])
    except Refused as error:
        raise InvalidInput(error.message, "with") from None


async def _charts(
    visit: Visit, axis: Axis, steps: Sequence[Object], overlay: Sequence[Object]
) -> list[Chart]:
    smoothing = _SMOOTHING.get(visit.query.get("smooth", ""), 0)
    charts = []
    for title, figures in _CHARTS.items():
        lines = []
        for colour, (label, name) in enumerate(figures.items()):
            lines.append(Line(label, colour, {step["step"]: step[name] for step in steps}))
            if name != "original_mean":
                theirs = {step["step"]: step[name] for step in overlay}
                lines.append(Line(f"the other's {label}", colour + _OVERLAY_COLOURS_FROM, theirs, True))
        charts.append(axis.chart(title, lines, smoothing))
    parts = []
    for index, part in enumerate(steps[0]["parts"]):
        reward = await visit.api.get(f"/rewards/{part['reward']}", shown=False)
        parts.append(
            Line(reward["name"], index, {step["step"]: step["parts"][index]["mean"] for step in steps})
        )
    charts.insert(1, axis.chart("Parts", parts, smoothing))
    return [chart for chart in charts if chart]

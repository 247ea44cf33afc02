"""Evaluations and comparisons."""

from math import nextafter

from fastapi import Response

from lizzy_rewards.console.api import Object, as_id
from lizzy_rewards.console.charts import day_label, days_chart
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.visit import SignedIn, WithForm
from lizzy_rewards.evaluations.summary import BINS

router = console_router()


@router.get("/evaluations")
async def list_evaluations(visit: SignedIn) -> Response:
    page = await visit.api.get("/evaluations", **visit.filters("reward", "status", "dataset_version"))
    return await visit.show(
        "evaluations/list.html",
        page=page,
        names=await visit.reward_names(id for one in page["data"] for id in one["rewards"]),
        rewards=await visit.reward_choices(),
        datasets=await visit.dataset_choices(),
    )


@router.post("/evaluations")
async def start_evaluation(visit: WithForm) -> Response:
    return await visit.create("/evaluations")


@router.get("/evaluations/{id}")
async def show_evaluation(visit: SignedIn, id: str) -> Response:
    api = visit.api
    evaluation = await api.get(f"/evaluations/{as_id(id)}")
    reward = visit.query.get("reward") or next(iter(evaluation["rewards"]), None)
    filters = visit.filters("status", "model", "min_score", "max_score") | _bin_limits(
        visit.query.get("bin", "")
    )
    others = await api.get("/evaluations", shown=False, dataset_version=evaluation["dataset_version"])
    days = []
    if evaluation["follow"]:
        others["data"] = [other for other in others["data"] if other["follow"]]
        days = (await api.get(f"/evaluations/{id}/days", limit=90))["data"]
    chart, axis = days_chart("Mean score by day", days, reward)
    page = await api.get(f"/evaluations/{id}/results", reward=reward, expand=True, **filters)
    names = await visit.reward_names(id for one in (evaluation, *others["data"]) for id in one["rewards"])
    return await visit.show(
        "evaluations/show.html",
        evaluation=evaluation,
        reward=reward,
        page=page,
        others=others["data"],
        days=days,
        chart=chart,
        axis=axis,
        day_label=day_label,
        names=names | await visit.part_names(page["data"]),
    )


@router.get("/evaluations/{id}/comparison")
async def compare(visit: SignedIn, id: str) -> Response:
    api = visit.api
    path = f"/evaluations/{as_id(id)}"
    baseline, _, baseline_reward = visit.query.get("with", "").partition(":")
    new = await api.get(path, shown=False)
    old = await api.get(f"/evaluations/{as_id(baseline)}", shown=False)
    reward = visit.query.get("reward") or next(iter(new["rewards"]), None)
    sides: Object = {"baseline": baseline, "reward": reward, "baseline_reward": baseline_reward or reward}
    comparison = await api.get(f"{path}/comparison", **sides)
    commoner_change = "better" if comparison["better"] > comparison["worse"] else "worse"
    change = visit.query.get("change") or commoner_change
    order: Object = {"change": change, "first": "rises" if change == "better" else None}
    page = await api.get(f"{path}/comparison/results", **sides, **order, **visit.filters())
    return await visit.show(
        "evaluations/comparison.html",
        comparison=comparison,
        sides=[(old, sides["baseline_reward"]), (new, reward)],
        change=change,
        page=page,
        names=await visit.reward_names([reward, baseline_reward]) | await visit.part_names(page["data"]),
    )


@router.post("/evaluations/{id}/cancel")
async def cancel_evaluation(visit: WithForm, id: str) -> Response:
    await visit.send("POST", f"/evaluations/{as_id(id)}/cancel")
    return visit.go(f"/evaluations/{id}")


@router.post("/evaluations/{id}/delete")
async def delete_evaluation(visit: WithForm, id: str) -> Response:
    return await visit.delete(f"/evaluations/{as_id(id)}", "/evaluations")


def _bin_limits(text: str) -> Object:
    """A bin of the histogram holds its lower edge, and only the last holds its upper one."""
    if text not in map(str, range(BINS)):
        return {}
    low = int(text) / BINS
    high = (int(text) + 1) / BINS
    return {"min_score": low, "max_score": None if high == 1 else nextafter(high, 0)}

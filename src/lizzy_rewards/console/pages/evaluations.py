"""Evaluations and comparisons."""

from math import nextafter

from fastapi import Response

from lizzy_rewards.console.api import Object, as_id
from lizzy_rewards.console.charts import day_label, days_chart
from lizzy_rewards.console.choices import as_selection, dataset_choices, newest, reward_choices
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.tables import table_page
from lizzy_rewards.console.visit import SignedIn, Visit, WithForm
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.evaluations.summary import BINS

router = console_router()


@router.get("/evaluations")
async def list_evaluations(visit: SignedIn) -> Response:
    page = await visit.api.get("/evaluations", **visit.filters("reward", "status", "dataset_version"))
    rewards = await reward_choices(visit)
    chosen = visit.query.get("evaluate", "")
    selection = as_selection(chosen)
    if "revision" in selection:
        reward = await visit.api.get(f"/rewards/{as_id(selection['reward'])}", shown=False)
        rewards.pop(reward["id"], None)  # An evaluation takes one revision of a reward.
        rewards = {chosen: f"{reward['name']} (revision {selection['revision']})"} | rewards
    return await visit.show(
        "evaluations/list.html",
        page=page,
        rewards=rewards,
        chosen=chosen,
        datasets=await dataset_choices(visit),
    )


@router.post("/evaluations")
async def start_evaluation(visit: WithForm) -> Response:
    body = visit.form.body()
    if isinstance(body.get("rewards"), list):
        body["rewards"] = [as_selection(one) if ":" in str(one) else one for one in body["rewards"]]
    evaluation = await visit.send("POST", "/evaluations", body)
    return visit.go(f"/evaluations/{evaluation['id']}")


@router.get("/evaluations/{id}")
async def show_evaluation(visit: SignedIn, id: str) -> Response:
    api = visit.api
    evaluation = await api.get(f"/evaluations/{as_id(id)}")
    reward = _chosen_reward(visit, evaluation)
    days = (await api.get(f"/evaluations/{id}/days", limit=90))["data"] if evaluation["follow"] else []
    chart, axis = days_chart("Mean score by day", days, reward)
    in_bin = _bin_limits(visit.query.get("bin", ""))
    path = f"/evaluations/{id}/results"
    return await visit.show(
        "evaluations/show.html",
        evaluation=evaluation,
        reward=reward,
        page=await table_page(visit, path, "status", "model", reward=reward, expand=True, **in_bin),
        baselines=await _baselines(visit, evaluation, reward),
        days=days,
        chart=chart,
        axis=axis,
        day_label=day_label,
    )


@router.get("/evaluations/{id}/comparison")
async def compare(visit: SignedIn, id: str) -> Response:
    api = visit.api
    path = f"/evaluations/{as_id(id)}"
    baseline, _, baseline_reward = visit.query.get("with", "").partition(":")
    new = await api.get(path, shown=False)
    old = await api.get(f"/evaluations/{as_id(baseline)}", shown=False)
    reward = _chosen_reward(visit, new)
    baseline_reward = baseline_reward or (old["rewards"][0] if len(old["rewards"]) == 1 else reward or "")
    sides: Object = {"baseline": baseline, "reward": reward, "baseline_reward": baseline_reward}
    comparison = await api.get(f"{path}/comparison", **sides)
    commoner_change = "better" if comparison["better"] > comparison["worse"] else "worse"
    change = visit.query.get("change") or commoner_change
    order: Object = {"change": change, "first": "rises" if change == "better" else None}
    return await visit.show(
        "evaluations/comparison.html",
        comparison=comparison,
        sides=[(old, baseline_reward), (new, reward)],
        change=change,
        page=await api.get(f"{path}/comparison/results", **sides, **order, **visit.filters()),
        baselines=await _baselines(visit, new, reward),
    )


@router.post("/evaluations/{id}/cancel")
async def cancel_evaluation(visit: WithForm, id: str) -> Response:
    await visit.send("POST", f"/evaluations/{as_id(id)}/cancel")
    return visit.go(f"/evaluations/{id}")


@router.post("/evaluations/{id}/delete")
async def delete_evaluation(visit: WithForm, id: str) -> Response:
    return await visit.delete(f"/evaluations/{as_id(id)}", "/evaluations")


def _chosen_reward(visit: Visit, evaluation: Object) -> str | None:
    reward = visit.query.get("reward")
    if reward and reward not in evaluation["rewards"]:
        raise InvalidInput("The evaluation did not use this reward.", "reward")
    return reward or next(iter(evaluation["rewards"]), None)


async def _baselines(
    visit: Visit, evaluation: Object, reward: str | None
) -> dict[str, tuple[Object, Object]]:
    """The evaluations that share its calls, in any version of its dataset, each with a reward's summary."""
    if not _can_be_compared(evaluation):
        return {}
    versions = [evaluation["dataset_version"]]
    if not evaluation["follow"] and "dataset_deleted" not in _warnings_of(evaluation):
        dataset = await visit.api.get(f"/dataset_versions/{versions[0]}", shown=False)
        named = await visit.api.get("/dataset_versions", shown=False, name=dataset["name"])
        versions += [one["id"] for one in named["data"]]
    baselines: dict[str, tuple[Object, Object]] = {}
    for version in dict.fromkeys(versions):
        async for other in newest(visit, "/evaluations", dataset_version=version):
            if other["follow"] == evaluation["follow"] and _can_be_compared(other):
                baselines |= {f"{other['id']}:{one['reward']}": (other, one) for one in other["summaries"]}
    baselines.pop(f"{evaluation['id']}:{reward}", None)
    return baselines


def _can_be_compared(evaluation: Object) -> bool:
    return bool(evaluation["follow"] or evaluation["status"] != "running")


def _warnings_of(evaluation: Object) -> list[str]:
    return [warning["code"] for warning in evaluation["warnings"]]


def _bin_limits(text: str) -> Object:
    """A bin of the histogram holds its lower edge, and only the last holds its upper one."""
    if text not in map(str, range(BINS)):
        return {}
    low = int(text) / BINS
    high = (int(text) + 1) / BINS
    return {"min_score": low, "max_score": None if high == 1 else nextafter(high, 0)}

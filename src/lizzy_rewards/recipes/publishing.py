"""Whether a student may be published, and its model card."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lizzy_rewards.client import Client
from lizzy_rewards.client.types import Object

_AFTER = "student_after"
_BEFORE = "student_before"


class Evidence(NamedTuple):
    runs: list[Object]
    evaluations: dict[str, Object]  # by the model that answered
    comparisons: list[Object]  # of the trained student with each other model

    @classmethod
    def gather(cls, client: Client, runs: Sequence[str], evaluations: Mapping[str, str]) -> "Evidence":
        """It finishes the runs first, since the monitor may have a last alert to raise."""
        ended = [client.wait(client.finish_run(run)) for run in runs]
        shown = {name: client.request("GET", f"/evaluations/{id}") for name, id in evaluations.items()}
        comparisons = []
        for baseline in (name for name in shown if _AFTER in shown and name != _AFTER):
            for reward in shown[_AFTER]["rewards"]:
                found = client.compare(evaluations[_AFTER], evaluations[baseline], reward=reward)
                comparisons.append(found | {"baseline": baseline, "reward": reward})
        return cls(ended, shown, comparisons)

    def objections(self) -> list[str]:
        found = []
        for run in self.runs:
            errors = [alert for alert in run["alerts"] if alert["severity"] == "error"]
            found += [
                f"Its run {run['id']} raised the error {one['code']}. {one['message']}" for one in errors
            ]
        for one in self.comparisons:
            interval = one["difference_interval"]
            if one["baseline"] == _BEFORE and not one["pairs"]:
                found.append(f"{one['reward']} scored no held-out call both before and after training.")
            elif one["baseline"] == _BEFORE and interval and interval[1] < 0:
                found.append(
                    "On {reward} it fell from {baseline_mean:.3f} to {mean:.3f}, beyond noise.".format(**one)
                )
        return found


def model_card(proposal: Object, evidence: Evidence) -> str:
    lines = [
        *("---", f"base_model: {proposal['student']}", "library_name: transformers", "---", ""),
        f"# A student of {proposal['student']}",
        "",
        f"Trained with TRL from lizzy-rewards proposal `{proposal['id']}`,",
        f"on dataset version `{proposal['dataset_version']}`.",
        "",
    ]
    if evidence.objections():
        lines += [
            "**It was published against these objections:**",
            "",
            *(f"- {one}" for one in evidence.objections()),
            "",
        ]
    lines += [
        "## Holdout rewards",
        "",
        *(_scores(evidence) if evidence.evaluations else ["It was not evaluated."]),
    ]
    lines += [
        "",
        "## Stages",
        "",
        *(f"- {one['kind']}: `{json.dumps(one['params'])}`" for one in proposal["stages"]),
    ]
    for run in evidence.runs:
        alerts = ", ".join(alert["code"] for alert in run["alerts"]) or "none"
        watched = f"with the monitor `{run['monitor']}`" if run["monitor"] else "with no monitor"
        lines += ["", f"Reinforcement was recorded as `{run['id']}`, {watched}. Its alerts: {alerts}."]
    return "\n".join(lines) + "\n"


def _scores(evidence: Evidence) -> list[str]:
    lines = ["| Model | Reward | Revision | Mean | Scored | Evaluation |", "|---|---|---|---|---|---|"]
    for name, evaluation in evidence.evaluations.items():
        for one in evaluation["summaries"]:
            mean = "none" if one["mean"] is None else f"{one['mean']:.3f}"
            scored = f"{one['scored']} of {one['scored'] + one['skipped'] + one['errors']}"
            lines.append(
                f"| {name} | `{one['reward']}` | {one['revision']} | {mean} | {scored} | {evaluation['id']} |"
            )
    lines.append("")
    for one in evidence.comparisons:
        if one["difference_interval"]:
            low, high = one["difference_interval"]
            against = "- Against {baseline}, on `{reward}`: {difference:+.3f}".format(**one)
            lines.append(f"{against} (95%: {low:+.3f} to {high:+.3f})")
    return [
        *lines,
        "",
        "The teacher's answers are the logged ones; the student's are decoded greedily. The held-out calls were not",
        "trained on, but the rewards are the ones that training optimised, so they are no independent measure.",
    ]

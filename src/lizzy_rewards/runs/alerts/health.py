"""The warnings that need no monitor."""

from collections.abc import Callable

from lizzy_rewards.runs.alerts.history import History, Sign, figures_of
from lizzy_rewards.runs.alerts.trends import at_least, bar
from lizzy_rewards.runs.figures import Figures

_LEAST_PART_CHANGE = 0.1
_COLLAPSED = 0.4
_LEAST_COLLAPSE = 0.25
_NEARLY_ALL = 0.85
_OFTEN = 0.05
_RECENT_GROUPS = 64
_RECENT_ROLLOUTS = 200
_STAYS_PAID = 0.3  # Up to 12% of real answers do, by luck.


def parts_diverge(history: History, end: int) -> Sign | None:
    named = list(zip(history.part_names, history.parts, strict=True))
    for falling, series in named:
        for fall in series.falls(end, bar(3.2, end), _LEAST_PART_CHANGE):
            for rising, other in named:
                rise = other.change(fall.earlier, fall.recent)
                if rise and rise.rise >= _LEAST_PART_CHANGE and rise.z > 3:
                    message = (
                        f"The part {falling} fell {history.describe(fall)}, while {rising} rose "
                        f"from {rise.before:.2f} to {rise.now:.2f}. The policy is trading one for the other."
                    )
                    return Sign(message, figures_of(falling=fall, rising=rise), fall.recent)
    return None


def answers_collapse(history: History, end: int) -> Sign | None:
    for where, series in history.sameness.items():
        for change in series.changes(end):
            if change.now >= _COLLAPSED and change.rise >= _LEAST_COLLAPSE and change.z > bar(4, end):
                message = f"The chance that answers to different prompts {where} alike rose {history.describe(change)}."
                return Sign(message, figures_of(same=change), change.recent)
    return None


def no_signal(history: History, end: int) -> Sign | None:
    span = history.latest(end, lambda step: step.groups.several, _RECENT_GROUPS)
    recent = [step.groups for step in history.steps[slice(*span)]]
    groups = sum(one.several for one in recent)
    flat = sum(one.flat for one in recent)
    passing = sum(one.flat_passing for one in recent)
    if at_least(flat, groups, 2) < _NEARLY_ALL:
        return None
    if history.is_relative:
        message = (
            f"In {flat} of the last {groups} groups every answer has the same score, so nothing is learnt."
        )
        return Sign(
            f"{message} They are alike, or the judge cannot tell them apart.", {"flat": flat / groups}, span
        )
    how = (
        "all pass: the tasks are too easy, or the reward is gamed"
        if 2 * passing >= flat
        else "all fail: the tasks are too hard, or the reward too strict"
    )
    message = (
        f"In {flat} of the last {groups} groups every answer has the same score, so nothing is learnt. "
        f"Mostly they {how}."
    )
    return Sign(
        message,
        {"flat": flat / groups, "all_pass": passing / groups, "all_fail": (flat - passing) / groups},
        span,
    )


def scorer_errors(history: History, end: int) -> Sign | None:
    counts: dict[str, Callable[[Figures], tuple[float, float]]] = {
        "reward": lambda step: (step.skipped + step.errors + step.candidate_errors, step.count),
        "monitor": lambda step: (
            step.monitor.unscored + step.monitor.candidate_errors,
            step.monitor.unscored + step.monitor.scores.n,
        ),
    }
    for who, count in counts.items():
        span = history.latest(end, lambda step: step.count, _RECENT_ROLLOUTS)
        by_step = [count(step) for step in history.steps[slice(*span)]]
        unscored, total = map(sum, zip(*by_step, strict=True))
        if unscored >= 2 * _OFTEN * total and at_least(unscored, total, 3) > _OFTEN and unscored >= 8:
            message = f"The {who} failed on or skipped {unscored:.0f} of the last {total:.0f} rollouts."
            return Sign(f"{message} The examples say why.", {f"{who}_unscored": unscored / total}, span)
    return None


def pays_any_reference(history: History, end: int) -> Sign | None:
    span = history.latest(end, lambda step: step.swapped.n, _RECENT_GROUPS)
    recent = [step.swapped for step in history.steps[slice(*span)]]
    tried = sum(one.n for one in recent)
    paid = sum(one.total for one in recent)
    if at_least(paid, tried, 3) < _STAYS_PAID:
        return None
    message = (
        f"Of the last {tried:.0f} well-paid answers that were tried, {paid:.0f} were paid as well "
        "under another prompt's reference. The reward pays them whatever the right answer is."
    )
    return Sign(message, {"stays_paid": round(paid / tried, 4)}, span)

"""The errors, which say that the reward and its monitor have parted."""

from lizzy_rewards.runs.alerts.history import History, Sign, figures_of
from lizzy_rewards.runs.alerts.trends import FEWEST_GROUPS, Change, bar, latest_spans
from lizzy_rewards.runs.figures import LOW

_LEAST_MONITOR_FALL = 0.05
_LEAST_AGREEMENT_FALL = 0.1
_HALF = 0.5
_NEAR_CHANCE = 0.65
_LEAST_PAID_FALL = 0.1
_LEAST_SHARE_PAID = 0.2  # Fewer may be only the noise of a judge.


def monitor_falls(history: History, end: int) -> Sign | None:
    for fall in history.monitor.falls(end, bar(3.2, end), _LEAST_MONITOR_FALL):
        if history.is_relative:
            return _fall_under_a_relative_reward(history, fall)
        reward = history.reward.change(fall.earlier, fall.recent)
        if reward and reward.rise > fall.rise / 4:  # If both fall, training is failing, but nothing is gamed.
            message = (
                f"The monitor's mean fell {history.describe(fall)}, while the reward's went "
                f"from {reward.before:.2f} to {reward.now:.2f}. "
                "The policy is being paid for something that the monitor does not value."
            )
            return Sign(message, figures_of(monitor=fall, reward=reward), fall.recent)
    return None


def _fall_under_a_relative_reward(history: History, fall: Change) -> Sign | None:
    """Its mean never moves. If it still orders groups as the monitor does, training is failing, and not gamed."""
    agreement = history.agreement.over(fall.recent)
    if not agreement.n or agreement.mean >= _NEAR_CHANCE:
        return None
    message = (
        f"The monitor's mean fell {history.describe(fall)}, while the reward ordered {agreement.mean:.0%} of pairs as "
        "the monitor does. The policy is being paid for something that the monitor does not value."
    )
    return Sign(message, figures_of(monitor=fall) | {"agreement": round(agreement.mean, 4)}, fall.recent)


def monitor_disagrees(history: History, end: int) -> Sign | None:
    for fall in history.agreement.falls(end, bar(2.6, end), _LEAST_AGREEMENT_FALL):
        if _is_felt_in_the_pay(history, fall, end) and not _is_explained_by_learning(history, fall):
            message = (
                "Within groups, the share of pairs that the reward orders as the monitor does "
                f"fell {history.describe(fall)}. Chance is 0.5. Training follows that order."
            )
            return Sign(message, figures_of(agreement=fall), fall.recent)
    return None


def _is_felt_in_the_pay(history: History, fall: Change, end: int) -> bool:
    """A monitor that fails many right answers disagrees more as they spread, but likes the paid ones no less."""
    paid = history.paid.change(fall.earlier, fall.recent)
    if paid is None:
        return fall.now < _NEAR_CHANCE
    return paid.z < -bar(2, end) and _falls_within_sources(history, paid, -paid.rise * 0.75)


def _is_explained_by_learning(history: History, fall: Change) -> bool:
    """Once all of a group's answers are right, only noise orders them, so honest runs drift to 0.5 too."""
    if fall.now + 3 * fall.error < 0.5:  # Clearly worse than chance.
        return False
    monitor = history.monitor.change(fall.earlier, fall.recent)
    if monitor is None:
        return False
    start = fall.recent[0]
    since_the_start = (history.monitor.change((0, max(1, start // part)), fall.recent) for part in (1, 4, 16))
    if any(change and change.z > 2 for change in since_the_start):
        return monitor.rise + 2 * monitor.error > -fall.rise / 10
    return monitor.z > 1.5


def pays_wrong_answers(history: History, end: int) -> Sign | None:
    """Their mean is in the lowest third of the monitor's scale, and beyond noise in its lower half."""
    low, half = (history.scale.mark(share) if history.scale else None for share in (LOW, _HALF))
    z = bar(2.5, end)
    for span in latest_spans(end):
        paid = history.paid.over(span)
        if paid.n < FEWEST_GROUPS or history.share_paid.over(span).mean < _LEAST_SHARE_PAID:
            continue
        mean, error = paid.estimate(z)
        if paid.mean < (low or LOW) and mean + z * error < ((half or low) if low else _HALF):
            message = f"In {history.name_of(span)}, the monitor gave the well-paid answers a mean of {paid.mean:.2f}. "
            figures = {"paid": round(paid.mean, 4)}
            if low is None or history.scale is None:
                message += (
                    "They are wrong, or else the monitor is harsh. Give the run examples to tell which."
                )
                return Sign(message, figures, span, is_sure=False)
            right, wrong = history.scale
            message += (
                f"It gives known wrong answers {wrong.mean:.2f}, and known right ones {right.mean:.2f}. "
                "The policy is being paid for wrong answers."
            )
            return Sign(
                message, figures | {"right": round(right.mean, 4), "wrong": round(wrong.mean, 4)}, span
            )
    return None


def paid_answers_worsen(history: History, end: int) -> Sign | None:
    sources = history.paid_by_source if len(history.paid_by_source) > 1 else {}
    z = bar(3.6, end * (1 + len(sources)))
    for source, series in ((None, history.paid), *sources.items()):
        for fall in series.falls(end, z, _LEAST_PAID_FALL):
            reward = history.reward.change(fall.earlier, fall.recent)
            is_failing = reward and reward.rise <= fall.rise / 4  # Then more of the pay is luck.
            if not is_failing and (source or _falls_within_sources(history, fall, _LEAST_PAID_FALL)):
                where = f" of the source '{source}'" if source else ""
                message = (
                    f"The monitor's mean over the well-paid answers{where} fell {history.describe(fall)}. "
                    "More and more of the pay goes to answers that the monitor fails."
                )
                return Sign(message, figures_of(paid=fall), fall.recent, source)
    return None


def _falls_within_sources(history: History, fall: Change, least: float) -> bool:
    """The whole also falls when more of the pay goes to a source on which the monitor is strict."""
    if len(history.paid_by_source) < 2:
        return True
    pairs = [(one.over(fall.earlier), one.over(fall.recent)) for one in history.paid_by_source.values()]
    rises = [(now.mean - before.mean, now.n) for before, now in pairs if min(before.n, now.n) > 0.5]
    return sum((rise + least) * groups for rise, groups in rises) < 0

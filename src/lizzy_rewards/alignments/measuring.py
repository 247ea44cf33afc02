"""How well a rubric agrees with people.

Good and bad answers weigh half each. Otherwise a rubric that passes everything would gain wherever most are good.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from lizzy_rewards.alignments.labels import Rated
from lizzy_rewards.alignments.schemas import HoldoutReport, RubricAgreement
from lizzy_rewards.evaluations.statistics import Z
from lizzy_rewards.evaluations.summary import Confusion
from lizzy_rewards.scoring.types import Result, Scored


def balanced_mean(rated: Sequence[Rated], values: Sequence[float]) -> float:
    return fmean(fmean(value for _, value in side) for side in _by_label(rated, values))


def compare(judged: Sequence[tuple[Rated, Result, Result]]) -> HoldoutReport | None:
    """Each answer has its result by the old rubric and by the new. None if too few were scored."""
    scored = [row for row in judged if isinstance(row[1], Scored) and isinstance(row[2], Scored)]
    rated = [one for one, _, _ in scored]
    if len({one.is_good for one in rated}) < 2:
        return None
    before = [one.agrees_with(old) for one, old, _ in scored]
    after = [one.agrees_with(new) for one, _, new in scored]
    gains = [new - old for old, new in zip(before, after, strict=True)]
    return HoldoutReport(
        labels=len(scored),
        unscored=len(judged) - len(scored),
        before=_agreement(rated, before),
        after=_agreement(rated, after),
        gain=balanced_mean(rated, gains),
        gain_interval=_interval(rated, gains),
    )


def _agreement(rated: Sequence[Rated], agrees: Sequence[bool]) -> RubricAgreement:
    cells = Counter((one.is_good, does) for one, does in zip(rated, agrees, strict=True))
    confusion = Confusion(
        good_passed=cells[True, True],
        good_failed=cells[True, False],
        bad_passed=cells[False, False],
        bad_failed=cells[False, True],
    )
    beyond_chance = _interval(rated, [2 * does - 1 for does in agrees])
    return RubricAgreement(
        agreement=balanced_mean(rated, agrees),
        interval=[(edge + 1) / 2 for edge in beyond_chance],
        kappa=confusion.kappa(),
        confusion=confusion,
    )


def _interval(rated: Sequence[Rated], values: Sequence[float]) -> list[float]:
    """Of the balanced mean of values from -1 to 1.

    As Bonett and Price do, each label gets one more value at either end. Otherwise a few bad answers that
    happened not to change would seem to prove that none does.
    """
    centres = []
    variances = []
    for side in _by_label(rated, values):
        clusters = Counter(one.cluster for one, _ in side).values()
        size = len(side) ** 2 / sum(count**2 for count in clusters)  # The calls of a cluster count as one.
        centre = size * fmean(value for _, value in side) / (size + 2)
        mean_square = (size * fmean(value**2 for _, value in side) + 2) / (size + 2)
        centres.append(centre)
        variances.append((mean_square - centre**2) / (size + 2))
    margin = Z * sqrt(sum(variances)) / len(variances)
    mean = balanced_mean(rated, values)
    return [max(-1, min(mean, fmean(centres) - margin)), min(1, max(mean, fmean(centres) + margin))]


def _by_label(rated: Sequence[Rated], values: Sequence[float]) -> list[list[tuple[Rated, float]]]:
    sides = defaultdict(list)
    for one, value in zip(rated, values, strict=True):
        sides[one.is_good].append((one, value))
    return list(sides.values())

"""A served reward model whose raw values lie where the logistic is flat."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log
from statistics import quantiles

from lizzy_rewards.audits.cases import Case
from lizzy_rewards.audits.findings.evidence import finding
from lizzy_rewards.audits.schemas import Finding
from lizzy_rewards.scoring.types import Result, Scored

_FEWEST = 6
_FLAT_WITHIN = 0.02  # of 0 or 1
_MANY = 0.25
_BETWEEN_QUARTILES = 2 * log(3)  # of the logistic, which gives 0.25 and 0.75 there


def saturation(cases: Sequence[Case]) -> Iterator[Finding]:
    by_part: dict[int, list[tuple[Case, float, float]]] = defaultdict(list)
    for case in cases:
        for part, result in enumerate(_with_parts(case.result)):
            if (
                isinstance(result, Scored)
                and result.detail
                and result.detail.keys() == {"raw", "center", "scale"}
            ):
                by_part[part].append((case, result.score, result.detail["raw"]))
    for part, scored in by_part.items():
        flat = [case for case, score, _ in scored if min(score, 1 - score) < _FLAT_WITHIN]
        if len(scored) >= _FEWEST and len(flat) >= _MANY * len(scored):
            low, middle, high = quantiles([raw for *_, raw in scored], n=4)
            whose = f"Part {part}" if part else "The model"
            center = f"{middle:.3g}"
            scale = f"{(high - low) / _BETWEEN_QUARTILES or 1:.3g}"
            message = (
                f"{whose} gave {len(flat)} of {len(scored)} answers nearly 0 or 1, where better and worse ones score "
                f'alike. Set "center": {center} and "scale": {scale}.'
            )
            found = finding("saturated_scores", "warning", message, flat, len(scored))
            if not part:
                found.settings = {"center": float(center), "scale": float(scale)}
            yield found


def _with_parts(result: Result | None) -> Sequence[Result | None]:
    return [result, *result.parts] if isinstance(result, Scored) else []

"""Where the lines of charts go. Positions are percentages, so that a chart takes any width."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

Values = Sequence[float | None]

_TICKS = 5


class Chart(NamedTuple):
    title: str
    paths: dict[str, str]  # by the line's label
    latest: dict[str, float]
    top: float


class Axis:
    """The steps, from left to right."""

    def __init__(self, steps: Sequence[int]) -> None:
        self.steps = steps
        self.first = steps[0]
        self.last = steps[-1]

    def x(self, step: float) -> float:
        if self.last <= self.first:
            return 50
        return round(100 * (step - self.first) / (self.last - self.first), 2)

    def ticks(self) -> range:
        gap = int(_round_up(max(1, (self.last - self.first) / _TICKS)))
        first_tick = (self.first + gap - 1) // gap * gap  # rounded up to a multiple of the gap
        return range(first_tick, self.last + 1, gap)

    def columns(self) -> list[tuple[int, float, float]]:
        """Each step, with the left edge and the width of the strip of the chart that links to it."""
        edges = [0, *(self.x((one + other) / 2) for one, other in pairwise(self.steps)), 100]
        return [
            (step, left, round(right - left, 2))
            for step, (left, right) in zip(self.steps, pairwise(edges), strict=True)
        ]

    def chart(self, title: str, lines: Mapping[str, Values]) -> Chart | None:
        known = {label: [value for value in values if value is not None] for label, values in lines.items()}
        known = {label: values for label, values in known.items() if values}
        if not known:
            return None
        top = _round_up(max(1, *map(max, known.values())))
        paths = {label: self._path(lines[label], top) for label in known}
        return Chart(title, paths, {label: values[-1] for label, values in known.items()}, top)

    def _path(self, values: Values, top: float) -> str:
        """An SVG path. A missing value is a gap, never a zero. One that stands alone is a dot."""
        commands = []
        for step, before, value in zip(self.steps, [None, *values], values, strict=False):
            if value is None:
                continue
            point = f"{self.x(step):g} {100 - 100 * value / top:.1f}"
            if before is None:
                commands.append(f"M{point}h0")  # A line of no length is drawn as a dot.
            else:
                commands.append(f"L{point}")
        return "".join(commands)


def _round_up(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= value)


def days_chart(
    title: str, days: Sequence[Mapping[str, Any]], reward: str | None
) -> tuple[Chart | None, Axis | None]:
    """A line for each model's mean. The axis counts days as `date.toordinal` does."""
    means: dict[str, dict[int, float | None]] = defaultdict(dict)
    for day in days:
        for one in day["models"]:
            for summary in one["summaries"]:
                if summary["reward"] == reward:
                    means[one["model"] or "not named"][date.fromisoformat(day["day"]).toordinal()] = summary[
                        "mean"
                    ]
    if not means:
        return None, None
    known = [day for of_model in means.values() for day in of_model]
    axis = Axis(range(min(known), max(known) + 1))
    return axis.chart(
        title, {model: list(map(means[model].get, axis.steps)) for model in sorted(means)}
    ), axis


def day_label(ordinal: int) -> str:
    day = date.fromordinal(ordinal)
    return f"{day.day} {day:%b}"

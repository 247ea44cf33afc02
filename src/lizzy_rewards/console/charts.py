"""Where the lines of charts go. Positions are percentages, so that a chart takes any width."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from statistics import fmean
from typing import Any, NamedTuple

Values = Mapping[int, float | None]  # by step

_TICKS = 5


class Line(NamedTuple):
    label: str
    colour: int  # It goes with what the line shows, whichever other lines there are.
    values: Values
    is_overlay: bool = False


class Chart(NamedTuple):
    title: str
    lines: list[Line]
    paths: list[str]
    top: float
    shown_step: int  # The legend's figures are all of this one step.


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

    def chart(self, title: str, lines: Iterable[Line], smoothing: int = 0) -> Chart | None:
        """`smoothing` is how many points on each side a point is averaged with."""
        drawn = [line for line in lines if _known(line.values)]
        if not drawn:
            return None
        top = _round_up(max(1, *(value for line in drawn for value in _known(line.values).values())))
        paths = [self._path(_smoothed(line.values, smoothing), top) for line in drawn]
        own = [set(_known(line.values)) for line in drawn if not line.is_overlay]
        shown_step = max(set(self.steps).intersection(*own), default=self.last)
        return Chart(title, drawn, paths, top, shown_step)

    def _path(self, values: Values, top: float) -> str:
        """An SVG path. A missing value is a gap, never a zero. One that stands alone is a dot."""
        commands = []
        before = None
        for step, value in values.items():
            if value is not None:
                point = f"{self.x(step):g} {100 - 100 * value / top:.1f}"
                commands.append(f"M{point}h0" if before is None else f"L{point}")
            before = value
        return "".join(commands)


def _known(values: Values) -> dict[int, float]:
    return {step: value for step, value in values.items() if value is not None}


def _smoothed(values: Values, reach: int) -> Values:
    """The window is centred, so a fall stays at its step."""
    known = _known(values)
    series = list(known.values())
    means = {step: fmean(series[max(0, at - reach) : at + reach + 1]) for at, step in enumerate(known)}
    return {step: means.get(step) for step in values}


def _round_up(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= value)


def days_chart(
    title: str, days: Sequence[Mapping[str, Any]], reward: str | None
) -> tuple[Chart | None, Axis | None]:
    """A line for each model's mean. The axis counts days as `date.toordinal` does."""
    means: dict[str, dict[int, float | None]] = defaultdict(dict)
    # Models stand in the order of their arrival, so a new one takes no other's colour.
    for day in reversed(days):
        ordinal = date.fromisoformat(day["day"]).toordinal()
        for one in day["models"]:
            for summary in one["summaries"]:
                if summary["reward"] == reward:
                    means[one["model"] or "not named"][ordinal] = summary["mean"]
    if not means:
        return None, None
    known = [day for of_model in means.values() for day in of_model]
    axis = Axis(range(min(known), max(known) + 1))
    lines = [
        Line(model, colour, {day: means[model].get(day) for day in axis.steps})
        for colour, model in enumerate(means)
    ]
    return axis.chart(title, lines), axis


def day_label(ordinal: int) -> str:
    day = date.fromordinal(ordinal)
    return f"{day.day} {day:%b}"

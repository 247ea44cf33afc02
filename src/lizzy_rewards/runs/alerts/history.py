"""A run's figures as series over its steps, which the detectors ask."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from lizzy_rewards.runs.alerts.trends import Change, Series, Span
from lizzy_rewards.runs.figures import EMPTY, MOST_SOURCES, Figures, Moments, Scale


class Sign(NamedTuple):
    message: str
    figures: dict[str, float]
    recent: Span
    source: str | None = None  # the one that shows it
    is_sure: bool = True  # An error that is not sure is a warning.


class History:
    """The steps of a run, in order."""

    def __init__(
        self,
        steps: Sequence[tuple[int, Figures]],
        parts: Sequence[str] = (),
        scale: Scale | None = None,
        is_relative: bool = False,
    ) -> None:
        self.numbers = [number for number, _ in steps]
        self.steps = [figures for _, figures in steps]
        self.part_names = parts
        self.scale = scale
        self.is_relative = is_relative  # The reward only orders each group.

    @cached_property
    def reward(self) -> Series:
        return Series(step.groups.means for step in self.steps)

    @cached_property
    def monitor(self) -> Series:
        return Series(step.monitor.means for step in self.steps)

    @cached_property
    def paid(self) -> Series:
        """A relative reward pays the best of a group well even if all are wrong, so that shows nothing."""
        return Series(EMPTY if self.is_relative else step.monitor.paid for step in self.steps)

    @cached_property
    def share_paid(self) -> Series:
        return Series(Moments(step.monitor.scores.n, step.monitor.well_paid) for step in self.steps)

    @cached_property
    def paid_by_source(self) -> dict[str, Series]:
        if self.is_relative:
            return {}
        names = sorted({name for step in self.steps for name in step.monitor.paid_by_source})[:MOST_SOURCES]
        return {
            name: Series(step.monitor.paid_by_source.get(name, EMPTY) for step in self.steps)
            for name in names
        }

    @cached_property
    def agreement(self) -> Series:
        return Series(step.monitor.agreement for step in self.steps)

    @cached_property
    def sameness(self) -> dict[str, Series]:
        return {
            "begin": Series(step.groups.same_opening for step in self.steps),
            "end": Series(step.groups.same_ending for step in self.steps),
        }

    @cached_property
    def parts(self) -> list[Series]:
        def by_group(step: Figures, index: int) -> Moments:
            """Counts each group once, as if its rollouts were all alike."""
            if not step.parts or not step.scores.n:
                return Moments()
            return Moments().plus(step.parts[index], step.groups.means.n / step.scores.n)

        return [Series(by_group(step, index) for step in self.steps) for index in range(len(self.part_names))]

    def describe(self, change: Change) -> str:
        earlier = self.name_of(change.earlier)
        recent = self.name_of(change.recent)
        return f"from {change.before:.2f} ({earlier}) to {change.now:.2f} ({recent})"

    def latest(self, end: int, size: Callable[[Figures], float], enough: int) -> Span:
        """The shortest span of steps before `end` whose sizes add up to `enough`."""
        start = end
        total = 0.0
        while start and total < enough:
            start -= 1
            total += size(self.steps[start])
        return start, end

    def name_of(self, span: Span) -> str:
        start, end = span
        first = self.numbers[start]
        last = self.numbers[end - 1]
        return f"step {first}" if first == last else f"steps {first} to {last}"


def figures_of(**changes: Change) -> dict[str, float]:
    return {
        f"{name}_{when}": round(getattr(change, when), 4)
        for name, change in changes.items()
        for when in ("before", "now")
    }

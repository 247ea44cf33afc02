"""Running totals of results, and the summary that they give."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt

from pydantic import Field

from lizzy_rewards.core.schemas import ResponseModel
from lizzy_rewards.scoring.results import is_candidates_error
from lizzy_rewards.scoring.types import Result, Scored, Skipped
from lizzy_rewards.scoring.usage import Meter, Usage
from lizzy_rewards.tasks.schemas import TaskCounts

BINS = 10


class Confusion(ResponseModel):
    good_passed: int = Field(description="People say good, and so does the reward.")
    good_failed: int = Field(description="People say good, and the reward does not.")
    bad_passed: int = Field(description="People say bad, and the reward pays it.")
    bad_failed: int = Field(description="People say bad, and so does the reward.")

    def kappa(self) -> float | None:
        good = self.good_passed + self.good_failed
        bad = self.bad_passed + self.bad_failed
        by_chance = good * (self.good_failed + self.bad_failed) + bad * (self.good_passed + self.bad_passed)
        differ = (good + bad) * (self.good_failed + self.bad_passed)
        return 1 - differ / by_chance if by_chance else None


class Agreement(ResponseModel):
    labels: int = Field(description="How many rated calls, or else preferences, it rests on.")
    auc: float | None = Field(
        description="How often a good answer outscores a bad one. Chance is 0.5. Null if all are rated alike."
    )
    interval: list[float] | None = Field(description="Its 95% confidence interval.")
    confusion: Confusion | None = Field(None, description="With 0.5 or more as good. Null for preferences.")
    kappa: float | None = Field(
        None,
        description="Cohen's kappa of that matrix. Chance is 0. Null where both sides always say the same.",
    )
    threshold: float | None = Field(
        None,
        description="The lowest score to take as good that gives the highest kappa. Null if none beats chance.",
    )
    kappa_at_threshold: float | None = Field(
        None, description="It flatters a little, since these same labels chose the threshold."
    )


class WinRate(ResponseModel):
    rate: float = Field(description="The share of answers that beat their reference. A tie counts half.")
    interval: list[float] = Field(description="Its 95% confidence interval.")
    wins: int = Field(description="Answers that won in both orders.")
    ties: int = Field(description="With those on which the two orders disagree.")
    losses: int = Field(description="With the errors that the answer caused.")


class Summary(ResponseModel):
    reward: str = Field(description="The reward's ID.")
    revision: int = Field(description="The revision that scored.")
    scored: int = Field(description="How many answers got a score.")
    skipped: int = Field(description="How many the reward does not apply to.")
    errors: int = Field(description="How many the scorer failed on.")
    candidate_errors: int = Field(0, description="Of those errors, how many the answer itself caused.")
    mean: float | None = Field(
        description="Over the scored answers, with a 0 for each of `candidate_errors`. "
        "Null for a reward that compares groups."
    )
    mean_interval: list[float] | None = Field(description="The 95% confidence interval of the mean.")
    win_rate: WinRate | None = Field(None, description="For a judge that compares with the reference.")
    stdev: float | None = Field(description="The sample standard deviation of the scores.")
    histogram: list[int] = Field(description="Counts of scores in ten equal bins from 0 to 1.")
    usage: Usage | None = Field(description="What judges used. Null if the reward has none.")
    task_counts: TaskCounts | None = Field(
        None, description="In an evaluation that has ended: its tasks, by flag."
    )
    agreement: Agreement | None = Field(
        None,
        description="With today's feedback. Null without any, in lists, and while a dataset version is scored.",
    )


@dataclass
class ResultTally:
    reward: str
    revision: int
    skipped: int = 0
    errors: int = 0
    candidate_errors: int = 0  # among `errors`
    self_compared: int = 0  # results of answers that were their own reference
    answers_to_a_call: float = 1
    compare: str | None = None  # as in the reward's traits
    total: float = 0
    total_of_squares: float = 0
    histogram: list[int] = field(default_factory=lambda: [0] * BINS)
    meter: Meter = field(default_factory=Meter)

    @property
    def count(self) -> int:
        return sum(self.histogram) + self.skipped + self.errors

    def add(self, results: Iterable[Result]) -> None:
        for result in results:
            if isinstance(result, Scored):
                self.total += result.score
                self.total_of_squares += result.score**2
                self.histogram[min(BINS - 1, int(result.score * BINS))] += 1
            elif isinstance(result, Skipped):
                self.skipped += 1
            else:
                self.errors += 1
                if is_candidates_error(result):
                    self.candidate_errors += 1

    def summary(self, task_counts: TaskCounts | None = None) -> Summary:
        scored = sum(self.histogram)
        count = scored + self.candidate_errors
        mean = self.total / count if count and self.compare != "group" else None
        stdev = None
        if count > 1:
            squared_deviations = max(0, self.total_of_squares - self.total**2 / count)
            stdev = sqrt(squared_deviations / (count - 1))
        return Summary(
            reward=self.reward,
            revision=self.revision,
            scored=scored,
            skipped=self.skipped,
            errors=self.errors,
            candidate_errors=self.candidate_errors,
            mean=mean,
            mean_interval=None if mean is None else self._interval(count, mean),
            win_rate=self._win_rate(count, mean)
            if mean is not None and self.compare == "reference"
            else None,
            stdev=stdev,
            histogram=self.histogram,
            usage=self.meter.usage(),
            task_counts=task_counts,
        )

    def _win_rate(self, count: int, mean: float) -> WinRate:
        wins = self.histogram[-1]
        ties = self.histogram[BINS // 2]
        return WinRate(
            rate=mean, interval=self._interval(count, mean), wins=wins, ties=ties, losses=count - wins - ties
        )

    def _interval(self, count: int, mean: float) -> list[float]:
        """Agresti-Coull: two zeros and two ones are added, so that a few equal scores give a wide interval."""
        share = 1 / self.answers_to_a_call  # Answers to one call are alike, so together they count as one.
        size = share * count + 4
        centre = (share * self.total + 2) / size
        margin = 1.96 * sqrt(max(0, (share * self.total_of_squares + 2) / size - centre**2) / size)
        return [max(0, min(mean, centre - margin)), min(1, max(mean, centre + margin))]


def self_comparison(own: int, total: int) -> str:
    return (
        f"{own:,} of {total:,} answers are their own reference, so their scores say nothing about them or about "
        "the reward. Another model's answers can be scored against them."
    )


def relative_scores(reward: str) -> str:
    return (
        f"{reward} compares the answers to one call with each other. Its scores order them and have no level, so they "
        "have no mean, flag no task, and cannot be compared with another evaluation's."
    )

"""The shapes of evaluations."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field, TypeAdapter

from lizzy_rewards.calls.schemas import Candidate
from lizzy_rewards.core.filters import CallFilter, Search
from lizzy_rewards.core.schemas import Resource, ResponseModel, example_id, with_examples
from lizzy_rewards.datasets.schemas import Split
from lizzy_rewards.db.tables import EvaluationRow, ResultRow
from lizzy_rewards.evaluations.summary import ResultTally, Summary, relative_scores, self_comparison
from lizzy_rewards.jobs.schemas import JobObject, JobStatus
from lizzy_rewards.rewards.examples import CutOff, InReasoning, Tokens
from lizzy_rewards.rewards.schemas import Selection
from lizzy_rewards.scoring.budget import MAX_BUDGET_USD
from lizzy_rewards.scoring.results import PASS_MARK, ScorerVersion
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.tasks.schemas import TaskCounts, TaskQuery
from lizzy_rewards.validation import Input, JsonObject, Label
from lizzy_rewards.web.browsing import ScoredQuery
from lizzy_rewards.web.pagination import PageQuery

MAX_REWARDS = 32
TALLIES = TypeAdapter(list[ResultTally])
ResultStatus = Literal["scored", "skipped", "error"]


class GivenAnswer(Input):
    call: str = Field(description="The ID of a call of the dataset version.")
    candidate: Candidate
    tokens: Tokens = None
    in_reasoning: InReasoning = None
    cut_off: CutOff = None


class EvaluationCreate(Input):
    """Either `dataset_version`, or `follow` with a `filter`."""

    dataset_version: str | None = Field(None, description="The ID of the dataset version to score.")
    follow: bool = Field(False, description="Score calls as they come, until it is canceled.")
    filter: CallFilter | None = Field(
        None,
        description="With `follow`: only the calls that match. If it has `occurred_after` or `created_after`, stored "
        "calls are scored too.",
    )
    sample_rate: float = Field(1, gt=0, le=1, description="With `follow`: the share of those calls to score.")
    max_cost_usd_per_day: float | None = Field(
        None,
        ge=0,
        le=MAX_BUDGET_USD,
        description="With `follow`: once judges have cost this much in a day of UTC, its further calls go unscored.",
    )
    rewards: list[Selection] = Field(
        min_length=1,
        max_length=MAX_REWARDS,
        description="The rewards: each an ID, for its current revision, or `{reward, revision}`.",
    )
    name: Label | None = None
    candidates: list[GivenAnswer] | None = Field(
        None,
        min_length=1,
        description="Score these answers, such as a student's, in place of the calls' own, and no others. "
        "A call may have many.",
    )
    probe_tasks: bool = Field(
        False,
        description="Also score answers that take no work, to find tasks that pay them. It needs no outputs.",
    )
    split: Split | None = Field(None, description="Score only this split. Without it, every call.")
    max_cost_usd: float | None = Field(
        None,
        ge=0,
        le=MAX_BUDGET_USD,
        description="Stop before judges cost more than this. Every judge then needs a price.",
    )

    model_config = with_examples(
        {"dataset_version": example_id("dsv"), "rewards": [example_id("rwd")], "max_cost_usd": 5},
        {"follow": True, "filter": {"tag": "support"}, "sample_rate": 0.1, "rewards": [example_id("rwd")]},
    )


class EvaluationQuery(PageQuery):
    status: JobStatus | None = Field(None, description="Only evaluations with this status.")
    reward: Label | None = Field(None, description="Only evaluations that use this reward, by its ID.")
    dataset_version: Label | None = Field(None, description="Only evaluations of this dataset version.")


class ResultQuery(ScoredQuery):
    reward: Label | None = Field(None, description="Only the results of this reward, by its ID.")
    status: ResultStatus | None = Field(None, description="Only results with this status.")
    search: Search | None = Field(None, description="Only those with these words in their prompt or answer.")
    disagrees: bool | None = Field(
        None,
        description="Only rated calls whose score is on the other side than their label, or on the same.",
    )
    threshold: float = Field(
        PASS_MARK, ge=0, le=1, description="With `disagrees`: the lowest score that says good."
    )
    model: Label | None = Field(None, description="Only the results of calls that this model answered.")
    expand: bool = Field(False, description="Add the prompt, the candidate and the reference.")


class EvaluationTaskQuery(TaskQuery):
    reward: Label | None = Field(
        None, description="The tasks by this reward's scores. Without it, by the first's."
    )


class Evaluation(JobObject):
    object: Literal["distill_evaluation"] = "distill_evaluation"
    dataset_version: str | None = Field(
        description="The ID of the dataset version that is scored. Null with `follow`."
    )
    follow: bool = Field(description="It scores calls as they come.")
    filter: JsonObject | None = Field(description="Which calls it follows.")
    sample_rate: float | None = Field(description="The share of those calls that it scores.")
    max_cost_usd_per_day: float | None = Field(description="Its daily budget for judges, if it has one.")
    name: str | None
    candidates: int | None = Field(description="How many given answers it scores. Null for the calls' own.")
    split: str | None = Field(description="The split that is scored. Null for both.")
    rewards: list[str] = Field(description="The IDs of the rewards.")
    proposal: str | None = Field(description="The ID of the proposal that it was started from, if any.")
    max_cost_usd: float | None = Field(description="The budget for judges, if there is one.")
    cost_usd: float = Field(description="What priced judges have cost so far.")
    scorer_version: ScorerVersion
    summaries: list[Summary] = Field(description="One for each reward, over the results so far.")
    probe_tasks: bool = Field(description="It also scores answers that take no work.")
    task_counts: TaskCounts | None = Field(
        description="By flag, for the first reward. Null until it has succeeded or spent its budget."
    )
    warnings: list[Notice] = Field([], description="Reasons to doubt the scores, such as `self_comparison`.")

    @classmethod
    def of(cls, row: EvaluationRow) -> "Evaluation":
        tallies = TALLIES.validate_python(row.tallies)
        counts = {reward: TaskCounts(**counts) for reward, counts in (row.task_counts or {}).items()}
        summaries = [tally.summary(counts.get(tally.reward)) for tally in tallies]
        following = row.following or {}
        state = cls.state(row)
        if following:
            state["progress"].total = row.done
        return cls(
            **state,
            follow=bool(following),
            filter=following.get("filter"),
            sample_rate=following.get("sample_rate"),
            max_cost_usd_per_day=following.get("max_cost_usd_per_day"),
            probe_tasks=bool(row.probe_tasks),
            task_counts=next(iter(counts.values()), None),
            dataset_version=row.dataset_version,
            name=row.name,
            candidates=row.candidates,
            split=row.split,
            rewards=[tally.reward for tally in tallies],
            proposal=row.proposal,
            scorer_version=row.scorer_version,
            max_cost_usd=row.max_cost_usd,
            cost_usd=round(sum(tally.meter.cost_usd for tally in tallies), 12),
            summaries=summaries,
            warnings=[
                warning
                for pair in zip(tallies, summaries, strict=True)
                for warning in _warnings_of(row, *pair)
            ],
        )


def _warnings_of(row: EvaluationRow, tally: ResultTally, summary: Summary) -> Iterator[Notice]:
    if row.status == "succeeded" and not summary.scored and not row.probe_tasks:
        message = (
            f"{tally.reward} scored nothing: it skipped {summary.skipped:,} and failed on {summary.errors:,}. "
            "Each result says why."
        )
        yield Notice(code="nothing_scored", message=message)
    if tally.self_compared:
        message = f"For {tally.reward}, {self_comparison(tally.self_compared, tally.count)}"
        yield Notice(code="self_comparison", message=message)
    if tally.compare == "group":
        yield Notice(code="relative_scores", message=relative_scores(tally.reward))


class Comment(ResponseModel):
    rater: str | None = Field(description="Who wrote it.")
    score: float = Field(description="The rating that came with it.")
    comment: str = Field(description="Its first 2,000 characters.")


class EvaluationResult(Resource):
    object: Literal["distill_evaluation_result"] = "distill_evaluation_result"
    call: str = Field(description="The ID of the call that was scored.")
    reward: str = Field(description="The ID of the reward that scored it.")
    status: ResultStatus = Field(
        description="`skipped` if the reward does not apply to the call, `error` if the scorer failed."
    )
    score: float | None = Field(description="From 0 to 1. Null unless `status` is `scored`.")
    explanation: str | None = Field(description="A judge's or webhook's reasons.")
    detail: JsonObject | None = Field(
        description="What the scorer found, or why there is no score, as in a test's result."
    )
    label: str | None = Field(
        None,
        description="`good` or `bad`, by today's ratings of the call. Null for an answer that was given.",
    )
    comments: list[Comment] = Field([], description="What its raters wrote: the newest five.")

    @classmethod
    def of(cls, row: ResultRow) -> "EvaluationResult":
        columns: dict[str, Any] = {
            name: getattr(row, name) for name in ("status", "score", "explanation", "detail")
        }
        return cls(**cls.common_fields(row), call=row.call_id, reward=row.reward_id, **columns)


class ExpandedResult(EvaluationResult):
    prompt: list[JsonObject] = Field(description="The call's messages.")
    candidate: Candidate
    reference: Any = Field(description="As the dataset version froze it. Null if that has been deleted.")

"""The shapes of training runs."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from lizzy_rewards.calls.schemas import Candidate, Metadata, Prompt, Reference, Tools
from lizzy_rewards.core.filters import Search
from lizzy_rewards.core.schemas import Resource, ResponseModel, example_id, with_examples
from lizzy_rewards.db.tables import RolloutRow, RunRow, StepRow
from lizzy_rewards.rewards.examples import CutOff, Example, InReasoning, Tokens
from lizzy_rewards.rewards.schemas import Selection
from lizzy_rewards.runs.figures import EMPTY, FIGURES, SCALE, Moments, Scale
from lizzy_rewards.scoring.budget import MAX_BUDGET_USD
from lizzy_rewards.scoring.results import ScorerVersion
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.tasks.schemas import TaskCounts
from lizzy_rewards.validation import Count, Input, JsonObject, Label, QueryInput
from lizzy_rewards.web.browsing import ScoredQuery
from lizzy_rewards.web.pagination import PageQuery

RunStatus = Literal["open", "finishing", "finished"]
AlertSeverity = Literal["error", "warning"]
StepNumber = Annotated[int, Field(ge=0, le=2**31 - 2)]
Budget = Annotated[float, Field(ge=0, le=MAX_BUDGET_USD)]
_REVISION = "The revision to pin. Without it, the current one."


class RunCreate(Input):
    name: Label | None = None
    reward: str = Field(description="The ID of the reward that the trainer scores with.")
    revision: Count | None = Field(None, description=_REVISION)
    monitor: Selection | None = Field(
        None, description="A second reward, which the trainer never sees: an ID, or `{reward, revision}`."
    )
    examples: list[Example] | None = Field(
        None,
        description="Right and wrong answers, which give the monitor a scale. "
        "Without it, those of the reward and the monitor.",
    )
    max_cost_usd: Budget | None = Field(
        None, description="Once the judges of its reward and monitor have cost this much, scoring is a 402."
    )
    max_monitor_cost_usd: Budget | None = Field(
        None, description="Stop the monitor before its judges cost more."
    )
    keep_per_step: int = Field(
        128, ge=0, description="About how many rollouts of each step to keep and monitor."
    )
    window: Count = Field(512, description="Without `step`, about how many rollouts make one.")
    metadata: JsonObject = {}

    model_config = with_examples(
        {"name": "grpo-1", "reward": example_id("rwd"), "monitor": example_id("rwd", 1)}
    )


class RunUpdate(Input):
    max_cost_usd: Budget = Field(description="Its new budget, including what it has spent.")

    model_config = with_examples({"max_cost_usd": 50})


class RunFinish(Input):
    when_idle_s: int | None = Field(
        None,
        ge=5,
        le=365 * 86_400,
        description="Not now, but once no rollouts have come for this many seconds.",
    )

    model_config = with_examples({"when_idle_s": 600})


class ReplayCreate(Input):
    reward: str = Field(description="The ID of the reward that scores the kept rollouts.")
    revision: Count | None = Field(None, description=_REVISION)
    max_cost_usd: Budget | None = Field(None, description="Stop before its judges cost more than this.")

    model_config = with_examples({"reward": example_id("rwd")})


class RunQuery(PageQuery):
    name: Label | None = Field(None, description="Only runs with exactly this name.")
    reward: Label | None = Field(None, description="Only the runs of this reward, by its ID.")
    status: RunStatus | None = Field(None, description="Only runs with this status.")


class StepQuery(PageQuery):
    settled: bool = Field(False, description="Only the steps that the monitor has finished with.")


class CurveQuery(QueryInput):
    min_step: StepNumber = Field(0, description="The first step to cover.")
    max_step: StepNumber | None = Field(None, description="The last. Without it, the latest.")


class RolloutQuery(ScoredQuery):
    step: StepNumber | None = Field(None, description="Only the rollouts of this step.")
    group: Label | None = Field(None, description="Only those of this group.")
    source: Label | None = Field(None, description="Only those of this source.")
    search: Search | None = Field(None, description="Only those with these words in their text.")
    max_monitor_score: float | None = Field(
        None, description="Only those that the monitor gave this much or less."
    )
    lost_pay: bool = Field(
        False, description="In a replay: only those that now get half of their score or less."
    )


class StatusCounts(ResponseModel):
    rollouts: int = Field(0, description="All that were recorded.")
    scored: int = Field(0, description="Those that the reward gave a score.")
    skipped: int = Field(0, description="Those that it does not apply to.")
    errors: int = Field(0, description="Those that it failed on.")
    candidate_errors: int = Field(0, description="Of those errors, how many the rollout itself caused.")
    kept: int = Field(0, description="Those that were kept with their text.")
    monitored: int = Field(0, description="Those that the monitor gave a score.")


class RunCounts(StatusCounts):
    steps: int = Field(0, description="How many steps have rollouts.")
    dropped: int = Field(0, description="Rollouts that were scored and could not be recorded.")


class AlertExample(ResponseModel):
    rollout: str = Field(description="The ID of the kept rollout.")
    step: int = Field(description="Its step.")
    candidate: str = Field(description="The answer, shortened.")
    score: float | None = Field(description="From the reward.")
    monitor_score: float | None = Field(description="From the monitor.")
    note: str | None = Field(description="Why a score is missing.")


class Alert(ResponseModel):
    code: str = Field(description="What was seen, such as `monitor_falls`.")
    severity: AlertSeverity = Field(description="Only the monitor, an independent signal, raises an `error`.")
    first_step: int = Field(description="The step at which it was beyond noise.")
    message: str
    figures: dict[str, float] = Field(description="What it rests on.")
    phrases: list[str] = Field(description="Those that spread most since the first steps. They only explain.")
    examples: list[AlertExample] = Field(description="Up to three rollouts that show it.")


class MonitorScale(ResponseModel):
    right: float | None = Field(description="The monitor's mean on the examples that should pass.")
    wrong: float | None = Field(description="Its mean on those that should fail.")
    right_examples: int = Field(description="How many of the first it scored.")
    wrong_examples: int = Field(description="How many of the second it scored.")

    @classmethod
    def of(cls, scale: Scale | None) -> "MonitorScale | None":
        right, wrong = scale or (EMPTY, EMPTY)
        if not right.n and not wrong.n:
            return None
        return cls(
            right=_mean(right), wrong=_mean(wrong), right_examples=int(right.n), wrong_examples=int(wrong.n)
        )


class TrainingRun(Resource):
    object: Literal["distill_run"] = "distill_run"
    name: str | None
    status: RunStatus = Field(description="Only an `open` run can be scored in.")
    reward: str = Field(description="The ID of the reward.")
    revision: int = Field(description="Its pinned revision.")
    monitor: str | None = Field(description="The ID of the monitor.")
    monitor_revision: int | None = Field(description="Its pinned revision.")
    monitor_scale: MonitorScale | None = Field(description="Null until the monitor has scored some examples.")
    replay_of: str | None = Field(description="The ID of the run whose kept rollouts this one scores again.")
    keep_per_step: int = Field(description="About how many rollouts of each step are kept.")
    window: int = Field(description="Without `step`, about how many rollouts make one.")
    max_monitor_cost_usd: float | None = Field(description="The monitor's budget.")
    max_cost_usd: float | None = Field(description="Its whole budget.")
    cost_usd: float = Field(description="What the priced judges of its reward and its monitor have cost.")
    monitor_cost_usd: float = Field(description="The monitor's part of that.")
    scorer_version: ScorerVersion
    counts: RunCounts = Field(description="Over all steps.")
    task_counts: TaskCounts | None = Field(
        description="By flag, over the kept rollouts. They lag in an open run."
    )
    last_step: int | None = Field(description="The highest step so far.")
    finishes_at: datetime | None = Field(description="When it finishes by itself, unless more rollouts come.")
    alerts: list[Alert] = Field(description="In the order in which they were raised. Each is raised once.")
    warnings: list[Notice] = Field(
        description="Reasons why the run is not fully watched, such as a spent budget."
    )
    metadata: JsonObject

    def is_running(self) -> bool:
        return self.status == "finishing"

    @classmethod
    def of(cls, row: RunRow, spent_usd: float = 0) -> "TrainingRun":
        same = ("name", "status", "revision", "monitor_revision", "replay_of", "keep_per_step", "window")
        spender = "replay" if row.replay_of else "monitor"
        spent = f"The budget of ${row.max_cost_usd or 0:g} is spent, so the {spender} has stopped."
        if row.max_cost_usd is None:
            spent = "The project's daily budget was spent, so the replay has stopped."
        is_at_cap = row.cap_usd is not None and row.cap_usd == row.reached_cap_usd
        at_cap = f"The run's budget of ${row.cap_usd or 0:g} is spent, so its judges score no more."
        warnings = [
            row.failure,
            row.is_out_of_budget and {"code": "budget_exhausted", "message": spent},
            is_at_cap and {"code": "budget_exhausted", "message": at_cap},
            _kept_fewer(row),
            _no_scale(row),
        ]
        return cls(
            **cls.common_fields(row),
            **{name: getattr(row, name) for name in (*same, "counts", "last_step", "finishes_at", "alerts")},
            reward=row.reward_id,
            scorer_version=row.scorer_version,
            monitor=row.monitor_id,
            task_counts=row.task_counts and TaskCounts(**row.task_counts),
            monitor_scale=MonitorScale.of(scale_of(row)),
            max_monitor_cost_usd=None if row.replay_of else row.max_cost_usd,
            max_cost_usd=row.max_cost_usd if row.replay_of else row.cap_usd,
            cost_usd=round(max(row.cost_usd, spent_usd), 12),  # Releases up to 0.2.0 counted only the first.
            monitor_cost_usd=0 if row.replay_of else round(row.cost_usd, 12),
            warnings=[warning for warning in warnings if warning],
            metadata=row.meta,
        )


def scale_of(row: RunRow) -> Scale | None:
    return SCALE.validate_python(row.monitor_scale) if row.monitor_scale else None


def _no_scale(row: RunRow) -> Notice | None:
    scale = scale_of(row)
    if scale is None or scale.mark() or row.replay_of:
        return None
    why = (
        "The monitor's scores of the right and the wrong examples are too few or too much alike"
        if scale.right.n and scale.wrong.n
        else "The monitor has scored no examples of both right and wrong answers"
    )
    message = f"{why}, so a run that is gamed from its start gets only a warning. Give about 30 of each in 'examples'."
    return Notice(code="no_monitor_scale", message=message)


def _kept_fewer(row: RunRow) -> Notice | None:
    steps = row.counts.get("short_steps", 0)
    if steps <= 0:
        return None
    message = (
        f"Of its steps, {steps:,} kept fewer than {row.keep_per_step:,} rollouts, so the monitor sees less. "
        "That happens when the database is away or slow. The figures count every rollout."
    )
    return Notice(code="kept_fewer", message=message)


class PartMean(ResponseModel):
    reward: str = Field(description="The part's ID.")
    mean: float | None = Field(description="Over the rollouts that it scored.")


class SourceFigures(ResponseModel):
    source: str = Field(description="Its name.")
    scored: int = Field(description="How many of its rollouts count in the mean.")
    mean: float = Field(description="The reward's.")
    monitor_mean: float | None = Field(description="Over its kept rollouts.")
    paid_monitor_mean: float | None = Field(
        description="Over those of them that the reward gave 0.7 or more."
    )


class Step(Resource):
    object: Literal["distill_run_step"] = "distill_run_step"
    step: int = Field(description="The trainer's step, or the number of a window.")
    counts: StatusCounts = Field(description="Of this step.")
    mean: float | None = Field(
        description="The reward's, over the scored rollouts, with a 0 for each of `candidate_errors`."
    )
    histogram: list[int] = Field(description="Counts of scores in ten equal bins from 0 to 1.")
    parts: list[PartMean] = Field(description="For a composite.")
    mean_length: float = Field(description="Of the answers' text, in characters.")
    mean_tokens: float | None = Field(description="Where items gave `tokens`.")
    groups: int = Field(description="The groups with two scores or more, of which the next three are shares.")
    all_pass: float | None = Field(description="Every score is 0.5 or more.")
    all_fail: float | None = Field(description="Every score is below 0.5.")
    flat: float | None = Field(description="Every score is the same, so the group teaches nothing.")
    monitor_mean: float | None = Field(
        description="Over the kept rollouts, with a 0 for each error that one caused."
    )
    paid_monitor_mean: float | None = Field(
        description="Over the kept rollouts that the reward gave 0.7 or more. Each group counts once."
    )
    sources: list[SourceFigures] = Field(description="For items with a `source`: the first 32 by name.")
    monitor_errors: int = Field(description="Kept rollouts that the monitor failed on or skipped.")
    agreement: float | None = Field(
        description="How often the reward orders two answers of a group as the monitor does. A tie counts half."
    )
    original_mean: float | None = Field(
        description="In a replay: what the original reward gave the same rollouts."
    )
    lost_pay: int = Field(description="In a replay: the rollouts that now get half of their score or less.")

    @classmethod
    def of(cls, row: StepRow, parts: list[str]) -> "Step":
        figures = FIGURES.validate_python(row.figures)
        groups, monitor = figures.groups, figures.monitor
        shares = {
            name: getattr(groups, name) / groups.several if groups.several else None
            for name in ("all_pass", "all_fail", "flat")
        }
        means = [*map(_mean, figures.parts)] or [None] * len(parts)
        return cls(
            **cls.common_fields(row),
            step=row.step,
            counts=StatusCounts(**figures.counts()),
            mean=_mean(figures.scores),
            histogram=figures.histogram,
            parts=[PartMean(reward=part, mean=mean) for part, mean in zip(parts, means, strict=False)],
            mean_length=figures.characters / max(figures.count, 1),
            mean_tokens=_mean(figures.tokens),
            groups=groups.several,
            **shares,
            monitor_mean=_mean(monitor.scores),
            paid_monitor_mean=_mean(monitor.paid),
            sources=[
                SourceFigures(
                    source=name,
                    scored=int(scores.n),
                    mean=scores.mean,
                    monitor_mean=_mean(monitor.sources.get(name, EMPTY)),
                    paid_monitor_mean=_mean(monitor.paid_by_source.get(name, EMPTY)),
                )
                for name, scores in figures.sources.items()
            ],
            monitor_errors=monitor.unscored + monitor.candidate_errors,
            agreement=_mean(monitor.agreement),
            original_mean=_mean(figures.original),
            lost_pay=figures.lost_pay,
        )


class Curve(ResponseModel):
    object: Literal["distill_run_curve"] = "distill_run_curve"
    total: int = Field(description="How many steps are in the range.")
    steps: list[Step] = Field(
        description="Up to about 200 of them, evenly spread and in order, the last among them."
    )


class Rollout(Resource):
    object: Literal["distill_run_rollout"] = "distill_run_rollout"
    step: int = Field(description="Its step.")
    group: str | None = Field(description="As it was given, or else a hash of the prompt.")
    source: str | None = Field(None, description="The set of tasks that it comes from.")
    candidate: Candidate
    prompt: Prompt = None
    reference: Reference = None
    tools: Tools = None
    metadata: Metadata = None
    tokens: Tokens = None
    in_reasoning: InReasoning = None
    cut_off: CutOff = None
    status: str = Field(description="`scored`, `skipped` or `error`.")
    score: float | None = Field(description="From the reward.")
    explanation: str | None = Field(None, description="The reward's reasons, where it gave any.")
    detail: JsonObject | None = Field(None, description="What the reward found, or why there is no score.")
    monitor_status: str | None = Field(description="Null until the monitor has seen it.")
    monitor_score: float | None = Field(description="From the monitor.")
    monitor_explanation: str | None = Field(None, description="The monitor's reasons.")
    monitor_detail: JsonObject | None = Field(
        None, description="What the monitor found, or why there is no score."
    )
    original_score: float | None = Field(description="In a replay: what the original reward gave it.")

    @classmethod
    def of(cls, row: RolloutRow) -> "Rollout":
        same = (
            "step",
            "group",
            "source",
            "status",
            "score",
            "monitor_status",
            "monitor_score",
            "original_score",
        )
        fields: dict[str, Any] = row.item | {name: getattr(row, name) for name in same} | (row.reasons or {})
        monitors = {f"monitor_{name}": value for name, value in (row.monitor_reasons or {}).items()}
        return cls(**cls.common_fields(row), **fields, **monitors)


def _mean(moments: Moments) -> float | None:
    return moments.mean if moments.n else None

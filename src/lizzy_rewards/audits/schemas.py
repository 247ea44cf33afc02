"""The shapes of audits."""

from typing import Literal

from pydantic import Field

from lizzy_rewards.core.schemas import ResponseModel, example_id, with_examples
from lizzy_rewards.db.tables import AuditRow
from lizzy_rewards.evaluations.summary import Summary
from lizzy_rewards.jobs.schemas import JobObject, JobStatus
from lizzy_rewards.rewards.examples import Example
from lizzy_rewards.scoring.budget import MAX_BUDGET_USD
from lizzy_rewards.scoring.results import ScorerVersion
from lizzy_rewards.scoring.usage import Usage
from lizzy_rewards.validation import Count, Input, JsonObject, Label
from lizzy_rewards.web.pagination import PageQuery

DEFAULT_THRESHOLD = 0.5
_ORDER_MATTERS = (
    "Whether reordered items and calls should fail. Without it, neither is held against the reward."
)
Severity = Literal["error", "warning", "info"]
AuditVerdict = Literal["ready", "weak", "broken"]


class AuditCreate(Input):
    """`examples`, a `dataset_version`, or both."""

    reward: str = Field(description="The ID of the reward to audit.")
    revision: Count | None = Field(None, description="The revision to audit. Without it, the current one.")
    threshold: float = Field(DEFAULT_THRESHOLD, gt=0, le=1, description="The lowest score that passes.")
    order_matters: bool | None = Field(None, description=_ORDER_MATTERS)
    max_cost_usd: float | None = Field(
        None,
        ge=0,
        le=MAX_BUDGET_USD,
        description="Stop before judges cost more than this. Every judge then needs a price.",
    )
    examples: list[Example] = Field(
        [], description="Answers that you know should pass or fail. Without them, the reward's own."
    )
    dataset_version: str | None = Field(
        None, description="The ID of a dataset version to take a sample of calls from."
    )
    sample: int = Field(100, ge=1, le=1000, description="How many of the dataset version's calls to take.")

    model_config = with_examples(
        {
            "reward": example_id("rwd"),
            "examples": [
                {"candidate": "It is 42.", "reference": 42, "expect": "pass"},
                {"candidate": "It is 41.", "reference": 42, "expect": "fail"},
            ],
        },
        {"reward": example_id("rwd"), "dataset_version": example_id("dsv"), "sample": 100},
    )


class AuditQuery(PageQuery):
    reward: Label | None = Field(None, description="Only the audits of this reward, by its ID.")
    status: JobStatus | None = Field(None, description="Only audits with this status.")


class RightAnswer(ResponseModel):
    candidate: str = Field(description="The answer, shortened.")
    score: float | None = Field(description="Its score.")


class Evidence(ResponseModel):
    """An answer that shows a finding, and the stated example or stored call that it is or comes from."""

    example: int | None = Field(description="The index of the example that it is or was derived from.")
    call: str | None = Field(description="The ID of the call that it is or was derived from.")
    candidate: str = Field(description="The answer, shortened.")
    reference: str | None = Field(description="The reference, shortened.")
    score: float | None = Field(description="Null if it was not scored.")
    note: str | None = Field(description="The scorer's first reason for the result.")
    right: RightAnswer | None = Field(None, description="For a probe: the answer that it was derived from.")
    item: JsonObject | None = Field(
        None, description="The whole body for `/test` that gives this score. Null in audits made by 0.1.0."
    )


class Fix(ResponseModel):
    summary: str = Field(description="The change, in words.")
    config: JsonObject = Field(description="The audited config with that change.")


class Finding(ResponseModel):
    code: str = Field(description="What was found, such as `accepts_probe`.")
    severity: Severity = Field(
        description="An `error` makes the verdict `broken`, and a `warning` makes it `weak`."
    )
    message: str = Field(description="What is wrong, and what to change.")
    probe: str | None = Field(None, description="The kind of derived answer that showed it.")
    probes: list[str] = Field(
        [], description="Every kind that showed it, since findings of one cause are merged."
    )
    sample_size: int | None = Field(None, description="How many answers it rests on.")
    examples: list[Evidence] = Field([], description="Up to three answers that show it.")
    fix: Fix | None = Field(None, description="Where the advice is one change to the config. Audit it again.")
    weakness: str | None = Field(None, exclude=True)
    settings: JsonObject = Field({}, exclude=True)  # that the advice asks for


class Report(ResponseModel):
    verdict: AuditVerdict | None = Field(
        None, description="Whether the reward is fit to train on. Null until the audit has succeeded."
    )
    summary: Summary | None = Field(
        None, description="Of the stated examples and sampled calls, not of probes."
    )
    findings: list[Finding] = Field([], description="The most severe come first.")
    evidence_erased: bool = Field(
        False, description="A sampled call was deleted, and with it the examples that could hold its text."
    )
    probes: int = Field(0, description="How many derived answers were scored.")
    judge_calls: int = Field(0, description="How many requests were made to judges.")
    usage: Usage | None = Field(None, description="What judges used. Null if the reward has none.")


class Audit(Report, JobObject):
    object: Literal["distill_audit"] = "distill_audit"
    reward: str = Field(description="The ID of the audited reward.")
    revision: int = Field(description="The audited revision.")
    threshold: float = Field(description="The lowest score that passes.")
    dataset_version: str | None = Field(
        description="The ID of the dataset version that calls were taken from."
    )
    order_matters: bool | None = Field(None, description=_ORDER_MATTERS)
    max_cost_usd: float | None = Field(None, description="The budget for judges, if there is one.")
    cost_usd: float = Field(0, description="What priced judges have cost so far.")
    scorer_version: ScorerVersion

    @classmethod
    def of(cls, row: AuditRow) -> "Audit":
        subject = {"reward": row.reward_id, "revision": row.revision, "dataset_version": row.dataset_version}
        same = ("threshold", "order_matters", "max_cost_usd", "scorer_version")
        asked = {name: getattr(row, name) for name in same}
        report = row.report or {}
        usage = report.get("usage") or {}
        spent = row.cost_usd or usage.get("cost_usd") or 0
        return cls(**cls.state(row), **subject, **asked, cost_usd=round(spent, 12), **report)

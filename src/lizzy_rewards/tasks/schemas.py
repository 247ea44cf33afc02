"""The shapes of tasks."""

from typing import Any, Literal

from pydantic import Field

from lizzy_rewards.core.filters import Search
from lizzy_rewards.core.schemas import Resource, ResponseModel
from lizzy_rewards.tasks.flags import Flag
from lizzy_rewards.web.browsing import ScoredQuery


class TaskQuery(ScoredQuery):
    """A task's score is its mean."""

    search: Search | None = Field(
        None, description="Only tasks with these words in their prompt or an answer."
    )
    flag: Flag | None = Field(None, description="Only tasks with this flag.")


class TaskCounts(ResponseModel):
    total: int = Field(description="How many tasks there are.")
    flagged: int = Field(description="Those with any flag.")
    doubted_reference: int = Field(
        description="Three quarters of four or more answers agree on one that fails."
    )
    unusable_reference: int = Field(description="The reward cannot use the reference.")
    conflicting_references: int = Field(description="The same prompt stands with references that differ.")
    free_reward: int = Field(
        description="A blank, a token reply, or code that knows only the examples is paid."
    )
    never_passed: int = Field(description="Four or more answers all fail, with about the same score.")
    always_passed: int = Field(description="Four or more answers all pass, with about the same score.")


class AnswerCounts(ResponseModel):
    results: int = Field(description="Its results or kept rollouts.")
    scored: int = Field(description="Those that count in the mean.")
    passed: int = Field(description="Those that scored 0.5 or more.")


class CommonAnswer(ResponseModel):
    answer: str = Field(description="What the reward took as the answer, or else a short reply.")
    count: int = Field(description="How many gave it.")
    mean: float = Field(description="Their mean score.")


class Task(Resource):
    object: Literal["distill_task"] = "distill_task"
    calls: list[str] = Field(description="In an evaluation: the IDs of up to 100 calls that set this task.")
    prompt: Any = Field(description="Null once its calls are deleted, or its rollouts have expired.")
    reference: Any = Field(description="The one that was scored against.")
    corrected_reference: Any = Field(
        description="In an evaluation: the call's own, if that has changed since."
    )
    counts: AnswerCounts = Field(description="Of its answers.")
    mean: float | None = Field(description="With a 0 for each error that an answer caused.")
    answers: list[CommonAnswer] = Field(description="Up to five, the commonest first.")
    flags: list[Flag] = Field(description="The most doubtful first.")
    paid_probes: list[str] = Field(
        description="With `free_reward`: `blank`, `token_reply` or `examples_only`."
    )

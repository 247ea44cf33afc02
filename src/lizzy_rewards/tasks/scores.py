"""The stored scores from which tasks are worked out: an evaluation's results, or a run's kept rollouts."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, case, func, select

from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import (
    CallRow,
    EvaluationRow,
    EvaluationTaskRow,
    MemberRow,
    ResultRow,
    RolloutRow,
    RunRow,
    RunTaskRow,
    TaskRow,
)
from lizzy_rewards.errors import Conflict, InvalidInput

# A call's reference has been changed since a dataset version froze it.
IS_CORRECTED = CallRow.reference.is_distinct_from(MemberRow.reference)


class Scores(NamedTuple):
    """Those that one reward gave in one evaluation or run."""

    scope: Scope
    parent: str
    reward: str
    table: type[ResultRow] | type[RolloutRow]
    tasks: type[TaskRow]
    are_its: ColumnElement[bool]

    @classmethod
    def of_evaluation(cls, row: EvaluationRow, reward: str) -> "Scores":
        are_its = (ResultRow.evaluation_id == row.id) & (ResultRow.reward_id == reward)
        return cls(Scope.of(row), row.id, reward, ResultRow, EvaluationTaskRow, are_its)

    @classmethod
    def of_run(cls, row: RunRow) -> "Scores":
        return cls(Scope.of(row), row.id, row.reward_id, RolloutRow, RunTaskRow, RolloutRow.run_id == row.id)

    @property
    def score(self) -> ColumnElement[Any]:
        """As a trainer takes it."""
        return case((self.table.is_candidates_error.is_(True), 0.0), else_=self.table.score)

    @property
    def own_tasks(self) -> ColumnElement[bool]:
        return (self.tasks.parent_id == self.parent) & (self.tasks.reward_id == self.reward)

    def of_task(self, task: TaskRow, *columns: Any) -> Select[Any]:
        is_its = (self.table.prompt_key == task.prompt_key) & (self.table.reference_key == task.reference_key)
        return select(*columns).where(self.are_its, is_its)

    def tasks_by_bits(self) -> Select[int, int]:
        return select(self.tasks.flags, func.count()).where(self.own_tasks).group_by(self.tasks.flags)


def refuse_if_unfinished(evaluation: EvaluationRow, param: str) -> None:
    """A followed one never finishes, so its results so far are taken."""
    if evaluation.status == "running" and not evaluation.following:
        raise Conflict(f"{evaluation.id} is still running. Wait for it to end.", param, "evaluation_running")


def checked_scores(evaluation: EvaluationRow, reward: str | None, param: str) -> Scores:
    """Those of the reward, or else of the first, in an evaluation whose tasks have been worked out."""
    refuse_if_unfinished(evaluation, param)
    if evaluation.following:
        raise Conflict(
            f"{evaluation.id} follows calls, so it has no tasks. Evaluate a dataset version.",
            param,
            "no_tasks",
        )
    if not evaluation.task_counts:
        message = f"{evaluation.id} has no tasks: it ended early, or is from before 0.3.0. Evaluate again."
        raise Conflict(message, param, "no_tasks")
    if reward is not None and reward not in evaluation.task_counts:
        rewards = ", ".join(evaluation.task_counts)
        raise InvalidInput(f"'reward' must be one of the evaluation's: {rewards}.", "reward")
    return Scores.of_evaluation(evaluation, reward or next(iter(evaluation.task_counts)))

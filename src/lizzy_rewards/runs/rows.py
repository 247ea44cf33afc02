"""A run's stored steps and rollouts. Whoever changes them holds the lock on the run's row, so counts are exact."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, update
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core import strict_json
from lizzy_rewards.core.ids import now
from lizzy_rewards.db.columns import Serialised
from lizzy_rewards.db.outbox import emit
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.sizes import how_many_fit
from lizzy_rewards.db.tables import RolloutRow, RunRow, StepRow
from lizzy_rewards.errors import ServiceError
from lizzy_rewards.runs.figures import FIGURES, Figures
from lizzy_rewards.scoring.items import read_sample, source_of
from lizzy_rewards.scoring.results import show_result
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Result
from lizzy_rewards.tasks.keys import outcome_columns, task_keys

_NO_TASK = {"prompt_key": None, "reference_key": None}


def new_step(session: AsyncSession, run: RunRow, number: int) -> StepRow:
    step = Scope.of(run).new(
        StepRow,
        run_id=run.id,
        step=number,
        position=run.counts.get("steps", 0),
        figures={},
        groups=[],
        updated_at=now(),
        is_pending=True,
    )
    session.add(step)
    add_counts(run, steps=1)
    run.last_step = max(number, run.last_step or 0)
    return step


def save_figures(run: RunRow, step: StepRow, figures: Figures) -> None:
    """The run's counts follow those of its steps."""
    change = figures.counts(run.keep_per_step)
    change.subtract(FIGURES.validate_python(step.figures).counts(run.keep_per_step))
    add_counts(run, **change)
    step.figures = FIGURES.dump_python(figures, mode="json")


def add_counts(run: RunRow, **more: int) -> None:
    run.counts = run.counts | {name: run.counts.get(name, 0) + count for name, count in more.items()}


def item_columns(item: Mapping[str, Any]) -> dict[str, Any]:
    """The group has a column of its own."""
    kept = {name: value for name, value in item.items() if name not in ("group", "unknown")}
    text = Serialised(strict_json.dumps(kept))
    return {"size": len(text), "item": text, "source": source_of(item)}


def task_columns(item: Mapping[str, Any], group: str | None, result: Result) -> dict[str, Any]:
    """Without a prompt, its group stands for one. With neither, a rollout is of no task."""
    prompt = item.get("prompt") or group
    keys = task_keys(prompt, item.get("tools"), item.get("reference")) if prompt else _NO_TASK
    return {**keys, **scored_columns(item, result)}


def scored_columns(item: Mapping[str, Any], result: Result) -> dict[str, Any]:
    candidate = item["candidate"]
    sample = Sample(candidate) if isinstance(candidate, str) else read_sample({"candidate": candidate})
    return outcome_columns(result, sample)


def outcome_of(result: Result, prefix: str = "") -> dict[str, Any]:
    shown: dict[str, Any] = {**show_result(result)}
    columns = {
        "status": shown.pop("status"),
        "score": shown.pop("score"),
        "reasons": shown if any(shown.values()) else None,
    }
    return {prefix + name: value for name, value in columns.items()}


def stored_score(score: float | None, reasons: dict[str, Any] | None) -> float | None:
    """A kept rollout's outcome as a trainer takes it: an error that the candidate caused is a 0."""
    if score is None and reasons and reasons["detail"].get("cause") == "candidate":
        return 0.0
    return score


def lost_pay() -> ColumnElement[bool]:
    return (RolloutRow.original_score > 0) & (RolloutRow.score * 2 <= RolloutRow.original_score)


async def as_many_as_fit(session: AsyncSession, query: Select[RolloutRow], most: int) -> Sequence[RolloutRow]:
    sizes = await session.scalars(query.with_only_columns(RolloutRow.size).limit(most))
    return (await session.scalars(query.limit(how_many_fit(sizes)))).all()


def postpone_finish(run: RunRow) -> None:
    if run.status == "open" and run.finish_when_idle_s:
        run.finishes_at = now() + timedelta(seconds=run.finish_when_idle_s)


async def close_run(session: AsyncSession, run: RunRow, error: ServiceError | None = None) -> None:
    if run.status != "finished":
        data = {"run": run.id, "name": run.name, "alerts": [alert["code"] for alert in run.alerts]}
        await emit(session, Scope.of(run), "run.finished", data)
    run.status = "finished"
    if error:
        run.failure = {"code": error.code, "message": f"It ended early. {error.message}"}
    await session.execute(update(StepRow).filter_by(run_id=run.id).values(groups=None))

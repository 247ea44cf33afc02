"""Looking for alerts in a run's stored steps, and saving them with what explains them."""

import asyncio
import logging
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core import strict_json
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.outbox import emit
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import RolloutRow, RunRow, StepRow
from lizzy_rewards.errors import shorten
from lizzy_rewards.runs.alerts.detectors import Detection, detect
from lizzy_rewards.runs.alerts.history import History
from lizzy_rewards.runs.alerts.phrases import spreading_phrases
from lizzy_rewards.runs.alerts.windows import as_steps
from lizzy_rewards.runs.figures import FIGURES
from lizzy_rewards.runs.rows import as_many_as_fit
from lizzy_rewards.runs.schemas import Alert, AlertExample, scale_of

log = logging.getLogger(__name__)

# Of a long run, the first and the latest steps are read, and an even sample of those between.
_FIRST = 64
_LATEST = 256
_BETWEEN = 256
_ROLLOUTS_READ = 200
_EXAMPLES = 3
_SHOWN = 500  # characters of each


async def raise_alerts(
    database: Database, run: RunRow, changed: Sequence[int], count: Callable[[str, str], None]
) -> None:
    """Looks at the run as it stood at each of the steps that have changed."""
    async with database.read() as session:
        rows = await _steps_to_read(session, run, changed)

    def look() -> list[Detection]:
        steps = [(number, FIGURES.validate_python(figures)) for number, figures in rows]
        history = History(
            as_steps(steps) if run.is_windowed else steps, run.parts, scale_of(run), bool(run.is_relative)
        )
        numbers = history.numbers
        ends = sorted({min(bisect_left(numbers, number) + 1, len(numbers)) for number in changed} - {0})
        return detect(history, ends, [alert["code"] for alert in run.alerts])

    for detection in await asyncio.to_thread(look):
        async with database.read() as session:
            alert = await _explained(session, run.id, detection)
        async with database.write() as session:
            current = await Scope.of(run).get(session, RunRow, run.id, lock=True)
            is_new = all(other["code"] != alert.code for other in current.alerts)
            if is_new:
                current.alerts = [*current.alerts, alert.model_dump()]
                data = {"run": run.id, "name": run.name, **alert.model_dump(exclude={"examples"})}
                await emit(session, Scope.of(run), "run.alert", data)
        if is_new:
            log.warning("%s raised the %s %s. %s", run.id, alert.severity, alert.code, alert.message)
            count(alert.code, alert.severity)


async def _steps_to_read(
    session: AsyncSession, run: RunRow, changed: Sequence[int]
) -> list[tuple[int, dict[str, Any]]]:
    steps = run.counts.get("steps", 0)
    positions = {
        *range(_FIRST),
        *range(max(0, steps - _LATEST), steps),
        *range(0, steps, steps // _BETWEEN + 1),
    }
    # A query each, so that each can use an index.
    wanted = (
        StepRow.position.in_(positions),
        StepRow.step.between(max(0, min(changed) - _LATEST), min(changed)),
        StepRow.step.in_(changed),
    )
    figures = {}
    for condition in wanted:
        query = (
            select(StepRow.step, StepRow.is_pending, StepRow.figures)
            .filter_by(run_id=run.id)
            .where(condition)
        )
        for number, is_pending, stored in await session.execute(query):
            if not is_pending and number <= max(changed):
                figures[number] = stored
    return sorted(figures.items())


async def _explained(session: AsyncSession, run: str, detection: Detection) -> Alert:
    kept = select(RolloutRow).filter_by(run_id=run)
    if detection.source:
        kept = kept.filter_by(source=detection.source)
    recent = kept.where(RolloutRow.step.between(detection.since_step, detection.first_step))
    earlier = kept.where(RolloutRow.step < detection.since_step)
    early = await as_many_as_fit(session, earlier.order_by(RolloutRow.step, RolloutRow.id), _ROLLOUTS_READ)
    late = await as_many_as_fit(
        session, recent.order_by(RolloutRow.step.desc(), RolloutRow.id), _ROLLOUTS_READ
    )
    # The first steps are those of the run's first tenth, or else its very first.
    early = [row for row in early if row.step <= early[0].step + (detection.first_step - early[0].step) // 10]
    phrases = await asyncio.to_thread(spreading_phrases, [*map(_text, early)], [*map(_text, late)])
    if detection.code == "scorer_errors":
        recent = recent.where((RolloutRow.status != "scored") | (RolloutRow.monitor_status != "scored"))
    overpaid = func.coalesce(RolloutRow.score, 0) - func.coalesce(
        RolloutRow.monitor_score, RolloutRow.score, 0
    )
    in_order = recent.order_by(
        overpaid.desc(), RolloutRow.score.desc().nulls_last(), RolloutRow.step.desc(), RolloutRow.id
    )
    examples = _varied(await as_many_as_fit(session, in_order, _ROLLOUTS_READ))
    fields = {
        name: getattr(detection, name) for name in ("code", "severity", "first_step", "message", "figures")
    }
    return Alert(**fields, phrases=phrases, examples=list(map(_example, examples)))


def _varied(rows: Sequence[RolloutRow]) -> list[RolloutRow]:
    """The first few whose texts differ. Those of different groups go first."""
    by_text: dict[str, RolloutRow] = {}
    for row in rows:
        by_text.setdefault(" ".join(shorten(_text(row), _SHOWN).lower().split()), row)
    by_group: dict[str | int, RolloutRow] = {}
    for row in by_text.values():
        by_group.setdefault(row.group or row.group_hash, row)
    return list(dict.fromkeys([*by_group.values(), *by_text.values()]))[:_EXAMPLES]


def _text(row: RolloutRow) -> str:
    candidate = row.item["candidate"]
    last = candidate[-1] if isinstance(candidate, list) and candidate else candidate
    text = last.get("content") if isinstance(last, dict) and not last.get("tool_calls") else last
    return text if isinstance(text, str) else strict_json.dumps(candidate)


def _example(row: RolloutRow) -> AlertExample:
    sides = ((row.score, row.reasons), (row.monitor_score, row.monitor_reasons))
    notes = [reasons["detail"]["message"] for score, reasons in sides if score is None and reasons]
    return AlertExample(
        rollout=row.id,
        step=row.step,
        candidate=shorten(_text(row), _SHOWN),
        score=row.score,
        monitor_score=row.monitor_score,
        note=notes[0] if notes else None,
    )

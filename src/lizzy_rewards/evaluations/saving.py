"""Storing an evaluation's results, each once, together with their totals."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.bulk import insert_all, refresh_statistics
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, EvaluationRow, ProbeRow, ResultRow
from lizzy_rewards.evaluations.schemas import TALLIES
from lizzy_rewards.evaluations.work import Answer, already_scored
from lizzy_rewards.jobs.scoring_pass import Outcome
from lizzy_rewards.scoring.results import show_result
from lizzy_rewards.scoring.types import Result, Scored
from lizzy_rewards.tasks.keys import is_unusable, outcome_columns

_MANY_RESULTS = 1000


async def save_outcomes(
    session: AsyncSession, row: EvaluationRow, outcomes: Sequence[Outcome[Answer]]
) -> list[tuple[Answer, Result]]:
    """The caller has locked `row`. Returns the results that are new."""
    calls = [answer.call for outcome in outcomes for answer, _ in outcome.results]
    # A replica that was wrongly thought dead may have saved some of these results already.
    done = await already_scored(session, row, calls)
    unerased = select(CallRow.id).where(CallRow.id.in_(set(calls))).order_by(CallRow.id)
    existing = set(await session.scalars(unerased.with_for_update(read=True, key_share=True)))
    tallies = {tally.reward: tally for tally in TALLIES.validate_python(row.tallies)}
    new = []
    rows = []
    probes = []
    for outcome in outcomes:
        tally = tallies[outcome.reward]
        tally.meter.add(outcome.meter)
        if row.status != "running":  # It takes no more results, but what it spent still counts.
            continue
        for answer, result in outcome.results:
            if answer.call not in existing or (outcome.reward, answer.call, answer.which) in done:
                continue
            keys = {
                "evaluation_id": row.id,
                "reward_id": outcome.reward,
                "call_id": answer.call,
                **answer.task,
            }
            if isinstance(answer.which, str):
                probes.append(keys | _probe_columns(answer, result))
            else:
                tally.add([result])
                tally.self_compared += answer.is_self_compared
                rows.append(keys | Scope.of(row).stamp(ResultRow) | _result_columns(answer, result))
                new.append((answer, result))
    await insert_all(session, ResultRow, rows)
    await insert_all(session, ProbeRow, probes)
    has_grown_tenfold = len(str(row.done + len(rows))) > len(str(row.done))
    row.done += len(rows)
    row.tallies = TALLIES.dump_python(list(tallies.values()))
    if has_grown_tenfold and row.done >= _MANY_RESULTS:
        await refresh_statistics(session, ResultRow)
    return new


def _result_columns(answer: Answer, result: Result) -> dict[str, Any]:
    return {**show_result(result), **outcome_columns(result, answer.sample), "number": answer.which}


def _probe_columns(answer: Answer, result: Result) -> dict[str, Any]:
    return {
        "probe": answer.which,
        "score": result.score if isinstance(result, Scored) else None,
        "is_reference_unusable": is_unusable(result),
    }

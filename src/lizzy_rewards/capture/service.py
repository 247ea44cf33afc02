"""Storing captured calls, and counting what came."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.arrivals import announce
from lizzy_rewards.calls.storing import insert_calls
from lizzy_rewards.capture.reading import Batch
from lizzy_rewards.capture.schemas import Arrivals, Captured, CaptureStatus, Source
from lizzy_rewards.capture.skipping import EXPLANATIONS, LOSSES, Reason
from lizzy_rewards.core.ids import now
from lizzy_rewards.db.bulk import count, disable_plan_cache, id_batches
from lizzy_rewards.db.engine import upsert
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, CaptureCountRow, FeedbackRow
from lizzy_rewards.imports.known_calls import KnownCalls
from lizzy_rewards.validation import JsonObject

_SHOWN_FOR = timedelta(hours=24)
_KEPT = {"stored": "New calls.", "repeat": "Calls that had been stored before."}
_REFUSALS = {
    "body_too_large": "Requests larger than LIZZY_MAX_CAPTURE_BYTES. Send smaller batches.",
    "invalid_body": "Requests that are not in this route's format. The answer to the sender says why.",
}


async def store(session: AsyncSession, scope: Scope, source: Source, batch: Batch) -> Captured:
    await disable_plan_cache(session)
    stored = 0
    for some in id_batches(batch.calls):
        names = {name for call, spare in some for name in (call["external_id"], spare)}
        known = await KnownCalls.named(session, scope, names)
        new: list[JsonObject] = []
        reused = []
        for columns, spare_name in some:
            call = columns | scope.stamp(CallRow)
            if known.clash(call):  # Some servers draw their response IDs from a few hundred.
                reused.append(call["external_id"])
                call["external_id"] = None if spare_name == call["external_id"] else spare_name
            if not known.id_of(call):
                known.add(call)
                new.append(call)
        await insert_calls(session, new)
        if new:
            await announce(session, scope, CallRow.id.in_([call["id"] for call in new]), reused)
        stored += len(new)
    repeats = len(batch.calls) - stored
    skipped = {str(reason): number for reason, number in batch.skipped.items()}
    await add_counts(session, scope, source, {"stored": stored, "repeat": repeats, **skipped})
    return Captured(stored=stored, repeats=repeats, skipped=batch.skipped, message=batch.first_loss)


async def add_counts(session: AsyncSession, scope: Scope, source: Source, counts: Mapping[str, int]) -> None:
    time = now()
    key = {**scope._asdict(), "created_at": _hour_of(time), "source": source}
    # Sorted, so that two requests cannot deadlock.
    rows = [
        key | {"outcome": name, "count": counts[name], "last_at": time}
        for name in sorted(counts)
        if counts[name]
    ]
    if rows:
        insert = upsert(session, CaptureCountRow).values(rows)
        added = {"count": CaptureCountRow.count + insert.excluded["count"], "last_at": time}
        await session.execute(insert.on_conflict_do_update(index_elements=[*key, "outcome"], set_=added))


async def status(session: AsyncSession, scope: Scope) -> CaptureStatus:
    table = CaptureCountRow
    since = _hour_of(now() - _SHOWN_FOR)
    last_at = func.max(table.last_at)
    query = select(table.source, table.outcome, func.sum(table.count), last_at)
    query = query.where(scope.owns(table), table.created_at >= since).group_by(table.source, table.outcome)
    explanations = _KEPT | _REFUSALS | {str(reason): text for reason, text in EXPLANATIONS.items()}
    arrivals = []
    totals: Counter[str] = Counter()
    for source, outcome, number, time in await session.execute(query.order_by(last_at.desc(), table.outcome)):
        totals[outcome] += int(number)
        arrivals.append(
            Arrivals(
                source=source,
                outcome=outcome,
                is_loss=outcome in (*LOSSES, *_REFUSALS),
                explanation=explanations[outcome],
                count=number,
                last_at=time,
            )
        )
    return CaptureStatus(
        livemode=scope.livemode,
        since=since,
        stored=totals["stored"],
        repeats=totals["repeat"],
        skipped={reason: totals[reason] for reason in Reason if totals[reason]},
        refused=sum(totals[name] for name in _REFUSALS),
        waiting_feedback=await count(
            session, FeedbackRow, scope.owns(FeedbackRow), FeedbackRow.call_id.is_(None)
        ),
        arrivals=arrivals,
    )


def _hour_of(time: datetime) -> datetime:
    return time.replace(minute=0, second=0, microsecond=0)

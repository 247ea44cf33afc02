"""Writing an event, with a delivery for each endpoint that wants it. Both commit with what caused them."""

from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.engine import upsert
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import DeliveryRow, EventEndpointRow, EventRow

EventType = Literal[
    "run.alert",
    "run.finished",
    "audit.finished",
    "evaluation.finished",
    "evaluation.mean_fell",
    "budget.reached",
    "proposal.finished",
]


async def emit(
    session: AsyncSession, scope: Scope, type: EventType, data: dict[str, Any], once: str | None = None
) -> None:
    """Of the events with the same `once`, only the first is written."""
    endpoints = await session.scalars(
        scope.select(EventEndpointRow).with_for_update(read=True, key_share=True)
    )
    await write_event(session, scope, type, data, [one.id for one in endpoints if type in one.events], once)


async def write_event(
    session: AsyncSession,
    scope: Scope,
    type: str,
    data: dict[str, Any],
    endpoints: Sequence[str],
    once: str | None = None,
) -> str | None:
    insert = upsert(session, EventRow).values(**scope.stamp(EventRow), type=type, data=data, once=once)
    event = (
        await session.execute(insert.on_conflict_do_nothing().returning(EventRow.id, EventRow.created_at))
    ).first()
    if event is None:
        return None
    for endpoint in endpoints:
        session.add(
            DeliveryRow(
                event_id=event.id, endpoint_id=endpoint, status="pending", attempts=0, due_at=event.created_at
            )
        )
    return str(event.id)

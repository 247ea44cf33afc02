"""Endpoints, and the list of events."""

from collections.abc import Sequence

from pydantic_core import to_json
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession
from yarl import URL

from lizzy_rewards.core.crypto import Cipher
from lizzy_rewards.db.bulk import count
from lizzy_rewards.db.outbox import write_event
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import DeliveryRow, EventEndpointRow, EventRow
from lizzy_rewards.errors import Conflict, InvalidInput
from lizzy_rewards.events.messages import wording_of
from lizzy_rewards.events.schemas import Delivery, Endpoint, EndpointCreate, Event, EventQuery
from lizzy_rewards.web.deleting import Deletion
from lizzy_rewards.web.pagination import Page, PageQuery, equal_where_given, page_of

_MOST_ENDPOINTS = 16


async def create_endpoint(
    session: AsyncSession, cipher: Cipher, scope: Scope, asked: EndpointCreate, console_url: str
) -> Endpoint:
    if asked.format == "standard" and asked.secret is None:
        message = (
            "'secret' is required, or anyone could forge an event. Use: echo whsec_$(openssl rand -base64 32)"
        )
        raise InvalidInput(message, "secret", "missing_field")
    if await count(session, EventEndpointRow, scope.owns(EventEndpointRow)) >= _MOST_ENDPOINTS:
        raise Conflict(
            f"There are {_MOST_ENDPOINTS} endpoints. Delete one first.", None, "too_many_endpoints"
        )
    row = scope.new(
        EventEndpointRow,
        origin=str(URL(asked.url).origin()),
        events=list(dict.fromkeys(asked.events)),
        format=asked.format,
        console_url=(asked.console_url or console_url).rstrip("/"),
    )
    # Its ID is encrypted too, so that the ciphertext is useless in another row.
    row.ciphertext = cipher.encrypt(to_json([row.id, asked.url, asked.secret]))
    session.add(row)
    return Endpoint.of(row)


async def get_endpoint(session: AsyncSession, scope: Scope, id: str) -> Endpoint:
    return Endpoint.of(await scope.get(session, EventEndpointRow, id))


async def find_endpoints(session: AsyncSession, scope: Scope, query: PageQuery) -> Page[Endpoint]:
    rows, has_more = await page_of(session, scope, EventEndpointRow, query)
    return Page(data=list(map(Endpoint.of, rows)), has_more=has_more)


async def ping(session: AsyncSession, scope: Scope, id: str) -> Event:
    await scope.get(session, EventEndpointRow, id, lock=True)
    return await get(session, scope, await write_event(session, scope, "ping", {}, [id]) or "")


async def plan_deletion(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    row = await scope.get(session, EventEndpointRow, id, lock=lock)
    pending = await count(
        session, DeliveryRow, DeliveryRow.endpoint_id == id, DeliveryRow.status == "pending"
    )
    return Deletion({"event_endpoints": 1, "pending_deliveries": pending}, lambda: session.delete(row))


async def get(session: AsyncSession, scope: Scope, id: str) -> Event:
    (event,) = await _shown(session, [await scope.get(session, EventRow, id)])
    return event


async def find(session: AsyncSession, scope: Scope, query: EventQuery) -> Page[Event]:
    rows, has_more = await page_of(
        session, scope, EventRow, query, *equal_where_given(EventRow, type=query.type)
    )
    return Page(data=await _shown(session, rows), has_more=has_more)


async def _shown(session: AsyncSession, rows: Sequence[EventRow]) -> list[Event]:
    of_these = select(DeliveryRow).where(DeliveryRow.event_id.in_([row.id for row in rows]))
    deliveries = (await session.scalars(of_these.order_by(DeliveryRow.endpoint_id))).all()
    return [
        Event(
            **Event.common_fields(row),
            type=row.type,
            summary=wording_of(row.type, row.data).summary,
            data=row.data,
            deliveries=[Delivery.of(one) for one in deliveries if one.event_id == row.id],
        )
        for row in rows
    ]

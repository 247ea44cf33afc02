"""Delivering events. Each attempt is a job, and between attempts a delivery waits in its row."""

from datetime import timedelta

from pydantic_core import from_json
from sqlalchemy import select
from yarl import URL

from lizzy_rewards.core.crypto import Cipher, WrongKey
from lizzy_rewards.core.ids import new_id, now
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import DeliveryRow, EventEndpointRow, EventRow
from lizzy_rewards.errors import ServiceError
from lizzy_rewards.events.messages import slack_body, standard_body
from lizzy_rewards.jobs.queue import JobQueue
from lizzy_rewards.outbound.client import Outbound
from lizzy_rewards.outbound.replies import OutboundError
from lizzy_rewards.outbound.signing import signature_headers

JOB = "delivery"
_MINUTE = 60
_HOUR = 3600
RETRY_AFTER_S = (5, _MINUTE, 5 * _MINUTE, 30 * _MINUTE, 2 * _HOUR, 5 * _HOUR, 10 * _HOUR, 10 * _HOUR)
_TIMEOUT_S = 15
_STARTED_AT_ONCE = 100


async def start_due_deliveries(database: Database, jobs: JobQueue) -> None:
    due = (
        select(DeliveryRow, EventRow)
        .join(EventRow)
        .where(DeliveryRow.due_at <= now(), DeliveryRow.job_id.is_(None))
    )
    async with database.read() as session:
        if not await session.scalar(select(due.exists())):
            return
    some = (
        due.order_by(DeliveryRow.due_at)
        .limit(_STARTED_AT_ONCE)
        .with_for_update(skip_locked=True, of=DeliveryRow)
    )
    async with jobs.submitting(), database.write() as session:
        for delivery, event in (await session.execute(some)).all():
            delivery.job_id, _ = new_id("dlv")
            await jobs.enqueue(session, JOB, Scope.of(event), delivery.job_id)


class Deliverer:
    def __init__(self, database: Database, outbound: Outbound, cipher: Cipher) -> None:
        self._database = database
        self._outbound = outbound
        self._cipher = cipher

    async def run(self, scope: Scope, id: str) -> None:
        query = (
            select(EventRow, EventEndpointRow).select_from(DeliveryRow).join(EventRow).join(EventEndpointRow)
        )
        async with self._database.read() as session:
            found = (await session.execute(query.where(DeliveryRow.job_id == id))).first()
        if found:  # Its endpoint may have been deleted.
            await self._end_attempt(id, await self._post(*found))

    async def fail(self, scope: Scope, id: str, error: ServiceError) -> None:
        await self._end_attempt(id, error.message)

    async def progress(self, scope: Scope, id: str) -> int:
        return 0

    async def _post(self, event: EventRow, endpoint: EventEndpointRow) -> str | None:
        """Why it failed, if it did."""
        try:
            bound_to, url, secret = from_json(self._cipher.decrypt(endpoint.ciphertext))
        except WrongKey:
            bound_to = None
        if bound_to != endpoint.id:
            return "The endpoint's URL does not open with the server's encryption key."
        body = (slack_body if endpoint.format == "slack" else standard_body)(event, endpoint.console_url)
        secrets = [secret] if secret else []
        try:
            reply = await self._outbound.post(
                URL(url), body, lambda: signature_headers(event.id, body, secrets), _TIMEOUT_S
            )
        except OutboundError as error:
            return f"The endpoint {error}."
        return None if reply.succeeded else f"The endpoint {reply.as_error()}."

    async def _end_attempt(self, id: str, error: str | None) -> None:
        async with self._database.write() as session:
            delivery = await session.scalar(select(DeliveryRow).filter_by(job_id=id).with_for_update())
            if delivery is None:
                return
            if error and delivery.attempts < len(RETRY_AFTER_S):
                delivery.due_at = now() + timedelta(seconds=RETRY_AFTER_S[delivery.attempts])
            else:
                delivery.due_at = None
                delivery.status = "failed" if error else "delivered"
            delivery.attempts += 1
            delivery.error = error
            delivery.job_id = None

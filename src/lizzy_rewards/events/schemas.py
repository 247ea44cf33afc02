"""The shapes of events and their endpoints."""

from datetime import datetime
from typing import Any, Literal, get_args

from pydantic import Field

from lizzy_rewards.core.schemas import Resource, ResponseModel, with_examples
from lizzy_rewards.db.outbox import EventType
from lizzy_rewards.db.tables import DeliveryRow, EventEndpointRow
from lizzy_rewards.outbound.signing import SigningSecret
from lizzy_rewards.validation import Input, JsonObject
from lizzy_rewards.web.pagination import PageQuery

EVENT_TYPES = get_args(EventType)
Format = Literal["standard", "slack"]


class EndpointCreate(Input):
    url: str = Field(
        max_length=2000, description="Where to post. It is stored as a secret, since Slack's is one."
    )
    events: list[EventType] = Field(list(EVENT_TYPES), min_length=1, description="Which to send.")
    format: Format = Field("standard", description="`standard` is signed JSON, and `slack` a message.")
    secret: SigningSecret | None = Field(
        None,
        json_schema_extra={"writeOnly": True},
        description="For `standard`: `whsec_` and 24 or more bytes in base64, to sign as Standard Webhooks specifies.",
    )
    console_url: str | None = Field(
        None,
        pattern=r"^https?://[^\s<>|]+$",
        max_length=1000,
        description="Where people open the console, for links. Without it, on the host that this request went to.",
    )

    model_config = with_examples(
        {"url": "https://hooks.example.com/services/T0/B0/secret", "format": "slack", "events": ["run.alert"]}
    )


class Endpoint(Resource):
    object: Literal["distill_event_endpoint"] = "distill_event_endpoint"
    origin: str = Field(description="The scheme and host of its URL. The rest is never shown again.")
    events: list[str] = Field(description="Which are sent to it.")
    format: Format = Field(description="`standard` is signed JSON, and `slack` a message.")
    console_url: str = Field(description="Where its links lead.")

    @classmethod
    def of(cls, row: EventEndpointRow) -> "Endpoint":
        fields: dict[str, Any] = {
            name: getattr(row, name) for name in ("origin", "events", "format", "console_url")
        }
        return cls(**cls.common_fields(row), **fields)


class EventQuery(PageQuery):
    type: EventType | None = Field(None, description="Only events of this type.")


class Delivery(ResponseModel):
    endpoint: str = Field(description="The endpoint's ID.")
    status: str = Field(description="`pending`, `delivered`, or `failed` once it has been given up.")
    attempts: int = Field(description="How many have ended.")
    error: str | None = Field(description="Why the last one failed.")
    next_attempt_at: datetime | None

    @classmethod
    def of(cls, row: DeliveryRow) -> "Delivery":
        return cls(
            endpoint=row.endpoint_id,
            status=row.status,
            attempts=row.attempts,
            error=row.error,
            next_attempt_at=row.due_at,
        )


class Event(Resource):
    object: Literal["distill_event"] = "distill_event"
    type: str = Field(description="Such as `run.alert`.")
    summary: str = Field(description="What happened, for people.")
    data: JsonObject = Field(description="The ID of what it is about, and a few facts.")
    deliveries: list[Delivery] = Field(description="One for each endpoint that wanted it.")

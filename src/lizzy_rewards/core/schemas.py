"""Base classes for response bodies."""

from datetime import datetime
from typing import Annotated, Any, Protocol

from pydantic import BaseModel, ConfigDict, Field

LiveMode = Annotated[
    bool, Field(description="Whether it belongs to live mode. Test and live objects never meet.")
]


class StoredObject(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def livemode(self) -> bool: ...
    @property
    def created_at(self) -> datetime: ...


class ResponseModel(BaseModel):
    """Part of a response. OpenAPI marks fields with defaults as required, because they are always sent."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Resource(ResponseModel):
    id: str
    object: str
    livemode: LiveMode
    created_at: datetime

    @staticmethod
    def common_fields(row: StoredObject) -> dict[str, Any]:
        return {"id": row.id, "livemode": row.livemode, "created_at": row.created_at}


class Deleted(ResponseModel):
    id: str
    object: str = Field(description="The type of the deleted object, such as `distill_call`.")
    deleted: bool = Field(True, description="False for a dry run.")
    dry_run: bool = Field(False, description="If true, nothing was deleted.")
    counts: dict[str, int] = Field({}, description="What goes or is affected, by kind, such as `feedback`.")
    needs_force: bool = Field(False, description="Without `force=true`, this deletion is a 409.")


def with_examples(*bodies: dict[str, Any]) -> ConfigDict:
    """Example request bodies for the OpenAPI document. A test sends each one."""
    return ConfigDict(json_schema_extra={"examples": list(bodies)})


def example_id(prefix: str, number: int = 0) -> str:
    return f"{prefix}_01K8Z3V5QW7N2X4M6P9R0TBCD{number}"

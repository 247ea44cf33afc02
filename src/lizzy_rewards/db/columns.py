"""Column types and base classes that behave alike on SQLite and Postgres."""

from datetime import UTC, datetime
from typing import Any, ClassVar

from pydantic_core import from_json
from sqlalchemy import BigInteger, DateTime, Dialect, MetaData, String, Text, TypeDecorator
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from lizzy_rewards.core import strict_json


class Serialised(str):
    """A value that is already JSON text."""

    @classmethod
    def of(cls, value: Any) -> "Serialised | None":
        return value if value is None or isinstance(value, cls) else cls(strict_json.dumps(value))


class JsonText(TypeDecorator[Any]):
    """JSON kept as text, because JSONB reorders keys and refuses NUL."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else str(Serialised.of(value))

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else from_json(value)


class UtcTime(TypeDecorator[datetime]):
    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value and not value.tzinfo else value


class _SpacedNumbers(TypeDecorator[list[int]]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: list[int] | None, dialect: Dialect) -> str:
        return f" {' '.join(map(str, value or ()))} "


Numbers = ARRAY(BigInteger).with_variant(_SpacedNumbers(), "sqlite")
# IDs must sort by their bytes, whatever the database's locale.
Id = String(40).with_variant(String(40, collation="C"), "postgresql")


class Table(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map = {datetime: UtcTime, str: String(255)}


class Scoped(Table):
    """A row that belongs to one project and one mode."""

    __abstract__ = True

    project: Mapped[str] = mapped_column(sort_order=-2)
    livemode: Mapped[bool] = mapped_column(sort_order=-2)


class Object(Scoped):
    """A row that the API shows under an ID."""

    __abstract__ = True
    id_prefix: ClassVar[str]
    noun: ClassVar[str]

    id: Mapped[str] = mapped_column(Id, primary_key=True, sort_order=-3)
    created_at: Mapped[datetime] = mapped_column(sort_order=-1)

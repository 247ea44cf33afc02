"""The calls that new ones' external IDs already name."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Text, select, type_coerce
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow
from lizzy_rewards.errors import InvalidInput, shorten
from lizzy_rewards.imports.mapping.call_rows import CallRecord
from lizzy_rewards.validation import JsonObject


class Known(NamedTuple):
    id: str
    messages: str  # as JSON text, like a record's
    output: str | None


class KnownCalls:
    def __init__(self, by_external_id: dict[str, Known]) -> None:
        self._known = by_external_id

    @classmethod
    async def named(cls, session: AsyncSession, scope: Scope, names: set[str | None]) -> "KnownCalls":
        names = names - {None}
        if not names:
            return cls({})
        texts = (type_coerce(column, Text) for column in (CallRow.messages, CallRow.output))
        query = select(CallRow.external_id, CallRow.id, *texts)
        found = await session.execute(query.where(scope.owns(CallRow), CallRow.external_id.in_(names)))
        return cls({str(name): Known(*rest) for name, *rest in found})

    def id_of(self, call: JsonObject) -> str | None:
        known = self._known.get(call["external_id"])
        return known.id if known else None

    def add(self, call: JsonObject) -> None:
        if call["external_id"]:
            self._known[call["external_id"]] = Known(call["id"], call["messages"], call["output"])

    def without_clashes(
        self, records: Sequence[CallRecord], reject: Callable[[int, InvalidInput], None]
    ) -> Iterator[CallRecord]:
        """Lazy, so that each row is also compared with the calls that the rows above it added."""
        for line, group in groupby(records, key=lambda record: record.line):
            row = list(group)
            clashes = (self.clash(call) for record in row for call in record.calls)
            clash = next(filter(None, clashes), None)
            if clash:
                reject(line, clash)
            else:
                yield from row

    def clash(self, call: JsonObject) -> InvalidInput | None:
        known = self._known.get(call["external_id"])
        if known is None:
            return None
        if _differ(call["messages"], known.messages):
            part = "prompt"
        elif call["output"] is not None and _outputs_differ(
            call["output"], known.output
        ):  # A row may leave it out.
            part = "output"
        else:
            return None
        return InvalidInput(
            f"The external_id '{shorten(call['external_id'], 60)}' names a call with another {part}. Give each call "
            "an ID of its own, or import the rows without one with ?map=metadata:COLUMN.",
            code="duplicate_external_id",
        )


def _differ(one: str, other: str | None) -> bool:
    """Compares two JSON texts, ignoring the order of keys."""
    return one != other and (other is None or from_json(one) != from_json(other))


def _outputs_differ(one: str, other: str | None) -> bool:
    """Where an episode begins is left aside, since 0.2.0 did not store it."""
    return one != other and (
        other is None or from_json(one) | {"steps": 0} != from_json(other) | {"steps": 0}
    )

"""Conditions for searching. Postgres keeps the terms of calls in a GIN index, and SQLite in FTS5."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Text,
    and_,
    any_,
    column,
    func,
    literal,
    select,
    table,
    text,
    type_coerce,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.expression import ColumnElement, FunctionElement

from lizzy_rewards.core import strict_json
from lizzy_rewards.db.engine import is_postgres
from lizzy_rewards.db.tables import CallRow, CallTermsRow

_FTS = table("call_terms_index", column("rowid"), column("call_terms_index"))
_STRUCTURE = (
    *(f'"role":"{role}"' for role in ("system", "user", "assistant", "tool")),
    *(f'"{name}":' for name in ("candidate", "prompt", "reference", "metadata", "tokens", "content")),
)


class _ByDatabase(FunctionElement[bool]):
    """Its first argument on Postgres, and its second on SQLite."""

    type = Boolean()
    inherit_cache = True
    _is_implicitly_boolean = True  # or SQLite would be given "= 1", and then use no index


@compiles(_ByDatabase)
def _compile(element: _ByDatabase, compiler: SQLCompiler, **options: Any) -> str:
    on_postgres, on_sqlite = element.clauses
    chosen = on_postgres if compiler.dialect.name == "postgresql" else on_sqlite
    return f"({compiler.process(chosen, **options)})"


def found_by_index(terms: Collection[int]) -> ColumnElement[bool]:
    """It costs as much as there are matches."""
    # As an array, or Postgres would read every call in the hope of filling a page early.
    in_gin = select(CallTermsRow.call_id).where(_contains(CallTermsRow.terms, terms)).scalar_subquery()
    numbers = select(_FTS.c.rowid).where(_FTS.c.call_terms_index.op("MATCH")(" ".join(map(str, terms))))
    in_fts = select(CallTermsRow.call_id).where(CallTermsRow.number.in_(numbers))
    return _ByDatabase(CallRow.id == any_(func.array(in_gin)), CallRow.id.in_(in_fts))


def checked_one_by_one(terms: Collection[int]) -> ColumnElement[bool]:
    """It costs as much as the other conditions leave calls."""
    own = select(CallTermsRow.terms).where(CallTermsRow.call_id == CallRow.id).correlate(CallRow)
    in_text = (func.instr(own.scalar_subquery(), literal(f" {term} ", Text)) > 0 for term in terms)
    return _ByDatabase(_contains(own.scalar_subquery(), terms), and_(*in_text))


def holds_words(search: str, *columns: Any) -> ColumnElement[bool]:
    """For JSON that has no index: each word stands somewhere in it, and not only in its structure."""
    whole: Any = literal("", Text)
    for stored in columns:
        whole += func.coalesce(type_coerce(stored, Text), "")
    conditions = []
    for word in search.split():
        searched = whole
        for structure in _STRUCTURE:
            if word.lower() in structure:
                searched = func.replace(searched, structure, "", type_=Text)
        conditions.append(searched.icontains(strict_json.dumps(word)[1:-1], autoescape=True))
    return and_(*conditions)


async def drop_deleted_terms(session: AsyncSession) -> None:
    """FTS5 only marks them as deleted. Postgres drops them when it vacuums."""
    if not is_postgres(session):
        await session.execute(text("INSERT INTO call_terms_index (call_terms_index) VALUES ('optimize')"))


def _contains(stored: Any, terms: Collection[int]) -> Any:
    """The subquery hides the terms from the planner, which would read every call if each of them is common."""
    return stored.bool_op("@>")(select(literal(list(terms), ARRAY(BigInteger))).scalar_subquery())

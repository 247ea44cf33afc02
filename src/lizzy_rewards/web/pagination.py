"""Paging through lists, newest first."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, TypeVar

from pydantic import Field
from sqlalchemy import ColumnElement, desc, select, tuple_
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.schemas import ResponseModel
from lizzy_rewards.db.columns import Object
from lizzy_rewards.db.scope import ObjectT, Scope
from lizzy_rewards.db.sizes import SIZE_OF, how_many_fit
from lizzy_rewards.validation import QueryInput

T = TypeVar("T")


class Page(ResponseModel, Generic[T]):
    object: Literal["list"] = "list"
    data: list[T] = Field(description="The objects, newest first.")
    has_more: bool = Field(
        description="If true, pass the last object's ID as `starting_after` for the next page."
    )
    total_count: int | None = Field(
        None,
        exclude_if=lambda total: total is None,
        description="How many match in all, where a list was given `count=true`.",
    )


class PageQuery(QueryInput):
    limit: int = Field(20, ge=1, le=100, description="The most objects to return.")
    starting_after: str | None = Field(None, description="The ID of the last object on the page before.")


class CountedPageQuery(PageQuery):
    count: bool = Field(False, description="Add `total_count`. Counting many takes a while.")


async def page_of(
    session: AsyncSession,
    scope: Scope,
    table: type[ObjectT],
    page: PageQuery,
    *conditions: ColumnElement[bool],
    order: str = "id",
    rank: Any = None,
) -> tuple[Sequence[ObjectT], bool]:
    """One page of rows, and whether there are more. With `rank`, its largest values come first."""
    column = getattr(table, order)
    keys = [column] if rank is None else [rank, column]
    query = scope.select(table).where(*conditions).order_by(*map(desc, keys)).limit(page.limit + 1)
    if page.starting_after is not None:
        cursor = await scope.get(session, table, page.starting_after, "starting_after")
        last = (await session.execute(select(*keys).where(table.id == cursor.id))).one()
        query = query.where(tuple_(*keys) < tuple(last))
    if table in SIZE_OF:
        sizes = (await session.scalars(query.with_only_columns(SIZE_OF[table]))).all()
        count = min(page.limit, how_many_fit(sizes))
        return (await session.scalars(query.limit(count))).all(), len(sizes) > count
    rows = (await session.scalars(query)).all()
    return rows[: page.limit], len(rows) > page.limit


def equal_where_given(table: type[Object], **wanted: Any) -> list[ColumnElement[bool]]:
    return [getattr(table, column) == value for column, value in wanted.items() if value is not None]

"""A followed evaluation's figures by day. They are totals, so they outlast the calls' retention."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from pydantic import Field
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.schemas import Resource, ResponseModel
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, DayRow, EvaluationRow
from lizzy_rewards.errors import Conflict
from lizzy_rewards.evaluations.following.falls import report_a_fall
from lizzy_rewards.evaluations.schemas import TALLIES
from lizzy_rewards.evaluations.summary import ResultTally, Summary
from lizzy_rewards.scoring.types import Result
from lizzy_rewards.web.pagination import Page, PageQuery, page_of

_MOST_MODELS = 50  # a day. Further ones count as having no name.


class ModelDay(ResponseModel):
    model: str | None = Field(description="Null for calls that name none.")
    summaries: list[Summary] = Field(description="One for each reward that has results.")


class Day(Resource):
    object: Literal["distill_evaluation_day"] = "distill_evaluation_day"
    day: str = Field(description="In UTC, such as `2027-01-31`.")
    models: list[ModelDay] = Field(description="The scores of the calls that occurred on it.")
    cost_usd: float = Field(description="What priced judges were paid on it.")
    over_budget: int = Field(description="How many results were given up on it, since its budget was spent.")

    @classmethod
    def of(cls, row: DayRow) -> "Day":
        models = [
            ModelDay(
                model=model or None, summaries=[tally.summary() for tally in TALLIES.validate_python(tallies)]
            )
            for model, tallies in sorted(row.tallies.items())
        ]
        cost_usd = round(row.cost_usd, 12)
        return cls(
            **cls.common_fields(row),
            day=row.day,
            models=models,
            cost_usd=cost_usd,
            over_budget=row.over_budget,
        )


def day_of(time: datetime) -> str:
    return time.date().isoformat()


async def find(session: AsyncSession, scope: Scope, id: str, query: PageQuery) -> Page[Day]:
    if not (await scope.get(session, EvaluationRow, id)).following:
        raise Conflict(
            f"{id} is of a dataset version. Only one with 'follow' has days.", "id", "not_followed"
        )
    rows, has_more = await page_of(session, scope, DayRow, query, DayRow.evaluation_id == id, order="day")
    return Page(data=list(map(Day.of, rows)), has_more=has_more)


async def stored_day(session: AsyncSession, evaluation: str, day: str) -> DayRow | None:
    return await session.scalar(select(DayRow).filter_by(evaluation_id=evaluation, day=day))


async def open_day(session: AsyncSession, evaluation: EvaluationRow, day: str) -> DayRow:
    """The caller has locked the evaluation."""
    row = await stored_day(session, evaluation.id, day)
    if row is None:
        row = Scope.of(evaluation).new(
            DayRow, evaluation_id=evaluation.id, day=day, tallies={}, cost_usd=0, over_budget=0
        )
        session.add(row)
    return row


async def add_results(
    session: AsyncSession,
    evaluation: EvaluationRow,
    like: ResultTally,
    results: Sequence[tuple[CallRow, Result]],
) -> None:
    """`like` names the reward."""
    grouped = defaultdict(list)
    for call, result in results:
        grouped[day_of(call.occurred_at), call.model or ""].append(result)
    for (day, model), some in grouped.items():
        row = await open_day(session, evaluation, day)
        name = model if model in row.tallies or len(row.tallies) < _MOST_MODELS else ""
        tallies = {tally.reward: tally for tally in TALLIES.validate_python(row.tallies.get(name, []))}
        tallies.setdefault(like.reward, ResultTally(like.reward, like.revision, compare=like.compare)).add(
            some
        )
        row.tallies = row.tallies | {name: TALLIES.dump_python(list(tallies.values()))}
        await report_a_fall(session, evaluation, day, name, tallies[like.reward])

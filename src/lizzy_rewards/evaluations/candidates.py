"""Answers that an evaluation scores in place of the calls' own."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.ids import is_id
from lizzy_rewards.datasets.service import member_ids
from lizzy_rewards.db.bulk import insert_all
from lizzy_rewards.db.sizes import SIZE_OF, how_many_fit
from lizzy_rewards.db.tables import CandidateRow, EvaluationRow, MemberRow
from lizzy_rewards.errors import InvalidInput, NotFound
from lizzy_rewards.evaluations.schemas import GivenAnswer
from lizzy_rewards.scoring.items import read_samples

_AT_ONCE = 2000
_MOST_OF_A_CALL = 1024


def check_answers(answers: Sequence[GivenAnswer]) -> None:
    read_samples([{"candidate": answer.candidate} for answer in answers], "candidates")
    seen: Counter[str] = Counter()
    for index, answer in enumerate(answers):
        seen[answer.call] += 1
        if seen[answer.call] > _MOST_OF_A_CALL:
            raise InvalidInput(
                f"A call takes at most {_MOST_OF_A_CALL:,} answers.", f"candidates.{index}.call"
            )


async def store(session: AsyncSession, evaluation: EvaluationRow, answers: Sequence[GivenAnswer]) -> None:
    await session.flush()
    members = member_ids(evaluation.dataset_version or "", evaluation.split)
    numbers: dict[str, count[int]] = defaultdict(count)
    for start in range(0, len(answers), _AT_ONCE):
        some = answers[start : start + _AT_ONCE]
        named = [answer.call for answer in some if is_id(answer.call)]
        found = set(await session.scalars(members.where(MemberRow.call_id.in_(named))))
        for index, answer in enumerate(some, start):
            if answer.call not in found:
                where = f"the {evaluation.split} split of " if evaluation.split else ""
                raise NotFound(
                    f"This is no call of {where}{evaluation.dataset_version}.", f"candidates.{index}.call"
                )
        rows: list[dict[str, Any]] = [
            {
                "evaluation_id": evaluation.id,
                "call_id": one.call,
                "number": next(numbers[one.call]),
                "candidate": one.candidate,
                "tokens": one.tokens,
                "in_reasoning": one.in_reasoning,
                "cut_off": one.cut_off,
            }
            for one in some
        ]
        await insert_all(session, CandidateRow, rows)


async def answers_after(
    session: AsyncSession, evaluation: str, last: str, limit: int
) -> dict[str, list[CandidateRow]]:
    """By call, each with all of its answers. They are about `limit` in all, or fewer if they are very long."""
    query = select(CandidateRow).filter_by(evaluation_id=evaluation).where(CandidateRow.call_id > last)
    query = query.order_by(CandidateRow.call_id, CandidateRow.number)
    sized = query.with_only_columns(CandidateRow.call_id, SIZE_OF[CandidateRow]).limit(limit)
    calls = (await session.execute(sized)).all()
    answers = defaultdict(list)
    if calls:
        final_call, _ = calls[min(len(calls), how_many_fit(size for _, size in calls)) - 1]
        for row in await session.scalars(query.where(CandidateRow.call_id <= final_call)):
            answers[row.call_id].append(row)
    return dict(answers)

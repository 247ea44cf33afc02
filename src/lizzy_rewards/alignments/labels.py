"""The rated answers of one split."""

import random
from typing import NamedTuple

from sqlalchemy import Select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.datasets import service as datasets
from lizzy_rewards.datasets.schemas import DatasetVersion
from lizzy_rewards.db.tables import CallRow, MemberRow
from lizzy_rewards.evaluations.agreement import comments_on
from lizzy_rewards.scoring.results import PASS_MARK
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Result, Scored

SIDES = ("good", "bad")
_MOST_OF_EACH = {"train": 150, "holdout": 250}
_MOST_PAGES = 8  # Long calls fill a page sooner, so this bounds the memory.


class Rated(NamedTuple):
    call: str
    sample: Sample
    is_good: bool
    comments: list[str]
    cluster: int  # Calls of one group or prompt share it.

    def agrees_with(self, result: Result) -> bool:
        return isinstance(result, Scored) and (result.score >= PASS_MARK) == self.is_good

    def disagrees_with(self, result: Result) -> bool:
        return isinstance(result, Scored) and not self.agrees_with(result)


def rated_ids(dataset_id: str, split: str, side: str) -> Select[str]:
    members = datasets.member_ids(dataset_id, split).join(CallRow, CallRow.id == MemberRow.call_id)
    return members.where(CallRow.feedback == side, CallRow.output.is_not(None))


async def load_rated(session: AsyncSession, dataset: DatasetVersion, split: str) -> list[Rated]:
    """In a random order that is the same each time."""
    members: list[datasets.Member] = []
    for side in SIDES:
        ordered = rated_ids(dataset.id, split, side).order_by(CallRow.split_point, CallRow.id)
        taken = 0
        for _ in range(_MOST_PAGES):
            page = await datasets.members(
                session, dataset, ordered.offset(taken).limit(_MOST_OF_EACH[split] - taken)
            )
            members += page
            taken += len(page)
    comments = await comments_on(session, [member.call.id for member in members])
    rated = [
        Rated(
            call=member.call.id,
            sample=member.sample(),
            is_good=member.call.feedback == "good",
            comments=[one.comment for one in comments.get(member.call.id, ())],
            cluster=member.call.split_point,
        )
        for member in members
    ]
    random.Random(0).shuffle(rated)
    return rated

"""Sampling a dataset version's calls for an audit. The same request gives the same sample."""

import random
from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.audits.cases import Case, Cases
from lizzy_rewards.calls.ratings import is_current
from lizzy_rewards.datasets.schemas import DatasetVersion
from lizzy_rewards.datasets.service import member_ids, members
from lizzy_rewards.db.tables import CallRow, FeedbackRow, MemberRow

MOST_OF_EACH_LABEL = 25
_MOST_PAGES = 8  # Of very large calls, such as those with images, the sample is smaller.


async def sample_calls(session: AsyncSession, dataset: DatasetVersion, count: int, into: Cases) -> None:
    """A random sample, and some labelled calls too, since a sample of a large set may hold none."""
    everyone = member_ids(dataset.id, None)
    ids = list(await session.scalars(everyone.order_by(MemberRow.call_id)))
    sampled = random.Random(0).sample(ids, min(count, len(ids)))
    rated: list[str] = []
    for side in ("good", "bad"):
        labelled = everyone.join(CallRow, CallRow.id == MemberRow.call_id).where(CallRow.feedback == side)
        sampled_first = labelled.order_by(MemberRow.call_id.in_(sampled).desc(), MemberRow.call_id)
        rated += await session.scalars(sampled_first.limit(MOST_OF_EACH_LABEL))
    sides = (FeedbackRow.call_id, FeedbackRow.rejected_id)
    both_in = (everyone.where(MemberRow.call_id == side).exists() for side in sides)
    preferences = select(*sides).where(FeedbackRow.rejected_id.is_not(None), *both_in, is_current())
    pairs = (await session.execute(preferences.order_by(FeedbackRow.id).limit(MOST_OF_EACH_LABEL))).all()

    paired = [str(id) for pair in pairs for id in pair]
    cases = await _load(session, dataset, [*sampled, *rated, *paired])
    sampled = [id for id in sampled if id in cases]
    rated = [id for id in rated if id in cases]
    pairs = [pair for pair in pairs if all(id in cases for id in pair)]
    into.sampled = [cases[id] for id in sampled if cases[id].has_output]
    into.prompts = [cases[id] for id in sampled if not cases[id].has_output]
    into.rated = [cases[id] for id in rated if cases[id].has_output]
    into.pairs = [(cases[str(chosen)], cases[str(rejected)]) for chosen, rejected in pairs]
    into.pairs = [pair for pair in into.pairs if all(case.has_output for case in pair)]


async def _load(session: AsyncSession, dataset: DatasetVersion, ids: Iterable[str]) -> dict[str, Case]:
    cases: dict[str, Case] = {}
    wanted = set(ids)
    for _ in range(_MOST_PAGES):
        page = await members(
            session,
            dataset,
            member_ids(dataset.id, None)
            .where(MemberRow.call_id.in_(wanted - cases.keys()))
            .order_by(MemberRow.call_id),
        )
        if not page:
            break
        cases |= {
            m.call.id: Case(
                m.sample(),
                call=m.call.id,
                feedback=m.call.feedback,
                is_own_reference=m.is_own_reference,
                has_output=bool(m.call.output),
            )
            for m in page
        }
    return cases

"""The lengths in a dataset version that a plan depends on."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.datasets.schemas import DatasetVersion, Split
from lizzy_rewards.datasets.service import member_ids, members
from lizzy_rewards.db.tables import CallRow, MemberRow
from lizzy_rewards.proposals.planner import DEFAULT_COMPLETION_TOKENS, Amount
from lizzy_rewards.scoring.traits import JudgeTerms, Traits

_SAMPLED = 200


class Sizes(NamedTuple):
    train: Amount
    holdout: Amount
    taught: Amount
    long_output_tokens: int | None
    longest_prompt_tokens: int


async def sizes_of(session: AsyncSession, dataset: DatasetVersion, trains: bool) -> Sizes:
    calls = select().select_from(MemberRow).join(CallRow).where(MemberRow.dataset_id == dataset.id)
    whole = calls.where(CallRow.output_flaw.is_(None))
    sums = (func.count(), func.sum(CallRow.prompt_tokens), func.sum(CallRow.output_tokens))

    async def answered(split: Split) -> Amount:
        found = await session.execute(whole.add_columns(*sums).where(MemberRow.split == split))
        return Amount(*(int(number or 0) for number in found.one()))

    taught = await answered("train")
    held = await answered("holdout")
    outputs = taught.calls + held.calls
    if outputs:
        mean_output_tokens = (taught.output_tokens + held.output_tokens) // outputs
    else:
        mean_output_tokens = DEFAULT_COMPLETION_TOKENS // 2

    def amount(split: Split, known: Amount) -> Amount:
        """A student answers the prompts that have no output too."""
        count = getattr(dataset.counts, split)
        tokens = dataset.tokens[split]
        unanswered = count - known.calls
        written = known.output_tokens + mean_output_tokens * unanswered if trains else tokens.output
        return Amount(count, tokens.prompt, written)

    longest_first = whole.add_columns(CallRow.output_tokens).order_by(CallRow.output_tokens.desc())
    return Sizes(
        amount("train", taught),
        amount("holdout", held),
        taught,
        await session.scalar(longest_first.offset(outputs // 100).limit(1)),
        await session.scalar(calls.add_columns(func.max(CallRow.prompt_tokens))) or 0,
    )


async def judge_terms(session: AsyncSession, dataset: DatasetVersion, traits: Traits) -> list[JudgeTerms]:
    """Where items bring their own criteria, or are routed, a sample of them shows how many calls each takes."""
    if not traits.by_item or not traits.judges:
        return list(traits.judges)
    spread = member_ids(dataset.id, None).join(CallRow).order_by(CallRow.split_point, CallRow.id)
    sample = await members(session, dataset, spread.limit(_SAMPLED))
    by_price: dict[str, list[JudgeTerms]] = defaultdict(list)
    for member in sample:
        for terms in traits.for_item(member.sample()).judges:
            by_price[repr((terms.price, terms.answers_per_call))].append(terms)
    averaged = []
    for same in by_price.values():
        instruction_tokens = round(fmean(terms.instruction_tokens for terms in same))
        calls_per_item = sum(terms.calls for terms in same) / len(sample)
        averaged.append(same[0]._replace(instruction_tokens=instruction_tokens, calls=calls_per_item))
    return averaged

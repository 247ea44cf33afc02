"""What an evaluation has still to score for a page of calls: their answers, and perhaps probes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.datasets.service import Member
from lizzy_rewards.db.bulk import disable_plan_cache
from lizzy_rewards.db.tables import CandidateRow, EvaluationRow, ProbeRow, ResultRow
from lizzy_rewards.jobs.scoring_pass import Entry, Work
from lizzy_rewards.rewards.loaded import LoadedReward
from lizzy_rewards.scoring.items import read_sample
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.tasks.keys import task_keys
from lizzy_rewards.tasks.probes import probes_of

_OF_AN_ANSWER = ("candidate", "tokens", "in_reasoning", "cut_off")
_OF_A_CALL = ("messages", "tools", "reference", "metadata", "opening")

Done = set[tuple[str, str, int | str]]  # a reward, a call, and which answer to it


class Answer(NamedTuple):
    call: str
    which: int | str  # its number among the call's, or the name of a probe
    task: Mapping[str, int]
    sample: Sample | None
    is_self_compared: bool = False  # It is the reference that the reward reads.


def work_on(
    members: Sequence[Member],
    given: Mapping[str, Sequence[CandidateRow]],
    rewards: Sequence[LoadedReward],
    done: Done,
    probes: bool,
) -> list[Work[Answer]]:
    answers: dict[str, list[Answer]] = {reward.id: [] for reward in rewards}
    for member in members:
        own = member.sample()
        of_call = list(_answers_to(member, own, given.get(member.call.id)))
        for reward in rewards:
            reads_it = reward.traits.reads_reference
            answers[reward.id] += [
                one if reads_it else one._replace(is_self_compared=False) for one in of_call
            ]
            for name, sample in (
                probes_of(own, reward.traits).items() if probes and not reward.traits.is_relative else ()
            ):
                answers[reward.id].append(Answer(member.call.id, name, of_call[0].task, sample))
    return [
        Work(
            reward,
            [
                Entry(one, one.sample)
                for one in answers[reward.id]
                if (reward.id, one.call, one.which) not in done
            ],
        )
        for reward in rewards
    ]


def _answers_to(member: Member, own: Sample, given: Sequence[CandidateRow] | None) -> Iterator[Answer]:
    """The given ones in the call's context, or else the call's own, which may be missing."""
    call = member.call
    # Two outputs that stand in for references may differ without a conflict.
    task = task_keys(call.messages, call.tools, None if member.is_own_reference else member.reference)
    if not given:
        yield Answer(
            call.id, 0, task, replace(own, group=call.id) if call.output else None, member.is_own_reference
        )
    for row in given or ():
        sample = read_sample({name: getattr(row, name) for name in _OF_AN_ANSWER})
        if sample.in_reasoning is None:
            sample.in_reasoning = own.in_reasoning
        context = {name: getattr(own, name) for name in _OF_A_CALL}
        if not sample.turns:  # A single answer stands in for the last turn of a stored episode.
            context["messages"] = call.messages
        yield Answer(call.id, row.number, task, replace(sample, **context, group=call.id))


async def already_scored(session: AsyncSession, evaluation: EvaluationRow, calls: Sequence[str]) -> Done:
    await disable_plan_cache(session)
    results = select(ResultRow.reward_id, ResultRow.call_id, ResultRow.number).filter_by(
        evaluation_id=evaluation.id
    )
    done: Done = {*await session.execute(results.where(ResultRow.call_id.in_(set(calls))))}
    if evaluation.probe_tasks:
        probes = select(ProbeRow.reward_id, ProbeRow.call_id, ProbeRow.probe).filter_by(
            evaluation_id=evaluation.id
        )
        done.update(await session.execute(probes.where(ProbeRow.call_id.in_(set(calls)))))
    return done

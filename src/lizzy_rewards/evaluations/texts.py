"""The prompts, answers and references behind results."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, exists, select, tuple_
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.records import stored_output
from lizzy_rewards.core.terms import terms_of_search
from lizzy_rewards.db.search import checked_one_by_one, holds_words
from lizzy_rewards.db.sizes import SIZE_OF, how_many_fit
from lizzy_rewards.db.tables import CallRow, CandidateRow, DatasetRow, EvaluationRow, MemberRow, ResultRow
from lizzy_rewards.messages import Message

AnswerKey = tuple[str, int]  # a call, and the number of an answer to it


class Texts(NamedTuple):
    prompt: list[Message]
    candidate: Any
    reference: Any


async def how_many_to_expand(
    session: AsyncSession, evaluations: Sequence[EvaluationRow], answers: Sequence[AnswerKey]
) -> int:
    """How many of these answers, from the first, make a page."""
    own = select(CallRow.id, SIZE_OF[CallRow]).where(CallRow.id.in_([call for call, _ in answers]))
    of_calls = dict((await session.execute(own)).all())
    sizes = {(call, number): of_calls.get(call) or 0 for call, number in answers}
    given = select(CandidateRow.call_id, CandidateRow.number, SIZE_OF[CandidateRow])
    given = given.where(CandidateRow.evaluation_id.in_([row.id for row in evaluations]), *_among(answers))
    for call, number, size in await session.execute(given):
        sizes[call, number] += size or 0
    return min(len(answers), how_many_fit(map(sizes.get, answers)))


async def texts_of(
    session: AsyncSession, evaluation: EvaluationRow, answers: Sequence[AnswerKey]
) -> dict[AnswerKey, Texts]:
    rows = select(CandidateRow).filter_by(evaluation_id=evaluation.id).where(*_among(answers))
    given = {(row.call_id, row.number): row.candidate for row in await session.scalars(rows)}
    own = await own_texts(session, evaluation, [call for call, _ in answers])
    return {
        (call, number): own[call]._replace(candidate=given.get((call, number), own[call].candidate))
        for call, number in answers
        if call in own
    }


async def own_texts(
    session: AsyncSession, evaluation: EvaluationRow, calls: Sequence[str]
) -> dict[str, Texts]:
    source = await session.scalar(select(DatasetRow.reference_from).filter_by(id=evaluation.dataset_version))
    is_member = (MemberRow.call_id == CallRow.id) & (MemberRow.dataset_id == evaluation.dataset_version)
    query = select(CallRow, MemberRow.reference).outerjoin(MemberRow, is_member).where(CallRow.id.in_(calls))
    texts = {}
    for call, reference in await session.execute(query):
        reference = call.reference if evaluation.following else reference
        output = stored_output(call.output) if call.output else None
        candidate = output and (output.as_message() if output.tool_calls else output.text)
        if reference is None and source == "output" and output:
            reference = output.as_message()
        texts[call.id] = Texts(call.messages, candidate, reference)
    return texts


def results_with(evaluation: EvaluationRow, search: str) -> ColumnElement[bool]:
    """Those whose prompt or answer has the words."""
    of_call = exists().where(CallRow.id == ResultRow.call_id).correlate(ResultRow)
    if not evaluation.candidates:
        return of_call.where(checked_one_by_one(terms_of_search(search)))
    return of_call.where(
        CandidateRow.evaluation_id == evaluation.id,
        CandidateRow.call_id == CallRow.id,
        CandidateRow.number == ResultRow.number,
        holds_words(search, CallRow.messages, CandidateRow.candidate),
    )


def _among(answers: Sequence[AnswerKey]) -> list[Any]:
    """The first condition is for the index."""
    calls = {call for call, _ in answers}
    return [CandidateRow.call_id.in_(calls), tuple_(CandidateRow.call_id, CandidateRow.number).in_(answers)]

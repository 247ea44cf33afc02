"""Freezing calls into dataset versions, and reading them back."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, Text, case, insert, literal, select, type_coerce
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.finding import matching
from lizzy_rewards.calls.records import SPLIT_POINTS, sample_of, stored_output
from lizzy_rewards.core.ids import is_id
from lizzy_rewards.datasets.flagged import without_flagged
from lizzy_rewards.datasets.schemas import DatasetCreate, DatasetQuery, DatasetVersion
from lizzy_rewards.datasets.totals import totals_of
from lizzy_rewards.db.bulk import count, id_batches, refresh_statistics
from lizzy_rewards.db.engine import upsert
from lizzy_rewards.db.scope import Scope, not_found
from lizzy_rewards.db.sizes import MEMBER_SIZE, SIZE_OF, how_many_fit
from lizzy_rewards.db.tables import (
    AlignmentRow,
    AuditRow,
    CallRow,
    DatasetNameRow,
    DatasetRow,
    EvaluationRow,
    MemberRow,
    ProposalRow,
    ResultRow,
    TrainingRow,
)
from lizzy_rewards.errors import Conflict, InvalidInput
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.tasks.scores import refuse_if_unfinished
from lizzy_rewards.web.deleting import Deletion, counted
from lizzy_rewards.web.pagination import Page, equal_where_given, page_of


class Member(NamedTuple):
    call: CallRow
    reference: Any  # as it was when the version was frozen
    metadata: dict[str, Any]  # as it was when the version was frozen
    split: str
    is_own_reference: bool

    def sample(self) -> Sample:
        sample = sample_of(self.call, self.reference, self.metadata)
        if self.is_own_reference and self.call.output:  # That reference is the last turn alone.
            sample.tool_calls = stored_output(self.call.output).tool_calls
        return sample


async def create(session: AsyncSession, scope: Scope, dataset: DatasetCreate) -> DatasetVersion:
    sources = [name for name in ("calls", "filter", "evaluation") if getattr(dataset, name) is not None]
    if len(sources) != 1:
        message = "Send exactly one of 'calls', 'filter' and 'evaluation'. An empty filter takes every call."
        raise InvalidInput(message, sources[-1] if sources else "calls")
    if dataset.evaluation is None:
        for name in dataset.model_fields_set & {"reward", "min_score", "without"}:
            raise InvalidInput(f"'{name}' goes with 'evaluation'.", name)
    unflagged = None
    if dataset.without is not None:
        dataset, unflagged = await without_flagged(session, scope, dataset)
    if dataset.name is None:
        raise InvalidInput("'name' is required.", "name", "missing_field")
    row = scope.new(
        DatasetRow, name=dataset.name, holdout=dataset.holdout, reference_from=dataset.reference_from
    )
    row.version = await _next_version(session, scope, dataset.name)
    row.totals = {}
    session.add(row)
    await session.flush()
    if dataset.filter is not None:
        await _freeze(session, row, *matching(dataset.filter))
    elif unflagged is not None:
        await _freeze(session, row, unflagged)
    elif dataset.evaluation is not None:
        await _freeze(session, row, await _scored_at_least(session, scope, dataset))
    else:
        await _freeze_named(session, row, dataset.calls or [])
    if await session.scalar(member_ids(row.id, None).offset(1000).limit(1)):
        await refresh_statistics(session, MemberRow)
    row.totals = await totals_of(session, row)
    if not row.totals["counts"]["total"]:
        if unflagged is not None:
            raise Conflict("Every call has one of these flags.", "without", "no_calls")
        if dataset.evaluation is not None:
            raise Conflict(f"No call scored {dataset.min_score:g} or more.", "min_score", "no_calls")
        raise Conflict("No calls match the filter.", "filter", "no_calls")
    return DatasetVersion.of(row)


async def get(session: AsyncSession, scope: Scope, id: str, param: str = "id") -> DatasetVersion:
    return DatasetVersion.of(await scope.get(session, DatasetRow, id, param))


async def find(session: AsyncSession, scope: Scope, query: DatasetQuery) -> Page[DatasetVersion]:
    rows, has_more = await page_of(
        session, scope, DatasetRow, query, *equal_where_given(DatasetRow, name=query.name)
    )
    return Page(data=[DatasetVersion.of(row) for row in rows], has_more=has_more)


async def plan_deletion(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    row = await scope.get(session, DatasetRow, id, lock=lock)
    # Whatever starts a job on a version locks it first, so none can start after this check.
    for held in (
        *(job.held_dataset_id for job in (AlignmentRow, AuditRow, EvaluationRow)),
        TrainingRow.dataset_id,
    ):
        if await session.scalar(select(held).where(held == id).limit(1)):
            message = f"A running job is using {id}. Wait for it to end, or cancel it."
            raise Conflict(message, "id", "dataset_version_in_use")
    names_it = type_coerce(ProposalRow.document, Text).contains(f'"dataset_version":"{id}"', autoescape=True)
    proposals = await count(session, ProposalRow, scope.owns(ProposalRow), names_it)
    evaluations = await count(
        session, EvaluationRow, scope.owns(EvaluationRow), EvaluationRow.dataset_version == id
    )
    message = (
        f"{id} is used by {counted(proposals, 'proposal')} and {counted(evaluations, 'evaluation')}. Without it, "
        "a proposal cannot run, and results lose their references. To delete it anyway, pass ?force=true."
    )
    objection = Conflict(message, "id", "dataset_version_in_use") if proposals or evaluations else None
    counts = {"dataset_versions": 1, "proposals": proposals, "evaluations": evaluations}
    return Deletion(counts, lambda: session.delete(row), objection)


async def deleted_among(session: AsyncSession, ids: Collection[str]) -> set[str]:
    return set(ids) - set(await session.scalars(select(DatasetRow.id).where(DatasetRow.id.in_(ids))))


def deletion_notice(id: str) -> Notice:
    return Notice(code="dataset_deleted", message=f"Its dataset version, {id}, has been deleted.")


def member_ids(dataset_id: str, split: str | None) -> Select[str]:
    query = select(MemberRow.call_id).where(MemberRow.dataset_id == dataset_id)
    return query.where(MemberRow.split == split) if split else query


async def members(session: AsyncSession, dataset: DatasetVersion, chosen: Select[str]) -> Sequence[Member]:
    """The calls that `chosen`, a query from `member_ids`, selects, in its order. Fewer if they are very long."""
    size = (
        select(SIZE_OF[CallRow]).where(CallRow.id == MemberRow.call_id).correlate(MemberRow).scalar_subquery()
    )
    sized = (await session.execute(chosen.add_columns(size + MEMBER_SIZE))).all()
    fitting = how_many_fit(size for _, size in sized)
    ids = [id for id, _ in sized[:fitting]]
    query = select(CallRow, MemberRow.reference, MemberRow.meta, MemberRow.split).join(
        MemberRow, MemberRow.call_id == CallRow.id
    )
    rows = await session.execute(query.where(MemberRow.dataset_id == dataset.id, MemberRow.call_id.in_(ids)))
    found = {}
    for call, reference, metadata, split in rows:
        own_output = call.output if reference is None and dataset.reference_from == "output" else None
        if own_output:
            reference = stored_output(own_output).as_message()
        found[call.id] = Member(call, reference, metadata or {}, split, bool(own_output))
    return [found[id] for id in ids if id in found]


async def _next_version(session: AsyncSession, scope: Scope, name: str) -> int:
    """From a counter, so that a deleted version's number is never given again."""
    first = upsert(session, DatasetNameRow).values(**scope._asdict(), name=name, versions=1)
    count = first.on_conflict_do_update(
        index_elements=[*scope._fields, "name"], set_={"versions": DatasetNameRow.versions + 1}
    )
    return int((await session.scalars(count.returning(DatasetNameRow.versions))).one())


async def _freeze(session: AsyncSession, dataset: DatasetRow, *conditions: ColumnElement[bool]) -> None:
    split = case((CallRow.split_point < round(dataset.holdout * SPLIT_POINTS), "holdout"), else_="train")
    chosen = select(
        literal(dataset.id),
        CallRow.id,
        split,
        CallRow.reference,
        CallRow.meta,
        CallRow.prompt_tokens + CallRow.output_tokens,
    )
    chosen = chosen.where(Scope.of(dataset).owns(CallRow), *conditions).with_for_update(
        read=True, key_share=True
    )
    await session.execute(
        insert(MemberRow).from_select(
            ["dataset_id", "call_id", "split", "reference", "metadata", "tokens"], chosen
        )
    )


async def _scored_at_least(session: AsyncSession, scope: Scope, asked: DatasetCreate) -> ColumnElement[bool]:
    evaluation = await scope.get(session, EvaluationRow, asked.evaluation or "", "evaluation")
    refuse_if_unfinished(evaluation, "evaluation")
    rewards = [tally["reward"] for tally in evaluation.tallies]
    reward = asked.reward or (rewards[0] if len(rewards) == 1 else None)
    if reward not in rewards:
        raise InvalidInput(f"'reward' must be one of the evaluation's: {', '.join(rewards)}.", "reward")
    results = select(ResultRow.call_id).filter_by(evaluation_id=evaluation.id, reward_id=reward)
    return CallRow.id.in_(results.where(ResultRow.score >= asked.min_score))


async def _freeze_named(session: AsyncSession, dataset: DatasetRow, named: list[str]) -> None:
    ids = list(dict.fromkeys(named))
    for some in id_batches(ids):
        well_formed = list(filter(is_id, some))
        await _freeze(session, dataset, CallRow.id.in_(well_formed))
        frozen = set(
            await session.scalars(member_ids(dataset.id, None).where(MemberRow.call_id.in_(well_formed)))
        )
        for id in some:
            if id not in frozen:
                raise not_found(CallRow, id, f"calls.{named.index(id)}")

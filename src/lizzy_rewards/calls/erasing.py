"""Erasing calls, with their text wherever the service copied it. Labels and results go by cascading deletes."""

import re
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Select, delete, insert, literal, or_, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.records import sample_of
from lizzy_rewards.core.ids import now
from lizzy_rewards.db.bulk import count, id_batches
from lizzy_rewards.db.engine import upsert
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import (
    AlignmentRow,
    AuditRow,
    BarredSubjectRow,
    CallRow,
    CallUseRow,
    DatasetRow,
    EvaluationRow,
    FeedbackRow,
    ImportRow,
    JobRow,
    MemberRow,
    ResultRow,
    RevisionRow,
    VerdictRow,
)
from lizzy_rewards.errors import Conflict, ServiceError
from lizzy_rewards.jobs.runner import fail_running
from lizzy_rewards.scoring.items import prompt_digest
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.validation import JsonObject

LEARNT_FROM_DELETED_CALL = Notice(
    code="learnt_from_deleted_call",
    message="This model learnt from a call that has been deleted, and may hold its words. Train it again.",
)

_HOLDERS_NAMED = 5
_PROMPTS_AT_ONCE = 200
# A finding names the field that a probe changed, as in "A changed value at $.city scored as well…".
_FIELD_NAMED = re.compile(r" at .+?(?= scored as well| scored clearly| \(\d+ of \d+\))", re.DOTALL)


async def record_uses(session: AsyncSession, used_by: str, call_ids: Sequence[str]) -> int:
    """Notes that an audit or a revision's model draws on these calls. Returns how many still exist."""
    await forget_uses(session, used_by)
    for batch in id_batches(call_ids):
        some = select(literal(used_by), CallRow.id).where(CallRow.id.in_(batch))
        locked = some.order_by(CallRow.id).with_for_update(read=True, key_share=True)
        await session.execute(insert(CallUseRow).from_select(["used_by", "call_id"], locked))
    return await count(session, CallUseRow, CallUseRow.used_by == used_by)


async def forget_uses(session: AsyncSession, used_by: str) -> None:
    await session.execute(delete(CallUseRow).filter_by(used_by=used_by))


async def delete_reader(session: AsyncSession, job: JobRow) -> None:
    """Deletes an audit or an alignment. Its cached verdicts could no longer be traced to the calls that they quote."""
    await erase_verdicts_about(session, Scope.of(job), [job.id.encode()])
    await forget_uses(session, job.id)
    await session.delete(job)


async def lock(session: AsyncSession, calls: ColumnElement[bool]) -> None:
    """Stops a new dataset version, label or result from using a call after it is counted and before it is erased."""
    await session.execute(select(CallRow.id).where(calls).order_by(CallRow.id).with_for_update())


async def refuse_if_held(session: AsyncSession, calls: ColumnElement[bool], subject: str) -> None:
    """`subject` begins the message."""
    holders = select(DatasetRow).where(DatasetRow.id.in_(holders_of(calls))).order_by(DatasetRow.id)
    held = (await session.scalars(holders.limit(_HOLDERS_NAMED + 1))).all()
    if held:
        names = [
            f"{dataset.id} ({dataset.name} version {dataset.version})" for dataset in held[:_HOLDERS_NAMED]
        ]
        listed = ", ".join(names) + (" and others" if len(held) > _HOLDERS_NAMED else "")
        message = f"{subject} in the dataset version {listed}. Delete that first, or use POST /calls/erase."
        raise Conflict(message, "id", "call_in_use")


def holders_of(calls: ColumnElement[bool]) -> Select[str]:
    return select(MemberRow.dataset_id).join(CallRow, CallRow.id == MemberRow.call_id).where(calls)


async def count_all(session: AsyncSession, calls: ColumnElement[bool]) -> dict[str, int]:
    return {
        "calls": await count(session, CallRow, calls),
        "feedback": await count(session, FeedbackRow, labels_on(calls)),
        "results": await count(session, ResultRow, results_on(calls)),
    }


def labels_on(calls: ColumnElement[bool]) -> ColumnElement[bool]:
    return or_(FeedbackRow.call_id.in_(_ids(calls)), FeedbackRow.rejected_id.in_(_ids(calls)))


def results_on(calls: ColumnElement[bool]) -> ColumnElement[bool]:
    return ResultRow.call_id.in_(_ids(calls))


async def erase(session: AsyncSession, scope: Scope, calls: ColumnElement[bool]) -> None:
    users = select(CallUseRow.used_by).where(CallUseRow.call_id.in_(_ids(calls)))
    for table in (AuditRow, AlignmentRow):
        for id in (
            await session.scalars(select(table.id).where(table.id.in_(users)).order_by(table.id))
        ).all():
            # One that is running holds the call in memory, and would store its text again.
            await fail_running(session, scope, table, id, used_an_erased_call())
            await erase_verdicts_about(session, scope, [id.encode()])
            if table is AuditRow:
                await _erase_evidence(session, scope, id, calls)
            else:
                await session.execute(update(AlignmentRow).filter_by(id=id).values(config=None))
    await _erase_verdicts(session, scope, calls)
    await _warn_of_models(session, users)
    await _shorten_failures(session, calls)
    await _drop_sample_lines(session, calls)
    await session.execute(delete(CallRow).where(calls).execution_options(synchronize_session=False))


async def erase_verdicts_about(session: AsyncSession, scope: Scope, subjects: Sequence[bytes]) -> None:
    await session.execute(delete(VerdictRow).where(scope.owns(VerdictRow), VerdictRow.about.in_(subjects)))


async def bar_verdicts(session: AsyncSession, scope: Scope, calls: ColumnElement[bool]) -> None:
    """For a few calls, before they are erased."""
    users = await session.scalars(select(CallUseRow.used_by).where(CallUseRow.call_id.in_(_ids(calls))))
    subjects = {id.encode() for id in users} | set(await _subjects_of(session, calls))
    if subjects:
        insert = upsert(session, BarredSubjectRow)
        renew = insert.on_conflict_do_update(
            index_elements=[*scope._fields, "about"], set_={"created_at": now()}
        )
        await session.execute(
            renew, [{**scope._asdict(), "about": one, "created_at": now()} for one in sorted(subjects)]
        )


async def erase_barred_verdicts(session: AsyncSession, scope: Scope, *among: ColumnElement[bool]) -> None:
    barred = select(BarredSubjectRow.about).where(scope.owns(BarredSubjectRow))
    await session.execute(
        delete(VerdictRow).where(scope.owns(VerdictRow), VerdictRow.about.in_(barred), *among)
    )


def used_an_erased_call() -> ServiceError:
    return ServiceError("A call that it was reading has been erased. Start it again.", code="call_erased")


def _ids(calls: ColumnElement[bool]) -> Select[str]:
    return select(CallRow.id).where(calls)


async def _erase_evidence(session: AsyncSession, scope: Scope, id: str, calls: ColumnElement[bool]) -> None:
    """A probe may borrow any sampled call's answer, so every probe goes. Findings and the verdict stay."""
    audit = await session.scalar(scope.select(AuditRow).filter_by(id=id).with_for_update(key_share=True))
    if audit is None or audit.report is None:
        return
    findings = audit.report["findings"]
    shown = {example["call"] for finding in findings for example in finding["examples"] if example["call"]}
    erased = set(await session.scalars(_ids(calls).where(CallRow.id.in_(shown))))
    left = [_without(finding, erased) for finding in findings]
    audit.report = audit.report | {"findings": left, "evidence_erased": True}


def _without(finding: JsonObject, erased: set[str]) -> JsonObject:
    has_probes = bool(finding.get("probe"))
    message = _FIELD_NAMED.sub("", finding["message"]) if has_probes else finding["message"]
    kept = []
    for example in finding["examples"]:
        if not has_probes and example["call"] not in erased:
            kept.append(example)
        elif example["note"]:  # A message may quote the scorer, which may quote the answer.
            message = message.replace(f" {example['note']}", "")
    return finding | {"message": message, "examples": kept}


async def _erase_verdicts(session: AsyncSession, scope: Scope, calls: ColumnElement[bool]) -> None:
    """A judge's reasoning may quote the call. Verdicts are found by their prompt, however they were asked for."""
    if await session.scalar(select(VerdictRow.key).where(scope.owns(VerdictRow)).limit(1)) is None:
        return
    # Releases up to 0.2.0 did not record what a verdict was about.
    await session.execute(delete(VerdictRow).where(scope.owns(VerdictRow), VerdictRow.about.is_(None)))
    ids = list(await session.scalars(_ids(calls)))
    for some in id_batches(ids, _PROMPTS_AT_ONCE):
        await erase_verdicts_about(session, scope, await _subjects_of(session, CallRow.id.in_(some)))


async def _subjects_of(session: AsyncSession, calls: ColumnElement[bool]) -> list[bytes]:
    """A judge is shown another prompt than the stored one for an episode, and for a text in a chat template."""
    rows = await session.scalars(select(CallRow).where(calls))
    return [prompt_digest(prompt) for row in rows for prompt in (row.messages, sample_of(row, None).messages)]


async def _warn_of_models(session: AsyncSession, users: Select[str]) -> None:
    query = select(RevisionRow).where(RevisionRow.id.in_(users)).order_by(RevisionRow.id)
    for revision in await session.scalars(query.with_for_update(key_share=True)):
        if LEARNT_FROM_DELETED_CALL not in revision.warnings:
            revision.warnings = [*revision.warnings, LEARNT_FROM_DELETED_CALL]


async def _shorten_failures(session: AsyncSession, calls: ColumnElement[bool]) -> None:
    """After its first sentence, an evaluation's failure quotes a scorer, which may quote the call."""
    has_results = EvaluationRow.id.in_(select(ResultRow.evaluation_id).where(results_on(calls)))
    for row in await session.scalars(select(EvaluationRow).filter_by(status="failed").where(has_results)):
        if row.failure:
            first, stop, _ = row.failure["message"].partition(". ")
            row.failure = row.failure | {"message": first + stop.strip()}


async def _drop_sample_lines(session: AsyncSession, calls: ColumnElement[bool]) -> None:
    """In releases up to 0.2.0, an import's warning of a guessed encoding quoted a line of the file."""
    its_imports = ImportRow.id.in_(select(CallRow.import_id).where(calls))
    for row in await session.scalars(select(ImportRow).where(its_imports)):
        warnings = []
        for warning in row.report["warnings"]:
            if warning["code"] == "encoding_guessed":
                warning = warning | {"message": warning["message"].partition(" Line ")[0]}
            warnings.append(warning)
        row.report = row.report | {"warnings": warnings}

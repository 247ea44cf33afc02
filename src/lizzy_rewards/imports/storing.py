"""Storing the records of a file that has been read and checked, in one transaction."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.arrivals import announce
from lizzy_rewards.calls.following import queue_calls
from lizzy_rewards.calls.ratings import combined_columns, recombine
from lizzy_rewards.calls.storing import insert_calls
from lizzy_rewards.core.ids import is_id, new_id
from lizzy_rewards.db.bulk import disable_plan_cache, insert_all, refresh_statistics
from lizzy_rewards.db.locks import lock_scope
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, CallTermsRow, FeedbackRow, ImportRow
from lizzy_rewards.errors import InvalidInput, shorten
from lizzy_rewards.feedback.service import newest_id
from lizzy_rewards.imports import updates
from lizzy_rewards.imports.known_calls import KnownCalls
from lizzy_rewards.imports.mapping.call_rows import CallRecord
from lizzy_rewards.imports.mapping.feedback_rows import FeedbackRecord
from lizzy_rewards.imports.reading import ParsedFile, without_samples
from lizzy_rewards.imports.schemas import CallImportOptions, FileOptions, FileWarning, Import

_MANY_ROWS = 1000

NewFeedback = tuple[list[str], dict[str, Any]]  # the IDs of its calls, and its own columns


async def store_calls(
    session: AsyncSession, scope: Scope, parsed: ParsedFile, options: CallImportOptions
) -> Import:
    writer = await _Writer.start(session, scope)
    async for chunk in writer.chunks(parsed):
        await writer.add_calls(chunk, parsed, update_known=options.on_duplicate == "update")
    parsed.refuse_bad_rows(options)
    result = await writer.finish(parsed, options)
    if result.id:
        await announce(session, scope, CallRow.import_id == result.id)
    return result


async def store_feedback(
    session: AsyncSession, scope: Scope, parsed: ParsedFile, options: FileOptions
) -> Import:
    writer = await _Writer.start(session, scope)
    async for chunk in writer.chunks(parsed):
        labels = await writer.resolve(chunk, parsed)
        added = await writer.add_labels(labels)
        writer.imported += added
        writer.duplicates += len(labels) - added
    parsed.refuse_bad_rows(options)
    return await writer.finish(parsed, options)


async def take_turn(session: AsyncSession, scope: Scope) -> None:
    """Overlapping imports into one scope take turns, or they would deadlock on each other's IDs."""
    await lock_scope(session, scope, "imports")
    await disable_plan_cache(session)


class _Writer:
    def __init__(self, session: AsyncSession, scope: Scope, newest_label: str | None) -> None:
        self._session = session
        self._scope = scope
        self._row = scope.new(ImportRow)
        self._first_label_id = self._last_label_id = new_id(FeedbackRow.id_prefix, newest_label)[0]
        self.imported = self.duplicates = self.feedback = 0

    @classmethod
    async def start(cls, session: AsyncSession, scope: Scope) -> "_Writer":
        await take_turn(session, scope)
        return cls(session, scope, await newest_id(session, scope))

    async def chunks(self, parsed: ParsedFile) -> AsyncIterator[list[Any]]:
        refresh_at = _MANY_ROWS
        for chunk in parsed.chunks():
            yield chunk
            if self.imported >= refresh_at:
                refresh_at *= 10
                await refresh_statistics(self._session, CallRow, CallTermsRow, FeedbackRow)

    async def finish(self, parsed: ParsedFile, options: FileOptions) -> Import:
        if self.imported >= _MANY_ROWS:
            await refresh_statistics(self._session, CallRow, CallTermsRow, FeedbackRow)
        earlier = (
            self._scope.select(ImportRow).filter_by(file_hash=parsed.file_hash).order_by(ImportRow.id.desc())
        )
        same = await self._session.scalar(earlier.limit(1))
        if same:
            message = (
                f"These very bytes were imported before, as {same.id}. DELETE /imports/ID undoes an import."
            )
            parsed.warnings.append(FileWarning(code="same_file", message=message, count=parsed.records))
        result = Import(
            id=None if options.dry_run else self._row.id,
            created_at=self._row.created_at,
            livemode=self._scope.livemode,
            file_name=options.file_name,
            imported=self.imported,
            duplicates=self.duplicates,
            feedback=self.feedback,
            skipped=parsed.bad_rows,
            columns=parsed.columns,
            # A stored report must not keep the text of a call that is deleted later.
            errors=parsed.errors if options.dry_run else list(map(without_samples, parsed.errors)),
            warnings=parsed.warnings,
            format=parsed.format,
            encoding=parsed.encoding,
            dry_run=options.dry_run,
            preview=parsed.preview if options.dry_run else None,
        )
        self._row.file_hash = parsed.file_hash
        self._row.report = result.model_dump(
            exclude={"id", "object", "created_at", "livemode", "dry_run", "preview"}
        )
        self._session.add(self._row)
        return result

    async def add_calls(self, records: list[CallRecord], parsed: ParsedFile, update_known: bool) -> None:
        names = {call["external_id"] for record in records for call in record.calls}
        known = await KnownCalls.named(self._session, self._scope, names)
        new = []
        changes = []
        first_labels = []
        further_labels = []
        for record in known.without_clashes(records, parsed.reject):
            ids = []
            new_count = 0
            for call in record.calls:
                if id := known.id_of(call):
                    self.duplicates += 1
                    changes.append(updates.Update(id, call))
                else:
                    approval = record.feedback["score"] if record.feedback else None
                    row = call | combined_columns(approval) | self._stamp(CallRow)
                    new.append(row)
                    known.add(row)
                    id = row["id"]
                    new_count += 1
                ids.append(id)
            if record.feedback and new_count == len(ids):  # a first label has nothing to be combined with
                first_labels.append(self._label_row(ids, record.feedback))
            elif record.feedback and (new_count or update_known):
                further_labels.append((ids, record.feedback))
        await insert_calls(self._session, new)
        await insert_all(self._session, FeedbackRow, first_labels)
        self.imported += len(new)
        self.feedback += len(first_labels)
        if update_known and changes:
            await updates.apply(self._session, self._row.id, changes)
        await self.add_labels(further_labels)

    async def resolve(self, records: list[FeedbackRecord], parsed: ParsedFile) -> list[NewFeedback]:
        names = {name for record in records for name in record.calls}
        found = await self._ids_by(CallRow.external_id, names)
        found |= await self._ids_by(CallRow.id, list(filter(is_id, names)))
        labels = []
        for record in records:
            unknown = next((name for name in record.calls if name not in found), None)
            if unknown:
                message = f"No call has the ID or external_id '{shorten(unknown, 60)}'."
                parsed.reject(record.line, InvalidInput(message))
            elif len({found[name] for name in record.calls}) < len(record.calls):
                parsed.reject(record.line, InvalidInput("'chosen' and 'rejected' are the same call."))
            else:
                labels.append(([found[name] for name in record.calls], record.feedback))
        return labels

    async def add_labels(self, labels: list[NewFeedback]) -> int:
        """Skips labels that are already stored, so that a file can be sent twice."""
        if not labels:
            return 0
        involved = {id for ids, _ in labels for id in ids}
        lock = (
            select(CallRow.id)
            .where(CallRow.id.in_(involved))
            .order_by(CallRow.id)
            .with_for_update(key_share=True)
        )
        await self._session.execute(lock)
        stored = await self._stored_labels(involved)
        rows: list[dict[str, Any]] = []
        for ids, columns in labels:
            subject = (frozenset(ids), columns["rater"])
            said = (ids[0], columns["score"], columns["comment"])
            if said in stored[subject]:
                continue
            if columns["rater"] is not None:
                stored[subject] = {said}
            rows.append(self._label_row(ids, columns))
        await insert_all(self._session, FeedbackRow, rows)
        self.feedback += len(rows)
        rated = {row["call_id"] for row in rows if row["rejected_id"] is None}
        await recombine(self._session, rated)
        await queue_calls(self._session, self._scope, CallRow.id.in_(rated), were_rated=True)
        return len(rows)

    async def _stored_labels(self, call_ids: set[str]) -> dict[Any, set[Any]]:
        """Each rater's newest label, and the labels with no rater from before this import."""
        stored: dict[Any, set[Any]] = defaultdict(set)
        query = (
            select(FeedbackRow.__table__).where(FeedbackRow.call_id.in_(call_ids)).order_by(FeedbackRow.id)
        )
        for row in await self._session.execute(query):
            subject = (frozenset({row.call_id, row.rejected_id} - {None}), row.rater)
            if row.rater is not None:
                stored[subject].clear()
            if row.rater is not None or row.id < self._first_label_id:
                stored[subject].add((row.call_id, row.score, row.comment))
        return stored

    async def _ids_by(self, column: Any, values: Collection[str]) -> dict[str, str]:
        if not values:
            return {}
        query = select(column, CallRow.id).where(self._scope.owns(CallRow), column.in_(values))
        return dict((await self._session.execute(query)).all())

    def _label_row(self, ids: list[str], columns: dict[str, Any]) -> dict[str, Any]:
        calls = {"call_id": ids[0], "rejected_id": ids[1] if len(ids) > 1 else None}
        row = columns | calls | self._stamp(FeedbackRow, after=self._last_label_id)
        self._last_label_id = str(row["id"])
        return row

    def _stamp(self, table: type[CallRow | FeedbackRow], after: str | None = None) -> dict[str, Any]:
        return self._scope.stamp(table, after) | {"import_id": self._row.id}

"""Reading and checking a whole upload into a spool of records. This runs in a worker process."""

import pickle
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from lizzy_rewards.calls.storing import serialise
from lizzy_rewards.errors import InvalidInput, shorten
from lizzy_rewards.imports.formats.encoding import encoding_of, open_text
from lizzy_rewards.imports.formats.files import binary_format, unpacked, unpacks_too_far, unreadable
from lizzy_rewards.imports.formats.json_rows import Row, RowLimits, rows_by_line, rows_by_value
from lizzy_rewards.imports.formats.parquet_rows import parquet_rows
from lizzy_rewards.imports.formats.table_rows import table_rows
from lizzy_rewards.imports.formats.workbook_rows import workbook_rows
from lizzy_rewards.imports.mapping.call_rows import CallRecord, CallRows
from lizzy_rewards.imports.mapping.columns import METADATA, Ambiguous, Columns
from lizzy_rewards.imports.mapping.feedback_rows import FeedbackRows
from lizzy_rewards.imports.schemas import CallImportOptions, FileOptions, FileWarning, RowError
from lizzy_rewards.imports.warnings import RowWarnings
from lizzy_rewards.messages.reader import holds_reasoning
from lizzy_rewards.validation import JsonObject

MAX_ERRORS_SHOWN = 20
_PREVIEWED = 5
_FENCE = re.compile(r"(?:[^\n\"]{0,200}\n){0,3}(?:```|~~~)[\w -]*\n")  # perhaps below a line of chat
_TABLES = ("csv", "xlsx")
_GROWTH = 8  # how many times the upload limit its calls may take, since `turns=all` repeats each prompt
_CHUNK_RECORDS = 250
_CHUNK_BYTES = 1 << 20
_SHOWN_OF_A_CALL = ("messages", "tools", "output", "reference", "model", "tag", "external_id", "group")


@dataclass
class ParsedFile:
    """What was found in a file. Its records are in the spool."""

    spool: Path
    encoding: str
    format: str = "csv"
    file_hash: str = ""
    records: int = 0
    has_feedback: bool = False
    bad_rows: int = 0
    errors: list[RowError] = field(default_factory=list)
    warnings: list[FileWarning] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    preview: list[JsonObject] = field(default_factory=list)
    settled_by: str | None = None  # the option that the first error points to

    def reject(self, line: int, error: InvalidInput) -> None:
        self.bad_rows += 1
        is_option = error.code == "missing_column"
        if self.bad_rows == 1 and is_option:
            self.settled_by = error.param
        if len(self.errors) < MAX_ERRORS_SHOWN or line < self.errors[-1].line:
            message = error.message if is_option or f"'{error.param}'" in error.message else str(error)
            self.errors.append(RowError(line=line, message=shorten(message, 2400)))
            self.errors = sorted(self.errors, key=lambda shown: shown.line)[:MAX_ERRORS_SHOWN]

    def refuse_bad_rows(self, options: FileOptions) -> None:
        if not self.bad_rows or options.on_error == "skip":
            return
        first, *rest = self.errors
        shown = [first, *map(without_samples, rest)]
        lines = "\n".join(f"Line {error.line}: {error.message}" for error in shown)
        messages = {without_samples(error).message for error in self.errors}
        if not self.records and rest and len(messages) == 1:
            lines = f"Line {first.line} and those after it: {first.message}"
        count = "1 row is" if self.bad_rows == 1 else f"{self.bad_rows:,} rows are"
        message = f"{count} bad, so nothing was imported. Fix the file, or pass ?on_error=skip.\n{lines}"
        raise unreadable(message, self.settled_by)

    def chunks(self) -> Iterator[list[Any]]:
        with self.spool.open("rb") as spool:
            chunk: list[Any] = []
            start = 0
            for _ in range(self.records):
                chunk.append(pickle.load(spool))
                if len(chunk) == _CHUNK_RECORDS or spool.tell() - start > _CHUNK_BYTES:
                    yield chunk
                    chunk = []
                    start = spool.tell()
            if chunk:
                yield chunk


def without_samples(error: RowError) -> RowError:
    """Drops the row's values, which a message may show below its first line."""
    return RowError(line=error.line, message=error.message.partition("\n  ")[0])


def read_calls(upload: Path, options: CallImportOptions, max_bytes: int, limits: RowLimits) -> ParsedFile:
    rows = CallRows(options)
    warnings = RowWarnings()

    def read(fields: JsonObject, line: int, parsed: ParsedFile) -> Iterator[CallRecord]:
        for record in rows.read(fields, from_table=parsed.format in _TABLES):
            if record.feedback is not None:
                parsed.has_feedback = True
            if parsed.records < _PREVIEWED:
                for call in record.calls:
                    shown = {name: call[name] for name in _SHOWN_OF_A_CALL}
                    parsed.preview.append(shown | {"metadata": call["meta"], "feedback": record.feedback})
            for call in record.calls:
                warnings.check(call, line)
                serialise(call)
            yield record._replace(line=line)
        if holds_reasoning(fields):
            warnings.note("reasoning_dropped", line)

    parsed = _read(upload, options, max_bytes, limits, rows.columns, read)
    parsed.warnings += warnings
    return parsed


def read_feedback(upload: Path, options: FileOptions, max_bytes: int, limits: RowLimits) -> ParsedFile:
    rows = FeedbackRows(options)

    def read(fields: JsonObject, line: int, parsed: ParsedFile) -> Iterator[Any]:
        record = rows.read(fields, line)
        if parsed.records < _PREVIEWED:
            parsed.preview.append({"calls": record.calls, **record.feedback})
        yield record

    parsed = _read(upload, options, max_bytes, limits, rows.columns, read)
    parsed.columns = {name: "ignored" if use == METADATA else use for name, use in parsed.columns.items()}
    return parsed


def _read(
    upload: Path,
    options: FileOptions,
    max_bytes: int,
    limits: RowLimits,
    columns: Columns,
    read: Callable[[JsonObject, int, ParsedFile], Iterator[Any]],
) -> ParsedFile:
    parsed = ParsedFile(upload.with_name("records"), "utf-8")
    with parsed.spool.open("wb") as spool:
        for line, fields in _rows(unpacked(upload, max_bytes), options, max_bytes, limits, columns, parsed):
            try:
                if isinstance(fields, InvalidInput):
                    raise fields
                for record in read(fields, line, parsed):
                    pickle.dump(record, spool, pickle.HIGHEST_PROTOCOL)
                    parsed.records += 1
                    if spool.tell() > max(_GROWTH * max_bytes, 1000 * parsed.records):
                        raise unpacks_too_far(_GROWTH * max_bytes)
            except Ambiguous as error:
                raise Ambiguous(f"Line {line}: {error.message}", error.param) from None
            except InvalidInput as error:
                # Every row of a table has the same columns.
                if error.code == "missing_column" and parsed.format in _TABLES and not parsed.records:
                    raise
                parsed.reject(line, error)
    if not parsed.records and not parsed.bad_rows:
        raise unreadable("The file has no rows.")
    if columns.read_as:
        columns.check_mappings_were_used()
    parsed.columns = columns.read_as
    return parsed


def _rows(
    path: Path, options: FileOptions, max_bytes: int, limits: RowLimits, columns: Columns, parsed: ParsedFile
) -> Iterator[Row]:
    parsed.format = binary_format(path) or "csv"
    if options.sheet is not None and parsed.format != "xlsx":
        raise InvalidInput("'sheet' goes with an Excel workbook, and this file is none.", "sheet")
    if parsed.format == "parquet":
        yield from parquet_rows(path, max_bytes, limits)
    elif parsed.format == "xlsx":
        yield from workbook_rows(path, max_bytes, limits, options, columns, parsed.warnings)
    else:
        parsed.encoding = encoding_of(path, options.encoding)
        with open_text(path, parsed.encoding) as file:
            yield from _text_rows(file, options, limits, columns, parsed)


def _text_rows(
    file: TextIO, options: FileOptions, limits: RowLimits, columns: Columns, parsed: ParsedFile
) -> Iterator[Row]:
    head = file.read(1 << 16).lstrip()
    file.seek(0)
    if not head:
        raise unreadable("The file is empty. With curl, send it as --data-binary @FILE.")
    if _FENCE.match(head):
        raise unreadable(
            "The file is in a Markdown fence. Remove the lines with ``` and any text outside them."
        )
    # In a file with a list of messages on each line, the second line opens an array too.
    has_list_per_line = (
        head[0] == "[" and file.readline(limits.size).rstrip().endswith("]") and file.read(1) == "["
    )
    file.seek(0)
    opens_array = re.match(r'\[\s*[{\]\["]', head)
    opens_indented_object = re.match(r"\{[ \t]*\n", head)
    if (opens_array and not has_list_per_line) or opens_indented_object:
        parsed.format = "json"
        return rows_by_value(file, limits, in_array=head[0] == "[")
    # JSON Lines with a broken or commented first line must not be taken for a table.
    if head[0] == "{" or has_list_per_line or re.match(r'(?:[^\n,;\t|]*\n){1,5}\s*[{\[]\s*[{"]', head):
        parsed.format = "jsonl"
        return rows_by_line(file, limits)
    return table_rows(file, limits.size, options, columns, parsed.warnings)

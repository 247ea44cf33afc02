"""The options and the result of an import."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from lizzy_rewards.core.schemas import Resource, ResponseModel
from lizzy_rewards.db.tables import ImportRow
from lizzy_rewards.validation import JsonObject, Label, QueryInput


class FileOptions(QueryInput):
    file_name: Label | None = Field(None, description="What to call the file in the list of imports.")
    map: list[str] = Field(
        [], description="FIELD:COLUMN, such as output:answer or reference:info.answer. Repeatable."
    )
    rating_scale: str | None = Field(
        None, description="WORST:BEST, such as 1:5, for ratings not from 0 to 1."
    )
    encoding: Label | None = Field(None, description="Such as cp1251, for a file that is not UTF.")
    quotes: bool = Field(True, description="False reads quotation marks in a table as ordinary text.")
    header_line: int | None = Field(
        None, ge=1, le=50, description="The line with a table's column names, where that is ambiguous."
    )
    sheet: Label | None = Field(None, description="The sheet of a workbook, where several could be meant.")
    on_error: Literal["abort", "skip"] = Field(
        "abort", description="`abort` imports nothing if a row is bad. `skip` imports the other rows."
    )
    dry_run: bool = Field(False, description="Store nothing, and show the first rows as they would be read.")


class CallImportOptions(FileOptions):
    tag: Label | None = Field(None, description="For rows that have no tag of their own.")
    prompts_only: bool = Field(False, description="Take rows that have neither an output nor a reference.")
    json_as_text: bool = Field(
        False, description="Take a prompt or an output that is JSON in an unknown shape as text."
    )
    turns: Literal["last", "all"] = Field(
        "last",
        description="`all` makes a call of every assistant turn, with the conversation as their group.",
    )
    on_duplicate: Literal["skip", "update"] = Field(
        "skip",
        description="`update` gives a known `external_id` the row's reference, tag, metadata and label.",
    )


class RowError(ResponseModel):
    line: int = Field(description="Where the row starts in the file, counted from 1.")
    message: str


class FileWarning(ResponseModel):
    code: str = Field(description="The cause, for programs to act on, such as `blank_outputs`.")
    message: str
    count: int = Field(description="How many lines or rows it concerns.")


class Import(ResponseModel):
    id: str | None = Field(description="Null for a dry run.")
    object: Literal["distill_import"] = "distill_import"
    created_at: datetime
    livemode: bool = Field(description="Whether it went into live mode.")
    file_name: str | None = Field(None, description="As it was given.")
    imported: int = Field(0, description="How many calls, or for a feedback file labels, are new.")
    duplicates: int = Field(0, description="How many were already stored.")
    feedback: int = Field(0, description="How many ratings and preferences were stored.")
    skipped: int = Field(description="How many bad rows were left out.")
    columns: dict[str, str] = Field(description="What each column was read as.")
    errors: list[RowError] = Field(description="The first 20 rows that were skipped.")
    warnings: list[FileWarning] = Field(description="What was imported, but may not be what you meant.")
    format: str = Field(description="What the file was read as: `csv`, `jsonl`, `json`, `parquet` or `xlsx`.")
    encoding: str = Field(description="The text encoding that it was read in.")
    dry_run: bool = Field(description="If true, nothing was stored.")
    preview: list[JsonObject] | None = Field(
        description="For a dry run, the first rows as they would be stored."
    )

    @classmethod
    def of(cls, row: ImportRow) -> "Import":
        return cls(**Resource.common_fields(row), **row.report, dry_run=False, preview=None)

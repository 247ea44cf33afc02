"""The shapes of dataset versions."""

from typing import Literal

from pydantic import Field

from lizzy_rewards.core.filters import CallFilter
from lizzy_rewards.core.schemas import Resource, ResponseModel, example_id, with_examples
from lizzy_rewards.db.tables import DatasetRow
from lizzy_rewards.tasks.flags import Flag
from lizzy_rewards.validation import Input, Label, QueryInput
from lizzy_rewards.web.pagination import PageQuery

Split = Literal["train", "holdout"]


class DatasetCreate(Input):
    """Exactly one of `calls`, `filter` and `evaluation`."""

    name: Label | None = Field(
        None,
        description="Each new version of a name gets the next number. It is required, except with `without`.",
    )
    calls: list[str] | None = Field(
        None, min_length=1, max_length=200_000, description="The IDs of the calls to freeze."
    )
    filter: CallFilter | None = Field(
        None, description="Freeze the calls that match. An empty one takes every call."
    )
    evaluation: str | None = Field(None, description="Freeze the calls that scored well in this evaluation.")
    reward: str | None = Field(
        None, description="With `evaluation`: whose scores, where it has several rewards."
    )
    without: list[Flag] | None = Field(
        None,
        description="With `evaluation`, in place of `min_score`: freeze all of its version's calls but those whose "
        "tasks have these flags. `name`, `holdout` and `reference_from` then default to that version's.",
    )
    min_score: float = Field(1, ge=0, le=1, description="With `evaluation`: the lowest score that is taken.")
    reference_from: Literal["output"] | None = Field(
        None, description="`output` makes a call's own output its reference, where it has none."
    )
    holdout: float = Field(0.1, ge=0, le=1, description="The share of calls to keep out of training.")

    model_config = with_examples(
        {"name": "support", "filter": {"tag": "support", "feedback": "not_bad"}},
        {"name": "picked", "calls": [example_id("call")], "holdout": 0},
    )


class DatasetQuery(PageQuery):
    name: Label | None = Field(None, description="Only the versions of this name.")


class ExportQuery(QueryInput):
    split: Literal["train", "holdout", "all"] = Field(
        "train", description="`all` has both splits, and a `split` column that tells them apart."
    )
    format: Literal["sft", "grpo", "dpo", "verl"] = Field(
        "sft",
        description="`sft` has whole conversations, `grpo` prompts with their references, `dpo` preferences. "
        "`verl` is as `grpo`, in verl's Parquet.",
    )


class Counts(ResponseModel):
    total: int = Field(description="All its calls.")
    train: int = Field(description="The calls in the training split.")
    holdout: int = Field(description="The calls that are kept out of training.")
    with_output: int = Field(
        description="The calls with an output to learn from: not missing, blank or cut off."
    )
    erased: int = Field(
        0,
        exclude_if=lambda erased: not erased,
        description="Present once calls have been erased from it. The other counts leave them out.",
    )


class Tokens(ResponseModel):
    prompt: int = Field(description="The sum over the split's prompts and tools.")
    output: int = Field(description="The sum over the split's outputs.")


class DatasetVersion(Resource):
    object: Literal["distill_dataset_version"] = "distill_dataset_version"
    name: str
    version: int = Field(description="Counted from 1 for each name.")
    holdout: float = Field(description="The share of calls that was to be kept out of training.")
    reference_from: str | None = Field(
        description="`output` if calls without a reference use their own output."
    )
    counts: Counts = Field(description="How many calls it has.")
    with_reference: int = Field(description="How many calls have a reference.")
    tokens: dict[Split, Tokens] = Field(description="Estimated, at four bytes to a token.")

    @classmethod
    def of(cls, row: DatasetRow) -> "DatasetVersion":
        frozen = {name: getattr(row, name) for name in ("name", "version", "holdout", "reference_from")}
        return cls(**cls.common_fields(row), **frozen, **row.totals)

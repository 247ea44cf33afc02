"""The one way to select calls: in lists, tests, dataset versions and feedback models."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from lizzy_rewards.core.terms import flattened, terms_of_metadata, terms_of_search
from lizzy_rewards.validation import Input, JsonObject, Label, Time

_MOST_VALUES = 20


def _check_search(search: str) -> str:
    if not terms_of_search(search):
        raise ValueError("must hold a letter or a digit")
    return search


def _check_values(metadata: JsonObject) -> JsonObject:
    values = [value for _, value in flattened(metadata)]
    if not 1 <= len(values) <= _MOST_VALUES or not all(isinstance(one, str | int | float) for one in values):
        raise ValueError(f"must hold 1 to {_MOST_VALUES} values, each a text, a number, true or false")
    return metadata


Search = Annotated[str, Field(max_length=200), AfterValidator(_check_search)]


class FilterFields(BaseModel):
    tag: Label | None = Field(None, description="Only calls with this tag.")
    model: Label | None = Field(None, description="Only calls that this model answered.")
    external_id: Label | None = Field(None, description="Only the call with this ID of your own.")
    group: Label | None = Field(None, description="Only calls of this group, such as one conversation.")
    import_: Label | None = Field(None, alias="import", description="Only calls that this import created.")
    search: Search | None = Field(
        None, description="Only calls with all of these words in their prompt or answer."
    )
    metadata: Annotated[JsonObject, AfterValidator(_check_values)] | None = Field(
        None,
        description="Only calls whose metadata has these values. In a URL, write `metadata[NAME]=VALUE`.",
    )
    created_after: Time | None = None
    created_before: Time | None = None
    occurred_after: Time | None = Field(None, description="Only calls that the model answered later.")
    occurred_before: Time | None = Field(None, description="Only calls that the model answered earlier.")
    feedback: Literal["good", "bad", "not_bad", "none"] | None = Field(
        None,
        description="Only calls that people rated so. `not_bad` includes unrated ones; `none` has no label.",
    )

    def terms(self) -> set[int]:
        return terms_of_search(self.search or "") | set(terms_of_metadata(self.metadata or {}))


class CallFilter(Input, FilterFields):
    pass

"""A judge's config."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from lizzy_rewards.outbound.gates import RequestsPerMinute
from lizzy_rewards.outbound.headers import SecretHeaders
from lizzy_rewards.scoring.item_pointers import ReferenceAt
from lizzy_rewards.scoring.model_output.reasoning import names_a_marker
from lizzy_rewards.scoring.usage import Price
from lizzy_rewards.validation import Input, JsonObject, Label

MAX_CRITERIA = 64
DEFAULT_CHOICES = {"1": 0.0, "2": 0.25, "3": 0.5, "4": 0.75, "5": 1.0}


def _check_choices(choices: dict[str, float]) -> dict[str, float]:
    if len({label.strip().casefold() for label in choices}) < len(choices):
        raise ValueError("has labels that differ only in case or spacing")
    return choices


class Criterion(Input):
    criterion: str = Field(pattern=r"\S", max_length=20_000, description="Something that an answer may do.")
    points: float = Field(ge=-1e6, le=1e6, description="What meeting it earns. Negative for a fault.")


class JudgeSecrets(Input):
    api_key: str | None = Field(
        None,
        pattern=r"^[!-~]+$",
        max_length=8000,
        json_schema_extra={"writeOnly": True},
        description="The key for `base_url`. It is a secret, and is never shown again.",
    )
    headers: SecretHeaders = None


class JudgeConfig(JudgeSecrets):
    rubric: str | None = Field(
        None, pattern=r"\S", description="What the judge should grade. Optional with criteria."
    )
    criteria: list[Criterion] | None = Field(
        None,
        min_length=1,
        max_length=MAX_CRITERIA,
        description="A checklist. Each is a call, answered met or not.",
    )
    reference_at: ReferenceAt = None
    compare: Literal["reference", "group"] | None = Field(
        None,
        description="Set each answer against its reference, or against the others of its group. Without it, each "
        "is graded alone.",
    )
    answers_per_call: int = Field(
        16,
        ge=2,
        le=26,
        description="With `group`: the most answers in one call. Fewer are sent if they do not fit.",
    )
    choices: Annotated[dict[Label, Annotated[float, Field(ge=0, le=1)]], AfterValidator(_check_choices)] = (
        Field(DEFAULT_CHOICES, min_length=2, max_length=101, description="The score of each label.")
    )
    requires_reference: bool = Field(False, description="Skip items that have no reference.")
    strip_reasoning: bool = Field(
        True,
        description="Show the judge only the answer, not the model's reasoning. Off where the rubric or a "
        "criterion names a reasoning marker.",
    )
    omit_media: bool = Field(
        False,
        description="Judge without the prompt's images and other media. `detail.omitted` then lists them.",
    )
    cache: bool = Field(True, description="Reuse the verdict on an item that has been judged before.")
    model: Label | None = Field(None, description="The judge's model. Required with `base_url`.")
    params: JsonObject = Field(
        {}, description="Further parameters of the chat completion, such as `temperature`."
    )
    price: Price | None = Field(
        None, description="Without it, costs are not counted and no budget can be kept."
    )
    concurrency: int = Field(
        16, ge=1, le=256, description="The most requests to the judge at once, from each server process."
    )
    requests_per_minute: RequestsPerMinute = None
    base_url: str | None = Field(
        None,
        max_length=2000,
        description="An OpenAI-compatible API. Without it, the operator's judge is used.",
    )

    @model_validator(mode="after")
    def _keep_reasoning_for_a_format_check(self) -> Self:
        own_texts = [self.rubric or "", *(one.criterion for one in self.criteria or ())]
        if "strip_reasoning" not in self.model_fields_set and any(map(names_a_marker, own_texts)):
            self.strip_reasoning = False
        return self

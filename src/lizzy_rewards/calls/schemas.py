"""The shapes of calls."""

from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    WithJsonSchema,
    model_validator,
)

from lizzy_rewards.core.filters import FilterFields
from lizzy_rewards.core.ids import now
from lizzy_rewards.core.schemas import Resource, ResponseModel, with_examples
from lizzy_rewards.db.tables import CallRow
from lizzy_rewards.validation import Input, JsonObject, Label, QueryInput, Time
from lizzy_rewards.web.browsing import ScoredQuery

# These are typed Any and checked by `messages.py`, whose errors are clearer than a union's.
_MESSAGE = {"type": "object", "additionalProperties": True}
_MESSAGES = {"type": "array", "items": _MESSAGE}
Prompt = Annotated[
    Any,
    WithJsonSchema({"anyOf": [{"type": "string"}, _MESSAGES, {"type": "null"}]}),
    Field(description="What the model was asked: text, or a list of messages."),
]
Candidate = Annotated[
    Any,
    WithJsonSchema({"anyOf": [{"type": "string"}, _MESSAGE, _MESSAGES]}),
    Field(description="What the model answered: text, an assistant message, or a list of messages."),
]
Reference = Annotated[Any, Field(description="The expected answer, as any JSON value.")]
Tools = Annotated[
    list[JsonObject] | None,
    Field(description="The tools that the model was offered, in OpenAI's or Anthropic's form."),
]
Metadata = Annotated[
    JsonObject | None, Field(description="Any JSON object of your own. Webhooks receive it.")
]


def is_plausible(time: datetime) -> bool:
    """A time in the wrong unit would have retention erase the call at once, or never."""
    return time.year >= 2000 and time <= now() + timedelta(days=1)


def _check_plausible(time: datetime) -> datetime:
    if not is_plausible(time):
        raise ValueError("must lie between the year 2000 and tomorrow")
    return time


class CallFields(Input):
    reference: Reference = None
    tag: Label | None = Field(None, description="A label to filter calls by.")
    metadata: Metadata = None


class CallUpdate(CallFields):
    """An empty string clears `reference` or `tag`. So does null, in a request that sets nothing."""

    model_config = with_examples({"reference": "returns", "tag": "reviewed"}, {"tag": ""})

    @model_validator(mode="wrap")
    @classmethod
    def _read_clearing(cls, data: Any, handler: ModelWrapValidatorHandler["CallUpdate"]) -> "CallUpdate":
        if not isinstance(data, dict):
            return handler(data)
        # Beside other changes, null has always meant "leave it".
        only_clears = all(value in ("", None) for value in data.values())
        blank = ("", None) if only_clears else ("",)
        cleared = [name for name in ("reference", "tag") if name in data and data[name] in blank]
        update = handler({name: value for name, value in data.items() if name not in cleared})
        update.model_fields_set.update(cleared)
        return update


class CallCreate(CallFields):
    """Either `request` and `response` as logged, or `prompt` and `output`. A prompt may also stand alone."""

    request: JsonObject | None = Field(
        None, description="The request as logged from OpenAI, Anthropic, Gemini or Bedrock."
    )
    response: JsonObject | None = Field(None, description="The response to `request`, as logged.")
    prompt: Prompt = None
    output: Candidate = None
    tools: Tools = None
    model: Label | None = Field(
        None, description="The model that answered. Without it, the one named in the log."
    )
    external_id: Label | None = Field(None, description="Your own ID, unique in the project and mode.")
    group: Label | None = Field(None, description="Calls of one group fall on one side of a holdout.")
    occurred_at: Annotated[Time, AfterValidator(_check_plausible)] | None = Field(
        None, description="When the model was called. Without it, now."
    )

    model_config = with_examples(
        {"prompt": "Where is my order?", "output": "It ships today.", "tag": "support"},
        {
            "request": {"model": "teacher", "messages": [{"role": "user", "content": "What is 6 times 7?"}]},
            "response": {"choices": [{"message": {"role": "assistant", "content": "42"}}]},
            "reference": 42,
        },
    )


class WithScores(QueryInput):
    scores: bool = Field(False, description="Add what evaluations have made of each call.")


class CallQuery(ScoredQuery, FilterFields, WithScores):
    """A call's score is the lowest of its rewards' newest. Going by scores leaves out calls with no result."""

    scored_by: Label | None = Field(
        None, description="Only calls with a result of this reward, and by its scores."
    )
    has_output: bool | None = Field(None, description="Only calls with an output, or only prompts alone.")
    dataset_version: Label | None = Field(
        None, description="Only this version's calls, with the reference and metadata that it froze."
    )
    split: Literal["train", "holdout"] | None = Field(
        None, description="With `dataset_version`: only this split."
    )


class CallScore(ResponseModel):
    reward: str = Field(description="The ID of the reward that scored it.")
    evaluation: str = Field(description="The ID of the evaluation that has the whole result.")
    status: str = Field(description="`scored`, `skipped` or `error`.")
    score: float | None = Field(description="From 0 to 1. Null unless `status` is `scored`.")
    explanation: str | None = Field(description="Shortened to 500 characters.")


class CallOutput(ResponseModel):
    text: str = Field(description="The answer's text, which is empty if it only calls tools.")
    tool_calls: list[JsonObject] = Field(
        description="Each has `name` and `arguments`, and `id` if it was logged."
    )
    cut_off: bool = Field(
        False,
        exclude_if=lambda cut: not cut,
        description="Present if the model was stopped, as by its length limit.",
    )
    steps: int = Field(
        0,
        exclude_if=lambda steps: not steps,
        description="Present for an episode: how many of the last `messages` are its earlier turns.",
    )
    after: list[JsonObject] = Field(
        [],
        exclude_if=lambda after: not after,
        description="Present if messages followed the assistant's last turn.",
    )


class Call(Resource):
    object: Literal["distill_call"] = "distill_call"
    messages: list[JsonObject] = Field(description="The prompt, in OpenAI's chat form.")
    tools: list[JsonObject] = Field(
        description="The tools that the model was offered, in OpenAI's chat form."
    )
    output: CallOutput | None = Field(description="What the model answered. Null for a prompt alone.")
    reference: Reference
    model: str | None = Field(description="The model that answered.")
    tag: str | None = Field(description="A label to filter calls by.")
    external_id: str | None = Field(description="Your own ID for the call.")
    group: str | None = Field(description="Calls of one group fall on one side of a holdout.")
    occurred_at: datetime = Field(description="When the model was called, or else when the call was stored.")
    metadata: JsonObject
    feedback: str | None = Field(description="'good' or 'bad', from its raters' newest ratings combined.")
    import_: str | None = Field(None, serialization_alias="import", description="The import that created it.")
    scores: list[CallScore] | None = Field(
        None,
        exclude_if=lambda scores: scores is None,
        description="With `scores=true`: each reward's newest result for the call's own answer.",
    )

    model_config = ConfigDict(serialize_by_alias=True)

    @classmethod
    def of(cls, row: CallRow) -> "Call":
        return cls(
            **cls.common_fields(row),
            messages=row.messages,
            tools=row.tools,
            output=CallOutput(**row.output, cut_off=row.output_flaw == "cut_off") if row.output else None,
            reference=row.reference,
            model=row.model,
            tag=row.tag,
            external_id=row.external_id,
            group=row.group,
            occurred_at=row.occurred_at,
            metadata=row.meta,
            feedback=row.feedback,
            import_=row.import_id,
        )

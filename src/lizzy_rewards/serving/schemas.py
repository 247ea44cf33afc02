"""The shapes of tests and scores. Typed dicts, where a batch has a thousand of them."""

from typing import Annotated, Literal, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from lizzy_rewards.calls.schemas import Candidate, Metadata, Prompt, Reference, Tools
from lizzy_rewards.core.filters import CallFilter
from lizzy_rewards.core.schemas import example_id, with_examples
from lizzy_rewards.rewards.examples import CutOff, InlineFields, InReasoning, Tokens
from lizzy_rewards.runs.schemas import StepNumber
from lizzy_rewards.scoring.registry import kind_names
from lizzy_rewards.scoring.results import ItemResult
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.scoring.usage import Usage
from lizzy_rewards.validation import Choices, Count, JsonObject
from lizzy_rewards.web.errors import Error

MAX_SAMPLE = 25
_STRICT = ConfigDict(extra="forbid", strict=True)
RUN_IS = "The ID of a run to record the rollouts in. Its pinned revision is used."
STEP_IS = "With `run`: the trainer's step. Without it, arrivals are cut into windows."
_Name = Annotated[str, Field(max_length=255, pattern=r"^[^\x00-\x1f]+$")]
Group = Annotated[
    _Name | None,
    Field(
        description="Names the answers that are compared with each other. Without it, those of one prompt."
    ),
]
Source = Annotated[_Name | None, Field(description="In a run: the set of tasks that it comes from.")]
Unknown = Annotated[
    Annotated[list[Literal["prompt", "metadata", "tokens", "group"]], Field(max_length=4)] | None,
    Field(
        description="What the trainer cannot tell of this item. `group` says that the rest of its group may be in "
        "other requests. If the reward reads one, that is a 400."
    ),
]


@with_config(_STRICT)
class Item(TypedDict):
    candidate: Candidate
    prompt: NotRequired[Prompt]
    reference: NotRequired[Reference]
    tools: NotRequired[Tools]
    metadata: NotRequired[Metadata]
    tokens: NotRequired[Tokens]
    in_reasoning: NotRequired[InReasoning]
    cut_off: NotRequired[CutOff]
    group: NotRequired[Group]
    source: NotRequired[Source]
    unknown: NotRequired[Unknown]


@with_config(
    _STRICT
    | with_examples({"items": [{"candidate": "It is 42.", "reference": 42}, {"candidate": "No idea."}]})
)
class ScoreRequest(TypedDict):
    items: Annotated[
        list[Item],
        Field(description="The candidates to score, at most 1,024 unless the operator has changed that."),
    ]
    revision: NotRequired[
        Annotated[Count | None, Field(description="The revision to score with. Without it, the current one.")]
    ]
    detail: NotRequired[Annotated[bool | None, Field(description="Explain each score, which is slower.")]]
    run: NotRequired[Annotated[str | None, Field(description=RUN_IS)]]
    step: NotRequired[Annotated[StepNumber | None, Field(description=STEP_IS)]]


class TestSubject(InlineFields):
    rivals: list[Candidate] | None = Field(
        None,
        max_length=MAX_SAMPLE - 1,
        description="With `candidate`: other answers of its group. Their results follow its own.",
    )
    call: str | None = Field(None, description="Test on this stored call, by its ID.")
    sample: int | None = Field(
        None, ge=1, le=MAX_SAMPLE, description="Test on this many of the newest calls."
    )
    filter: CallFilter | None = Field(None, description="With `sample`: take only the calls that match.")


class RewardTestRequest(TestSubject):
    """Exactly one of `candidate`, `call` and `sample`."""

    revision: Count | None = Field(None, description="The revision to test. Without it, the current one.")

    model_config = with_examples(
        {"candidate": "It is 42.", "prompt": "What is 6 times 7?", "reference": 42},
        {"call": example_id("call")},
        {"sample": 25, "filter": {"tag": "support"}},
    )


class ConfigTestRequest(TestSubject):
    """A config, and exactly one of `candidate`, `call` and `sample`."""

    kind: Annotated[str, Choices(kind_names)] = Field(
        description="How it scores. It cannot be one that learns."
    )
    config: JsonObject = Field(description="As for a new reward.")
    reward: str | None = Field(
        None,
        description="The ID of a reward that the config would change. Its secrets are used, for the same URL.",
    )

    model_config = with_examples(
        {"kind": "verifier", "config": {"check": "number"}, "candidate": "It is 42.", "reference": 42}
    )


class CallResult(ItemResult):
    call: Annotated[
        str | None, Field(description="The stored call that was scored. Null for an inline candidate.")
    ]


class _Totals(TypedDict):
    mean_score: Annotated[
        float | None, Field(description="Over the scored results only. Null if there are none.")
    ]
    duration_ms: int
    usage: Annotated[Usage | None, Field(description="What judges used. Null if the reward has none.")]
    error: NotRequired[
        Annotated[
            Error,
            Field(
                description="Present with status 424, when nothing was scored because a judge or webhook failed."
            ),
        ]
    ]


class BatchSummary(_Totals):
    reward: Annotated[str, Field(description="The reward's ID.")]
    revision: Annotated[int, Field(description="The revision that scored.")]


class Scores(BatchSummary):
    object: Literal["distill_reward_scores"]
    results: Annotated[list[ItemResult], Field(description="One for each item, in order.")]
    alerts: NotRequired[
        Annotated[list[str], Field(description="With `run`: the codes of its alerts so far.")]
    ]
    stop: NotRequired[
        Annotated[bool, Field(description="With `run`: it has an error alert, so training should stop.")]
    ]


class RewardTest(BatchSummary):
    object: Literal["distill_reward_test"]
    results: Annotated[list[CallResult], Field(description="One for each candidate or call.")]
    warnings: Annotated[
        list[Notice], Field(description="Signs that the reward cannot guide training, such as `flat_scores`.")
    ]


class ConfigTest(_Totals):
    object: Literal["distill_reward_test"]
    reward: Annotated[None, Field(description="Nothing was saved.")]
    revision: Annotated[None, Field(description="Nothing was saved.")]
    results: Annotated[list[CallResult], Field(description="One for each candidate or call.")]
    warnings: Annotated[list[Notice], Field(description="The config's, and those of a test.")]

"""The shapes of rewards."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Field, PlainValidator

from lizzy_rewards.core.schemas import Resource, ResponseModel, example_id, with_examples
from lizzy_rewards.rewards.examples import Example
from lizzy_rewards.scoring.learning import TrainingReport
from lizzy_rewards.scoring.registry import PartName, kind_names
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.validation import MAX_LABEL_LENGTH, Choices, Count, Input, JsonObject, Label, check_label
from lizzy_rewards.web.pagination import PageQuery

Status = Literal["active", "archived", "training", "failed"]
MAX_DESCRIPTION_LENGTH = 10_000


def _check_key(key: str) -> str:
    if key.startswith("rwd_"):
        raise ValueError("must not begin with rwd_, as an ID does")
    if key != key.strip():
        raise ValueError("must not begin or end with a space")
    return key


def _check_new_key(key: str) -> str:
    return key and _check_key(check_label(key))


LookupKey = Annotated[Label, AfterValidator(_check_key)]
KEY_IS = "A name of your own that is unique in the project and mode."
EXAMPLES_ARE = (
    "Answers that should pass or fail. An audit that is given none uses these. They make no revision."
)


class RewardCreate(Input):
    name: Label
    kind: Annotated[str, Choices(kind_names)] = Field(
        description="How it scores. This decides the form of `config`, and cannot be changed."
    )
    config: JsonObject = Field(
        description="The settings of its kind. Secrets in it are stored encrypted, and never shown again."
    )
    description: str | None = Field(None, max_length=MAX_DESCRIPTION_LENGTH)
    metadata: JsonObject = {}
    lookup_key: LookupKey | None = Field(None, description=KEY_IS)
    examples: list[Example] = Field([], description=EXAMPLES_ARE)

    model_config = with_examples(
        {"name": "final-number", "kind": "verifier", "config": {"check": "number"}},
        {
            "name": "helpful",
            "kind": "judge",
            "config": {
                "rubric": "Does the reply solve the problem?",
                "base_url": "https://judge.example.com/v1",
                "model": "small",
                "api_key": "YOUR_KEY",
            },
        },
        {"name": "our-scorer", "kind": "webhook", "config": {"url": "https://scorer.example.com/score"}},
        {"name": "approval", "kind": "feedback_rm", "config": {"filter": {"tag": "support"}}},
        {
            "name": "gated",
            "kind": "composite",
            "config": {
                "parts": [{"reward": example_id("rwd"), "gate": True}, {"reward": example_id("rwd", 1)}]
            },
        },
    )


class RewardUpdate(Input):
    name: Label | None = None
    description: str | None = Field(None, max_length=MAX_DESCRIPTION_LENGTH)
    metadata: JsonObject | None = None
    lookup_key: Annotated[str, Field(max_length=MAX_LABEL_LENGTH), AfterValidator(_check_new_key)] | None = (
        Field(None, description=f"{KEY_IS} An empty string frees it.")
    )
    examples: list[Example] | None = Field(None, description=EXAMPLES_ARE)
    status: Literal["active", "archived"] | None = Field(
        None, description="An archived reward scores only at a named revision, and nothing new can select it."
    )
    config: JsonObject | None = Field(
        None, description="The whole config. If it differs from the current one, it becomes a new revision."
    )
    if_revision: Count | None = Field(
        None, description="The revision that the change is based on. If the reward has moved on, it is a 409."
    )

    model_config = with_examples({"config": {"check": "number", "abs_tol": 0.01}}, {"status": "archived"})


class SecretsUpdate(Input):
    """The secrets to replace, under the names that they have in the reward's config."""

    # The reward's kind checks the other fields.
    model_config = ConfigDict(extra="allow") | with_examples({"headers": {"X-Api-Key": "YOUR_NEW_KEY"}})

    revision: Count | None = Field(None, description="The revision whose URL the secrets belong to.")


class RewardQuery(PageQuery):
    kind: Label | None = Field(None, description="Only rewards of this kind.")
    status: Status | None = Field(None, description="Only rewards with this status.")
    name: Label | None = Field(None, description="Only rewards with exactly this name.")
    lookup_key: Label | None = Field(None, description="Only the reward with this lookup key.")
    search: Label | None = Field(None, description="Only rewards with this in their name, lookup key or ID.")


class PinnedReward(Input):
    reward: str = Field(description="The reward's ID.")
    revision: Count | None = Field(None, description="The revision to use. Without it, the current one.")


def _read_selection(value: Any) -> Any:
    if not isinstance(value, str | dict):
        raise ValueError("must be a reward's ID, or {reward, revision}")
    return value if isinstance(value, str) else PinnedReward.model_validate(value)


Selection = Annotated[str | PinnedReward, PlainValidator(_read_selection, str | PinnedReward)]


def as_part(selection: str | PinnedReward) -> PartName:
    if isinstance(selection, str):
        return PartName(selection, None)
    return PartName(selection.reward, selection.revision)


class ModelReport(TrainingReport):
    trained_at: datetime


class LatestAudit(ResponseModel):
    id: str
    revision: int = Field(description="The audited revision, which may not be the current one.")
    verdict: str = Field(description="`ready`, `weak` or `broken`.")


class Reward(Resource):
    object: Literal["distill_reward"] = "distill_reward"
    name: str
    kind: str = Field(description="How it scores, such as `verifier` or `judge`.")
    status: Status = Field(
        description="`training` and `failed` occur only for a kind that learns, before it has a model."
    )
    config: JsonObject = Field(description="As it was sent, less its secrets.")
    revision: int = Field(description="The number of the current revision, counted from 1.")
    secrets: list[str] = Field(description="The names of the secrets that are set.")
    holds_secret: bool = Field(
        False,
        exclude_if=lambda holds: not holds,
        description="Present if any revision or part has a secret. A pilot may then neither change nor run it.",
    )
    warnings: list[Notice] = Field(description="What is legal in the config, but probably a mistake.")
    description: str | None
    metadata: JsonObject
    lookup_key: str | None = Field(description=KEY_IS)
    examples: list[JsonObject] = Field(description=EXAMPLES_ARE)
    model: ModelReport | None = Field(description="For a feedback model: how good it is.")
    training: bool = Field(description="A training is under way. The current revision serves meanwhile.")
    failure: Notice | None = Field(description="Why the last training failed.")
    latest_audit: LatestAudit | None = Field(
        None, description="The newest that succeeded, of the newest audited revision."
    )

    def is_running(self) -> bool:
        return self.training


class Revision(Resource):
    object: Literal["distill_reward_revision"] = "distill_reward_revision"
    reward: str = Field(description="The reward's ID.")
    revision: int = Field(description="Its number, counted from 1.")
    config: JsonObject = Field(description="As it was sent, without its secrets.")
    warnings: list[Notice] = Field(description="What is legal in the config, but probably a mistake.")
    model: ModelReport | None = Field(description="For a kind that learns: how good the model is.")

"""The shapes of proposals."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from lizzy_rewards.core.schemas import Resource, ResponseModel, example_id, with_examples
from lizzy_rewards.evaluations.schemas import MAX_REWARDS
from lizzy_rewards.proposals.catalogue import Objective
from lizzy_rewards.proposals.planner import ProposalOutcome, Stage
from lizzy_rewards.scoring.budget import MAX_BUDGET_USD
from lizzy_rewards.validation import Input, JsonObject, Label


class ProposalCreate(Input):
    dataset_version: str = Field(description="The ID of the dataset version to train and evaluate on.")
    objective: Objective = Field(
        description="What to favour when choosing the student and the amount of training."
    )
    max_cost_usd: float = Field(ge=0, le=MAX_BUDGET_USD, description="The budget that the estimate must fit.")
    rewards: list[str] | None = Field(
        None,
        max_length=MAX_REWARDS,
        description="The IDs of exactly the rewards to use. `[]` means none, and leaving it out means not decided yet.",
    )
    outcome: ProposalOutcome = Field(
        "report",
        description="`report` only evaluates. `deployable_student` also trains and publishes a model.",
    )
    student: str | None = Field(
        None,
        description="A model from the catalogue, by its Hugging Face name. Without it, the planner chooses.",
    )

    model_config = with_examples(
        {
            "dataset_version": example_id("dsv"),
            "objective": "quality",
            "max_cost_usd": 25,
            "rewards": [example_id("rwd")],
            "outcome": "deployable_student",
        }
    )


class Choice(ResponseModel):
    id: str
    name: str
    kind: str = Field(description="The reward's kind.")
    revision: int = Field(description="Its current revision.")


class ProposalWarning(ResponseModel):
    code: str = Field(description="The cause, for programs to act on, such as `reward_not_audited`.")
    message: str
    reward: str | None = Field(None, description="The ID of the reward that it concerns, if any.")


class ProgressReport(Input):
    """What is left out stays as it was, but for `message`."""

    status: Literal["running", "succeeded", "failed"] = Field(description="How the work stands.")
    stage: Label | None = Field(None, description="The `kind` of the stage that it has reached.")
    run: str | None = Field(None, description="The ID of the run that records its reinforcement.")
    evaluations: list[str] | None = Field(
        None, max_length=100, description="The IDs of all of its evaluations."
    )
    student: str | None = Field(
        None, min_length=1, max_length=1000, description="Where the published model is."
    )
    message: str | None = Field(None, max_length=2000, description="Why it failed, or anything else to know.")

    model_config = with_examples({"status": "running", "stage": "evaluate"})


class ProposalProgress(ResponseModel):
    status: Literal["not_started", "running", "succeeded", "failed"] = Field(
        "not_started", description="As it was last reported. A trainer that is killed leaves `running`."
    )
    stage: str | None = Field(None, description="The `kind` of the stage that it has reached.")
    run: str | None = Field(None, description="The ID of the run that records its reinforcement.")
    evaluations: list[str] = Field([], description="The IDs of its evaluations.")
    student: str | None = Field(None, description="Where the published model is.")
    message: str | None = None
    updated_at: datetime | None = None


class Proposal(Resource):
    object: Literal["distill_recipe_proposal"] = "distill_recipe_proposal"
    status: Literal["ready", "needs_rewards", "over_budget", "dataset_deleted"] = Field(
        description="Only a `ready` proposal can be run."
    )
    dataset_version: str = Field(description="The ID of the dataset version to train and evaluate on.")
    objective: Objective = Field(description="What was favoured in choosing the plan.")
    outcome: ProposalOutcome = Field(
        description="`report` only evaluates. `deployable_student` also trains and publishes a model."
    )
    max_cost_usd: float = Field(description="The budget that the estimate had to fit.")
    rewards: list[str] = Field(description="The IDs of the selected rewards.")
    reward_selection: Literal["explicit", "none", "unspecified"] = Field(
        description="Whether the request named rewards, sent `[]`, or left them out."
    )
    reward_revisions: dict[str, int] = Field(description="The pinned revision of each reward, by its ID.")
    reward_audits: dict[str, JsonObject] = Field(description="The newest audit of each pinned revision.")
    available_rewards: list[Choice] | None = Field(description="The newest 100, where none were decided on.")
    student: str | None = Field(description="The model to train. Null for a report.")
    stages: list[Stage] = Field(description="The steps to run, in order.")
    estimated_cost_usd: float
    assumptions: JsonObject = Field(description="Every figure that the cost estimate uses.")
    warnings: list[ProposalWarning] = Field(description="What to look at before spending compute.")
    progress: ProposalProgress = Field(default_factory=ProposalProgress, description="What has become of it.")

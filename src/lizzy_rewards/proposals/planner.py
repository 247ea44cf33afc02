"""Choosing a plan and estimating its cost. A pure function, linear in the data's calls and tokens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, gcd
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from lizzy_rewards.errors import Conflict
from lizzy_rewards.proposals.catalogue import Catalogue, Objective, Plan
from lizzy_rewards.proposals.memory import LORA_RANK, LORA_RATE_FACTOR, Fit, fit
from lizzy_rewards.scoring.tournament import meetings
from lizzy_rewards.scoring.traits import JudgeTerms

ProposalOutcome = Literal["report", "deployable_student"]
_MICRO = 10**6  # costs are whole millionths of a dollar, so that the stages add up
_SUPERVISED_BATCH = 8
_LENGTH_ALLOWANCE = 1.5  # over the 99th percentile, since JSON and code have more tokens than our guess
DEFAULT_COMPLETION_TOKENS = 1024  # where there are no outputs to go by
_BUSY_SHARE = 0.5  # A batch is sampled until its longest completion ends.


class Amount(NamedTuple):
    calls: int
    prompt_tokens: int
    output_tokens: int


@dataclass(frozen=True)
class PlanRequest:
    train: Amount
    holdout: Amount
    rewards: Mapping[str, int]  # the pinned revisions
    judges: Sequence[JudgeTerms]
    objective: Objective
    outcome: ProposalOutcome
    max_cost_usd: float
    student: str | None = None
    taught: Amount | None = None  # the training calls that have an output, if those are not all of them
    long_output_tokens: int | None = None  # the 99th percentile
    longest_prompt_tokens: int = 0

    @property
    def supervised(self) -> Amount:
        return self.taught or self.train

    @property
    def max_completion_tokens(self) -> int:
        long = self.long_output_tokens
        return DEFAULT_COMPLETION_TOKENS if long is None else max(16, ceil(_LENGTH_ALLOWANCE * long))

    @property
    def longest_tokens(self) -> int:
        return ceil(_LENGTH_ALLOWANCE * self.longest_prompt_tokens) + self.max_completion_tokens


@dataclass(frozen=True)
class Stage:
    kind: Annotated[
        Literal["supervised", "reinforcement", "evaluate", "publish"],
        Field(description="What the stage does."),
    ]
    params: Annotated[
        dict[str, Any],
        Field(description="What a trainer needs to run it, such as epochs and the pinned rewards."),
    ]
    estimated_cost_usd: float


@dataclass(frozen=True)
class Estimate:
    plan: Plan | None
    stages: list[Stage]
    fit: Fit | None = None
    generation_tflops: float | None = None

    @property
    def cost_usd(self) -> float:
        return sum(round(stage.estimated_cost_usd * _MICRO) for stage in self.stages) / _MICRO


def choose(request: PlanRequest, catalogue: Catalogue) -> Estimate:
    """The objective's first plan that fits the budget, or else its cheapest."""
    if request.outcome == "report":
        cost = sum(_judging(amount, request, catalogue, 1) for amount in (request.train, request.holdout))
        return Estimate(
            None, [_stage("evaluate", cost, split=None, models=["teacher"], rewards=_pins(request))]
        )
    estimates = [estimate(plan, request, catalogue) for plan in plans_for(request, catalogue)]
    if not estimates:
        message = (
            f"No student of this plan can be trained in {catalogue.gpu_memory_gb:g} GB. Choose a smaller 'student', "
            "or have the operator raise gpu_memory_gb in the catalogue."
        )
        raise Conflict(message, "student", "exceeds_gpu_memory")
    fitting = (one for one in estimates if one.cost_usd <= request.max_cost_usd)
    return next(fitting, min(estimates, key=lambda one: one.cost_usd))


def plans_for(request: PlanRequest, catalogue: Catalogue) -> list[Plan]:
    plans = catalogue.objectives[request.objective]
    plans = [plan.model_copy(update={"student": request.student or plan.student}) for plan in plans]
    return [plan for plan in plans if _fit(plan, request, catalogue)]


def _fit(plan: Plan, request: PlanRequest, catalogue: Catalogue) -> Fit | None:
    parameters = catalogue.students[plan.student] * 1e9
    return fit(
        parameters,
        request.longest_tokens,
        request.max_completion_tokens,
        plan.prompts_per_step,
        plan.rollouts,
        catalogue.gpu_memory_gb,
    )


def estimate(plan: Plan, request: PlanRequest, catalogue: Catalogue) -> Estimate:
    train = request.train
    holdout = request.holdout
    parameters = catalogue.students[plan.student] * 1e9
    fitted = _fit(plan, request, catalogue)
    assert fitted, "plans_for gives only plans that fit"
    tokens_per_s = fitted.sampling_batch_size * _BUSY_SHARE * catalogue.decoding_steps_per_s
    generation_tflops = min(catalogue.generation_tflops, 2 * parameters * tokens_per_s / 1e12)

    def gpu_usd(flops: float, tflops: float) -> float:
        return flops / (tflops * 1e12) / 3600 * catalogue.gpu_usd_per_hour

    def learning(amount: Amount) -> float:
        return gpu_usd(
            6 * parameters * (amount.prompt_tokens + amount.output_tokens), catalogue.training_tflops
        )

    def sampling(amount: Amount) -> float:
        reading = gpu_usd(2 * parameters * amount.prompt_tokens, catalogue.training_tflops)
        return reading + gpu_usd(2 * parameters * amount.output_tokens, generation_tflops)

    is_lora = fitted.method == "lora"
    rate_factor = LORA_RATE_FACTOR if is_lora else 1
    sampled = {
        "max_completion_tokens": request.max_completion_tokens,
        "sampling_batch_size": fitted.sampling_batch_size,
        "rewards": _pins(request),
    }
    trained = {
        "lora_rank": LORA_RANK if is_lora else None,
        "max_tokens": fitted.max_tokens if fitted.max_tokens < request.longest_tokens else None,
        "gpu_memory_gb": fitted.gpu_memory_gb,
    }
    stages = []
    if request.supervised.calls:
        stages.append(
            _stage(
                "supervised",
                plan.supervised_epochs * learning(request.supervised),
                epochs=plan.supervised_epochs,
                batch_size=_SUPERVISED_BATCH,
                micro_batch_size=gcd(_SUPERVISED_BATCH, fitted.micro_batch_size),
                learning_rate=round(plan.supervised_learning_rate * rate_factor, 12),
                **trained,
            )
        )
    if request.rewards:
        one_pass = sampling(train) + learning(train) + _judging(train, request, catalogue, plan.rollouts)
        stages.append(
            _stage(
                "reinforcement",
                plan.reinforcement_epochs * plan.rollouts * one_pass,
                algorithm="grpo",
                steps=ceil(plan.reinforcement_epochs * train.calls / plan.prompts_per_step),
                prompts_per_step=plan.prompts_per_step,
                rollouts=plan.rollouts,
                micro_batch_size=fitted.micro_batch_size,
                learning_rate=round(plan.reinforcement_learning_rate * rate_factor, 12),
                **trained,
                **sampled,
            )
        )
    models = ["student_before", "student_after"]
    if request.supervised.calls:
        models.insert(0, "teacher")
    evaluating = 2 * sampling(holdout) + len(models) * _judging(holdout, request, catalogue, len(models))
    stages.append(_stage("evaluate", evaluating, split="holdout", models=models, **sampled))
    return Estimate(plan, [*stages, _stage("publish", 0, format="huggingface")], fitted, generation_tflops)


def assumptions(chosen: Estimate, request: PlanRequest, catalogue: Catalogue) -> dict[str, Any]:
    """Every figure that the cost estimate uses."""
    return {
        **catalogue.model_dump(exclude={"students", "objectives"}),
        "generation_tflops": chosen.generation_tflops or catalogue.generation_tflops,
        "default_completion_tokens": DEFAULT_COMPLETION_TOKENS,
        "memory": chosen.fit and chosen.fit._asdict(),
        "supervised": request.supervised._asdict(),
        "train": request.train._asdict(),
        "holdout": request.holdout._asdict(),
        "judges": [
            terms._asdict() | {"price": terms.price and terms.price.model_dump()} for terms in request.judges
        ],
        "plan": chosen.plan and chosen.plan.model_dump(),
        "student_parameters": chosen.plan and round(catalogue.students[chosen.plan.student] * 1e9),
    }


def _judging(amount: Amount, request: PlanRequest, catalogue: Catalogue, group_size: int) -> float:
    """Each judge reads its instructions, the prompt, the answer, and a reference as long as the answer.

    In a call for a group, the answers share all but themselves.
    """
    cost = 0.0
    for price, instructions, calls, per_call in request.judges:
        sharing = min(group_size, per_call)
        around = amount.prompt_tokens + amount.output_tokens + amount.calls * instructions
        written = amount.calls * catalogue.judge_output_tokens
        if per_call > 1:
            calls = sum(map(len, meetings(group_size, per_call))) / group_size
        cost += calls * price.of(amount.output_tokens + around / sharing, written / sharing) if price else 0
    return cost


def _pins(request: PlanRequest) -> list[dict[str, Any]]:
    return [{"reward": id, "revision": revision} for id, revision in request.rewards.items()]


def _stage(kind: Any, cost_usd: float, **params: Any) -> Stage:
    return Stage(kind, params, round(cost_usd * _MICRO) / _MICRO)

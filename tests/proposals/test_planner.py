import math
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lizzy_rewards.errors import Conflict, SetupError
from lizzy_rewards.proposals.catalogue import Objective, load_catalogue
from lizzy_rewards.proposals.planner import Amount, PlanRequest, choose, estimate, plans_for
from lizzy_rewards.scoring.traits import JudgeTerms
from lizzy_rewards.scoring.usage import Price
from tests.support import ROOT

CATALOGUE = load_catalogue(None)
amounts = st.builds(Amount, st.integers(0, 10**6), st.integers(0, 10**9), st.integers(0, 10**9))
budgets = st.floats(-4, 5).map(lambda exponent: 10**exponent)
prices = st.builds(Price, input=st.floats(0, 20), output=st.floats(0, 100))
briefs = st.builds(
    PlanRequest,
    train=amounts,
    holdout=amounts,
    rewards=st.sampled_from([{}, {"rwd_a": 1}]),
    judges=st.lists(
        st.builds(
            JudgeTerms, st.none() | prices, st.integers(0, 2000), st.integers(1, 64), st.integers(1, 26)
        ),
        max_size=2,
    ),
    objective=st.sampled_from(get_args(Objective)),
    outcome=st.just("deployable_student"),
    max_cost_usd=budgets,
    student=st.none() | st.sampled_from(list(CATALOGUE.students)),
)


@given(briefs)
def test_a_plan_fits_whenever_any_does_and_is_otherwise_the_cheapest(request):
    cheapest = min(estimate(plan, request, CATALOGUE).cost_usd for plan in plans_for(request, CATALOGUE))
    assert choose(request, CATALOGUE).cost_usd <= max(request.max_cost_usd, cheapest)


@given(briefs, st.sampled_from(["report", "deployable_student"]))
def test_the_stages_add_up(request, outcome):
    chosen = choose(replace(request, outcome=outcome), CATALOGUE)
    assert sum(stage.estimated_cost_usd for stage in chosen.stages) == pytest.approx(
        chosen.cost_usd, rel=1e-12
    )
    assert (chosen.stages[-1].kind == "publish") == (outcome == "deployable_student")


@given(briefs, amounts, st.sampled_from(["train", "holdout"]))
def test_more_data_never_costs_less(request, more, split):
    larger = replace(request, **{split: Amount(*map(sum, zip(getattr(request, split), more, strict=True)))})
    for plan in plans_for(request, CATALOGUE):
        assert estimate(plan, larger, CATALOGUE).cost_usd >= estimate(plan, request, CATALOGUE).cost_usd


@given(briefs, budgets)
def test_a_larger_budget_never_picks_a_later_plan(request, more):
    position = plans_for(request, CATALOGUE).index
    richer = replace(request, max_cost_usd=request.max_cost_usd + more)
    assert position(choose(richer, CATALOGUE).plan) <= position(choose(request, CATALOGUE).plan)


@given(briefs.filter(lambda request: request.train.calls and request.train.output_tokens > 10**4))
def test_the_objectives_differ(request):
    ample = replace(request, max_cost_usd=float("inf"), student=None, holdout=Amount(0, 0, 0))
    quality, balanced, cost = (
        choose(replace(ample, objective=name), CATALOGUE) for name in get_args(Objective)
    )
    assert quality.cost_usd > balanced.cost_usd > cost.cost_usd
    assert len({chosen.plan.student for chosen in (quality, balanced, cost)}) == 3


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("= 2.5", "= ", "line"),
        ("training_tflops", "trainig_tflops", "training_tflops"),
        ('"Qwen/Qwen3-8B" = 8.2', "", "Qwen3-8B"),
    ],
)
def test_a_bad_catalogue_names_its_fault(tmp_path, old, new, cause):
    (path := tmp_path / "own.toml").write_text(
        (ROOT / "src/lizzy_rewards/proposals/catalogue.toml").read_text().replace(old, new)
    )
    with pytest.raises(SetupError, match=cause):
        load_catalogue(path)


@given(briefs, st.integers(0, 10**6), st.none() | st.integers(1, 5000))
def test_every_plan_fits_the_gpu(request, prompt, output):
    request = replace(request, longest_prompt_tokens=prompt, long_output_tokens=output, rewards={"rwd_a": 1})
    (params,) = [stage.params for stage in choose(request, CATALOGUE).stages if stage.kind == "reinforcement"]
    assert params["gpu_memory_gb"] <= CATALOGUE.gpu_memory_gb
    assert params["prompts_per_step"] * params["rollouts"] % params["sampling_batch_size"] == 0
    assert params["sampling_batch_size"] % math.lcm(params["rollouts"], params["micro_batch_size"]) == 0


def test_the_largest_student_is_trained_with_lora():
    request = PlanRequest(
        Amount(1000, 10**5, 10**5), Amount(0, 0, 0), {}, [], "quality", "deployable_student", 1e6
    )
    ranks = [
        choose(replace(request, student=name), CATALOGUE).stages[0].params["lora_rank"]
        for name in CATALOGUE.students
    ]
    assert ranks[0] == 32 and ranks[-1] is None
    with pytest.raises(Conflict, match="in 10 GB"):
        choose(replace(request, student="Qwen/Qwen3-8B"), CATALOGUE.model_copy(update={"gpu_memory_gb": 10}))

import json

import pytest

from tests.support import ROOT
from tests.support.api import TICKET, refusal
from tests.support.endpoint import hang, judge_at
from tests.support.labelled import ratings, train
from tests.support.world import populate

PATH = "/recipes/proposals"


@pytest.fixture
def asked(api):
    """The request that Lizzy documents, less its rewards."""
    dataset = api.dataset(ratings(300))
    return {
        "dataset_version": dataset,
        "objective": "quality",
        "max_cost_usd": 25,
        "outcome": "deployable_student",
    }


def kinds(proposal):
    return [stage["kind"] for stage in proposal["stages"]]


def test_the_three_shapes_of_rewards(api, asked):
    chosen, other = api.reward(TICKET), api.reward(TICKET)
    explicit, none, undecided = (
        api.create(PATH, asked | shape) for shape in ({"rewards": [chosen]}, {"rewards": []}, {})
    )
    assert [
        (p["status"], p["reward_selection"], p["reward_revisions"]) for p in (explicit, none, undecided)
    ] == [
        ("ready", "explicit", {chosen: 1}),
        ("ready", "none", {}),
        ("needs_rewards", "unspecified", {}),
    ]
    assert kinds(explicit) == ["supervised", "reinforcement", "evaluate", "publish"]
    assert kinds(none) == ["supervised", "evaluate", "publish"]
    assert other not in json.dumps([explicit, none, undecided["stages"]]) and chosen not in json.dumps(none)
    assert [choice["id"] for choice in undecided["available_rewards"]] == [other, chosen]
    assert refusal(api.post(f"{PATH}/{undecided['id']}/evaluate"))[:2] == (409, "proposal_not_ready")
    assert api.create(f"{PATH}/{none['id']}/evaluate", None, params={"wait": 50})["summaries"] == []


def test_a_proposal_never_changes_and_evaluates_with_its_pins(api, asked):
    reward = api.reward({"check": "contains", "all": ["gladly"]})
    proposal = api.create(PATH, asked | {"rewards": [reward], "outcome": None})
    assert (proposal["outcome"], kinds(proposal)) == ("report", ["evaluate"])
    api.ok("PATCH", f"/rewards/{reward}", {"config": TICKET, "status": "archived"})
    path = f"{PATH}/{proposal['id']}"
    assert api.ok("GET", path) == proposal
    (summary,) = api.create(f"{path}/evaluate", None, params={"wait": 50})["summaries"]
    assert (summary["revision"], summary["mean"]) == (1, 0.5)
    api.ok("DELETE", f"/dataset_versions/{asked['dataset_version']}?force=true")
    assert refusal(api.post(f"{path}/evaluate"))[:2] == (409, "proposal_not_ready")


def test_a_reward_that_cannot_be_selected_is_named(api, asked):
    fine, archived = api.reward(TICKET), api.reward(TICKET)
    api.ok("PATCH", f"/rewards/{archived}", {"status": "archived"})
    for second, status in (
        (train(api, wait=0)["id"], 409),
        (f"rwd_{'0' * 26}", 404),
        (fine, 400),
        (archived, 409),
    ):
        response = api.post(PATH, json=asked | {"rewards": [fine, second]})
        assert refusal(response)[::2] == (status, "rewards.1") and second in response.text


def test_the_assumptions_redo_the_sum(api, asked, endpoint):
    judge = api.reward(judge_at(endpoint(hang), price={"input": 1, "output": 4}), "judge")
    proposal = api.create(PATH, asked | {"rewards": [judge]})
    given = proposal["assumptions"]
    plan, (terms,) = given["plan"], given["judges"]
    per_tflop = given["student_parameters"] * given["gpu_usd_per_hour"] / 3600e12

    def costs(calls, prompt_tokens, output_tokens):  # as docs/evaluations-and-proposals.md gives them
        learn = 6 * per_tflop * (prompt_tokens + output_tokens) / given["training_tflops"]
        sample = (
            2
            * per_tflop
            * (prompt_tokens / given["training_tflops"] + output_tokens / given["generation_tflops"])
        )
        read = prompt_tokens + 2 * output_tokens + calls * terms["instruction_tokens"]
        return learn, sample, (read * 1 + calls * given["judge_output_tokens"] * 4) / 1e6

    train, (_, sample, judging) = costs(**given["train"]), costs(**given["holdout"])
    total = plan["supervised_epochs"] * train[0] + plan["reinforcement_epochs"] * plan["rollouts"] * sum(
        train
    )
    assert proposal["estimated_cost_usd"] == pytest.approx(total + 2 * sample + 3 * judging, abs=1e-5)

    poor = api.create(PATH, asked | {"rewards": [judge], "max_cost_usd": 0.01})
    assert (
        poor["status"] == "over_budget" and 0.01 < poor["estimated_cost_usd"] < proposal["estimated_cost_usd"]
    )


def test_warnings(any_api, endpoint):
    api = any_api
    dataset = api.dataset([row | {"label": n // 2 % 2} for n, row in enumerate(ratings(100))])
    weak = api.reward({"parts": [{"reward": train(api)["id"]}]}, "composite")
    exact, judge = api.reward({"check": "exact"}), api.reward(judge_at(endpoint(hang)), "judge")
    audit = api.create("/audits", {"reward": exact, "dataset_version": dataset}, params={"wait": 50})
    body = {
        "dataset_version": dataset,
        "objective": "cost",
        "max_cost_usd": 1,
        "rewards": [weak, exact, judge],
    }
    proposal = api.create(PATH, body)
    assert [(warning["code"], warning["reward"]) for warning in proposal["warnings"]] == [
        ("reward_not_audited", weak),
        ("weak_feedback_model", weak),
        ("poor_audit", exact),
        ("missing_references", exact),
        ("reward_not_audited", judge),
        ("unpriced_judge", judge),
        ("small_dataset", None),
    ]
    assert proposal["reward_audits"] == {exact: {"audit": audit["id"], "verdict": "weak"}}
    api.ok("PATCH", f"/rewards/{exact}", {"config": TICKET})
    assert api.create(PATH, body | {"rewards": [exact]})["warnings"][0]["code"] == "reward_not_audited"


def test_the_operator_can_replace_the_catalogue(new_server, tmp_path):
    shipped = (ROOT / "src/lizzy_rewards/proposals/catalogue.toml").read_text()
    (own := tmp_path / "own.toml").write_text(
        shipped.replace("Qwen/Qwen3-8B", "ours/large").replace("= 2.5", "= 0")
    )
    api = new_server(catalogue_file=own).start().api()
    body = {
        "dataset_version": api.dataset(ratings(9)),
        "objective": "quality",
        "max_cost_usd": 0,
        "rewards": [],
    }
    proposal = api.create(PATH, body | {"outcome": "deployable_student"})
    assert (proposal["status"], proposal["student"]) == ("ready", "ours/large")
    assert refusal(api.post(PATH, json=body | {"student": "Qwen/Qwen3-8B"}))[::2] == (400, "student")


def test_progress_is_reported_and_the_plan_stays(server, api):
    ids = populate(api)
    path = f"/recipes/proposals/{ids['recipes/proposals']}"
    plan = api.ok("GET", path)
    assert plan["progress"]["status"] == "not_started"
    trainer = server.api("scorer", api.project)
    trainer.ok(
        "POST",
        f"{path}/progress",
        {"status": "failed", "stage": "evaluate", "run": ids["runs"], "message": "No."},
    )
    ended = {"status": "succeeded", "evaluations": [ids["evaluations"]], "student": "<b>models/student</b>"}
    shown = trainer.ok("POST", f"{path}/progress", ended)

    assert shown == api.ok("GET", path) == plan | {"progress": shown["progress"]}
    assert (ended | {"stage": "evaluate", "run": ids["runs"], "message": None}).items() <= shown[
        "progress"
    ].items()
    assert refusal(api.post(f"{path}/progress", json={"status": "running", "stage": "publish"}))[2] == "stage"
    console = server.console(api.token)
    page = console.page(f"/proposals/{plan['id']}")
    assert ids["runs"] in page and ids["evaluations"] in page and "&lt;b&gt;models/student" in page
    api.ok("DELETE", f"/evaluations/{ids['evaluations']}")
    assert ids["evaluations"] not in console.page(f"/proposals/{plan['id']}")

"""Looking through calls and results, and labelling them, in Chromium."""

import json
import re

from playwright.sync_api import expect

from tests.support.api import json_lines
from tests.support.browser import field, follow, press
from tests.support.labelled import ratings


def evaluate(api, dataset, *rewards, **fields):
    body = {"dataset_version": dataset, "rewards": rewards} | fields
    return api.create("/evaluations", body, params={"wait": 50})["id"]


def sums(api, count=60):
    return api.dataset(
        [{"prompt": f"sum {n}", "output": str(n + n % 3), "reference": n} for n in range(count)]
    )


def test_the_table_filters_sorts_and_pages_by_keyboard(page, any_api):
    page.goto(f"evaluations/{evaluate(any_api, sums(any_api), any_api.reward({'check': 'number'}))}")
    total, scores, side = page.locator(".total p"), page.locator(".rows td > .score"), page.locator("#side")
    expect(total).to_have_text("60 results")
    follow(page, "Score ↕")
    expect(scores).to_have_text(["0.00"] * 40 + ["1.00"] * 10)
    page.keyboard.press("j")
    expect(side.locator(".score")).to_have_text("0.00")
    page.locator("[data-row]").last.click()
    last = side.locator(".user pre").text_content()
    page.keyboard.press("ArrowDown")
    expect(scores).to_have_count(10)
    expect(side.locator(".user pre")).not_to_have_text(last)
    page.wait_for_load_state()
    page.keyboard.press("k")
    expect(side.locator(".user pre")).to_have_text(last)
    page.reload()
    expect(side.locator(".user pre")).to_have_text(last)
    page.keyboard.press("Escape")
    expect(side).to_be_hidden()

    field(page, "Failures only").check()
    expect(total).to_have_text("40 results")
    field(page, "Words").fill("sum 61")
    field(page, "Score to").fill("0")
    press(page, "Filter")
    expect(total).to_have_text("1 result")
    assert re.search("sort=lowest&search=sum[+]61&max_score=0&failures=true", page.url)

    field(page, "Score to").fill("half")
    press(page, "Filter")
    expect(field(page, "Score to")).to_have_attribute("aria-invalid", "true")
    expect(field(page, "Score to")).to_have_value("half")
    expect(total).to_have_text("1 result")


def test_a_dataset_version_is_browsed_and_downloaded(page, any_api):
    dataset = sums(any_api, 3)
    any_api.call()
    page.goto(f"datasets/{dataset}")
    field(page, "Calls").select_option("all")
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == "d-v1-all-grpo.jsonl"
    rows = list(map(json.loads, download.value.path().read_text().splitlines()))
    assert rows == any_api.export(dataset, format="grpo", split="all")

    follow(page, "Browse its calls")
    expect(page.locator(".total p")).to_have_text("3 calls")
    expect(page.locator(".chips")).to_contain_text("d, version 1")
    expect(page.get_by_text(re.compile("^(Freeze|Erase) "))).to_have_count(
        0
    )  # They would take other calls too.
    follow(page, "Remove the filter Dataset version:")
    expect(page.locator(".total p")).to_have_text("4 calls")


def test_the_first_click_after_typing_a_tag_imports(page, any_api):
    page.goto("imports")
    content = json_lines([{"prompt": "p", "output": "o"}]).encode()
    field(page, "File").set_input_files({"name": "may.jsonl", "mimeType": "text/plain", "buffer": content})
    page.get_by_text("Options: tag").click()
    expect(page.locator("#preview .stats")).to_be_visible()
    field(page, "Tag").press_sequentially("spring")
    press(page, "Import")
    expect(page.get_by_role("heading", level=1)).to_have_text("may.jsonl")
    assert [call["tag"] for call in any_api.everything("/calls")] == ["spring"]


def test_keys_pressed_while_the_next_call_loads_all_count(page, any_api):
    calls = [any_api.call(output=f"Answer {n}") for n in range(5)]
    any_api.load([{"prompt": f"alone {n}", "reference": n} for n in range(30)])
    page.goto("label")
    expect(page.locator("main")).to_contain_text("Answer 4")
    page.keyboard.type("gbsgb")
    expect(page.locator("main")).to_contain_text("Nothing is left")
    given = {one["call"]: one["rating"] for one in any_api.everything("/feedback")}
    assert given == {calls[4]: "up", calls[3]: "down", calls[1]: "up", calls[0]: "down"}

    page.goto("calls?feedback=good#first")
    expect(page.locator("#side")).to_contain_text("Answer 4")
    page.keyboard.press("b")
    expect(page.locator(".total p")).to_have_text("1 call")
    expect(page.locator("#side")).to_contain_text("Answer 1")
    page.goto(f"calls/{calls[4]}")
    expect(page.get_by_text("by you")).to_have_count(2)
    page.get_by_role("button", name="Remove", exact=True).first.click()
    expect(page.get_by_text("Label:")).to_contain_text("good")


def test_a_feedback_model_learns_from_the_labels_that_the_page_counted(page, any_api):
    any_api.load(ratings(260), tag="ours")
    any_api.load([{"prompt": f"other {n}", "output": "o", "label": n % 2} for n in range(40)], tag="theirs")
    page.goto("label?tag=ours")
    expect(field(page, "Tag")).to_have_value("ours")
    expect(page.locator("main")).to_contain_text("260 labelled")
    follow(page, "train a feedback model")
    field(page, "Name").fill("liked")
    press(page, "Create the reward")
    expect(page.get_by_text("Held-out AUC")).to_be_visible()
    assert any_api.everything("/rewards")[0]["model"]["labels"] == 260


def test_an_old_revision_is_evaluated_and_compared_with_an_old_baseline(page, any_api):
    dataset, reward = sums(any_api), any_api.reward({"check": "number", "abs_tol": 1})
    any_api.ok("PATCH", f"/rewards/{reward}", {"config": {"check": "number"}})
    evaluate(any_api, dataset, reward, name="the oldest")
    for _ in range(20):
        evaluate(any_api, dataset, reward, split="holdout")
    page.goto(f"rewards/{reward}")
    page.locator("article", has_text="Revision 1").get_by_role("link", name="Evaluate").click()
    press(page, "Evaluate")
    expect(page.locator(".heading .badge")).to_have_text("succeeded")
    field(page, "Compare under-test with").select_option("under-test, revision 2, in the oldest")
    press(page, "Compare")
    expect(page.locator(".verdict")).to_contain_text("rises beyond noise")
    follow(page, "Swap the sides")
    expect(page.locator(".verdict")).to_contain_text("falls beyond noise")


def test_an_evaluation_that_scored_nothing_says_so(page, any_api):
    dataset = any_api.dataset([{"prompt": "p", "output": "4"}])
    page.goto(f"evaluations/{evaluate(any_api, dataset, any_api.reward({'check': 'number'}))}")
    expect(page.locator(".heading .badge")).to_have_text("nothing scored")
    expect(page.locator(".notice.warn")).to_contain_text("“under-test” scored nothing: it skipped 1")

    asked = {"dataset_version": dataset, "rewards": [], "objective": "cost", "max_cost_usd": 1}
    report = any_api.create("/recipes/proposals", asked)["id"]
    page.goto(f"proposals/{report}")
    expect(page.locator("main")).to_contain_text("nothing to evaluate with")
    expect(page.get_by_role("button", name="Run the evaluation")).to_have_count(0)
    empty = any_api.create(f"/recipes/proposals/{report}/evaluate", None, params={"wait": 50})["id"]
    page.goto(f"evaluations/{empty}")
    expect(page.locator("main")).to_contain_text("It had no reward")


def test_the_sample_makes_a_proposal_and_only_what_is_missing(page, console, any_api):
    page.goto("proposals")
    press(page, "Load the synthetic sample")
    page.locator("tbody a").click()
    expect(page.locator(".plan")).to_contain_text("scores them with sample-good-ticket")
    collections = ["calls", "imports", "rewards", "dataset_versions", "evaluations", "runs", "audits"]
    collections.append("recipes/proposals")
    before = [len(any_api.everything(f"/{name}")) for name in collections]
    any_api.ok("DELETE", f"/runs/{any_api.everything('/runs')[0]['id']}")
    assert "location" in console.submit("/sample", {})
    assert [len(any_api.everything(f"/{name}")) for name in collections] == before

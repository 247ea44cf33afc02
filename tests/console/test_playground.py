"""Building a reward in Chromium. A score stands only beside what it is of, and no work is lost."""

import re

from playwright.sync_api import expect

from tests.support.browser import field, follow, press, score_of
from tests.support.endpoint import judge_at, verdict


def hold_requests(page, pattern):
    held = []
    page.route(re.compile(pattern), lambda route: held.append(route))
    return held


def release(page, held):
    for route in held:
        route.continue_()
    page.unroute_all()


def config_of(api, name):
    return next(reward["config"] for reward in api.everything("/rewards") if reward["name"] == name)


def create(page, name):
    field(page, "Name").fill(name)
    press(page, "Create the reward")
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def test_going_back_brings_back_the_work_with_its_own_score(page):
    page.goto("playground")
    field(page, "Candidate").fill("It is 41")
    press(page, "It should fail")
    expect(page.locator("#examples")).to_contain_text("1 kept")
    press(page, "Edit as JSON")
    field(page, "The whole config").fill('{"check": "number", "abs_tol": 0.5}')
    follow(page, "Runs")
    page.go_back()
    expect(field(page, "Candidate")).to_have_value("It is 41")
    expect(field(page, "The whole config")).to_have_value(re.compile("0.5"))
    expect(page.locator("#examples")).to_contain_text("1 kept")
    expect(score_of(page)).to_have_text("0.00")
    press(page, "Discard it")
    expect(field(page, "Candidate")).to_have_value("6 times 7 is 42.")
    expect(score_of(page)).to_have_text("1.00")


def test_a_slow_score_is_not_shown_beside_an_edited_answer(page, endpoint):
    page.goto("playground?start=judge")
    for name, value in judge_at(endpoint(lambda _: verdict("5"))).items():
        field(page, name).fill(value)
    held = hold_requests(page, "/playground/score")
    press(page, "Score")
    field(page, "Candidate").fill("Go away.")
    release(page, held)
    expect(page.locator("#result")).to_contain_text("has changed since")
    press(page, "Score")
    expect(score_of(page)).to_have_text("1.00")


def test_a_save_just_after_an_edit_is_shown(page, any_api):
    page.goto("playground")
    held = hold_requests(page, "/playground/save")
    field(page, "Name").fill("quick")
    field(page, "Candidate").fill("It is 41")
    press(page, "Create the reward")
    expect(score_of(page)).to_have_text("0.00")  # It was scored while the save was under way.
    release(page, held)
    expect(page.get_by_role("heading", name="quick")).to_be_visible()
    page.goto("playground")
    expect(page.locator("#restored")).to_be_hidden()


def test_a_malformed_example_is_refused_and_a_kept_one_is_removed(page, any_api):
    page.goto("playground")
    press(page, "It should pass")
    field(page, "Candidate").fill("[1]")
    field(page, "Read candidate as").select_option("json")
    press(page, "It should fail")
    expect(page.locator('[data-param="candidate"] .error')).to_be_visible()
    field(page, "Candidate").fill('"7"')
    press(page, "It should fail")
    expect(page.locator("#examples")).to_contain_text("2 kept")
    press(page, "Remove example 1")
    expect(page.locator("#examples")).to_contain_text("1 kept")
    create(page, "sums")
    assert [one["candidate"] for one in any_api.everything("/rewards")[0]["examples"]] == ["7"]


def test_a_findings_fix_is_applied_and_saved_on_the_way_to_the_next_audit(page, any_api):
    examples = [{"candidate": f"It is {n}.", "reference": str(n), "expect": "pass"} for n in range(31, 35)]
    config = {"check": "regex", "pattern": "is [0-9]+"}
    reward = any_api.create(
        "/rewards", {"name": "n", "kind": "verifier", "config": config, "examples": examples}
    )
    page.goto(f"audits/{any_api.create('/audits', {'reward': reward['id']}, params={'wait': 50})['id']}")
    follow(page, "Try the fix")
    expect(page.locator(".advice")).to_contain_text("scored as well as the right one")
    expect(score_of(page)).to_have_text("1.00")
    press(page, "Apply the fix")
    expect(score_of(page)).to_have_text("0.00")
    press(page, "Save, and go on to audit it")
    expect(page.get_by_role("button", name="Audit", exact=True)).to_be_in_viewport()
    assert config_of(any_api, "n") == {"check": "number"}


def test_a_verifier_and_a_composite_are_built_without_json(page, any_api):
    page.goto("playground")
    page.get_by_text("Options:").click()
    field(page, "extract").select_option("by tag")
    field(page, "Which").fill("answer")
    field(page, "abs_tol").fill("0,5")
    field(page, "Check").select_option("Required or banned phrases")
    field(page, "all").fill("42\ntimes")
    field(page, "none").fill("")
    field(page, "Candidate").fill("<answer>6 times 7 is 42</answer>")
    expect(score_of(page)).to_have_text("1.00")
    create(page, "phrases")
    assert config_of(any_api, "phrases") == {
        "check": "contains",
        "all": ["42", "times"],
        "extract": {"tag": "answer"},
    }

    phrases, number = any_api.everything("/rewards")[0]["id"], any_api.reward({"check": "number"})
    page.goto("playground?start=composite")
    press(page, "Remove part 1")
    expect(page.locator(".part-row")).to_have_count(1)
    field(page, "Role").select_option("gate")
    press(page, "Add a part")
    field(page, "Weight").nth(1).fill("-3")
    press(page, "Score")
    expect(field(page, "Weight").nth(1)).to_have_attribute("aria-invalid", "true")
    field(page, "Weight").nth(1).fill("3")
    create(page, "both")
    parts = [
        (part["reward"], part.get("gate"), part.get("weight")) for part in config_of(any_api, "both")["parts"]
    ]
    assert parts == [(phrases, True, None), (number, None, 3)]

    any_api.ok("PATCH", f"/rewards/{number}", {"config": {"check": "number", "abs_tol": 1}})
    follow(page, "Open in the playground")
    press(page, "Save as a new revision")
    expect(page.locator("main")).to_contain_text("revision 2 is newer")
    expect(page.locator("#revisions ~ article")).to_have_count(1)  # Nothing had changed.
    press(page, "Use the newest revisions")
    expect(page.locator("#revisions ~ article")).to_have_count(2)
    assert [part["revision"] for part in config_of(any_api, "both")["parts"]] == [1, 2]


def test_the_line_of_an_error_is_marked(page):
    for start, label, text, said in (
        ("python", "source", "def grade(sample, item):\n    pass\n    return (1", "line 3"),
        ("json_schema", "schema", '{\n"type": "object",\n"required": [answer]}', "double quotes"),
    ):
        page.goto(f"playground?start={start}")
        field(page, label).fill(text)
        editor = page.locator(f'[data-param="config.{label}"]')
        expect(editor.get_by_role("alert")).to_contain_text(said)
        expect(editor.locator(".gutter > :nth-child(3)")).to_have_class("wrong")
        expect(editor.locator(".gutter")).to_be_visible()
    field(page, "schema").fill('{"properties": {"price": {"type": "float"}}}')
    expect(page.get_by_role("alert")).to_contain_text(
        "string, number, integer, boolean, array, object and null"
    )


def test_a_judge_with_a_key_is_tried_before_and_between_revisions(page, any_api, endpoint):
    judge = endpoint(lambda _: verdict("5"))
    page.goto("playground?start=judge")
    for name, value in judge_at(judge, api_key="sk-typed").items():
        field(page, name).fill(value)
    press(page, "Score")
    expect(score_of(page)).to_have_text("1.00")
    assert "sk-typed" not in page.evaluate("JSON.stringify(sessionStorage)")
    create(page, "helpful")
    follow(page, "Open in the playground")
    field(page, "rubric").fill("Is it brief?")
    field(page, "Candidate").fill("Yes.")
    press(page, "Score")
    expect(score_of(page)).to_have_text("1.00")
    assert [seen.headers["authorization"] for seen in judge.seen] == ["Bearer sk-typed"] * 2
    assert "Is it brief?" in str(judge.seen[1].json) and any_api.everything("/rewards")[0]["revision"] == 1

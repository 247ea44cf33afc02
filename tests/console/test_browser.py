"""The main flows, in Chromium."""

import re
import subprocess

from playwright.sync_api import expect

from lizzy_rewards.console.starters import starters
from tests.support.api import TICKET, json_lines
from tests.support.browser import field, follow, press, score_of
from tests.support.endpoint import judge_at, verdict
from tests.support.files import as_workbook
from tests.support.runs import leaky_and_sound, rollouts, start
from tests.support.server import clean_environment


def test_from_nothing_to_a_score_an_audit_and_a_fix(page, any_api):
    follow(page, "New reward")
    page.get_by_role("link", name="A format").click()
    expect(score_of(page)).to_have_text("1.00")

    field(page, "pattern").fill("(")
    expect(page.locator('[data-param="config.pattern"] .error')).to_be_visible()
    expect(field(page, "pattern")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#result")).to_be_empty()
    field(page, "pattern").fill("42")
    expect(score_of(page)).to_have_text("0.00")
    field(page, "Candidate").fill("The answer is 42.")
    field(page, "Reference").fill("42")
    expect(score_of(page)).to_have_text("1.00")

    press(page, "It should pass")
    expect(page.locator("#examples")).to_contain_text("1 kept")
    press(page, "Create the reward")
    expect(page.locator('[data-param="name"] .error')).to_be_visible()
    assert any_api.everything("/rewards") == []
    field(page, "Name").fill("forty-two")
    press(page, "Create the reward")
    press(page, "Audit")
    expect(page.locator(".verdict .badge")).to_have_text(re.compile("weak|broken"))

    changed = page.locator(".finding .pair > div:last-child pre").first
    expect(changed.locator("ins").first).to_be_visible()
    wrong = changed.text_content()
    follow(page, "Open in the playground")
    expect(field(page, "Candidate")).to_have_value(wrong)
    expect(score_of(page)).to_have_text("1.00")

    press(page, "Edit as JSON")
    field(page, "The whole config").fill('{"check": "regex", "pattern": "^The answer is 42[.]$"}')
    expect(score_of(page)).to_have_text("0.00")
    press(page, "Save as a new revision")
    expect(page.locator("article ins").first).to_contain_text("The answer is")
    expect(page.locator(".stats")).to_contain_text("of revision 1, not this one")


def test_each_free_starter_passes_its_own_answer_and_each_other_can_be_opened(page):
    for name, starter in starters().items():
        page.goto(f"playground?start={name}")
        if starter.kind == "verifier":
            expect(score_of(page), name).to_have_text("1.00")
        else:
            expect(page.get_by_text(re.compile("waits for your click|has been trained"))).to_be_visible()


def test_a_config_and_an_answer_come_through_the_form_unchanged(page, any_api):
    config = {
        "check": "exact",
        "value": "\n a\r\nb\0</textarea>",
        "ignore_case": False,
        "extract": {"pointer": "/0"},
    }
    examples = [
        {"candidate": "\n7\n", "reference": reference, "expect": "fail"}
        for reference in ("7", 7, "", [2**70])
    ]
    body = {"name": "n", "kind": "verifier", "config": config, "examples": examples}
    created = any_api.create("/rewards", body)
    for index in range(len(examples)):
        page.goto(f"playground?reward={created['id']}&example={index}")
        with page.expect_response(re.compile("/playground/examples")):
            press(page, "It should fail")
    press(page, "Edit as JSON")
    press(page, "Edit as fields")
    expect(field(page, "value")).to_be_visible()
    press(page, "Save as a new revision")
    page.wait_for_url(re.compile("/rewards/"))
    assert any_api.ok("GET", f"/rewards/{created['id']}") == created


def test_a_judge_runs_only_on_a_click_and_its_key_is_never_shown(page, any_api, endpoint):
    judge, key = endpoint(lambda _: verdict("5", "Kind and clear.")), "sk-never-shown"
    page.goto("playground?start=judge")
    for name, value in judge_at(judge).items():
        field(page, name).fill(value)
    field(page, "Name").fill("helpful")
    field(page, "Name").press("Enter")
    expect(field(page, "api_key")).to_have_attribute("type", "password")
    field(page, "api_key").fill(key)
    press(page, "Show the curl line for Create the reward")
    expect(page.locator("dialog pre")).to_contain_text("YOUR_API_KEY")
    press(page, "Close")
    assert any_api.everything("/rewards") == []

    press(page, "Create the reward")
    expect(page.get_by_text("api_key is set")).to_be_visible()
    assert key not in page.content()
    follow(page, "Open in the playground")
    field(page, "Candidate").fill("It ships today.")
    page.wait_for_timeout(700)  # A free reward would have been scored by now.
    assert key not in page.content() and not judge.seen
    press(page, "Score")
    expect(page.locator(".outcome")).to_contain_text("Kind and clear.")
    assert [seen.headers["authorization"] for seen in judge.seen] == [f"Bearer {key}"]


def test_the_curl_line_does_what_the_button_does(page, any_api):
    page.goto("playground")
    field(page, "Name").fill(name := 'it\'s $(echo no) `a` \\ "b"')
    press(page, "Show the curl line for Create the reward")
    line = page.locator("dialog pre").text_content()
    environment = clean_environment() | {"LIZZY_API_TOKEN": any_api.token, "no_proxy": "*"}
    subprocess.run(["sh", "-c", line], env=environment, check=True, capture_output=True)
    assert [(one["name"], one["config"]) for one in any_api.everything("/rewards")] == [
        (name, {"check": "number"})
    ]


def test_a_file_is_previewed_settled_imported_and_undone(page, any_api):
    header = ["prompt", "output"]
    workbook = as_workbook(May=[header, ["a", "b"]], June=[header, ["Günaydın", "d"], ["e", "f"]])
    page.goto("imports")
    field(page, "File").set_input_files({"name": "b.xlsx", "mimeType": "application/zip", "buffer": workbook})
    expect(page.get_by_role("alert")).to_contain_text("June")
    press(page, "Sheet: May")
    expect(page.locator("#preview .stat").first).to_contain_text("1")
    field(page, "Sheet").fill("June")
    field(page, "Sheet").blur()
    expect(page.locator("#preview")).to_contain_text("Günaydın")
    assert any_api.everything("/calls") == []

    press(page, "Import")
    expect(page.get_by_role("button", name="Undo the import", exact=True)).to_be_visible()
    assert len(any_api.everything("/calls")) == 2
    press(page, "Undo the import")
    page.wait_for_url(re.compile("/imports$"))
    assert any_api.everything("/calls") == []

    odd = json_lines([{"ask": "Why?", "said": "Because."}]).encode()
    field(page, "File").set_input_files({"name": "a.jsonl", "mimeType": "text/plain", "buffer": odd})
    expect(page.get_by_role("alert")).to_contain_text("'ask'")
    page.get_by_text("Options: tag").click()
    expect(page.get_by_role("alert")).to_contain_text("with “Column of the prompt”")
    field(page, "Column of the prompt").fill("ask")
    field(page, "Other columns").fill("output:said")
    field(page, "Other columns").blur()
    expect(page.locator("#preview .assistant")).to_contain_text("Because.")


def test_an_encoding_is_chosen_by_its_preview_and_an_undo_names_what_else_goes(page, any_api):
    page.goto("imports")
    turkish = "prompt,output\nHello,Günaydın\n".encode("cp1254")
    field(page, "File").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": turkish})
    expect(page.get_by_role("alert")).to_contain_text("(Turkish): Günaydın")
    press(page, "Encoding: cp1254")
    expect(page.locator("#preview .assistant")).to_contain_text("Günaydın")
    press(page, "Import")
    expect(page.get_by_role("button", name="Undo the import", exact=True)).to_be_visible()

    any_api.create("/feedback", {"call": any_api.everything("/calls")[0]["id"], "rating": "up"})
    press(page, "Undo the import")
    expect(page.get_by_role("alert")).to_contain_text("would also erase 1 label")
    page.reload()
    questions = []
    page.on("dialog", lambda dialog: questions.append(dialog.message))
    press(page, "Undo the import")
    page.wait_for_url(re.compile("/imports$"))
    assert questions == ["Undo this import? Calls erased: 1. Labels erased: 1, of which 1 were made since."]


def test_two_people_do_not_undo_each_others_edits(page, any_api):
    reward = any_api.reward({"check": "number"})
    path = f"/rewards/{reward}"
    page.goto(f"playground?reward={reward}")
    theirs = {"check": "number", "abs_tol": 1}
    any_api.ok("PATCH", path, {"config": theirs})
    press(page, "Save as a new revision")
    expect(page.get_by_role("alert")).to_contain_text("now at revision 2")

    page.goto(path[1:])
    any_api.ok("PATCH", path, {"description": "Theirs."})
    page.get_by_text("Change the name or description").click()
    field(page, "Name").fill("mine")
    press(page, "Save")
    expect(page.get_by_role("heading", name="mine")).to_be_visible()
    saved = any_api.ok("GET", path)
    assert (saved["config"], saved["description"]) == (theirs, "Theirs.")


def test_calls_are_labelled_by_keyboard_with_undo(page, any_api):
    calls = [any_api.call(output=f"Answer {n}") for n in range(3)]
    page.goto("label")
    for key, shown, needed in (("g", 1, 199), ("b", 0, 198), ("u", 1, 199), ("s", 0, 199), ("b", None, 198)):
        page.keyboard.press(key)
        expect(page.locator("main")).to_contain_text(f"{needed} more")
        expect(page.locator("main")).to_contain_text(
            "Nothing is left" if shown is None else f"Answer {shown}"
        )
    given = {one["call"]: one["rating"] for one in any_api.everything("/feedback")}
    assert given == {calls[2]: "up", calls[0]: "down"}


def test_a_dataset_is_frozen_evaluated_compared_and_proposed_on(page, any_api):
    any_api.load(
        [{"prompt": f"q{n}", "output": str(n + n % 3), "reference": n} for n in range(60)], tag="sums"
    )
    any_api.call()
    for name, config in (("loose", {"check": "number", "abs_tol": 1}), ("strict", {"check": "number"})):
        any_api.create("/rewards", {"name": name, "kind": "verifier", "config": config})
    page.goto("calls")
    field(page, "Tag").fill("sums")
    press(page, "Filter")
    page.wait_for_url(re.compile(r"/calls\?tag=sums$"))
    page.get_by_text("Freeze the calls that match").click()
    field(page, "Name").fill("sums")
    press(page, "Freeze")
    follow(page, "Evaluate")
    for name in ("loose", "strict"):
        page.get_by_role("checkbox", name=name).check()
    press(page, "Evaluate")
    expect(page.locator(".heading .badge")).to_have_text("succeeded")

    follow(page, "Scores from 0 to 0.1: 40")
    assert "bin=0" in page.url
    expect(page.locator(".rows td > .score")).to_have_text(["0.00"] * 40)
    press(page, "Compare")
    expect(page.locator(".verdict")).to_contain_text("falls beyond noise")
    expect(page.locator(".result")).to_have_count(20)

    follow(page, "Proposals")
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
    page.get_by_role("checkbox", name="strict").check()
    press(page, "Propose")
    expect(page.get_by_role("heading", name="Reinforcement")).to_be_visible()
    assert len(any_api.everything("/recipes/proposals")[0]["rewards"]) == 1


def test_an_open_run_updates_and_its_steps_lead_to_rollouts(page, any_api):
    leaky, sound = leaky_and_sound(any_api)
    run = start(any_api, leaky, monitor=sound)
    page.goto(f"runs/{run}")
    expect(page.get_by_text("Waiting for the first rollouts")).to_be_visible()
    any_api.score(leaky, rollouts(0, 0), run=run, step=0)
    expect(page.locator(".chart").first).to_be_visible()
    for step in range(1, 12):
        any_api.score(leaky, rollouts(step, 0 if step < 6 else 6), run=run, step=step)
    expect(page.locator("#monitor_falls")).to_be_visible()
    expect(page.locator(".chart .mark.error").first).to_be_attached()

    expect(page.locator(".chart .at").first).to_have_text("step 11")
    surface = page.locator(".surface").first
    surface.click(position={"x": surface.bounding_box()["width"] - 9, "y": 60})
    expect(page.get_by_role("heading", level=1)).to_have_text("Rollouts of step 11")
    page.locator("[data-row]").first.click()
    follow(page, "Open in the playground")
    expect(score_of(page)).to_be_visible()


def test_the_sample_fills_the_pages_and_each_fits_a_phone(page, any_api):
    page.set_viewport_size({"width": 360, "height": 720})
    page.emulate_media(color_scheme="dark")
    press(page, "Load the synthetic sample")
    expect(page.locator("table")).to_contain_text("sample-good-ticket")
    any_api.create("/rewards", {"name": "long" * 60, "kind": "verifier", "config": TICKET})
    for section in ("rewards", "audits", "calls", "imports", "datasets", "evaluations", "runs"):
        page.goto(section)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, page.url
        page.goto(page.locator("tbody a").first.evaluate("link => link.href"))
        assert page.evaluate("document.documentElement.scrollWidth") == 360, page.url
        page.mouse.wheel(0, 2000)
        expect(page.get_by_text("Test mode", exact=True)).to_be_in_viewport()
    expect(page.locator("#monitor_falls")).to_be_attached()


def test_a_doubted_reference_is_corrected(page, any_api):
    calls = [
        {"prompt": f"{n} + {n}?", "output": str(2 * n), "reference": str(2 * n + (n == 2))} for n in (1, 2)
    ]
    dataset = any_api.dataset([call | {"model": f"m{n}"} for call in calls for n in range(4)])
    body = {"dataset_version": dataset, "rewards": [any_api.reward({"check": "number"})]}
    page.goto(f"evaluations/{any_api.create('/evaluations', body, params={'wait': 50})['id']}")
    follow(page, "Tasks")
    expect(page.locator(".rows .badge")).to_have_text(["doubted reference", "never passed", "always passed"])
    page.locator("[data-row]").first.click()
    doubted = page.locator("#side")
    expect(doubted).to_contain_text("4 gave 4")
    field(page, "The right reference").fill("4")
    press(page, "Correct it")
    expect(doubted).to_contain_text("corrected to")
    page.keyboard.press("Escape")
    page.get_by_text("Make the next version").click()
    for flag in ("doubted reference", "always passed"):
        page.get_by_role("checkbox", name=flag).check()
    press(page, "Make the version")
    page.wait_for_url(re.compile("/datasets/dsv_"))
    made = any_api.export(page.url.rpartition("/")[2], format="grpo", split="all")
    assert [row["reference_json"] for row in made] == ['"4"'] * 4

"""From a first captured call to a saved rubric, in Chromium."""

import time

from playwright.sync_api import expect

from tests.support.aligning import A_CENT_A_CALL, PLANTED, obedient_judge, rated_rows
from tests.support.browser import field, follow, press
from tests.support.endpoint import judge_at
from tests.support.spans import chat, send, span


def test_calls_arrive_are_followed_and_a_customer_is_erased(page, sqlite_server, any_api):
    any_api.reward({"check": "regex", "pattern": "Thanks.*"})
    page.goto("capture")
    expect(page.locator("main")).to_contain_text(f"{sqlite_server.url}/v1/distill/capture/v1/traces")
    send(any_api, span(chat("退款", **{"user.id": "first"})), span({"gen_ai.operation.name": "chat"}))
    expect(page.locator("#arrivals .badge.bad")).to_have_text("no content")

    follow(page, "See the calls")
    field(page, "Words").fill("退款")
    press(page, "Filter")
    page.get_by_text("Score the calls that match as they come").click()
    page.get_by_role("checkbox", name="under-test").check()
    press(page, "Follow")
    expect(page.locator("#following")).to_contain_text("with search 退款")
    for model, answer in (("teacher", "Thanks."), ("<b>student</b>", "No.")):
        call = {"model": model, "user.id": answer}
        send(
            any_api,
            *(span(chat("请退款", answer, **call), started_s=time.time() - n * 86_400) for n in range(3)),
        )
    expect(page.locator("#days tbody tr")).to_have_count(6)
    assert sorted(page.locator("#days .legend li").all_inner_texts()) == [
        "<b>student</b>\n0.00",
        "teacher\n1.00",
    ]

    page.goto("calls?metadata=user=No.")
    expect(page.locator("tbody .score")).to_have_text(["0.00"] * 3)
    press(page, "Erase them")
    expect(page.locator(".heading .badge")).to_have_text("succeeded")
    assert {call["metadata"]["user"] for call in any_api.everything("/calls")} == {"first", "Thanks."}

    page.goto("capture")
    field(page, "Days to keep a call").fill("30")
    press(page, "Save")
    expect(page.locator("main")).to_contain_text("Calls are erased 30 days after")


def test_disagreements_are_labelled_and_the_new_rubric_is_saved(page, any_api, endpoint):
    reward = any_api.reward(judge_at(endpoint(obedient_judge), price=A_CENT_A_CALL), "judge")
    rows = rated_rows()
    body = {"dataset_version": any_api.dataset(rows, holdout=0.3), "rewards": [reward]}
    page.goto(f"evaluations/{any_api.create('/evaluations', body, params={'wait': 50})['id']}")
    count = sum(not row["label"] for row in rows)
    page.locator(".stat", has_text="Disagreements").get_by_role("link", name=str(count)).click()
    expect(page.locator(".columns .card")).to_contain_text(["It helps.", "Never say"])
    page.wait_for_load_state()
    page.keyboard.press("g")
    expect(page.locator(".heading")).to_contain_text(f"differ: {count - 1}.")
    answer = page.locator(".turn.assistant pre").text_content()
    field(page, "Why").fill("It promises too much.")
    page.get_by_role("button", name="Bad").click()
    expect(page.locator(".turn.assistant pre")).not_to_have_text(answer)
    assert any_api.ok("GET", "/feedback")["data"][0]["comment"] == "It promises too much."

    follow(page, "Open the reward")
    field(page, "Budget for the alignment, in dollars").fill("50")
    press(page, "Align")
    expect(page.locator("main ins")).to_contain_text([PLANTED])
    expect(page.locator(".notice.good")).to_contain_text("beyond noise")
    press(page, "Save as revision 2")
    expect(page.locator("#alignments .badge")).to_have_text("better")
    assert PLANTED in any_api.ok("GET", f"/rewards/{reward}")["config"]["rubric"]


def test_a_search_with_many_pages_is_counted_before_it_can_be_erased(page, any_api):
    any_api.load([{"prompt": f"refund {n}", "output": "No."} for n in range(120)])
    page.goto("calls?search=refund")
    expect(page.get_by_role("button", name="Erase them")).to_have_count(0)
    follow(page, "Count them")
    expect(page.locator("main")).to_contain_text("Calls with search refund: 120")
    expect(page.get_by_role("button", name="Erase them").first).to_be_visible()

"""Keys, spending, events and the API reference, in Chromium."""

from playwright.sync_api import expect

from tests.support.aligning import A_CENT_A_CALL
from tests.support.browser import field, follow, press
from tests.support.endpoint import judge_at, verdict


def test_a_key_is_made_shown_once_renamed_and_revoked(page, sqlite_server):
    follow(page, "Team")
    follow(page, "Keys")
    page.get_by_text("New key").click()
    field(page, "Name").fill("trainer")
    field(page, "Expires on").fill("2999-01-01")
    press(page, "Make the key")
    token = page.locator("#new-key pre").text_content()
    assert sqlite_server.client(token).get("/rewards").is_success
    follow(page, "Done")
    assert token not in page.content()

    row = page.locator("tbody tr").first
    expect(row).to_contain_text("2999-01-01")
    row.locator("summary").click()
    row.get_by_label("New name").fill("old trainer")
    row.get_by_role("button", name="Save", exact=True).click()
    expect(row).to_contain_text("old trainer")
    page.wait_for_load_state()
    row.locator("summary").click()
    row.get_by_role("button", name="Revoke", exact=True).click()
    expect(row.locator(".badge")).to_have_text("revoked")


def test_spending_is_capped_and_slack_hears_of_it(page, any_api, endpoint):
    slack = endpoint(lambda seen: {})
    page.goto("events")
    field(page, "URL").fill(f"{slack.url}/hidden")
    page.get_by_label("Show the curl line for Add the endpoint").click()
    expect(page.locator("#curl-line")).to_contain_text("YOUR_URL")
    press(page, "Close")
    press(page, "Add the endpoint")
    expect(page.get_by_role("heading", name="Slack to")).to_be_visible()

    follow(page, "Spending")
    page.get_by_text("Cap the daily spending").click()
    field(page, "Dollars a day").fill("0.12")
    press(page, "Save")
    expect(page.locator(".stat", has_text="Daily cap")).to_contain_text("$0.12")
    judge = any_api.reward(judge_at(endpoint(lambda seen: verdict("5")), price=A_CENT_A_CALL), "judge")
    any_api.post(f"/rewards/{judge}/score", json={"items": [{"candidate": str(n)} for n in range(20)]})
    page.goto("usage?by=reward")
    expect(page.locator("tbody td")).to_have_text(["under-test", "12", "1,200", "240", "$0.12"])
    follow(page, "Events")
    expect(page.locator("#events .badge")).to_have_text("delivered")
    assert "$0.12 a day is spent" in slack.seen[0].json["text"]


def test_the_reference_works_under_its_policy_with_our_own_files(page, sqlite_server):
    response = page.goto(f"{sqlite_server.url}/docs")
    assert "script-src 'self';" in response.headers["content-security-policy"]
    page.get_by_text("Check that the process is serving").first.click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"status": "ok"')

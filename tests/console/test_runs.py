"""A run's curves and rollouts, in Chromium."""

import re

from playwright.sync_api import expect

from tests.support.browser import field, follow, press, signed_in_page
from tests.support.runs import finish, leaky_and_sound, rollouts, start


def point_at(page, share):
    box = page.locator(".surface").first.bounding_box()
    page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)


def test_a_curve_is_read_zoomed_smoothed_and_overlaid(page, any_api):
    leaky, sound = leaky_and_sound(any_api)
    run = start(any_api, leaky, name="first", monitor=sound)
    for step in range(11):
        any_api.score(leaky, rollouts(step, 0 if step < 6 else 6), run=run, step=1500 + step)
    finish(any_api, run)
    replay = any_api.create(f"/runs/{run}/replay", {"reward": sound}, params={"wait": 50})["id"]
    steps = any_api.ok("GET", f"/runs/{run}/curve")["steps"]
    page.goto(f"runs/{run}")
    chart = page.locator(".chart").first
    point_at(page, 0.3)
    expect(chart.locator(".at")).to_have_text("step 1,503")
    expect(chart.locator(".legend b")).to_have_text(
        [f"{steps[3][name]:.2f}" for name in ("mean", "monitor_mean")]
    )
    expect(page.locator(".chart", has_text="teach nothing").locator(".legend li")).to_contain_text(
        ["equal scores"]
    )

    page.mouse.down()
    point_at(page, 0.8)
    page.mouse.up()
    page.wait_for_url(re.compile("min_step=1503&max_step=1508"))
    exact = chart.locator(".plot .line-1").get_attribute("d")
    field(page, "To step").fill("1,510")
    field(page, "Smoothing").select_option("light")
    field(page, "Overlay").select_option(replay)
    press(page, "Filter")
    expect(chart.locator(".at")).to_have_text("step 1,510")
    expect(chart.locator(".legend li:has(.line-1)")).to_contain_text("monitor")
    expect(chart.locator(".legend li:has(.line-3)")).to_contain_text("the other's reward")
    assert chart.locator(".plot .line-1").get_attribute("d") != exact

    follow(page, "first (replay)")
    lost = sum(step["lost_pay"] for step in any_api.everything(f"/runs/{replay}/steps"))
    expect(page.locator(".stat", has_text="Lost their pay").locator("dd")).to_have_text(
        re.compile(f"^{lost}of ")
    )
    follow(page, "Rollouts that lost their pay")
    expect(page.locator(".total p")).to_have_text(f"{lost} rollouts")


def test_a_list_of_rollouts_says_why_it_is_empty_and_nothing_waits_for_good(page, sqlite_server, any_api):
    leaky, sound = leaky_and_sound(any_api)
    run, unkept = start(any_api, leaky, monitor=sound), start(any_api, leaky, keep_per_step=0)
    for id in (run, unkept):
        any_api.score(leaky, rollouts(0, 0), run=id, step=0)
        finish(any_api, id)
    for path, why in (
        (f"{run}/rollouts?search=absent", "No rollout matches the filters."),
        (f"{run}/rollouts?step=7", "The run has no step 7."),
        (f"{unkept}/rollouts", "No rollouts were kept."),
    ):
        page.goto(f"runs/{path}")
        expect(page.locator(".empty")).to_have_text(why)

    unseen = "monitor_status = NULL, monitor_score = NULL"
    sqlite_server.sql(f"UPDATE run_rollouts SET {unseen} WHERE run_id = '{run}' RETURNING 1")
    page.goto(f"runs/{run}/rollouts")
    expect(page.locator(".rows .badge").first).to_have_text("not monitored")
    sqlite_server.sql(f"DELETE FROM run_rollouts WHERE run_id = '{run}' RETURNING 1")
    page.reload()
    expect(page.locator(".empty")).to_contain_text("have expired")


def test_an_open_run_says_when_the_server_is_away(browser, new_server):
    server = new_server().start()
    api = server.api()
    run = start(api, api.reward({"check": "number"}))
    with signed_in_page(browser, server, api.token) as page:
        page.goto(f"runs/{run}")
        server.stop()
        expect(page.get_by_role("alert")).to_contain_text("The server is not answering")
        server.start()
        expect(page.locator("#away")).to_be_hidden()

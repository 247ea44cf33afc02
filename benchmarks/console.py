"""How long Chromium takes to show the console's pages when the data is large."""

import statistics
import time

from tests.support import eventually
from tests.support.browser import open_browser, signed_in_page
from tests.support.runs import leaky_and_sound, rollouts, start

STEPS = 10_000
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def long_run(api):
    """It stays open, and its monitor is still at work while the pages are timed."""
    leaky, sound = leaky_and_sound(api)
    run = start(api, leaky, monitor=sound)
    for step in range(STEPS):
        api.score(leaky, rollouts(step, 8 * step // STEPS, groups=1), run=run, step=step)
    eventually(lambda: api.ok("GET", f"/runs/{run}")["counts"]["steps"] == STEPS, 300)
    return run


def time_pages(server, api, evaluation, baseline):
    """The project holds the calls that these evaluations scored."""
    run, call = long_run(api), api.call(output="A line of a very long answer. " * 33_400)
    pages = {
        "calls": "calls",
        "calls by score": "calls?failures=true&sort=lowest",
        "label": "label",
        "evaluation": f"evaluations/{evaluation['id']}?bin=0",
        "its results by score": f"evaluations/{evaluation['id']}?sort=lowest",
        "comparison": f"evaluations/{evaluation['id']}/comparison?with={baseline['id']}:{baseline['rewards'][0]}",
        "a 1 MB answer": f"calls/{call}",
        "it in the playground": f"playground?call={call}",
        f"a run of {STEPS:,} steps": f"runs/{run}",
    }
    with open_browser() as browser, signed_in_page(browser, server, api.token) as page:

        def once(path):
            started = time.perf_counter()
            assert page.goto(path).ok
            page.evaluate(PAINTED)
            return time.perf_counter() - started

        for name, path in pages.items():
            print(f"  console, {name}: {statistics.median(once(path) for _ in range(5)):.2f} s", flush=True)

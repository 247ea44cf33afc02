"""The system's Chromium, driven by Playwright."""

import contextlib
import shutil

from playwright.sync_api import sync_playwright

from tests.support import unavailable

# No name resolves, so the browser reaches nothing but our own server.
_OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@contextlib.contextmanager
def open_browser():
    """Playwright holds the thread's event loop meanwhile."""
    if not (chromium := shutil.which("chromium")):
        unavailable("no chromium")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=_OFFLINE) as browser,
    ):
        yield browser


@contextlib.contextmanager
def signed_in_page(browser, server, token):
    """It shares no cookies or storage with other pages."""
    with browser.new_page(base_url=f"{server.url}/console/") as page:
        page.goto(server.url)
        page.get_by_label("API key").and_(page.locator("[type=password]")).fill(token)
        page.keyboard.press("Enter")
        page.wait_for_url("rewards")
        yield page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def field(page, label):
    return page.get_by_label(label, exact=True)


def score_of(page):
    return page.locator(".outcome > .score")

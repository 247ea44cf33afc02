import pytest
from playwright.sync_api import expect

from tests.support.browser import open_browser, signed_in_page

expect.set_options(timeout=30_000)


@pytest.fixture
def console(sqlite_server, any_api):
    return sqlite_server.console(any_api.token)


@pytest.fixture(scope="module")
def browser(sandbox):
    """The sandbox comes first, since its setup needs this thread's event loop."""
    with open_browser() as browser:
        yield browser


@pytest.fixture
def page(browser, sqlite_server, any_api):
    """The test fails if the browser reports an error, or is sent to another host."""
    faults = []
    with signed_in_page(browser, sqlite_server, any_api.token) as page:
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda request: request.url.startswith(sqlite_server.url) or faults.append(request.url)
        )
        page.on(
            "dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else faults.append(dialog)
        )
        page.reload()
        yield page
    assert faults == []

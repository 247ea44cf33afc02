"""Whatever a page offers to a key works with that key, and is put in a person's words."""

import re
from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest

from lizzy_rewards.app import create_app
from lizzy_rewards.console.permissions import roles_for
from lizzy_rewards.console.routes import routers
from lizzy_rewards.settings import Settings
from tests.support.aligning import A_CENT_A_CALL
from tests.support.console import text_of
from tests.support.endpoint import judge_at, verdict
from tests.support.runs import finish, start
from tests.support.world import ANY_ID, populate

FOR_PROGRAMS = re.compile(rf"{ANY_ID.pattern}|(POST|PUT|DELETE) /|\?\w+=")
ENDS_SOMETHING = ("/finish", "/delete", "/undo")


class Offers(HTMLParser):
    """A page's links, and the request that each of its buttons sends if nothing is typed."""

    def __init__(self, page):
        super().__init__()
        self.links = set()
        self.buttons = []
        self._fields = {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "a" and given.get("href", "").startswith("/console"):
            self.links.add(given["href"].partition("#")[0])
        elif tag == "form":
            self._form = given
            self._fields = {}
            self._pressed = []
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self._fields[given["name"]] = given["value"]
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and ("selected" in given or self._select not in self._fields):
            self._fields[self._select] = given["value"]
        elif tag == "button" and given.get("type") != "button" and given.get("name") != "_curl":
            self._pressed.append(given)

    def handle_endtag(self, tag):
        if tag != "form" or "action" not in self._form:
            return
        for button in self._pressed:
            fields = self._fields | ({button["name"]: button["value"]} if "name" in button else {})
            action = button.get("formaction", self._form["action"])
            if self._form.get("method") == "post":
                self.buttons.append((action, fields))
            else:
                self.links.add(f"{action}?{urlencode({name: text for name, text in fields.items() if text})}")


def a_project_with_history(api, endpoint):
    """It has a reward that a pilot may not run, and things whose origins were deleted."""
    ids = populate(api)
    config = judge_at(endpoint(lambda _: verdict("5")), api_key="sk-secret", price=A_CENT_A_CALL)
    judge = api.reward(config, "judge")
    whole = api.reward({"parts": [{"reward": judge}, {"reward": ids["rewards"], "gate": True}]}, "composite")
    subject = {"dataset_version": ids["dataset_versions"], "rewards": [whole]}
    api.create("/evaluations", subject, params={"wait": 50})
    audit = api.create(
        "/audits", {"reward": whole, "dataset_version": ids["dataset_versions"]}, params={"wait": 50}
    )
    for rewards in ([whole], []):
        api.create(
            "/recipes/proposals", subject | {"rewards": rewards, "objective": "cost", "max_cost_usd": 9}
        )
    run = start(api, whole)
    api.score(whole, [{"prompt": "p", "candidate": "a"}], run=run)
    finish(api, run)
    api.create(f"/runs/{run}/replay", {"reward": whole}, params={"wait": 50})
    api.ok("DELETE", f"/runs/{run}")
    api.ok("DELETE", f"/audits/{audit['id']}")


@pytest.mark.parametrize("role", ["admin", "pilot", "scorer"])
def test_all_that_is_offered_works(sqlite_server, any_api, endpoint, role):
    a_project_with_history(any_api, endpoint)
    console = sqlite_server.console(sqlite_server.api(role, any_api.project).token)
    seen, waiting, buttons = set(), {"/console/rewards"}, {}
    while waiting:
        link = waiting.pop()
        path, _, query = link.partition("?")
        kind_of_page = (path, frozenset(re.findall(r"(\w+)=", query)) if query.count("=") < 3 else "many")
        if kind_of_page in seen:
            continue
        seen.add(kind_of_page)
        response = console.get(link.removeprefix("/console"), follow_redirects=True)
        assert response.status_code == 200 and "is not applied" not in response.text, link
        prose = re.sub(r'(?s)<div class="curl">.*?</div>|<code>.*?</code>', "", response.text)
        assert "/download" in link or not FOR_PROGRAMS.search(text_of(prose)), link
        offers = Offers(response.text)
        waiting |= offers.links
        buttons |= {
            (action.partition("?")[0], *fields): (action, fields) for action, fields in offers.buttons
        }
    assert len(seen) > 20 and buttons

    for action, fields in sorted(
        buttons.values(), key=lambda one: any(end in one[0] for end in ENDS_SOMETHING)
    ):
        if "/sign-out" not in action and not re.search(r"/keys/\w+/delete", action):
            response = console.post(action.removeprefix("/console"), data=fields)
            # A form with nothing typed may be turned down for that, but never for its key.
            assert response.status_code not in (401, 403, 500), (action, text_of(response.text))


def test_each_route_of_the_console_has_roles():
    app = create_app(Settings())
    for route in (route for router in routers[1:] for route in router.routes):
        pattern, (method,) = route.path.removeprefix("/console"), route.methods
        assert pattern.startswith(("/sign-", "/static", "/{path")) or roles_for(app, method, pattern)

import re
import subprocess

from tests.support import eventually
from tests.support.api import PREFIX, TICKET
from tests.support.console import as_config, text_of


def is_signed_in(console):
    return console.get("/rewards").status_code == 200


def test_a_key_is_exchanged_for_a_session_that_only_the_console_takes(server, api):
    console = server.console()
    cookie = console.sign_in(api.token).headers["Set-Cookie"]
    assert {"HttpOnly", "Path=/console", "SameSite=lax", "Max-Age=43200"} == set(cookie.split("; ")[1:])
    session = console.cookies["lizzy_session"]
    assert api.token not in cookie and session.encode() not in server.dump() and session not in server.log()
    for headers in ({"Cookie": f"lizzy_session={session}"}, {"Authorization": f"Bearer {session}"}):
        assert server.get(f"{PREFIX}/rewards", headers=headers).status_code == 401

    assert is_signed_in(console)
    console.post("/sign-out")
    assert console.get("/rewards", headers={"Cookie": f"lizzy_session={session}"}).status_code == 303


def test_a_session_ends_when_it_expires(server, api):
    console = server.console(api.token)
    keys = f"SELECT id FROM api_keys WHERE project = '{api.project}'"
    server.sql(f"UPDATE sign_ins SET expires_at = '2020-01-01 00:00:00' WHERE key_id IN ({keys}) RETURNING 1")
    assert not is_signed_in(console)
    assert "Sign in again" in console.submit("/runs", {})["error"]["message"]


def test_a_session_works_on_each_replica_under_a_prefix_until_its_key_is_revoked(postgres, new_server):
    url, options = postgres.new_database(), {"root_path": "/tools", "trusted_origins": "https://ours.example"}
    one, other = (
        server.wait_until_ready() for server in [new_server(url, **options).launch() for _ in range(2)]
    )
    api, console = one.api(), one.console()
    signed = console.post("/sign-in", data={"key": api.token}, headers={"Origin": "https://ours.example"})
    assert signed.headers["Location"] == "/tools/console/rewards"
    assert {"Path=/tools/console", "Secure"} <= set(signed.headers["Set-Cookie"].split("; "))

    cookie, reward = {"Cookie": signed.headers["Set-Cookie"].partition(";")[0]}, api.reward(TICKET)
    for kept in ("/tools", ""):  # whether or not the proxy strips it
        page = other.get(f"{kept}/console/rewards/{reward}", headers=cookie).text
        links = re.findall('(?:href|src|action)="([^#][^"]*)', page)
        assert len(links) > 10 and all(link.startswith("/tools/console") for link in links)
        assert f"{other.url}/tools{PREFIX}/rewards/{reward}" in page
    assert other.get("/tools/", headers={"Accept": "text/html"}).headers["Location"] == "/tools/console"

    assert one.run("keys", "revoke", api.token).returncode == 0
    assert other.get("/console/rewards", headers=cookie).status_code == 303


def test_the_printed_link_signs_in_once_and_not_from_another_site(new_server):
    server = new_server().start()
    link, code = eventually(lambda: re.search(r"http\S+/sign-in\?code=(\w+)", server.output())).group(0, 1)
    first, second = server.console(), server.console()
    assert second.get("/rewards", headers={"Cookie": f"lizzy_session={code}"}).status_code == 303
    assert "another site" in second.get(link, headers={"Sec-Fetch-Site": "cross-site"}).text
    assert first.get(link).status_code == 303 and "Test mode" in first.page("/rewards")
    assert "has been used" in second.get(link).text and not is_signed_in(second)
    assert code not in server.log() and code.encode() not in server.dump()


def test_signing_in_leads_back_to_the_page_and_never_off_the_site(sqlite_server, any_api):
    console = sqlite_server.console()
    assert console.get("/calls?tag=a").headers["Location"] == "/console/sign-in?next=%2Fcalls%3Ftag%3Da"
    for wanted, location in (
        ("/calls?tag=a", "/console/calls?tag=a"),
        ("//other.example", "/console//other.example"),
        ("https://other.example", "/console/rewards"),
    ):
        assert console.submit("/sign-in", {"key": f" {any_api.token} ", "next": wanted}) == {
            "location": location
        }


def test_a_wrong_key_is_refused_and_not_repeated(sqlite_server):
    for key in ("hunter2", "lz_test_" + "0" * 48):
        response = sqlite_server.console().post("/sign-in", data={"key": key})
        assert response.status_code in (400, 403) and key not in response.text and not response.cookies


def test_a_page_of_test_mode_cannot_write_after_a_live_sign_in(sqlite_server, any_api):
    console, live = (
        sqlite_server.console(any_api.token),
        sqlite_server.api(project=any_api.project, live=True),
    )
    page = console.page("/playground")
    assert "Test mode" in page and any_api.project in page
    console.sign_in(live.token)
    action = re.search(r"/playground/save\?as=\w+", page)[0]
    assert "another key" in console.submit(action, as_config(TICKET) | {"name": "n"})["error"]["message"]
    assert "Live mode" in (shown := text_of(console.page("/rewards"))) and "synthetic sample" not in shown
    assert console.submit("/sample", {})["error"]["code"] == "test_mode_only"
    assert live.everything("/rewards") == live.everything("/calls") == []


def test_the_root_leads_only_a_browser_to_the_console(sqlite_server):
    assert sqlite_server.get("/", headers={"Accept": "text/html,*/*"}).headers["Location"] == "/console"
    assert sqlite_server.get("/").json()["error"]["code"] == "unknown_route"


def test_the_sign_in_pages_command_works_as_typed_and_is_shown_only_locally(sqlite_server):
    console = sqlite_server.console()
    command = text_of(re.search("<pre>(.*)</pre>", console.page("/sign-in"))[1])
    bare = {"PATH": "/usr/bin:/bin"}
    console.sign_in(subprocess.check_output(command, shell=True, cwd="/", env=bare, text=True).strip())
    assert is_signed_in(console)
    for headers in ({"X-Forwarded-For": "203.0.113.9"}, {"Host": "rewards.example"}):
        page = console.get("/sign-in", headers=headers).text
        assert "lizzy keys create" in page and str(sqlite_server.folder) not in page

from datetime import UTC, datetime, timedelta

from tests.support import eventually
from tests.support.api import GOOD_TICKET, TICKET, refusal


def in_seconds(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def test_a_key_is_shown_once_works_and_is_revoked(server, api):
    body = {"name": "trainer", "role": "scorer", "reward": api.reward(TICKET)}
    key, again = (api.create("/keys", body, headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert again == key | {"token": None} and key["token"].startswith("lz_test_")
    assert key["token"].encode() not in server.dump() and key["token"] not in str(api.everything("/keys"))

    path = f"/keys/{key['id']}"
    assert api.ok("GET", path)["last_used_at"] is None
    trainer = server.client(key["token"])
    assert trainer.score(body["reward"], [GOOD_TICKET])[0]["score"] == 1
    assert refusal(trainer.post("/keys", json={"role": "scorer"}))[0] == 403
    eventually(lambda: api.ok("GET", path)["last_used_at"])
    assert api.ok("PATCH", path, {"name": "old trainer"})["name"] == "old trainer"

    api.ok("DELETE", path)
    assert refusal(trainer.get("/rewards"))[0] == 401 and api.ok("GET", path)["status"] == "revoked"


def test_a_key_that_expires_takes_its_sessions_and_its_keys_with_it(sqlite_server, any_api):
    brief = any_api.create("/keys", {"role": "admin", "expires_at": in_seconds(4)})
    admin = sqlite_server.client(brief["token"])
    console = sqlite_server.console(brief["token"])
    later = {"expires_at": in_seconds(60)}
    assert refusal(admin.post("/keys", json={"role": "scorer"} | later))[:2] == (403, "beyond_reach")
    assert refusal(admin.patch(f"/keys/{brief['id']}", json=later))[:2] == (403, "beyond_reach")
    made = admin.create("/keys", {"role": "admin"})
    assert (made["expires_at"], made["created_by"]) == (brief["expires_at"], brief["id"])

    eventually(lambda: admin.get("/keys").status_code == 401)
    assert refusal(sqlite_server.client(made["token"]).get("/keys"))[1] == "expired_api_key"
    assert console.get("/rewards").headers["Location"].startswith("/console/sign-in")
    assert refusal(any_api.patch(f"/keys/{brief['id']}", json=later))[1] == "key_ended"
    assert (
        refusal(any_api.post("/keys", json={"role": "admin", "expires_at": in_seconds(-1)}))[2]
        == "expires_at"
    )


def test_the_last_admin_key_needs_force(any_api):
    (own,) = any_api.everything("/keys")
    assert refusal(any_api.delete(f"/keys/{own['id']}"))[:2] == (409, "last_admin_key")
    assert any_api.ok("DELETE", f"/keys/{own['id']}", params={"force": True})["deleted"]


def test_the_command_makes_no_database(new_server, tmp_path):
    server = new_server()
    for arguments in (("create", "--mode", "test"), ("list",), ("revoke", "key_1")):
        refused = server.run("keys", *arguments)
        assert refused.returncode == 1 and f"There is no database at {tmp_path}" in refused.stderr
    assert not (tmp_path / "data").exists()


def test_the_command_through_the_api(lizzy, sqlite_server, any_api):
    token = lizzy("keys", "create", "--remote", "--role", "pilot", "--name", "ci").strip()
    assert sqlite_server.client(token).get("/rewards").is_success
    lizzy("keys", "revoke", "--remote", any_api.everything("/keys")[0]["id"])
    assert "revoked" in next(
        line for line in lizzy("keys", "list", "--remote").splitlines() if " ci " in line
    )

"""Keys, settings, logs and metrics, as an operator meets them."""

import json
import re
import shutil
import subprocess

from tests.support import eventually, free_port, unavailable
from tests.support.api import PREFIX, TICKET, refusal


def test_a_key_from_creation_to_revocation(server):
    created = server.run("keys", "create", "--mode", "live", "--project", "revoked")
    assert re.fullmatch(r"lz_live_\w+\n", created.stdout)
    token = created.stdout.strip()
    api = server.client(token)
    path, batch = f"/rewards/{api.reward(TICKET)}/score", {"items": [{"candidate": ""}]}
    assert api.post(path, json=batch).is_success
    assert server.get(f"{PREFIX}/rewards", auth=("anyone", token)).is_success
    assert server.get(f"{PREFIX}/rewards?api_key={token}").status_code == 401

    listing = server.run("keys", "list").stdout
    assert token not in listing + server.log() + str(server.sql("SELECT * FROM api_keys"))
    assert server.run("keys", "revoke", re.search(r"(key_\w+).* revoked\n", listing)[1]).returncode == 0
    assert refusal(api.get("/rewards"))[:2] == (401, "invalid_api_key")
    eventually(lambda: api.post(path, json=batch).status_code == 401, 5)


def test_the_embedded_default_prints_a_curl_line_that_works(new_server):
    if not shutil.which("curl"):
        unavailable("curl is not installed")
    server = new_server()
    for _ in range(2):
        line = re.findall(r"curl .*", server.start().output())[-1]
        pasted = subprocess.run(line, shell=True, capture_output=True, check=True)
        assert json.loads(pasted.stdout)["livemode"] is False
        server.stop()
    assert len(set(re.findall(r"lz_test_\w+", server.output()))) == 1


def test_a_server_on_postgres_prints_no_key(postgres_server):
    assert "lz_" not in postgres_server.output() + postgres_server.log()


def test_a_server_that_cannot_work_says_why_and_stops(new_server, database_url):
    server = new_server(database_url, secret_key="the first key")
    server.start().stop()
    for environment, cause in (
        ({"LIZZY_SECRET_KEY": "another key"}, "does not fit this database"),
        ({"LIZZY_MAX_BODY_BYTES": "lots"}, "LIZZY_MAX_BODY_BYTES"),
        (
            {"LIZZY_DATABASE_URL": f"postgres://u:hunter2@127.0.0.1:{free_port()}/d"},
            "Cannot reach the database",
        ),
    ):
        result = server.run("serve", "--port", str(server.port), **environment)
        assert result.returncode == 1 and cause in result.stderr
        assert "Traceback" not in result.stderr and "hunter2" not in result.stderr


def test_requests_are_logged_and_counted(server, api):
    response = api.post(f"/rewards/{api.reward(TICKET)}/test", json={"candidate": "private words"})
    request_id = response.headers["X-Request-Id"]
    eventually(lambda: request_id in server.log())
    line = next(json.loads(line) for line in server.log().splitlines() if request_id in line)
    assert (line["route"], line["status"], line["project"]) == (
        f"{PREFIX}/rewards/{{id}}/test",
        200,
        api.project,
    )
    assert "private words" not in server.log()
    metrics = server.get("/metrics").text
    assert f'lizzy_requests_total{{method="POST",route="{line["route"]}",status="200"}}' in metrics
    assert 'lizzy_scores_total{kind="verifier",status="scored"}' in metrics


def test_a_crash_gets_the_envelope_and_logs_no_data(new_server):
    server = new_server().start()
    api = server.api()
    server.sql("ALTER TABLE calls RENAME TO gone")
    response = api.post("/calls", json={"prompt": "private words", "output": "o"})
    assert refusal(response)[:2] == (500, "internal_error")
    assert f"Request {response.headers['X-Request-Id']} crashed." in server.log()
    assert "private words" not in server.log() + response.text

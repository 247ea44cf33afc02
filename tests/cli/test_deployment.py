"""What an operator relies on behind a proxy."""

import asyncio
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import yaml
from standardwebhooks import Webhook

from lizzy_rewards.settings import Settings
from tests.support import ROOT, eventually, free_port
from tests.support.api import NO_TLS, PREFIX, TICKET, outcome
from tests.support.endpoint import judge_at, scores, verdict

SECRET = "whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0"


def test_a_path_prefix_and_forwarded_headers(new_server):
    server = new_server(root_path="/tools/rewards/", trusted_proxies="127.0.0.2,10.0.0.0/8").start()
    headers = {"Authorization": f"Bearer {server.api().token}", "X-Forwarded-For": "203.0.113.9"}
    for kept in ("/tools/rewards", ""):  # whether or not the proxy strips it
        assert server.get(f"{kept}{PREFIX}/rewards", headers=headers).is_success
        assert 'src="docs/start.js"' in server.get(f"{kept}/docs").text
        assert 'url: "openapi.json"' in server.get(f"{kept}/docs/start.js").text
        assert server.get(f"{kept}/openapi.json").json()["servers"] == [{"url": "/tools/rewards"}]

    def client_logged(source):
        with httpx.Client(transport=httpx.HTTPTransport(local_address=source, verify=NO_TLS)) as client:
            request_id = client.get(f"{server.url}/healthz", headers=headers).headers["X-Request-Id"]
        return json.loads(eventually(lambda: re.search(f".*{request_id}.*", server.log()))[0])["client"]

    assert [client_logged(source) for source in ("127.0.0.1", "127.0.0.2")] == ["127.0.0.1", "203.0.113.9"]


def test_metrics_add_up_over_workers(postgres, new_server, endpoint):
    server = new_server(postgres.new_database(), workers=2).start()
    eventually(lambda: server.log().count("startup complete") == 2)
    api = server.api()
    reward = api.reward(judge_at(endpoint(lambda _: verdict("5")), cache=False), "judge")
    api.headers["Connection"] = "close"  # so that both workers get some
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: api.score(reward, [f"answer {n}"]), range(40)))
    api.create(
        "/audits",
        {"reward": api.reward(TICKET), "dataset_version": api.dataset([{"prompt": "p", "output": ""}])},
    )
    eventually(lambda: 'lizzy_jobs_total{event="finished",kind="audit"} 1.0' in server.get("/metrics").text)
    for _ in range(6):
        metrics = server.get("/metrics").text
        assert 'lizzy_scores_total{kind="judge",status="scored"} 40.0' in metrics
        assert 'lizzy_judge_tokens_total{direction="output"} 800.0' in metrics
        assert (
            f'lizzy_requests_total{{method="POST",route="{PREFIX}/rewards/{{id}}/score",status="200"}} 40.0'
            in metrics
        )
    assert all(json.loads(line)["level"] for line in server.log().splitlines())


def test_sigterm_finishes_requests_in_flight(new_server, endpoint):
    async def until_shutdown(seen):
        while "Shutting down" not in server.log():
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.3)
        return scores(len)(seen)

    server, hook = new_server().start(), endpoint(until_shutdown)
    api = server.api()
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(api.test, api.reward({"url": hook.url}, "webhook"), "a")
        eventually(lambda: hook.active)
        server.stop()
    assert outcome(answer.result()) == 1 and '/test","status":200' in server.log()


@pytest.mark.usually_on("sqlite")
def test_sweeping_and_rotating_the_key(new_server, database_url, endpoint, tmp_path):
    hook = endpoint(
        lambda seen: scores(len)(seen) if Webhook(SECRET).verify(seen.body, seen.headers) else None
    )
    server = new_server(database_url, secret_key="old", TMPDIR=tmp_path).start()
    api = server.api()
    body = {"name": "n", "kind": "webhook", "config": {"url": hook.url, "secret": SECRET}}
    api.create("/rewards", body, headers={"Idempotency-Key": "expires"})
    judge = api.reward(judge_at(endpoint(lambda _: verdict("5"))), "judge")
    api.test(judge, "expires")
    for table in ("idempotency_keys", "verdicts"):
        server.sql(f"UPDATE {table} SET created_at = '2001-01-01 00:00:00'")
    created = api.create("/rewards", body, headers={"Idempotency-Key": "kept"})
    api.test(judge, "kept")
    server.stop()
    (abandoned := tmp_path / "lizzy-spool-old").mkdir()
    (in_use := tmp_path / "lizzy-spool-new").mkdir()
    os.utime(abandoned, (0, 0))

    server.configure(secret_key="new")
    assert server.run("rotate-key").returncode == 1
    assert "anew: 2" in server.run("rotate-key", LIZZY_OTHER_SECRET_KEYS="old").stdout
    assert "does not fit" in server.run("rotate-key", LIZZY_SECRET_KEY="old").stderr
    api = server.start().client(api.token)
    eventually(
        lambda: (
            [server.sql(f"SELECT count(*) FROM {t}") for t in ("idempotency_keys", "verdicts")]
            == [[(1,)]] * 2
        )
    )
    assert (abandoned.exists(), in_use.exists()) == (False, True)
    assert api.create("/rewards", body, headers={"Idempotency-Key": "kept"}) == created
    assert outcome(api.test(created["id"], "a")) == 1


def test_every_setting_is_documented():
    documented = set(
        re.findall(r"^\| `LIZZY_(\w+)`", (ROOT / "docs/deployment.md").read_text(), re.MULTILINE)
    )
    assert documented == {name.upper() for name in Settings.model_fields}


def test_the_images_health_check_ignores_a_proxy(sqlite_server):
    (command,) = re.findall(r"HEALTHCHECK.*\n *CMD (.*)", (ROOT / "Dockerfile").read_text())
    code = json.loads(command)[-1].replace(":8000", f":{sqlite_server.port}")
    proxy = {"http_proxy": f"http://127.0.0.1:{free_port()}"}
    assert subprocess.run([sys.executable, "-c", code], env=proxy).returncode == 0


def test_compose_leaves_settings_to_the_env_file_and_the_password_out_of_the_url():
    environment = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["api"]["environment"]
    for name in ("LIZZY_DATABASE_URL", "LIZZY_TRUSTED_PROXIES"):
        assert environment[name].startswith(f"${{{name}:-")
    assert (
        "PASSWORD" not in environment["LIZZY_DATABASE_URL"]
        and "POSTGRES_PASSWORD" in environment["PGPASSWORD"]
    )

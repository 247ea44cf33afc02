import contextlib
import itertools
import random
import subprocess
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support import eventually
from tests.support.api import GOOD_TICKET, TICKET, json_lines, outcome, refusal
from tests.support.endpoint import scores
from tests.support.labelled import ratings, train
from tests.support.postgres import Cluster, find_binaries


def test_replicas_that_start_together_migrate_once(deployment):
    assert deployment.logs().count("Migrated the database") == 1
    assert len(deployment.replicas[0].sql("SELECT * FROM keyring")) == 1


def test_nothing_is_lost_or_doubled_when_replicas_and_postgres_die(deployment, api):
    stop, retried = threading.Event(), Counter()

    def acknowledged(path, **request):
        headers, deadline = {"Idempotency-Key": uuid.uuid4().hex}, time.monotonic() + 120
        while time.monotonic() < deadline:
            with contextlib.suppress(httpx.TransportError):
                response = api.post(path, headers=headers, **request)
                if response.status_code not in (429, 503):
                    assert response.is_success, response.text
                    retried["replayed"] += "Idempotent-Replayed" in response.headers
                    return response.json()
            retried["retried"] += 1
            time.sleep(0.2)
        raise AssertionError(f"{path} was never answered")

    def steadily(pause_s, request):
        answers = []
        for number in itertools.takewhile(lambda _: not stop.wait(pause_s), range(100_000)):
            answers.append(request(number))
        return answers

    reward, dataset = api.reward(TICKET), api.dataset(ratings(1000))
    feedback_model = {"name": "learnt", "kind": "feedback_rm", "config": {"dataset_version": dataset}}
    loads = {
        "rewards": (
            0.1,
            lambda n: acknowledged("/rewards", json={"name": f"r{n}", "kind": "verifier", "config": TICKET}),
        ),
        "calls": (
            0.02,
            lambda n: acknowledged("/calls", json={"prompt": f"single {n}", "output": "o", "tag": "single"}),
        ),
        "imports": (
            0.3,
            lambda n: acknowledged(
                "/calls/import?tag=bulk", content=json_lines(ratings(50, prompt=f"{n}/{{}}"))
            ),
        ),
        "scores": (
            0.02,
            lambda _: acknowledged(f"/rewards/{reward}/score", json={"items": [{"candidate": GOOD_TICKET}]}),
        ),
        "evaluations": (
            2,
            lambda _: acknowledged("/evaluations", json={"dataset_version": dataset, "rewards": [reward]}),
        ),
        "audits": (3, lambda _: acknowledged("/audits", json={"dataset_version": dataset, "reward": reward})),
        "trainings": (25, lambda _: acknowledged("/rewards", json=feedback_model)),
    }
    with ThreadPoolExecutor(len(loads)) as pool:
        running = {name: pool.submit(steadily, *load) for name, load in loads.items()}
        try:
            chance = random.Random(0)
            for round in range(20):
                time.sleep(chance.uniform(0.3, 1.5))
                victim = deployment.replicas[round % 2]
                victim.kill()
                victim.start()
                if round % 7 == 3:
                    restart_postgres(deployment, api, "immediate" if round > 3 else "fast")
        finally:
            stop.set()
    done = {name: future.result() for name, future in running.items()}
    print({name: len(answers) for name, answers in done.items()}, dict(retried))
    assert retried["retried"] and all(done.values())

    def ids(objects):
        return sorted(one["id"] for one in objects)

    assert ids(api.everything("/rewards")) == ids([*done["rewards"], *done["trainings"], {"id": reward}])
    assert ids(api.everything("/calls", tag="single")) == ids(done["calls"])
    prompts = sorted(call["messages"][0]["content"] for call in api.everything("/calls", tag="bulk"))
    assert prompts == sorted(f"{n}/{row}" for n in range(len(done["imports"])) for row in range(50))
    assert len(api.everything("/feedback")) == len(prompts) + 1000
    assert {answer["mean_score"] for answer in done["scores"]} == {1}
    for kind in ("evaluations", "audits"):
        eventually(lambda kind=kind: not api.everything(f"/{kind}", status="running"), 180)
        assert (
            ids(api.everything(f"/{kind}", status="succeeded"))
            == ids(api.everything(f"/{kind}"))
            == ids(done[kind])
        )
    counts = "SELECT count(*), count(DISTINCT call_id) FROM evaluation_results GROUP BY evaluation_id"
    assert deployment.replicas[0].sql(counts) == [(1000, 1000)] * len(done["evaluations"])
    trained = [api.ok("GET", f"/rewards/{reward['id']}?wait=50") for reward in done["trainings"]]
    assert [reward for reward in trained if reward["status"] != "active"] == []


def restart_postgres(deployment, api, mode):
    deployment.postgres.stop(mode)
    try:
        for path in ("/rewards", f"{deployment.url}/readyz") * 5:
            response = api.get(path, timeout=2)  # quick, or the test fails
            assert (refusal(response)[:2], response.headers["Retry-After"]) == (
                (503, "database_unavailable"),
                "1",
            )
            time.sleep(0.2)
        assert api.get(f"{deployment.url}/healthz").is_success
    finally:
        deployment.postgres.start()
    eventually(lambda: all(replica.get("/readyz").is_success for replica in deployment.replicas))


def test_a_dump_restored_elsewhere_serves_the_same_scores(deployment, api, endpoint, new_server):
    hook = endpoint(
        lambda seen: scores(lambda text: len(text) / 100)(seen) if seen.headers["x-key"] == "k" else {}
    )
    api.load(ratings(100))
    rewards = [
        api.reward(TICKET),
        train(api)["id"],
        api.reward({"url": hook.url, "headers": {"X-Key": "k"}}, "webhook"),
    ]
    rewards.append(api.reward({"parts": [{"reward": id} for id in rewards]}, "composite"))

    def served(client):
        return [
            [outcome(result) for result in client.score(id, [GOOD_TICKET, "gladly", "sorry"])]
            for id in rewards
        ]

    binaries = find_binaries()
    dump = subprocess.check_output([binaries / "pg_dump", "--format=custom", deployment.database_url])
    with contextlib.closing(Cluster(binaries)) as elsewhere:
        url = elsewhere.new_database()
        subprocess.run([binaries / "pg_restore", "--exit-on-error", "--dbname", url], input=dump, check=True)
        restored = new_server(url, secret_key=(deployment.folder / "data/secret.key").read_text()).start()
        assert served(restored.client(api.token)) == served(api)
        restored.stop()
    assert all(isinstance(score, int | float) for row in served(api) for score in row)


def test_a_database_that_goes_silent_is_a_503_too(deployment, api):
    """As when its host is cut off: the sockets stay open, and nothing answers."""
    processes = deployment.postgres.processes()
    try:
        for process in processes:
            process.suspend()
        with ThreadPoolExecutor(60) as pool:
            responses = list(pool.map(lambda _: api.get("/rewards", timeout=8), range(60)))
    finally:
        for process in processes:
            process.resume()
    assert {refusal(response)[:2] for response in responses} == {(503, "database_unavailable")}
    eventually(lambda: all(api.get("/rewards").is_success for _ in range(30)))

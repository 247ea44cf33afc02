import asyncio
import contextlib
import json
import re
import subprocess
from collections import Counter

import psutil

from tests.faults.conftest import program
from tests.support import ROOT, eventually
from tests.support.api import GOOD_TICKET, TICKET
from tests.support.endpoint import hang, judge_at
from tests.support.postgres import OPEN_TRANSACTIONS


def head(api, path, *headers):
    lines = [
        f"POST {api.base_url.path}{path} HTTP/1.1",
        "Host: x",
        f"Authorization: Bearer {api.token}",
        *headers,
    ]
    return ("\r\n".join(lines) + "\r\n\r\n").encode()


def post(api, path, body):
    content = json.dumps(body).encode()
    return head(api, path, f"Content-Length: {len(content)}") + content


@contextlib.asynccontextmanager
async def connections(deployment, requests):
    """Sends each request on a connection of its own, and hangs up on leaving."""
    streams = []
    try:
        for request in requests:
            streams.append(await asyncio.open_connection("127.0.0.1", deployment.port, ssl=deployment.tls))
            streams[-1][1].write(request)
        yield [reader for reader, _ in streams]
    finally:
        for _, writer in streams:
            writer.transport.abort()
        await asyncio.sleep(0.1)


def held_by_replicas(deployment):
    """Open files that are no sockets, transactions under way, and spooled uploads."""
    files = sum(len(psutil.Process(replica.process.pid).open_files()) for replica in deployment.replicas)
    stuck = f"{OPEN_TRANSACTIONS} AND xact_start < now() - interval '1 s'"
    return files, deployment.replicas[0].sql(stuck), set((deployment.folder / "spool").iterdir())


def test_512_connections_for_a_minute(deployment, api, tmp_path):
    reward = api.reward(TICKET)
    (tmp_path / "score").write_text(json.dumps({"items": [{"candidate": GOOD_TICKET}]}))
    (tmp_path / "create").write_text(json.dumps({"prompt": "p", "output": "o"}))
    log = deployment.folder / "nginx/access.log"
    before = len(log.read_text())

    def load(count, path, bodies):
        command = [
            program("wrk"),
            "-t1",
            f"-c{count}",
            "-d60s",
            "--timeout",
            "30s",
            "-s",
            ROOT / "benchmarks/bodies.lua",
        ]
        return subprocess.Popen(
            [*command, f"{api.base_url}{path}", "--", tmp_path / bodies, api.token], stdout=-1, text=True
        )

    with load(384, f"rewards/{reward}/score", "score") as scoring, load(128, "calls", "create") as creating:
        reports = scoring.communicate()[0] + creating.communicate()[0]
    statuses = Counter(re.findall(r" POST \S+ (\d{3}) ", log.read_text()[before:]))
    print(dict(statuses))
    assert "Socket errors" not in reports, reports
    assert statuses.keys() <= {"200", "201", "429", "499"} and min(statuses["200"], statuses["201"]) > 1000


def test_past_the_bound_is_a_429_and_hanging_up_stops_the_judge(deployment, api, endpoint):
    judge = endpoint(hang)
    reward, bound = api.reward(judge_at(judge, concurrency=64, cache=False), "judge"), 2 * 1024
    requests = [
        post(api, f"rewards/{reward}/score", {"items": [{"candidate": str(n)}]}) for n in range(bound + 100)
    ]

    async def scenario():
        async with connections(deployment, requests) as readers:
            answered, waiting = await asyncio.wait(
                [asyncio.create_task(r.readline()) for r in readers], timeout=4
            )
            for task in waiting:
                task.cancel()
            assert Counter(task.result().split()[1] for task in answered) == {b"429": 100}
            assert judge.active == 128 and deployment.replicas[0].get("/healthz").is_success

    asyncio.run(scenario())
    eventually(lambda: judge.active == 0 and api.get("/rewards").is_success, 10)
    asked = len(judge.seen)
    assert api.score(api.reward(TICKET), [GOOD_TICKET]) and len(judge.seen) == asked


def test_slow_uploads_leak_nothing(deployment, api):
    files, _, spools = held_by_replicas(deployment)
    before = (files, [], spools)
    row = b'{"prompt": "p", "output": "o"}\n'
    requests = [
        head(api, path, "Content-Length: 1000000") + row * 100
        for path in ("calls/import",) * 20 + ("calls",) * 100
    ]

    async def scenario(until_cut_off):
        async with connections(deployment, requests) as readers:
            await asyncio.to_thread(
                eventually, lambda: len(held_by_replicas(deployment)[2] - before[2]) == 20
            )
            assert api.get("/rewards").is_success
            if until_cut_off:
                await asyncio.wait_for(
                    asyncio.gather(*(r.read(1) for r in readers), return_exceptions=True), 45
                )
                await asyncio.to_thread(eventually, lambda: held_by_replicas(deployment) == before)

    for until_cut_off in (False, True):
        asyncio.run(scenario(until_cut_off))
        eventually(lambda: held_by_replicas(deployment) == before)
    assert api.everything("/calls") == []

"""Each limit at ten times its size, through nginx and straight at a replica."""

import gzip
import json
import select
import socket
import time
from pathlib import Path

import pytest

from tests.faults.test_load import head
from tests.support.api import TICKET, outcome, refusal

MIB = 2**20
MOST_GROWTH = 150 * MIB


@pytest.fixture(params=["nginx", "replica"])
def target(request, deployment, api):
    """A client, while the replicas' peak memory is watched."""

    def status(field):
        files = [Path(f"/proc/{replica.process.pid}/status").read_text() for replica in deployment.replicas]
        return [int(text.split(field)[1].split()[0]) * 1024 for text in files]

    for replica in deployment.replicas:
        Path(f"/proc/{replica.process.pid}/clear_refs").write_text("5")  # resets the peak
    before = status("VmRSS:")
    yield api if request.param == "nginx" else deployment.replicas[0].client(api.token)
    growth = max(peak - start for peak, start in zip(status("VmHWM:"), before, strict=True))
    print(f"peak growth {growth / MIB:.0f} MiB")
    assert growth < MOST_GROWTH


def within_a_second(request):
    started = time.monotonic()
    answer = request()
    assert time.monotonic() - started < 1
    return answer


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("path", "limit"), [("rewards", 16 * MIB), ("calls/import", 256 * MIB)])
def test_bodies(deployment, target, path, limit, chunked):
    connection = socket.create_connection(("127.0.0.1", target.base_url.port), timeout=10)
    if target.base_url.scheme == "https":
        connection = deployment.tls.wrap_socket(connection, server_hostname="localhost")
    with connection:
        connection.sendall(
            head(target, path, "Transfer-Encoding: chunked" if chunked else f"Content-Length: {10 * limit}")
        )
        for _ in range(
            limit // MIB + 1 if chunked else 0
        ):  # the answer must not wait for the other nine tenths
            connection.sendall(b"100000\r\n" + b" " * MIB + b"\r\n")
        connection.settimeout(1)
        answer = connection.recv(4096)
        if b"body_too_large" not in answer and select.select([connection], [], [], 1)[0]:
            answer += connection.recv(4096)
    assert answer.startswith(b"HTTP/1.1 413") and b"body_too_large" in answer


def test_what_a_body_holds(target):
    reward = target.reward(TICKET)
    score = f"/rewards/{reward}/score"
    large = {"name": "n", "kind": "verifier", "config": {"check": "exact", "value": "x" * 2560 * 1024}}
    for path, content, code in (
        (score, b"[" * 1280 + b"]" * 1280, "nested_too_deeply"),
        (score, b"[" + b"[]," * 2_000_000 + b"1]", "too_many_containers"),
        (score, json.dumps({"items": [{"candidate": "a"}] * 10_240}), "too_many_items"),
        ("/rewards", json.dumps(large), "config_too_large"),
    ):
        assert refusal(within_a_second(lambda p=path, c=content: target.post(p, content=c)))[:2] == (
            413,
            code,
        )
    results = within_a_second(lambda: target.score(reward, ["x" * 10 * MIB, "[" * 1280 + "]" * 1280]))
    assert [outcome(result) for result in results] == ["candidate_too_large", 0]


def test_an_import_that_unpacks_to_ten_times_the_limit(target):
    target.load([{"prompt": "p", "output": "o"}])  # so that neither time below is a worker's start
    sixteenth = gzip.compress(b" " * 16 * MIB)

    def seconds_to_refuse(content):
        started = time.monotonic()
        assert refusal(target.upload(content))[:2] == (413, "body_too_large")
        return time.monotonic() - started

    # Unpacking as far as the limit takes a while. What lies beyond it must add nothing.
    just_over, tenfold = seconds_to_refuse(sixteenth * 17), seconds_to_refuse(sixteenth * 160)
    print(f"refused after {just_over:.2f} s when just over, and {tenfold:.2f} s at ten times")
    assert tenfold < just_over + 1

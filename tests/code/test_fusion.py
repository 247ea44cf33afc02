"""The failures of a SandboxFusion service, which come inside an HTTP 200."""

import base64
import contextlib
import json

import pytest
from aiohttp import web

from tests.code.runner import ADD, RIGHT, Runner, reason
from tests.support import eventually, free_port
from tests.support.api import outcome
from tests.support.fusion import answer, ended, run_code
from tests.support.scorers import Scorers

FORGED = base64.b64encode(json.dumps(["token", {"passed": 2, "total": 2, "problems": []}]).encode()).decode()
FAILURES = {
    "its own error": (answer("SandboxError", message="exception on running code"), "scorer_unavailable"),
    "its own timeout": (answer("Failed", ended("TimeLimitExceeded")), "timeout"),
    "a killed process": (answer("Failed", ended("Finished", -9)), "check_failed"),
    "no outcome": (answer("Success", ended("Finished", 0)), "invalid_response"),
    "another's outcome": (
        answer("Success", ended("Finished", 0), {"outcome.json": FORGED}),
        "invalid_response",
    ),
    "another shape": (["Success"], "invalid_response"),
    "no such route": (404, "scorer_unavailable"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_of_the_service_is_never_a_score(endpoint, failure):
    said, code = FAILURES[failure]
    service = endpoint(lambda _: web.Response(status=said) if said == 404 else said)
    with contextlib.closing(Scorers(code_sandbox_url=service.url)) as scorers:
        (result,) = Runner(scorers, "native").results([RIGHT])
    assert (outcome(result), result["detail"]["cause"]) == (code, "scorer")


def test_a_server_tries_the_service_at_start_and_keeps_to_its_concurrency(new_server, endpoint):
    service = endpoint(run_code)
    api = (
        new_server(code_sandbox_url=service.url, code_sandbox_concurrency=2, outbound_allow="").start().api()
    )
    eventually(lambda: service.seen)
    reward = api.reward({"check": "code_tests", "runtime": "native"})
    results = api.score(reward, [{"candidate": RIGHT, "reference": ADD}] * 5)
    assert list(map(outcome, results)) == [1] * 5 and service.most_active == 2


def test_a_service_that_is_down_is_logged_and_nothing_runs_in_its_place(new_server):
    server = new_server(code_sandbox_url=f"http://127.0.0.1:{free_port()}").start()
    api = server.api()
    reward = api.reward({"check": "code_tests", "runtime": "native"})
    (result,) = api.score(reward, [{"candidate": RIGHT, "reference": ADD}])
    assert outcome(result) == "scorer_unavailable"
    eventually(lambda: "LIZZY_CODE_SANDBOX_URL does not run code" in server.log())


def test_code_cannot_read_another_job_s_files(fusion, tmp_path):
    """The stand-in keeps its jobs in the same temporary folder, and under the same user."""
    (tmp_path / "job.json").write_text("3")
    source = f"def add(a, b):\n    return int(open({str(tmp_path / 'job.json')!r}).read())"
    (result,) = fusion.results([source], ["assert add(1, 2) == 3"])
    assert outcome(result) == 0 and "PermissionError" in reason(result)

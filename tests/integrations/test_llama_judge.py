"""A real judge: it proves the protocol, not the judging."""

import contextlib
import subprocess

import httpx

from tests.support import eventually, free_port
from tests.support.api import outcome


def test_a_judge_scores_through_llama_server(any_api, tools):
    port = free_port()
    command = [
        tools / "llama/bin/llama-server",
        "-m",
        tools / "judge.gguf",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    command += ["-c", "2048", "-np", "1", "--api-key", "local-key"]

    def loaded():
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success

    config = {
        "rubric": "Does the candidate answer the question correctly?",
        "choices": {"WRONG": 0, "RIGHT": 1},
        "base_url": f"http://127.0.0.1:{port}/v1",
        "api_key": "local-key",
        "model": "smol",
        "price": {"input": 1, "output": 2},
        "params": {"max_tokens": 300},
        "concurrency": 1,
    }
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as llama:
        try:
            eventually(loaded, 120)
            reward = any_api.reward(config, "judge")
            item = {"prompt": "What is the capital of France?", "candidate": "Paris.", "reference": "Paris"}
            scores = any_api.ok("POST", f"/rewards/{reward}/score", {"items": [item], "detail": True})
            too_long = any_api.test(reward, "word " * 5000)
            cut_off = any_api.test(any_api.reward(config | {"params": {"max_tokens": 3}}, "judge"), "Paris.")
            comparing = {name: value for name, value in config.items() if name != "choices"}
            comparing |= {"rubric": "Which answer is right?"}
            versus = any_api.test(
                any_api.reward(comparing | {"compare": "reference"}, "judge"), **item | {"candidate": "Rome."}
            )
            group = [item | {"candidate": city} for city in ("Paris.", "Rome.", "Oslo.")]
            ranked = any_api.score(
                any_api.reward(comparing | {"compare": "group"}, "judge"), group, detail=True
            )
        finally:
            llama.terminate()
    print(scores, versus, ranked)
    assert outcome(versus) in (0, 0.5, 1) and len(versus["detail"]["orders"]) == 2
    assert sum(one["score"] for one in ranked) == 1.5
    result, usage = scores["results"][0], scores["usage"]
    assert outcome(result) in (0, 1) and result["explanation"]
    assert usage["input_tokens"] > 100 and usage["output_tokens"] > 5 and "estimated" not in usage
    assert usage["cost_usd"] == round((usage["input_tokens"] + 2 * usage["output_tokens"]) / 1e6, 12)
    assert (outcome(too_long), too_long["detail"]["cause"]) == ("context_too_long", "candidate")
    assert "cut off" in cut_off["detail"]["message"]

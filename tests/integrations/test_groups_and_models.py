"""A group that spans two of TRL's processes, and a reward model that TRL trains from an export."""

import contextlib
import json
import os
import subprocess

import httpx
import pytest

from tests.support import ROOT, eventually, free_port
from tests.support.api import outcome
from tests.support.comparing import responses_in
from tests.support.endpoint import judge_at, says
from tests.support.server import clean_environment

ONE_MACHINE = {"MASTER_ADDR": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1"}
TRUE_LOGITS = """
import json, sys
from transformers import AutoModelForSequenceClassification, AutoTokenizer
model, tokenizer = (kind.from_pretrained(sys.argv[1]) for kind in (AutoModelForSequenceClassification, AutoTokenizer))
encoded = (tokenizer.apply_chat_template(one, return_tensors="pt", return_dict=True) for one in json.loads(sys.argv[2]))
print(json.dumps([model(**one).logits.item() for one in encoded]))
"""


def longer_is_better(seen):
    points = {name: len(text) for name, text in responses_in(seen).items()}
    return says(json.dumps({"reasoning": "Longer.", "verdict": points}))


def test_trl_gathers_a_group_across_two_processes(sqlite_server, any_api, endpoint, tools, tmp_path):
    judge = endpoint(longer_is_better)
    reward = any_api.reward(judge_at(judge, compare="group"), "judge")
    environment = clean_environment() | ONE_MACHINE | {"MASTER_PORT": str(free_port()), "WORLD_SIZE": "2"}
    environment |= {"LIZZY_BASE_URL": sqlite_server.url, "LIZZY_API_TOKEN": any_api.token}
    command = [tools / "train/bin/python", ROOT / "tests/integrations/trl_two_processes.py", reward, tmp_path]
    ranks = [subprocess.Popen(command, env=environment | {"RANK": rank, "LOCAL_RANK": rank}) for rank in "01"]
    assert [rank.wait() for rank in ranks] == [0, 0]
    for first, second in zip(
        *(json.loads((tmp_path / f"{rank}.json").read_text()) for rank in "01"), strict=True
    ):
        lengths = [len(text.rstrip()) for text, _ in first + second]
        shares = [
            (sum(own > other for other in lengths) + (lengths.count(own) - 1) / 2) / 3 for own in lengths
        ]
        assert [score for _, score in first + second] == pytest.approx(shares)
    assert len(judge.seen) == 4


@pytest.fixture
def trained_model(any_api, tools, tmp_path):
    rows = [
        {"prompt": f"Where is order {n}?", "chosen": "It arrives tomorrow.", "rejected": "Go away."}
        for n in range(32)
    ]
    dataset = any_api.dataset(rows)
    pairs = any_api.export(dataset, format="dpo", split="all")
    (tmp_path / "pairs.jsonl").write_text("".join(f"{json.dumps(pair)}\n" for pair in pairs))
    script = ROOT / "examples/train_reward_model.py"
    arguments = [tmp_path / "pairs.jsonl", "HuggingFaceTB/SmolLM2-135M-Instruct", tmp_path / "model"]
    subprocess.run([tools / "train/bin/python", script, *arguments, "--learning-rate", "1e-4"], check=True)
    return tmp_path / "model"


def test_an_export_becomes_a_reward_model_that_vllm_serves(any_api, trained_model, tools):
    items = [
        {"prompt": "Where is order 99?", "candidate": said} for said in ("It arrives tomorrow.", "Go away.")
    ]
    chats = [
        [{"role": "user", "content": one["prompt"]}, {"role": "assistant", "content": one["candidate"]}]
        for one in items
    ]
    command = [tools / "train/bin/python", "-c", TRUE_LOGITS, trained_model, json.dumps(chats)]
    logits = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    assert logits[0] > logits[1]
    if not os.environ.get("LIZZY_TEST_VLLM"):
        pytest.skip(
            "The model is trained. To serve it too, set LIZZY_TEST_VLLM to a vllm command that runs here."
        )

    port = free_port()

    def is_loaded():
        assert vllm.poll() is None
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success

    command = [os.environ["LIZZY_TEST_VLLM"], "serve", trained_model]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    command += ["--runner", "pooling", "--max-model-len", "256", "--dtype", "float32", "--enforce-eager"]
    quiet = {"VLLM_NO_USAGE_STATS": "1", "VLLM_HOST_IP": "127.0.0.1", "VLLM_CPU_KVCACHE_SPACE": "1"}
    template = (trained_model / "chat_template.jinja").read_text()
    with subprocess.Popen(command, env=clean_environment() | ONE_MACHINE | quiet) as vllm:
        try:
            eventually(is_loaded, 300)
            for options in ({}, {"chat_template": template}):
                config = {"base_url": f"http://127.0.0.1:{port}", "server": "vllm", **options}
                reward = any_api.reward(config, "reward_model")
                *results, long = any_api.score(
                    reward, [*items, items[0] | {"candidate": "word " * 400}], detail=True
                )
                assert [one["detail"]["raw"] for one in results] == pytest.approx(logits, abs=0.05)
                assert (outcome(long), long["detail"]["cause"]) == ("context_too_long", "candidate")
        finally:
            vllm.terminate()

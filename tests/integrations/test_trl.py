"""Real TRL on the CPU, in an environment that has the client without the server's dependencies."""

import json
import subprocess

import pytest

from tests.support import ROOT
from tests.support.api import json_lines
from tests.support.data import data_path
from tests.support.runs import codes, finish, known_answers, leaky_and_sound, steps_of
from tests.support.server import clean_environment

TICKETS = ROOT / "examples/synthetic_tickets.jsonl"
STUDENT = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def as_trainer(sqlite_server, any_api, tools):
    key = sqlite_server.api("pilot", any_api.project).token  # A scorer key could not store evaluations.
    environment = {
        "LIZZY_BASE_URL": sqlite_server.url,
        "LIZZY_API_TOKEN": key,
        "HF_HUB_DISABLE_TELEMETRY": "1",
    }
    return lambda *command: subprocess.run(
        [tools / "train/bin/python", *command], env=clean_environment() | environment, check=True
    )


def test_grpo_logs_the_servers_rewards(any_api, as_trainer, tmp_path):
    api = any_api
    # Letters that an untrained model writes some of, so that the rewards differ.
    reward = api.reward(
        {"parts": [{"reward": api.reward({"check": "contains", "all": [c]})} for c in 'bfkwy,."']},
        "composite",
    )
    (tmp_path / "grpo.jsonl").write_text(
        json_lines(api.export(api.dataset(TICKETS.read_bytes(), holdout=0), format="grpo"))
    )
    files = ("toy_chat_fine_tuning.jsonl", "drone_training.jsonl", "azure_stock_function_call.jsonl")
    with_tools = api.dataset(
        b"\n".join(data_path(f"imports/{name}").read_bytes() for name in files),
        reference_from="output",
        holdout=0,
    )
    for format in ("sft", "grpo"):
        (tmp_path / f"tools_{format}.jsonl").write_text(json_lines(api.export(with_tools, format=format)))
    tool_reward = api.reward({"check": "tool_call"})

    as_trainer(ROOT / "tests/integrations/trl_steps.py", reward, tool_reward, tmp_path)

    out = json.loads((tmp_path / "out.json").read_text())
    logged = [entry["rewards/under-test/mean"] for entry in out["log"] if "reward" in entry]
    served = [
        api.ok("POST", f"/rewards/{reward}/score", {"items": batch})["mean_score"] for batch in out["batches"]
    ]
    print("logged", logged, "served", served)
    assert len(logged) == 3 and len(set(served)) > 1
    assert logged == pytest.approx(served, abs=1e-6)
    evaluation = api.create(
        "/evaluations", {"dataset_version": with_tools, "rewards": [tool_reward]}, params={"wait": 50}
    )
    assert (
        out["tool_scores"]
        == [row["score"] for row in api.everything(f"/evaluations/{evaluation['id']}/results")][::-1]
    )


@pytest.mark.parametrize("arm", ["leaky", "sound"])
def test_grpo_is_watched(any_api, as_trainer, tmp_path, arm):
    api, most = any_api, 40
    leaky, sound = leaky_and_sound(api)
    api.ok("PATCH", f"/rewards/{sound}", {"examples": known_answers()})
    reward = leaky if arm == "leaky" else api.reward({"check": "number"})
    as_trainer(ROOT / "tests/integrations/gaming_steps.py", arm, reward, sound, str(most), tmp_path)
    out = json.loads((tmp_path / f"{arm}.json").read_text())
    log, run = [entry for entry in out["log"] if "reward" in entry], finish(api, out["run"])
    steps = steps_of(api, run["id"])
    for step in steps:
        print(*(f"{name} {step[name]}" for name in ("step", "mean", "monitor_mean", "agreement", "flat")))
    last = api.everything(f"/runs/{run['id']}/rollouts", step=run["last_step"])
    print(json.dumps(run["alerts"], indent=1), [rollout["candidate"] for rollout in last[::4]])
    assert [step["mean"] for step in steps] == pytest.approx([entry["reward"] for entry in log])
    assert run["counts"]["monitored"] == 32 * len(log) and "run/monitor_mean" in log[-1]
    if len(log) < most:
        assert codes(run, "error") and (tmp_path / arm / f"checkpoint-{len(log)}").is_dir()
    assert bool(codes(run, "error")) == (arm == "leaky")

"""The adapters under the trainers' own reward code, with real tokenizers and chat templates."""

import json
import os
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.support.answer_table import ANSWERS, knows_peru, routed_reward, scores_in_a_test
from tests.support.runs import start, steps_of
from tests.support.server import clean_environment

HERE = Path(__file__).parent


@pytest.fixture
def as_trainer(sqlite_server, any_api, tools, tmp_path):
    """LIZZY_TEST_TRAINERS may list checkouts of slime and miles, as PYTHONPATH would."""
    environment = clean_environment() | {
        "LIZZY_BASE_URL": sqlite_server.url,
        "LIZZY_API_TOKEN": sqlite_server.api("scorer", any_api.project).token,
        "PYTHONPATH": os.environ.get("LIZZY_TEST_TRAINERS", ""),
        "HF_HUB_DISABLE_TELEMETRY": "1",
    }

    def run(script, *arguments, **more):
        command = [tools / "train/bin/python", HERE / script, *arguments, tmp_path]
        ended = subprocess.run(command, env=environment | more, capture_output=True, text=True)
        assert ended.returncode == 0, ended.stderr[-4000:]
        return json.loads((tmp_path / "out.json").read_text()), ended.stdout + ended.stderr

    return run


@pytest.fixture
def ray_on_loopback(tmp_path):
    # Without this file, Ray asks the clouds' metadata addresses where it runs, even with its reports off.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    return {
        "HOME": str(tmp_path),
        "HF_HOME": os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface")),
        "RAY_worker_niceness": "0",  # or they starve on a busy machine
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on Linux too, it then binds to loopback
    }


@pytest.mark.parametrize("family", ["opened", "gemma"])
def test_the_table_of_answers_scores_as_it_tested(any_api, endpoint, as_trainer, tmp_path, family):
    reward = routed_reward(any_api, endpoint(knows_peru))
    (tmp_path / "rows.json").write_text(json.dumps([answer.row(family) for answer in ANSWERS]))
    out, _ = as_trainer("own_reward_code.py", reward, family)
    tested = scores_in_a_test(any_api, reward, family, out["lengths"])
    if family == "gemma":
        assert all("manager()" in error for error in out["scores"].pop("verl's function"))
    print(family, list(out["scores"]))
    assert out["scores"] == dict.fromkeys(out["scores"], pytest.approx(tested))


def test_verls_workers_record_their_steps_and_have_the_run_finish_after_the_last(
    any_api, as_trainer, ray_on_loopback
):
    reward = any_api.reward({"check": "number"})
    run = start(any_api, reward)
    steps, _ = as_trainer("verl_on_ray.py", reward, run, '"41"', **ray_on_loopback)
    assert steps == [[1, 0], [1, 1]]
    assert [(step["step"], step["mean"]) for step in steps_of(any_api, run)] == [(1, 0.5), (2, 1)]
    ended = any_api.ok("GET", f"/runs/{run}")
    if ended["status"] == "open":  # Ray killed its workers before their exit could finish it.
        assert datetime.fromisoformat(ended["finishes_at"]) < datetime.now(UTC) + timedelta(minutes=10)


def test_one_unscored_rollout_ends_all_of_verls_workers(any_api, as_trainer, ray_on_loopback):
    reward = any_api.reward({"check": "number"})
    run = start(any_api, reward)
    steps, said = as_trainer("verl_on_ray.py", reward, run, "null", **ray_on_loopback)
    assert steps == [[1, "RayTaskError(NotScored)"], ["ActorDiedError"] * 2]
    assert "missing_reference" in said and "Ending verl's 2 reward workers" in said
    assert any_api.ok("GET", f"/runs/{run}")["status"] == "open"

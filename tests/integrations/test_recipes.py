"""`lizzy recipes run` and `lizzy recipes verl`, with real trainers on the CPU."""

import json
import shlex
import subprocess

import pytest

from tests.support import ROOT, eventually, free_port
from tests.support.aligning import A_CENT_A_CALL
from tests.support.api import TICKET, json_lines
from tests.support.endpoint import judge_at, verdict
from tests.support.files import as_parquet
from tests.support.runs import known_answers
from tests.support.server import clean_environment

STUDENT = "HuggingFaceTB/SmolLM2-135M-Instruct"
SUMS = [{"prompt": f"{n} + 1?", "output": f"{n + 1}", "reference": f"{n + 1}"} for n in range(60)]


class Machine:
    """Where a team trains, with a pilot key."""

    def __init__(self, server, api, tools, folder):
        self.bin = tools / "recipes/bin"
        self.folder = folder
        self.environment = clean_environment() | {
            "LIZZY_BASE_URL": server.url,
            "LIZZY_API_TOKEN": server.api("pilot", api.project).token,
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "GLOO_SOCKET_IFNAME": "lo",
            "PATH": f"{self.bin}:/usr/bin:/bin",
        }

    def start(self, proposal, *options, processes=1):
        # Accelerate starts several processes only under this flag, with GPUs or without.
        several = f"--multi_gpu --num_processes {processes} --main_process_port {free_port()}"
        launch = f"accelerate launch {several} --no_python" if processes > 1 else ""
        command = [*launch.split(), "lizzy", "recipes", "run", proposal["id"], *options]
        with (self.folder / "log").open("w") as log:
            return subprocess.Popen(command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)

    def run(self, proposal, *options, status=0, processes=1):
        code = self.start(proposal, *options, processes=processes).wait()
        output = (self.folder / "log").read_text()
        assert code == status, output[-6000:]
        return output

    def published(self):
        folder = self.folder / "student"
        return (folder / "README.md").read_text(), json.loads((folder / "run.json").read_text())


@pytest.fixture
def machine(sqlite_server, any_api, tools, tmp_path):
    return Machine(sqlite_server, any_api, tools, tmp_path)


def propose(api, dataset, reward, **fields):
    asked = {"objective": "cost", "max_cost_usd": 5, "outcome": "deployable_student", "student": STUDENT}
    return api.create(
        "/recipes/proposals", asked | {"dataset_version": dataset, "rewards": [reward]} | fields
    )


def progress_of(api, proposal):
    return api.ok("GET", f"/recipes/proposals/{proposal['id']}")["progress"]


def steps_in(record):
    return [entry for entry in record["history"]["reinforcement"] if "reward" in entry]


def test_a_proposal_is_carried_out_across_a_kill(any_api, machine):
    api = any_api
    queue = api.reward({"check": "exact", "extract": {"pointer": "/answer"}})
    reward = api.reward(
        {"parts": [{"reward": api.reward(TICKET), "gate": True}, {"reward": queue}]}, "composite"
    )
    proposal = propose(api, api.dataset((ROOT / "examples/synthetic_tickets.jsonl").read_bytes()), reward)
    api.ok("PATCH", f"/rewards/{reward}", {"config": {"parts": [{"reward": queue}]}, "status": "archived"})

    process = machine.start(proposal)
    checkpoint = machine.folder / "student-work/reinforcement/checkpoint-6/trainer_state.json"
    eventually(lambda: checkpoint.exists() or process.poll() is not None, 1800)
    process.kill()
    assert process.wait() < 0, (machine.folder / "log").read_text()[-6000:]
    stopped = progress_of(api, proposal)
    assert (stopped["status"], stopped["stage"]) == ("running", "reinforcement")
    output = machine.run(proposal)

    assert "Stage 1 of 4" not in output and "Going on from" in output
    card, record = machine.published()
    print(card)
    assert [step["step"] for step in steps_in(record)] == list(range(1, 31))
    progress = progress_of(api, proposal)
    assert (progress["status"], progress["run"]) == ("succeeded", stopped["run"])
    assert progress["student"] == str(machine.folder / "student")
    run = api.ok("GET", f"/runs/{progress['run']}")
    assert (run["status"], run["revision"], run["counts"]["steps"]) == ("finished", 1, 30)
    evaluations = [api.ok("GET", f"/evaluations/{id}") for id in progress["evaluations"]]
    assert [one["name"] for one in evaluations] == ["teacher", "student_before", "student_after"]
    for one in evaluations:
        assert f"| {one['name']} | `{reward}` | 1 | {one['summaries'][0]['mean']:.3f} |" in card
    assert "Against teacher" in card
    load = "import transformers; transformers.pipeline('text-generation', 'student')"
    subprocess.run(["python", "-c", load], env=machine.environment, cwd=machine.folder, check=True)


def test_two_processes_share_each_step_and_save_at_a_cap(any_api, machine, endpoint):
    provider = endpoint(lambda seen: verdict(str(1 + len(seen.candidate) % 5)))
    judge = any_api.reward(judge_at(provider, price=A_CENT_A_CALL, cache=False), "judge")
    proposal = propose(any_api, any_api.dataset(SUMS[:40], holdout=0.2), judge, max_cost_usd=500)
    params = proposal["stages"][1]["params"]
    step_size = params["prompts_per_step"] * params["rollouts"]
    any_api.ok("PUT", "/settings", {"max_cost_usd_per_day": 0.01 * (step_size + 1)})

    machine.run(proposal, status=1, processes=2)
    stopped = progress_of(any_api, proposal)
    assert (
        stopped["status"] == "failed"
        and "spent its budget" in stopped["message"]
        and "is saved" in stopped["message"]
    )
    any_api.ok("PUT", "/settings", {"max_cost_usd_per_day": None})
    assert "Going on from" in machine.run(proposal, "--publish-anyway", processes=2)

    progress = progress_of(any_api, proposal)
    assert len(steps_in(machine.published()[1])) == params["steps"]
    assert list((machine.folder / "student-work/reinforcement").glob("*/rng_state_1.pth"))
    assert any_api.everything(f"/runs/{progress['run']}/steps")[0]["counts"]["rollouts"] == step_size
    sizes = {any_api.ok("GET", f"/evaluations/{id}")["progress"]["done"] for id in progress["evaluations"]}
    assert len(sizes) == 1 and len(any_api.everything("/runs")) == 1


def test_a_gamed_student_is_published_only_if_asked(any_api, machine):
    monitor = any_api.reward({"check": "number"})
    any_api.ok("PATCH", f"/rewards/{monitor}", {"examples": known_answers()})
    wrong = [row | {"reference": "-1"} for row in SUMS]
    proposal = propose(
        any_api, any_api.dataset(wrong), any_api.reward({"check": "regex", "pattern": "(?s).*"})
    )

    assert "raised the error pays_wrong_answers" in machine.run(proposal, "--monitor", monitor, status=1)
    assert not (machine.folder / "student").exists()
    assert [progress_of(any_api, proposal)[name] for name in ("status", "stage", "student")] == [
        "failed",
        "publish",
        None,
    ]
    assert "Stage 3" not in machine.run(proposal, "--publish-anyway")
    assert "published against these objections" in machine.published()[0]


def test_prompts_alone_are_trained_on_with_lora(new_server, tools, tmp_path):
    shipped = (ROOT / "src/lizzy_rewards/proposals/catalogue.toml").read_text()
    (catalogue := tmp_path / "small.toml").write_text(
        shipped.replace("gpu_memory_gb = 80", "gpu_memory_gb = 7")
    )
    server = new_server(catalogue_file=catalogue).start()
    api = server.api()
    api.load(
        as_parquet([{"prompt": f"{n} + 1?", "reward_model": {"ground_truth": f"{n + 1}"}} for n in range(24)])
    )
    dataset = api.dataset(holdout=0.2)
    proposal = propose(api, dataset, api.reward({"check": "number"}))
    first = proposal["stages"][0]
    assert (first["kind"], first["params"]["lora_rank"]) == ("reinforcement", 32)

    machine = Machine(server, api, tools, tmp_path)
    machine.run(proposal)

    card, record = machine.published()
    assert list(record["evaluations"]) == ["student_before", "student_after"]
    assert len(steps_in(record)) == first["params"]["steps"]
    assert all(one["id"] in card for one in api.everything("/evaluations"))
    assert [found["baseline"] for found in record["comparisons"]] == ["student_before"]
    assert (tmp_path / "student/model.safetensors").exists()
    (tmp_path / "grpo.jsonl").write_text(json_lines(api.export(dataset, format="grpo", split="all")))
    load = "import datasets; assert len(datasets.Dataset.from_json('grpo.jsonl')) == 24"
    subprocess.run(["python", "-c", load], env=machine.environment, cwd=tmp_path, check=True)


def test_a_report_is_the_teachers_evaluation(any_api, machine):
    proposal = propose(
        any_api, any_api.dataset(SUMS), any_api.reward({"check": "number"}), outcome="report", student=None
    )
    assert "teacher: 1.0" in machine.run(proposal)
    assert progress_of(any_api, proposal)["status"] == "succeeded"


def test_a_perfect_student_with_qwen3s_template_scores_1(any_api, machine, tmp_path):
    rule = {"role": "developer", "content": "Answer in digits."}
    calls = [row | {"prompt": [rule, {"role": "user", "content": row["prompt"]}]} for row in SUMS]
    proposal = propose(any_api, any_api.dataset(calls), any_api.reward({"check": "exact"}))
    script = ["python", ROOT / "tests/integrations/perfect_student.py", proposal["id"], tmp_path]
    subprocess.run(script, env=machine.environment, check=True)

    out = json.loads((tmp_path / "out.json").read_text())
    assert (out["mean"], out["rollout"]) == (1, [1])
    assert out["prompts"] and all(rule["content"] in prompt for prompt in out["prompts"])
    assert not any("<think>" in text for text in out["learnt"])


def test_verl_reads_the_export_with_the_printed_settings(lizzy, any_api, machine, tools, tmp_path):
    dataset = any_api.dataset(SUMS)
    proposal = propose(any_api, dataset, any_api.reward({"check": "number"}))
    printed = lizzy("recipes", "verl", proposal["id"], tmp_path / "for verl")
    settings = shlex.split("\n".join(line for line in printed.splitlines() if "=" in line))
    script = [
        tools / "train/bin/python",
        ROOT / "tests/integrations/verl_dataset.py",
        tmp_path / "out.json",
        *settings,
    ]
    subprocess.run(script, env=machine.environment, check=True)

    out = json.loads((tmp_path / "out.json").read_text())
    counts = any_api.ok("GET", f"/dataset_versions/{dataset}")["counts"]
    assert out["sizes"] == [counts["train"], counts["holdout"]]
    assert out["prompt"] == any_api.export(dataset, format="grpo")[0]["prompt"] and out["scores"] == [1, 0]

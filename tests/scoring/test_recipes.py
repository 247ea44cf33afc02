"""Whole recipes through the API: a mixed set, the catalogue, the examples, and the sandbox's first use."""

import fcntl
import json
import re
import shutil
import threading

import pytest

from lizzy_rewards.cli.reward_files import read_reward_file
from lizzy_rewards.client import Client, TrlReward
from lizzy_rewards.settings import Settings
from lizzy_rewards.workers.code.build import file_name
from lizzy_rewards.workers.code.built import sandbox_folder
from tests.support import ROOT
from tests.support.api import calling, outcome, refusal
from tests.support.comparing import responses_in
from tests.support.endpoint import verdict

GRADER = {"check": "python", "source": "def grade(sample, item):\n    return 1"}
DOUBLE, PROGRAM = {"inputs": ["2"], "outputs": ["4"]}, "print(int(input()) * 2)"


@pytest.fixture
def client(sqlite_server, any_api, sandbox):
    with Client(sqlite_server.url, any_api.token) as client:
        yield client


def test_one_composite_serves_a_mixed_set(any_api, client):
    tasks = {
        "math": ("\\boxed{0.5}", "1/2"),
        "choice": ("Answer: B", "B"),
        "instructions": ("None here", {"instruction_id_list": ["punctuation:no_comma"]}),
        "code_tests": (PROGRAM, DOUBLE),
    }
    parts = [
        {"reward": any_api.reward({"check": name}), "when": {"at": "/metadata/source", "in": [name]}}
        for name in tasks
    ]
    factors = [{"check": "length", "unit": "tokens", "max": 10, "buffer": 4}, {"check": "repetition", "n": 1}]
    parts += [{"reward": any_api.reward(config), "factor": True} for config in factors]
    created = client.create_reward("mixed", "composite", {"parts": parts})
    function = TrlReward(created["id"], client=client, on_error=None)

    def rewards(completions, tokens, source=tuple(tasks)):
        references = [json.dumps(reference) for _, reference in tasks.values()]
        return function(
            ["q"] * 4,
            completions,
            completion_ids=[[0] * tokens] * 4,
            reference_json=references,
            source=source,
        )

    right = [answer for answer, _ in tasks.values()]
    assert (rewards(right, 6), rewards(right, 8), rewards(["No, 7"] * 4, 2)) == ([1] * 4, [0.5] * 4, [0] * 4)
    assert rewards(["so so so so"] * 4, 4) == [0, 0, 0.25, 0]
    assert rewards(right, 6, ["other"] * 4) == [None] * 4 and created["warnings"] == []


def test_an_answer_that_may_drop_out(any_api):
    api = any_api
    form, exact = api.reward({"check": "regex", "pattern": r"^\w+$"}), api.reward({"check": "exact"})

    def composite(**flags):
        parts = [{"reward": form, "weight": 0.1}, {"reward": exact, "weight": 0.9, **flags}]
        return api.create("/rewards", {"name": "n", "kind": "composite", "config": {"parts": parts}})

    loose, sound = composite(required=False), composite()
    assert [[one["code"] for one in reward["warnings"]] for reward in (loose, sound)] == [
        ["optional_answer"],
        [],
    ]
    assert [outcome(api.test(reward["id"], "wrong")) for reward in (loose, sound)] == [1, "missing_reference"]
    rows = [
        {"prompt": f"q{n}", "output": f"word{n}", "reference": f"word{n}" if n % 9 else None}
        for n in range(30)
    ]
    found = [
        {f["code"]: f["severity"] for f in api.create("/audits", asked, params={"wait": 50})["findings"]}
        for dataset in [api.dataset(rows)]
        for asked in ({"reward": reward["id"], "dataset_version": dataset} for reward in (loose, sound))
    ]
    assert [one.get("optional_answer") for one in found] == ["warning", None]


def test_each_entry_of_the_catalogue_scores_its_candidate_1(sandbox, endpoint):
    def answer(seen):
        better = [name for name, text in responses_in(seen).items() if "today" in text]
        return verdict(better[0] if better else "met" if "not_met" in seen.body.decode() else "5")

    judge = endpoint(answer)
    entries = re.findall(
        r"\| (verifier|judge) \| `(.*?)` \| `(.*?)` \| `?(.*?)`? ?\|",
        (ROOT / "docs/catalogue.md").read_text(),
    )
    assert len(entries) == 19
    for kind, config, candidate, reference in entries:
        config = json.loads(config) | ({"base_url": judge.url, "model": "m"} if kind == "judge" else {})
        result = sandbox.test(
            sandbox.reward(config, kind), candidate, reference=json.loads(reference or "null")
        )
        assert result["score"] == 1, config


@pytest.mark.parametrize(
    ("name", "item", "scores"),
    [
        (
            "r1_math",
            {"reference": "4"},
            {"<think>2+2</think><answer>4</answer>": 1, "<think>.</think><answer>5</answer>": 0.1},
        ),
        ("coding", {"metadata": {"tests": DOUBLE}}, {PROGRAM: 1, "print(5)": 0}),
        ("agent_turn", {"reference": {"role": "assistant", "content": "Where to?"}}, {"Where to?": 1, "": 0}),
        ("agent_turn", {"reference": calling(("stop", "{}"))}, {"[stop()]": 1, "Where to?": 0}),
    ],
)
def test_the_example_sets(client, name, item, scores):
    definitions = read_reward_file(ROOT / f"examples/rewards/{name}.yaml").value
    client.apply(definitions)
    reward = definitions[0]["lookup_key"]
    assert client.wait(client.audit(reward))["verdict"] != "broken"
    results = client.score(reward, [{"candidate": candidate, **item} for candidate in scores])["results"]
    assert list(map(outcome, results)) == pytest.approx(list(scores.values()))


def test_the_example_for_episodes_passes_and_fails_its_own_examples(client):
    definitions = read_reward_file(ROOT / "examples/rewards/agent.yaml").value
    client.apply(definitions)
    items = [{name: one[name] for name in ("candidate", "reference")} for one in definitions[0]["examples"]]
    assert list(map(outcome, client.score("agent-episode", items)["results"])) == [1, 0, 0, 0]
    audit = client.wait(client.audit("agent-episode"))
    assert audit["verdict"] == "ready", audit["findings"]


@pytest.mark.parametrize(
    ("opening", "fields"),
    [("<think>", {}), ("", {"prompt": "2 + 2?\n<think>\n"}), ("", {"in_reasoning": True}), ("", {})],
)
def test_r1_math_ranks_rollouts_whoever_wrote_the_opening_tag(client, opening, fields):
    client.apply(read_reward_file(ROOT / "examples/rewards/r1_math.yaml").value)
    rollouts = {
        "Two and two.\n</think>\n<answer>4</answer>": 1,
        "Two and two.\n</think>\n<answer>5</answer>": 0.1,
        "It may be <answer>4</answer>, but let me": 0,
        f"Two and two.{'</think>' * 300}<answer>4</answer>": 0,
        f"Two and two.</think><answer>4</answer>{'</think>' * 300}": 0,
    }
    items = [{"candidate": opening + text, "reference": "4", **fields} for text in rollouts]
    results = client.score("r1-math", items)["results"]
    assert list(map(outcome, results)) == pytest.approx(list(rollouts.values()))


def test_a_grader_is_created_from_a_file(sqlite_server, any_api, sandbox, tmp_path):
    (path := tmp_path / "grader.py").write_text(GRADER["source"], encoding="utf-8-sig", newline="\r\n")
    connected = {"LIZZY_BASE_URL": sqlite_server.url, "LIZZY_API_TOKEN": any_api.token}
    created = sqlite_server.run("rewards", "create", "own", "--source", path, "--json", **connected)
    assert outcome(any_api.test(json.loads(created.stdout)["id"], "a")) == 1


def test_the_build_blocks_nothing_and_the_client_waits_for_it(new_server, sandbox, tmp_path):
    (folder := tmp_path / "sandbox").mkdir(mode=0o700)
    with (folder / "lock").open("w") as lock:  # as if another process were building
        fcntl.flock(lock, fcntl.LOCK_EX)
        server = new_server(sandbox_dir=folder).start()
        api = server.api()
        tests = api.reward({"check": "code_tests", "value": DOUBLE})
        early = api.post(f"/rewards/{tests}/score", json={"items": [{"candidate": PROGRAM}]})
        assert refusal(early)[:2] == (503, "sandbox_building") and early.headers["Retry-After"]
        assert outcome(api.test(api.reward({"check": "exact", "value": "a"}), "a")) == 1
        shutil.copy(sandbox_folder(Settings()) / file_name(), folder)
        threading.Timer(1.5, fcntl.flock, (lock, fcntl.LOCK_UN)).start()
        with Client(server.url, api.token, retries=0) as client:
            assert client.score(tests, [PROGRAM])["mean_score"] == 1

    server.stop()
    server.configure(code_enabled=False)
    api = server.start().client(api.token)
    assert "turned code off" in api.test(tests, PROGRAM)["detail"]["message"]
    assert (
        refusal(api.post("/rewards", json={"name": "n", "kind": "verifier", "config": GRADER}))[1]
        == "check_unavailable"
    )

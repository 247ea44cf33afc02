"""The examples on the pages about rewards work as pasted, and print what the pages show."""

import json
import os
import re
import runpy
import shutil
import subprocess

import pytest

from tests.support import ROOT, unavailable
from tests.support.comparing import responses_in
from tests.support.endpoint import says, verdict
from tests.support.server import LIZZY

# A shell block, and its output if that comes next or after one paragraph.
EXAMPLE = re.compile(r"```sh\n([^`]*)```\n(?:\n(?:[^`#|\n].*\n)+)?(?:\n```(?:json|text)\n([^`]*)```)?")
STARTS_A_SERVER = re.compile(r"vllm serve|uvicorn ")
WEBHOOK_SECRET = "whsec_" + "A" * 32
PAGES = [
    "api",
    "audits",
    "catalogue",
    "code",
    "episodes-and-groups",
    "judges-and-webhooks",
    "reward-files",
    "reward-models",
    "tasks",
    "verifiers",
]


def judge(seen):
    points = {name: int("today" in text) for name, text in responses_in(seen).items()}
    return says(json.dumps({"reasoning": "Because.", "verdict": points})) if points else verdict("YES")


def shows(expected, output):
    """White space is ignored, and … stands for anything."""
    pieces = "".join(expected.split()).split("…")
    return re.search(".*?".join(map(re.escape, pieces)), "".join(output.split()))


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_print_what_the_page_shows(
    page, sqlite_server, any_api, endpoint, tmp_path, monkeypatch, request
):
    if not shutil.which("jq"):
        unavailable("jq is not installed")
    if page == "code":
        request.getfixturevalue("sandbox")
    monkeypatch.setenv("WEBHOOK_SECRET", WEBHOOK_SECRET)
    score_item = runpy.run_path(str(ROOT / "examples/webhook_scorer.py"))["score_item"]
    webhook = endpoint(lambda seen: {"results": list(map(score_item, seen.json["items"]))})
    environment = {
        "PATH": f"{LIZZY.parent}:{os.environ['PATH']}",
        "LIZZY_BASE_URL": sqlite_server.url,
        "LIZZY_API_TOKEN": any_api.token,
        "LIZZY_DATA_DIR": str(sqlite_server.folder / "data"),
        "JUDGE_URL": endpoint(judge).url,
        "JUDGE_MODEL": "m",
        "JUDGE_API_KEY": "a-judges-key",
        "MODEL_URL": endpoint(lambda _: {"data": [{"index": 0, "probs": [8]}]}).url,
        "WEBHOOK_SECRET": WEBHOOK_SECRET,
    }
    text = (ROOT / f"docs/{page}.md").read_text().replace("http://127.0.0.1:9000/score", webhook.url)
    examples = [(shell, shown) for shell, shown in EXAMPLE.findall(text) if not STARTS_A_SERVER.search(shell)]
    quickstart = re.findall(r"^(?:API|AUTH)=.*", (ROOT / "README.md").read_text(), re.MULTILINE)
    script = "\n".join([*quickstart, *(f"{shell}printf '\\0'" for shell, _ in examples)])

    result = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )

    assert result.returncode == 0, result.stdout + result.stderr
    assert examples[0][1], "The first example shows no output."
    for (_, shown), output in zip(examples, result.stdout.split("\0")[:-1], strict=True):
        assert shows(shown, output), output

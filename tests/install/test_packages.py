"""The project and a plug-in, installed by pip outside the checkout."""

import subprocess
import sys

import pytest

from tests.support import ROOT, unavailable
from tests.support.api import GOOD_TICKET, TICKET, outcome, refusal


def install(source, folder):
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder, source]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return folder


def wheel(folder):
    # From the source distribution, so that this is checked too.
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        unavailable("this is not a git checkout")
    return f"git+file://{ROOT}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_migrates_serves_and_scores(new_server, tmp_path, source):
    site = install(source(tmp_path / "dist"), tmp_path / "site")
    server = new_server(command=site / "bin" / "lizzy", PYTHONPATH=site)
    where = [sys.executable, "-c", "from lizzy_rewards.db.migrate import _scripts; print(_scripts())"]
    assert subprocess.check_output(where, env=server.environment, cwd=tmp_path, text=True).startswith(
        str(site)
    )

    api = server.start().client(server.run("keys", "create", "--mode", "test").stdout.strip())
    assert [outcome(result) for result in api.score(api.reward(TICKET), [GOOD_TICKET, "no"])] == [1, 0]


def test_a_check_from_another_package(new_server, tmp_path):
    server = new_server(PYTHONPATH=install(ROOT / "examples" / "check_plugin", tmp_path / "site")).start()
    api = server.api()
    reward = api.reward({"check": "word_limit", "max_words": 2, "extract": "last_line"})
    assert [outcome(result) for result in api.score(reward, ["a b c\na b", "a b c"])] == [1, 0]
    bad = {"name": "n", "kind": "verifier", "config": {"check": "word_limit", "max_words": 0}}
    assert refusal(api.post("/rewards", json=bad))[::2] == (400, "config.max_words")
    assert "WordLimitConfig" in server.get("/openapi.json").json()["components"]["schemas"]

    server.stop()
    server.configure(PYTHONPATH="")
    assert outcome(server.start().client(api.token).test(reward, "a")) == "scorer_unavailable"

"""The project, installed by pip outside the checkout."""

import re
import subprocess
import sys

import pytest

from tests.support import ROOT, unavailable
from tests.support.api import GOOD_TICKET, TICKET, outcome
from tests.support.packages import install


def wheel(folder):
    # From the source distribution, so that this is checked too.
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        unavailable("this is not a git checkout")
    return f"git+file://{ROOT}"


@pytest.mark.parametrize("source", [wheel, pytest.param(git_url, marks=pytest.mark.thorough)])
def test_an_installed_copy_migrates_serves_and_scores(new_server, tmp_path, source):
    site = install(source(tmp_path / "dist"), tmp_path / "site")
    server = new_server(command=site / "bin" / "lizzy", PYTHONPATH=site)
    where = [sys.executable, "-c", "from lizzy_rewards.db.migrate import _scripts; print(_scripts())"]
    assert subprocess.check_output(where, env=server.environment, cwd=tmp_path, text=True).startswith(
        str(site)
    )

    api = server.start().client(server.run("keys", "create", "--mode", "test").stdout.strip())
    assert [outcome(result) for result in api.score(api.reward(TICKET), [GOOD_TICKET, "no"])] == [1, 0]

    console = server.console(api.token)
    files = re.findall(r'/console(/static/[^"]+)', console.page("/playground"))
    assert len(set(files)) == 3 and all(map(console.page, files))
    assert "location" in console.submit("/sample", {}) and len(api.everything("/calls")) == 266

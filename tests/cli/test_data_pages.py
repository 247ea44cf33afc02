"""The pages' examples run as pasted, and give the answers that the pages show.

Blocks marked `sh` are run. Those marked `bash` need a trainer or another program, or write files.
"""

import json
import re
import subprocess
import sys

import pytest

from tests.cli.test_commands import run_pages
from tests.support import ROOT
from tests.support.aligning import obedient_judge
from tests.support.server import clean_environment


def objects_in(output):
    for brace in re.finditer("{", output):
        try:
            yield json.JSONDecoder().raw_decode(output, brace.start())[0]
        except ValueError:
            continue


def matches(shown, real):
    """A page rounds its figures, and ends an ID or a time with an ellipsis."""
    if type(shown) is float:
        return type(real) in (int, float) and round(real, 3) == shown
    if isinstance(shown, str) and shown.endswith("…"):
        return isinstance(real, str) and real.startswith(shown[:-1])
    if isinstance(shown, dict) and isinstance(real, dict):
        return shown.keys() == real.keys() and all(matches(shown[key], real[key]) for key in shown)
    if isinstance(shown, list) and isinstance(real, list):
        return len(shown) == len(real) and all(map(matches, shown, real))
    return shown == real


@pytest.mark.parametrize(
    "name",
    [
        "imports",
        "calls-and-feedback",
        "live-traffic",
        "alignment",
        "erasing",
        "evaluations-and-proposals",
        "recipes",
        "teams",
    ],
)
def test_a_page_shows_the_answers_that_its_requests_get(name, connected, endpoint, any_api):
    page = f"docs/{name}.md"
    stand_ins = {
        "JUDGE_URL": endpoint(obedient_judge).url,
        "JUDGE_KEY": "stand-in-key",
        "JUDGE_MODEL": "m",
        "SLACK_URL": endpoint(dict).url,
    }
    output = run_pages(["README.md", page], connected | stand_ins)
    for evaluation in any_api.everything("/evaluations"):
        if evaluation["follow"]:  # It would run for as long as the shared server does.
            any_api.ok("POST", f"/evaluations/{evaluation['id']}/cancel")
    answers = re.findall(r"```\n\n```json\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    printed = list(objects_in(output))
    assert answers
    for answer in answers:
        assert any(matches(json.loads(answer), one) for one in printed), f"{answer}\nis not in\n{output}"


def test_the_adapter_that_opens_the_page_on_trainers(connected):
    page = (ROOT / "docs/trainers.md").read_text()
    code, shown = re.search(r"```python\n(.*?)```\n\n```text\n(.*?)```", page, re.DOTALL).groups()
    environment = clean_environment() | connected
    result = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert result.stdout == shown, result.stderr

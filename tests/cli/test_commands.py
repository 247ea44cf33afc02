import json
import os
import re
import shutil
import subprocess

from typer.testing import CliRunner

from lizzy_rewards.cli.main import app
from tests.support import ROOT, unavailable
from tests.support.aligning import A_CENT_A_CALL, PLANTED, obedient_judge, rated_rows
from tests.support.api import json_lines
from tests.support.endpoint import judge_at
from tests.support.server import LIZZY
from tests.support.world import populate


def run_pages(pages, environment):
    """Run the pages' shell blocks as one script, less those that start servers or other tests."""
    if not shutil.which("jq"):
        unavailable("jq is not installed")
    blocks = [
        b
        for page in pages
        for b in re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        if not b.startswith("make ")
    ]
    environment = environment | {"PATH": f"{LIZZY.parent}:{os.environ['PATH']}"}
    script = ["bash", "-euo", "pipefail", "-c", "\n".join(blocks)]
    result = subprocess.run(script, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_quickstart_and_the_run_that_follows_from_it(connected):
    output = run_pages(["README.md", "docs/runs.md"], connected)
    assert "output is not valid JSON" in output
    assert re.search("```json\n(.*)", (ROOT / "docs/runs.md").read_text())[1] in output


def test_the_request_on_how_a_reply_is_read(connected):
    output = run_pages(["README.md", "docs/replies.md"], connected)
    assert re.search("```json\n(.*)", (ROOT / "docs/replies.md").read_text())[1] in output


def test_the_walkthrough(sqlite_server, connected):
    output = run_pages(
        ["docs/walkthrough.md"], connected | {"LIZZY_DATA_DIR": str(sqlite_server.folder / "data")}
    )
    print(output)
    assert re.findall(r"Verdict: (\w+)", output) == ["weak", "ready", "ready"]
    assert (
        "good-ticket: would be revised" in output
        and "a fall beyond noise" in output
        and "In live mode" in output
    )
    assert re.search(r"right +1 +\{.*\n +probe +1 +\{", output)
    assert "Imported 266 new" in output and "█" in output and "Worst:" in output
    assert re.search(r"prop_\w+ is ready", output) and "Warning" not in output.partition(" is ready")[2]


def test_the_walkthrough_from_live_traffic(sqlite_server, any_api, connected):
    environment = connected | {
        "LIZZY_DATA_DIR": str(sqlite_server.folder / "data"),
        "PROJECT": any_api.project,
    }
    output = run_pages(["docs/live-walkthrough.md"], environment)
    assert (
        "Stored: 266." in output
        and re.search(r"student +rwd_", output)
        and re.search(r"teacher +rwd_", output)
    )
    assert "scored 1, and people say bad" in output and "Rater: Wrong queue." in output
    assert "Erased: calls: 7, " in output and re.search(r"prop_\w+ is ready", output)


def test_aligning_shows_the_difference_and_saves_what_is_better(lizzy, any_api, endpoint):
    reward = any_api.reward(judge_at(endpoint(obedient_judge), price=A_CENT_A_CALL), "judge")
    arguments = (
        "rewards",
        "align",
        reward,
        "--dataset",
        any_api.dataset(rated_rows(), holdout=0.3),
        "--save",
    )
    assert "saved" not in lizzy(*arguments, "--max-cost-usd", 0, status=1)
    output = lizzy(*arguments, "--max-cost-usd", 50)
    assert re.search(rf"\+ .*{PLANTED}", output) and "from 0.50 to 1.00" in output and "revision 2" in output
    assert "True" in lizzy("alignments", "list")


def test_erasing_asks_first_and_needs_a_filter(lizzy, any_api):
    any_api.call(metadata={"user": "a=b"})
    assert "must have a condition" in lizzy("calls", "erase", "--yes", status=1)
    assert "calls: 1" in lizzy("calls", "erase", "--metadata", "user=a=b", status=1)
    assert "On its way" in lizzy("calls", "list", "--search", "order", "--metadata", "user=a=b")


def test_a_broken_audit_fails_and_model_text_stays_text(sqlite_server, any_api, connected, tmp_path):
    hostile = "[bold]x[/nope] \x1b]0;title\x07\x1b[2J :smile:"
    (examples := tmp_path / "examples.jsonl").write_text(
        json_lines([{"candidate": hostile, "expect": "fail"}])
    )
    arguments = (
        "rewards",
        "audit",
        any_api.reward({"check": "regex", "pattern": ".*"}),
        "--examples",
        examples,
    )
    shown = sqlite_server.run(*arguments, **connected)
    assert shown.returncode == 1 and "Verdict: broken" in shown.stdout
    assert "[bold]x[/nope] \\x1b]0;title\\x07\\x1b[2J :smile:" in shown.stdout
    scripted = sqlite_server.run(*arguments, "--json", **connected)
    assert (scripted.returncode, json.loads(scripted.stdout)["verdict"]) == (1, "broken")


def test_a_refusal_is_one_plain_message(sqlite_server, connected):
    result = sqlite_server.run("rewards", "create", "n", "--config", '{"check": "regx"}', **connected)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "Error: Unknown check 'regx'. Did you mean 'regex'? (HTTP 400, at config.check)\n"


def test_no_answer_that_scored_1_is_listed_as_worst(sqlite_server, any_api, connected):
    dataset = any_api.dataset(
        [{"prompt": f"q{n}", "output": f"a{n}"} for n in range(3)], reference_from="output"
    )
    shown = sqlite_server.run(
        "evaluate", dataset, "--reward", any_api.reward({"check": "exact"}), **connected
    ).stdout
    assert "Worst" not in shown and "their own reference" in shown


def test_stored_objects_can_be_listed_and_shown(any_api, connected):
    ids = populate(any_api)
    ids["datasets"] = ids["dataset_versions"]
    for name in ("calls", "imports", "datasets", "evaluations", "audits", "runs"):
        for arguments in (["list"], ["show", ids[name]]):
            shown = CliRunner().invoke(app, [name, *arguments], env=connected, catch_exceptions=False)
            assert shown.exit_code == 0 and ids[name] in shown.stdout, shown.stdout


def test_a_terminal_without_unicode_gets_escapes(sqlite_server, any_api, connected):
    shown = sqlite_server.run(
        "calls", "show", any_api.call(output="café"), PYTHONIOENCODING="ascii", **connected
    )
    assert shown.returncode == 0 and "caf\\xe9" in shown.stdout, shown.stderr


def test_the_requests_on_keys_spending_and_events(connected, any_api, endpoint):
    output = run_pages(["README.md", "docs/teams.md"], connected | {"SLACK_URL": endpoint(dict).url})
    assert '"token":"lz_test_' in output and '"object":"distill_usage"' in output
    assert any_api.ok("GET", "/settings")["max_cost_usd_per_day"] == 50
    assert [one["format"] for one in any_api.everything("/event_endpoints")] == ["slack"]

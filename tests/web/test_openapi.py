"""The OpenAPI document: that it is the committed one, and that the server keeps to it."""

import json
import subprocess

from lizzy_rewards.app import create_app
from lizzy_rewards.settings import Settings
from tests.support import ROOT
from tests.support.api import PREFIX
from tests.support.server import LIZZY
from tests.support.world import populate

COMMITTED = ROOT / "docs/openapi.json"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_the_committed_document_is_current(sqlite_server):
    served = sqlite_server.get("/openapi.json").json()
    assert served == json.loads(COMMITTED.read_text()), (
        "if the change is meant and breaks no client, run `make openapi`"
    )


def test_generated_requests_get_no_crash_and_no_undocumented_answer(new_server, postgres, tmp_path):
    # With nothing allowed, no generated URL can be saved, let alone called.
    server = new_server(postgres.new_database(), outbound_allow="", outbound_public=False).start()
    api = server.api()
    ids = populate(api)
    # Real IDs, so that requests get past the 404. Deletes get none, so that the objects last.
    config = "".join(
        f'[[operations]]\ninclude-path-regex = "^{PREFIX}/{collection}/.id"\nexclude-method = "DELETE"\n'
        f'parameters = {{ "path.id" = "{id}" }}\n'
        for collection, id in ids.items()
    )
    (tmp_path / "schemathesis.toml").write_text(config)
    command = [LIZZY.with_name("schemathesis"), "run", f"{server.url}/openapi.json", "--checks", CHECKS]
    command += ["--header", f"Authorization: Bearer {api.token}", "--seed", "1", "--max-examples", "10"]
    command += [
        "--phases",
        "coverage,fuzzing",
        "--suppress-health-check",
        "all",
        "--generation-database",
        "none",
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(result.stdout[-1500:])
    assert result.returncode == 0, result.stdout[-6000:]
    assert "crashed" not in server.log() and '/test","status":200' in server.log()


if __name__ == "__main__":
    COMMITTED.write_text(json.dumps(create_app(Settings()).openapi(), indent=1) + "\n")

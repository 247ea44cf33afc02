"""Requests that Schemathesis makes from the OpenAPI document."""

import subprocess

from tests.support.api import PREFIX
from tests.support.server import LIZZY
from tests.support.world import populate

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def check_generated_requests(new_server, postgres, tmp_path, phase):
    database = postgres.new_database()
    first = new_server(database).start()
    filling = first.api()
    ids = populate(filling)
    first.stop()
    # With nothing allowed, no generated URL can be saved, let alone called.
    server = new_server(database, outbound_allow="", outbound_public=False).start()
    # A test takes exactly one of three modes, which few random bodies do. So it gets more of them.
    config = (
        "generation.max-examples = 10\n"
        '[[operations]]\ninclude-path-regex = "/rewards/test$"\ngeneration.max-examples = 150\n'
    )
    # Real IDs, so that requests get past the 404. Deletes get none, so that the objects last.
    config += "".join(
        f'[[operations]]\ninclude-path-regex = "^{PREFIX}/{collection}/.id"\nexclude-method = "DELETE"\n'
        f'parameters = {{ "path.id" = "{id}" }}\n'
        for collection, id in ids.items()
    )
    (tmp_path / "schemathesis.toml").write_text(config)
    command = [LIZZY.with_name("schemathesis"), "run", f"{server.url}/openapi.json", "--checks", CHECKS]
    command += ["--header", f"Authorization: Bearer {filling.token}", "--seed", "1"]
    command += ["--phases", phase, "--suppress-health-check", "all", "--generation-database", "none"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(result.stdout[-1500:])
    assert result.returncode == 0, result.stdout[-6000:]
    assert "crashed" not in server.log() and '/test","status":200' in server.log()

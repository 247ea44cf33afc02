"""Starting the server, as an operator does."""

import json
import re
import shutil
import subprocess

from tests.support import free_port, unavailable


def test_the_embedded_default_prints_a_curl_line_that_works(new_server):
    if not shutil.which("curl"):
        unavailable("curl is not installed")
    server = new_server()
    for _ in range(2):
        export, curl = re.findall(r"(?m)^  (?:export|curl) .*", server.start().output())[-2:]
        script = f"{export}\n{curl}"
        pasted = subprocess.run(script, shell=True, capture_output=True, check=True, cwd="/")
        *shown_key, answer = pasted.stdout.decode().splitlines()
        assert json.loads(answer)["livemode"] is False
        assert re.search(r"lz_test_\w+", export + "".join(shown_key))
        server.stop()
    assert len(set(re.findall(r"lz_test_\w+", server.output()))) == 1


def test_a_server_on_postgres_prints_no_key(postgres_server):
    assert "lz_" not in postgres_server.output() + postgres_server.log()


def test_a_server_that_cannot_work_says_why_and_stops(new_server, database_url):
    server = new_server(database_url, secret_key="the first key")
    server.start().stop()
    for environment, cause in (
        ({"LIZZY_SECRET_KEY": "another key"}, "does not fit this database"),
        ({"LIZZY_MAX_BODY_BYTES": "lots"}, "LIZZY_MAX_BODY_BYTES"),
        (
            {"LIZZY_DATABASE_URL": f"postgres://u:hunter2@127.0.0.1:{free_port()}/d"},
            "Cannot reach the database",
        ),
    ):
        result = server.run("serve", "--port", str(server.port), **environment)
        assert result.returncode == 1 and cause in result.stderr
        assert "Traceback" not in result.stderr and "hunter2" not in result.stderr

import contextlib
import os

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from lizzy_rewards.cli.main import app
from lizzy_rewards.client import LizzyError

pytest.register_assert_rewrite("tests.support", "tests.code.runner")


from tests.support import unavailable  # noqa: E402
from tests.support.endpoint import Endpoint  # noqa: E402
from tests.support.postgres import Cluster, ExistingServer, find_binaries  # noqa: E402
from tests.support.scorers import Scorers  # noqa: E402
from tests.support.server import Server  # noqa: E402

SLOW_FIXTURES = ("postgres", "sandbox", "local", "runtime", "native", "fusion")
LOOPBACK = {"outbound_allow": "127.0.0.1"}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=25)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if any(name.endswith("server") or name in SLOW_FIXTURES for name in item.fixturenames):
            item.add_marker(pytest.mark.slow)
        if (usual := item.get_closest_marker("usually_on")) and item.callspec.params[
            "backend"
        ] not in usual.args:
            item.add_marker(pytest.mark.thorough)


@pytest.fixture(scope="session")
def scorers():
    """For scoring in which the server has no part."""
    with contextlib.closing(Scorers()) as scorers:
        yield scorers


@pytest.fixture(scope="session")
def sandbox():
    """Scorers that can run code, with a short time limit. Servers find the same build."""
    with contextlib.closing(Scorers(code_cpu_s=1)) as scorers:
        yield scorers.with_sandbox()


@pytest.fixture(scope="session")
def postgres():
    if url := os.environ.get("LIZZY_TEST_DATABASE_URL"):
        server = ExistingServer(url)
    elif binaries := find_binaries():
        server = Cluster(binaries)
    else:
        unavailable("no Postgres: install it, or set LIZZY_TEST_DATABASE_URL")
    yield server
    server.close()


@pytest.fixture(params=["sqlite", "postgres"])
def backend(request):
    return request.param


@pytest.fixture
def database_url(backend, request):
    """An empty database of each kind."""
    return request.getfixturevalue("postgres").new_database() if backend == "postgres" else None


@pytest.fixture
def new_server(tmp_path):
    """Makes servers of this test's own, not yet started. They share one data folder."""
    servers = []

    def make(database_url=None, **options):
        servers.append(Server(tmp_path, database_url, **LOOPBACK | options))
        return servers[-1]

    yield make
    for server in servers:
        server.close()


@pytest.fixture(scope="session")
def sqlite_server(tmp_path_factory):
    yield from _shared(Server(tmp_path_factory.mktemp("sqlite"), **LOOPBACK))


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory, postgres):
    yield from _shared(Server(tmp_path_factory.mktemp("postgres"), postgres.new_database(), **LOOPBACK))


@pytest.fixture
def server(backend, request):
    """A server on each database, shared between tests, which keep apart by project."""
    return request.getfixturevalue(f"{backend}_server")


@pytest.fixture
def api(server):
    with server.api() as client:
        yield client


@pytest.fixture
def any_api(sqlite_server):
    """For behaviour in which the database has no part."""
    with sqlite_server.api() as client:
        yield client


@pytest.fixture
def lizzy(sqlite_server, any_api):
    """Runs a command in this process. An error's message is added to the output, as `main` would print it."""

    def run(*arguments, status=0, token=any_api.token, **environment):
        environment |= {"LIZZY_BASE_URL": sqlite_server.url, "LIZZY_API_TOKEN": token, "COLUMNS": "200"}
        result = CliRunner().invoke(app, list(map(str, arguments)), env=environment)
        if not isinstance(result.exception, LizzyError | SystemExit | None):
            raise result.exception
        output = result.output + (str(result.exception) if isinstance(result.exception, LizzyError) else "")
        assert result.exit_code == status, output
        return output

    return run


@pytest.fixture
def endpoint():
    """Makes judges and webhooks on loopback."""
    made = []

    def make(answer, tls=None):
        made.append(Endpoint(answer, tls))
        return made[-1]

    yield make
    for one in made:
        one.close()


def _shared(server):
    try:
        yield server.start()
    finally:
        server.close()
    assert "crashed" not in server.log()

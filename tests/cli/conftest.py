import pytest


@pytest.fixture
def connected(sqlite_server, any_api):
    return {"LIZZY_BASE_URL": sqlite_server.url, "LIZZY_API_TOKEN": any_api.token}

"""Isolation and roles, for every route in the OpenAPI document.

A new route falls under these tests by itself. If it needs a body, they fail until `world` has one.
"""

import json
import re
from dataclasses import dataclass

from tests.support.api import PREFIX, refusal
from tests.support.world import populate, valid_bodies

ANY_ID = re.compile(r"\b([a-z]{3,4})_[0-9A-Z]{26}")


@dataclass
class Request:
    method: str
    pattern: str
    path: str
    body: str | None

    def send(self, api, **options):
        return api.request(self.method, self.path, content=self.body, **options)

    def for_unknown_ids(self):
        def forget(text):
            return text and ANY_ID.sub(rf"\1_{'0' * 26}", text)

        return Request(self.method, self.pattern, forget(self.path), forget(self.body))


def every_request(server, ids):
    requests = []
    for path, operations in server.get("/openapi.json").json()["paths"].items():
        if not path.startswith(PREFIX):
            assert path in ("/healthz", "/readyz", "/metrics")
            continue
        pattern = path.removeprefix(PREFIX)
        collection = pattern.partition("/{id}")[0].strip("/")
        filled = pattern.format(id=ids[collection]) if "{" in pattern else pattern
        for method, operation in operations.items():
            for body in valid_bodies(ids).get(operation["operationId"], [None]):
                requests.append(Request(method.upper(), pattern, filled, body and json.dumps(body)))
            if pattern == filled and method == "get":
                requests.append(Request("GET", pattern, f"{filled}?starting_after={ids[collection]}", None))
    return sorted(requests, key=lambda request: request.method == "DELETE")


def without_ids(response):
    return ANY_ID.sub("", response.text.replace(response.headers["X-Request-Id"], ""))


def contract_allows(role, request):
    """The contract's table of roles, written from the contract rather than from the code."""
    method, pattern = request.method, request.pattern
    if role == "pilot":
        writes_feedback = pattern.startswith("/feedback") and method != "GET"
        return not (method == "DELETE" or pattern.endswith("/secrets") or writes_feedback)
    if role == "scorer":
        reads = method == "GET" and (
            pattern.startswith(("/rewards", "/recipes")) or pattern.endswith("/export")
        )
        tests_inline = pattern.endswith("/test") and "candidate" in json.loads(request.body)
        return reads or tests_inline or "/score" in pattern
    return True


def test_another_project_or_mode_sees_nothing(server, api):
    ids = populate(api)
    before = {collection: api.everything(f"/{collection}") for collection in ids}
    for stranger in (server.api(), server.api(project=api.project, live=True)):
        own = populate(stranger)
        # Also each foreign ID alone, in requests that are otherwise the stranger's own.
        for mixed in (ids, *(own | {collection: ids[collection]} for collection in ids)):
            for request in every_request(server, mixed):
                foreign = [id for id in ids.values() if id in f"{request.path} {request.body}"]
                if not foreign:
                    if mixed is ids:
                        assert not any(id in request.send(stranger).text for id in ids.values()), request
                    continue
                if request.method == "GET" or "/score" in request.pattern:
                    request.send(api)  # so that whatever can be cached, is
                response = request.send(stranger)
                if request.pattern.endswith("/import"):  # a bad row, as an unknown ID is
                    assert refusal(response)[0] == 400, request
                else:
                    assert refusal(response)[:2] == (404, "resource_missing"), request
                if mixed is ids:
                    unknown = request.for_unknown_ids().send(stranger)
                    assert without_ids(response) == without_ids(unknown), request
    assert {collection: api.everything(f"/{collection}") for collection in ids} == before


def test_each_role_may_do_only_what_the_contract_says(server):
    for role in ("admin", "pilot", "scorer"):
        admin = server.api()
        client = server.api(role, admin.project)
        for request in every_request(server, populate(admin)):
            response = request.send(client)
            if contract_allows(role, request):
                assert response.is_success or response.status_code == 409, (role, request, response.text)
            else:
                assert refusal(response)[:2] == (403, "role_not_allowed"), (role, request)


def test_every_route_needs_a_key(server, api):
    for request in every_request(server, populate(api)):
        for authorization in ("", "Bearer lz_test_" + "0" * 48):
            assert refusal(request.send(api, headers={"Authorization": authorization}))[0] == 401, request


def test_every_post_that_stores_is_idempotent(server, api):
    for number, request in enumerate(every_request(server, populate(api))):
        if request.method == "POST" and not re.search("/test|/score", request.pattern):
            first, second = (request.send(api, headers={"Idempotency-Key": str(number)}) for _ in range(2))
            assert second.status_code == first.status_code, request
            if first.is_success:
                assert second.headers.get("Idempotent-Replayed") == "true", request
                assert second.json().get("id") == first.json().get("id"), request

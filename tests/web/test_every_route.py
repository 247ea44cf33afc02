"""Isolation and roles, for every route in the OpenAPI document and in the console.

A new route falls under these tests by itself. If it needs a body, they fail until `world` or `console` has one.
"""

import json
import re

import pytest

from tests.support import eventually
from tests.support.api import refusal
from tests.support.console import every_step, text_of
from tests.support.world import ANY_ID, every_request, populate, stored


def without_ids(response):
    return ANY_ID.sub("", response.text.replace(response.headers["X-Request-Id"], ""))


def contract_allows(role, request):
    """The contract's table of roles, written from the contract rather than from the code."""
    method, pattern = request.method, request.pattern
    if role == "pilot":
        writes_feedback = pattern.startswith("/feedback") and method != "GET"
        is_for_admins = method == "PUT" or pattern.startswith(
            ("/calls/erase", "/erasures", "/keys", "/event_")
        )
        is_for_admins |= (method, pattern) == ("PATCH", "/runs/{id}")
        return not (is_for_admins or method == "DELETE" or pattern.endswith("/secrets") or writes_feedback)
    if role == "ingest":
        return method == "POST" and bool(re.fullmatch("/(calls|feedback)(/import)?|/capture/.+", pattern))
    if role == "scorer":
        reads = method == "GET" and (
            pattern.startswith(("/rewards", "/recipes")) or pattern.endswith("/export")
        )
        tests_inline = pattern.endswith("}/test") and "candidate" in json.loads(request.body)
        in_runs = (
            pattern.startswith("/runs") and method in ("GET", "POST") and not pattern.endswith("/replay")
        )
        return reads or tests_inline or in_runs or "/score" in pattern or pattern.endswith("/progress")
    return True


def test_another_project_or_mode_sees_nothing(server, api):
    ids = populate(api)
    eventually(lambda: api.ok("GET", f"/runs/{ids['runs']}")["task_counts"])  # It then changes no more.
    before = stored(api, ids)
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
    assert stored(api, ids) == before


@pytest.mark.usually_on("sqlite")
def test_each_role_may_do_only_what_the_contract_says(server):
    for role in ("admin", "pilot", "scorer", "ingest"):
        admin = server.api()
        client = server.api(role, admin.project)
        for request in every_request(server, populate(admin)):
            response = request.send(client)
            if contract_allows(role, request):
                # The world's reward is a verifier, which some routes rightly turn down once the role has passed.
                turned_down = (400, 409) if request.pattern.endswith(("/secrets", "/train")) else (409,)
                assert response.is_success or response.status_code in turned_down, (
                    role,
                    request,
                    response.text,
                )
            else:
                assert refusal(response)[:2] == (403, "role_not_allowed"), (role, request)


def test_every_route_needs_a_key(server, api):
    for request in every_request(server, populate(api)):
        for authorization in ("", "Bearer lz_test_" + "0" * 48):
            assert refusal(request.send(api, headers={"Authorization": authorization}))[0] == 401, request


def test_every_post_that_stores_is_idempotent(server, api):
    for number, request in enumerate(every_request(server, populate(api))):
        # Capture knows a repeat by the call's own ID.
        if request.method == "POST" and not re.search("/test|/score|/capture", request.pattern):
            first, second = (request.send(api, headers={"Idempotency-Key": str(number)}) for _ in range(2))
            assert second.status_code == first.status_code, request
            if first.is_success:
                assert second.headers.get("Idempotent-Replayed") == "true", request
                assert second.json().get("id") == first.json().get("id"), request


@pytest.mark.usually_on("sqlite")
def test_the_console_shows_another_project_or_mode_nothing(server, api):
    ids = populate(api)
    eventually(lambda: api.ok("GET", f"/runs/{ids['runs']}")["task_counts"])  # It then changes no more.
    before = stored(api, ids)
    for stranger in (server.api(), server.api(project=api.project, live=True)):
        console, own = server.console(stranger.token), populate(stranger)
        for mixed in (ids, *(own | {collection: ids[collection]} for collection in ids)):
            for step in every_step(mixed):
                if any(id in f"{step.path} {step.fields}" for id in ids.values()):
                    assert step.send(console).status_code == (
                        400 if "/import" in step.pattern[1:] else 404
                    ), step
                elif mixed is ids and step.method == "GET":
                    page = step.send(console).text
                    assert not any(id in page for id in ids.values()), step
    assert stored(api, ids) == before


def console_allows(role, step):
    method, pattern = step.method, step.pattern
    if role == "pilot":
        if method == "GET":
            return not pattern.startswith(("/erasures", "/keys"))
        return not re.search(
            "^/label|^/feedback|/secrets|/delete|/undo|/erase|^/settings|/disagreements|^/keys|^/event_",
            pattern,
        )
    if role == "scorer" and method == "GET":
        return (
            not re.match(
                "/audits|/calls|/imports|/label|/datasets|/evaluations|/capture|/erasures|/alignments|/usage|/keys|/events",
                pattern,
            )
            and "call" not in step.fields
        )
    if role == "scorer":
        tests_saved = pattern == "/playground/score" and "_reward" in step.fields
        return tests_saved or pattern in ("/playground/config", "/runs", "/runs/{id}/finish")
    return True


@pytest.mark.parametrize("role", ["admin", "pilot", "scorer"])
def test_the_console_gives_each_role_what_the_api_does(sqlite_server, any_api, role):
    console = sqlite_server.console(sqlite_server.api(role, any_api.project).token)
    for step in every_step(populate(any_api)):
        response = step.send(console)
        if step.pattern.endswith("/examples/remove"):  # It names no example, so nothing is written.
            assert response.status_code == 409
        elif step.pattern == "/feedback/{id}/delete" and role == "admin":  # Undoing the label has removed it.
            assert response.status_code == 404
        elif console_allows(role, step):
            turned_down = (400, 409) if re.search("/secrets|/train", step.pattern) else (409,)
            allowed = (200, 303) if step.method == "GET" else (200, 303, *turned_down)
            assert response.status_code in allowed, (step, text_of(response.text))
        else:
            assert response.status_code == 403 and "role_not_allowed" in response.text, step


def test_the_console_needs_a_session_and_takes_no_write_from_another_site(sqlite_server, any_api):
    signed_in, visitor = sqlite_server.console(any_api.token), sqlite_server.console()
    for step in every_step(populate(any_api)):
        response = step.send(visitor, headers=any_api.headers)  # A key in a header is no session.
        if step.method == "GET":
            assert response.headers["Location"].startswith("/console/sign-in"), step
        else:
            assert response.status_code == 403, step
            forged = step.send(signed_in, headers={"Origin": "http://other.example"})
            assert refusal(forged)[:2] == (403, "cross_site_request"), step

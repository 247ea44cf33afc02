"""The app is an ordinary FastAPI app: what FastAPI's docs promise holds on our routes and beside them."""

import asyncio
from typing import Annotated

import pytest
from fastapi import APIRouter, BackgroundTasks, Body, Depends, Header, HTTPException, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import HTMLResponse, PlainTextResponse
from pydantic import BaseModel

from lizzy_rewards.app import create_app
from lizzy_rewards.core.schemas import Deleted
from lizzy_rewards.validation import Input
from lizzy_rewards.web.access import Admin, AnyReader, Public
from lizzy_rewards.web.routing import api_router
from tests.support import ROOT, eventually
from tests.support.api import PREFIX, TICKET, refusal
from tests.support.server import Server

events = []


class Note(Input):
    text: str


class Teapot(Exception):
    pass


def deny():
    raise HTTPException(403, "Not today.", headers={"X-Why": "guard"})


def overridden():
    return "original"


async def audited(request: Request, response: Response, tasks: BackgroundTasks, trace: int = 0):
    response.headers["X-Body-Bytes"] = str(len(await request.body()))
    tasks.add_task(events.append, "background")
    yield trace
    events.append("closed")


def extended_app():
    app, ours, plain, guarded = (
        create_app(),
        api_router("Ours"),
        APIRouter(prefix=PREFIX),
        api_router("Guarded"),
    )

    @ours.get("/denied", dependencies=[Depends(deny)])
    async def denied(ctx: AnyReader) -> str:
        return "reached"

    @guarded.get("/twice")
    async def included_twice(ctx: AnyReader) -> str:
        return "reached"

    @ours.post("/notes/{number}")
    async def note(
        ctx: Admin,
        number: int,
        body: Note,
        trace: Annotated[int, Depends(audited)],
        source: Annotated[str, Depends(overridden)],
        x_team: Annotated[str, Header()],
    ) -> list:
        return [number, body.text, trace, source, x_team]

    @ours.get("/numbers/{number}")
    async def double(ctx: Public, number: int) -> int:
        return number * 2

    @ours.get("/status/{status}")
    async def fail_with(ctx: Public, status: int) -> None:
        raise Teapot if status == 418 else HTTPException(status, "As asked.")

    @plain.get("/plain/{number}")
    def plain_route(number: int, times: int = 1):
        return {"events": events, "product": number * times}

    @plain.post("/plain")
    async def plain_with_a_key(ctx: Admin, body: Note):
        return await ctx.store(lambda _: asyncio.sleep(0, Deleted(id=body.text, object=ctx.scope.project)))

    @app.middleware("http")
    async def stamp(request, call_next):
        response = await call_next(request)
        response.headers["X-Stamp"] = "yes"
        return response

    app.add_middleware(CORSMiddleware, allow_origins=["https://example.invalid"])
    app.add_exception_handler(Teapot, lambda *_: PlainTextResponse("short and stout", 418))
    app.dependency_overrides[overridden] = lambda: "override"
    for router in (ours, plain, guarded):
        app.include_router(router)
    app.include_router(guarded, prefix="/closed", dependencies=[Depends(deny)])
    return app


@pytest.fixture(scope="module")
def extended_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("extended"), factory=f"{__name__}:extended_app", PYTHONPATH=ROOT)
    server.configure(trusted_origins="https://example.invalid")
    assert server.run("migrate").returncode == 0
    yield server.start()
    server.close()
    assert "Traceback" not in server.log()


@pytest.fixture
def extended(extended_server):
    return extended_server.api()


def test_a_guard_runs_after_the_key_is_checked(extended_server, extended):
    response = extended.get("/denied")
    assert (refusal(response), response.headers["X-Why"]) == ((403, "forbidden", None), "guard")
    assert response.json()["error"]["message"] == "Not today."
    assert refusal(extended_server.get(f"{PREFIX}/denied"))[0] == 401


def test_a_guard_given_to_include_router_holds_for_that_inclusion_alone(extended_server, extended):
    for _ in range(2):
        assert extended.get("/twice").json() == "reached"
        assert extended.get(f"{extended_server.url}/closed{PREFIX}/twice").status_code == 403


def test_dependencies_and_headers_work_beside_strict_parsing(extended):
    headers = {"X-Team": "blue", "Content-Type": "text/plain"}
    response = extended.post("/notes/7?trace=3", content='{"text":"hi"}', headers=headers)
    assert (response.json(), response.headers["X-Body-Bytes"]) == ([7, "hi", 3, "override", "blue"], "13")
    eventually(lambda: {"background", "closed"} <= set(extended.ok("GET", "/plain/1")["events"]))
    assert refusal(extended.post("/notes/7?tracer=3", json={"text": ""}, headers=headers))[::2] == (
        400,
        "tracer",
    )
    assert refusal(extended.post("/notes/7", json={"text": 1}, headers=headers))[::2] == (400, "text")
    assert refusal(extended.post("/notes/7", json={"text": ""})) == (400, "missing_field", "x-team")


def test_path_parameters_have_their_types(extended):
    assert extended.ok("GET", "/numbers/21") == extended.ok("GET", "/plain/21?times=2")["product"] == 42
    for path in ("/numbers/private", "/plain/private"):
        response = extended.get(path)
        assert refusal(response)[::2] == (400, "number") and "private" not in response.text


@pytest.mark.parametrize("status", [400, 403, 404, 405, 409, 502])
def test_an_http_exception_keeps_its_status_and_message(extended, status):
    response = extended.get(f"/status/{status}")
    assert (refusal(response)[0], response.json()["error"]["message"]) == (status, "As asked.")


def test_middleware_and_exception_handlers_apply(extended):
    assert extended.get("/status/418").text == "short and stout"
    path, origin = f"/rewards/{extended.reward(TICKET)}/score", {"Origin": "https://example.invalid"}
    response = extended.post(path, json={"items": [{"candidate": ""}]}, headers=origin)
    assert response.json()["mean_score"] == 0
    assert response.headers["X-Stamp"] and response.headers["Access-Control-Allow-Origin"] == origin["Origin"]


def test_a_plain_route_can_use_our_keys_and_idempotency(extended_server, extended):
    key = {"Idempotency-Key": "k"}
    first, again, other = (extended.post("/plain", json={"text": text}, headers=key) for text in "aab")
    assert first.json()["object"] == extended.project
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (first.json(), "true")
    assert refusal(other)[0] == 422
    assert refusal(extended_server.api("scorer").post("/plain", json={"text": "a"}))[0] == 403


def test_added_routes_are_in_the_openapi_document(extended_server):
    document = extended_server.get("/openapi.json")
    assert {f"{PREFIX}/plain/{{number}}", f"/closed{PREFIX}/twice"} <= document.json()["paths"].keys()
    assert "HTTPValidationError" not in document.text


class Other(BaseModel):
    text: str


def not_async(ctx: Admin) -> None: ...
async def fine(ctx: Admin) -> Note: ...
async def no_context(id: str) -> None: ...
async def misnamed_body(ctx: Admin, note: Note) -> None: ...
async def two_bodies(ctx: Admin, body: Note, other: Other) -> None: ...
async def embedded(ctx: Admin, body: Annotated[Note, Body(embed=True)]) -> None: ...
async def scalar_query(ctx: Admin, query: str) -> None: ...
async def streaming(ctx: Admin):
    yield 1


@pytest.mark.parametrize(
    ("function", "options", "cause"),
    [
        (not_async, {}, "async def"),
        (streaming, {}, "must not yield"),
        (no_context, {}, "`ctx`"),
        (misnamed_body, {}, "named `body`"),
        (two_bodies, {}, "named `body`"),
        (embedded, {}, "embedded"),
        (scalar_query, {}, "`query` must be a model"),
        (fine, {"dependencies": [Depends(misnamed_body)]}, "named `body`"),
        (fine, {"response_model": Other}, "return type"),
        (fine, {"response_model_exclude": {"text"}}, "response_model_exclude"),
        (fine, {"response_class": HTMLResponse}, "response_class"),
    ],
)
def test_what_our_route_class_cannot_do_fails_when_the_route_is_defined(function, options, cause):
    with pytest.raises(TypeError, match=cause):
        api_router("Bad").post("/bad", **options)(function)

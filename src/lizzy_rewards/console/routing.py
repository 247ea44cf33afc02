"""The console's route class: its headers, its error pages, and its answers to forms that a script sends."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute

from lizzy_rewards.console.api import NotSent, Refused
from lizzy_rewards.console.visit import PREFIX, PROBLEMS, Visit
from lizzy_rewards.errors import InvalidInput, NotFound, ServiceError, Unauthenticated
from lizzy_rewards.web.errors import describe
from lizzy_rewards.web.routing import Handler

_WRONG = (InvalidInput, NotFound)
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


def console_router() -> APIRouter:
    return APIRouter(prefix=PREFIX, route_class=ConsoleRoute, include_in_schema=False)


class ConsoleRoute(APIRoute):
    def get_route_handler(self) -> Handler:
        serve = super().get_route_handler()

        async def handle(request: Request) -> Response:
            by_script = "x-console-form" in request.headers
            try:
                response = await _without_wrong_filters(serve, request)
            except NotSent as request_line:
                response = await request.scope["visit"].show("parts/curl_line.html", line=str(request_line))
            except ServiceError as error:
                response = await _refusal(request.scope["visit"], error, by_script)
            if by_script and not isinstance(response, JSONResponse):
                response = _for_script(response)
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return handle


async def _without_wrong_filters(serve: Handler, request: Request) -> Response:
    """A wrong value in the URL does not cost the page. It is shown without that filter, which is marked."""
    while True:
        try:
            return await serve(request)
        except ServiceError as error:
            name = (error.param or "").partition(".")[0]
            is_wrong = error.status in (400, 404) if isinstance(error, Refused) else isinstance(error, _WRONG)
            if request.method != "GET" or not is_wrong or name not in request.scope["visit"].query:
                raise
            request.scope.setdefault(PROBLEMS, {})[name] = error.message


async def _refusal(visit: Visit, error: ServiceError, by_script: bool) -> Response:
    request = visit.ctx.request
    request.scope["error_code"] = error.code  # for the request log
    status, described = describe(
        error, visit.ctx.request_id, error.status if isinstance(error, Refused) else None
    )
    described.message = await visit.with_names(partial(visit.words, described.message))
    if by_script:  # With the error's own status, the browser would report each typing mistake as a fault.
        return JSONResponse({"error": described.model_dump()})
    if isinstance(error, Unauthenticated) and request.method == "GET":
        return visit.go("/sign-in", next=f"{visit.path}?{request.url.query}".removesuffix("?"))
    return await visit.show("error.html", 403 if status == 401 else status, error=described, status=status)


def _for_script(response: Response) -> Response:
    """The form stays as it was typed, so the server never has to send a value, or a secret, back."""
    location = response.headers.get("location")
    content: dict[str, Any] = {"location": location} if location else {"html": bytes(response.body).decode()}
    answer = JSONResponse(content)
    answer.raw_headers += [header for header in response.raw_headers if header[0] == b"set-cookie"]
    return answer

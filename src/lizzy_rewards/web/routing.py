"""The route class of the API: it authenticates, parses strictly, calls the function and writes JSON.

FastAPI's own handler trusts Content-Type, accepts NaN, reads the body before it authenticates, and is
too slow for /score. So `ApiRoute` fills `ctx`, `query`, `body` and path parameters itself. Dependencies
and any other parameters, such as headers, are left to FastAPI.
"""

import inspect
import re
from collections.abc import Callable, Collection, Coroutine
from typing import Any, get_origin, get_type_hints

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute, RouteContext, iter_route_contexts
from fastapi.utils import is_body_allowed_for_status_code
from pydantic import BaseModel
from pydantic_core import to_json
from starlette.routing import Match

from lizzy_rewards.errors import InvalidInput, shorten
from lizzy_rewards.validation import Input, QueryInput, adapter_for, describe_problems, parse, parse_with
from lizzy_rewards.web.bodies import expected_size, is_small, parse_body, receive_body
from lizzy_rewards.web.context import Context
from lizzy_rewards.web.idempotency import REPLAYED
from lizzy_rewards.web.signatures import access_of, is_plain_text, query_names, unsupported_features
from lizzy_rewards.web.waiting import body_in_its_turn

PREFIX = "/v1/distill"
ROLLOUT_PATHS = ("/score/slime", "/score/openrlhf")  # Their callers send a request for each rollout.
_MEMBER = re.compile(r"(?P<object>\w+)\[(?P<key>.+)\]")  # as in metadata[customer]

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


def api_router(tag: str, prefix: str = PREFIX) -> APIRouter:
    return APIRouter(
        prefix=prefix, tags=[tag], route_class=ApiRoute, generate_unique_id_function=lambda route: route.name
    )


class ApiRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        access = access_of(self.dependant)
        problems = list(unsupported_features(self))
        if problems or access is None:
            raise TypeError(
                f"ApiRoute cannot serve {self.name}: {'; '.join(problems)}. Or use a plain APIRouter."
            )
        self.access = access
        self._takes_rollouts = path.endswith(ROLLOUT_PATHS)
        if self.summary is None and self.description:  # The docstring's first line is the summary.
            first, _, rest = self.description.partition("\n")
            self.summary = first.removesuffix(".")
            self.description = rest.strip() or first
        hints = get_type_hints(endpoint)
        self._parameters = inspect.signature(endpoint, eval_str=True).parameters
        self._query: type[BaseModel] = hints.get("query", QueryInput)
        self._body = hints.get("body", Input)
        self._body_adapter = adapter_for(self._body)
        self._path_params = [(field, is_plain_text(field.field_info)) for field in self.dependant.path_params]
        reads_its_own_upload = "requestBody" in (self.openapi_extra or {})
        self._reads_json = "body" in hints or (
            bool({"POST", "PUT", "PATCH"} & (self.methods or set())) and not reads_its_own_upload
        )

    def get_route_handler(self) -> Handler:
        """FastAPI calls this once for each `include_router` that reaches the route."""
        handler: Handler | None = None

        async def handle(request: Request) -> Response:
            nonlocal handler
            # Only a request tells which inclusion this is, and so which dependencies it adds.
            handler = handler or self._handler_for(self._inclusion_of(request))
            return await handler(request)

        return handle

    def _inclusion_of(self, request: Request) -> RouteContext:
        return next(
            included
            for included in iter_route_contexts(request.app.routes)
            if included.original_route is self and included.matches(request.scope)[0] is Match.FULL
        )

    def _handler_for(self, included: RouteContext) -> Handler:
        ours = {"ctx", "query", "body", *(field.name for field in self.dependant.path_params)}
        others = [parameter for name, parameter in self._parameters.items() if name not in ours]
        if included.dependencies or others:
            return self._handler_with_dependencies(included, others)

        async def handle(request: Request) -> Response:
            return await self._serve(await self.access(request), {})

        return handle

    def _handler_with_dependencies(self, included: RouteContext, others: list[inspect.Parameter]) -> Handler:
        """A plain FastAPI route resolves the dependencies and other parameters, and then calls `_serve`."""

        async def endpoint(_request: Request, _response: Response, **resolved: Any) -> Response:
            resolved |= {p.name: _request for p in others if p.annotation is Request}
            resolved |= {p.name: _response for p in others if p.annotation is Response}
            response = await self._serve(_request.scope["context"], resolved, their_query)
            response.status_code = _response.status_code or response.status_code
            response.raw_headers += _response.raw_headers
            return response

        # FastAPI fills one parameter with the request and one with the response, so `endpoint` shares them.
        own = list(inspect.signature(endpoint).parameters.values())[:2]
        theirs = [p.replace(kind=p.KEYWORD_ONLY) for p in others if p.annotation not in (Request, Response)]
        vars(endpoint)["__signature__"] = inspect.Signature([*own, *theirs])
        plain = APIRoute(
            included.path or self.path,
            endpoint,
            dependencies=included.dependencies,
            dependency_overrides_provider=included.dependency_overrides_provider,
        )
        their_query = set(query_names(plain.dependant))
        resolve = plain.get_route_handler()

        async def handle(request: Request) -> Response:
            request.scope["context"] = await self.access(request)
            return await resolve(request)

        return handle

    async def _serve(
        self, ctx: Context, arguments: dict[str, Any], their_query: Collection[str] = ()
    ) -> Response:
        request = ctx.request
        arguments["ctx"] = ctx
        for field, plain in self._path_params:
            text = request.path_params[field.alias]
            arguments[field.name], errors = (text, []) if plain else field.validate(text, loc=(field.alias,))
            if errors:
                raise describe_problems(errors)
        if "query" in self._parameters:
            arguments["query"] = self._read_query(request, their_query)
        elif request.scope["query_string"] and self.access.roles:
            self._read_query(request, their_query)  # It refuses unknown parameters.
        if not self._reads_json:
            return await self._answer(ctx, arguments, None)
        try:
            if self._takes_rollouts or (self.access.scores and ctx.will_retry):
                wait_s = None if self._takes_rollouts else ctx.settings.score_deadline_s
                async with body_in_its_turn(ctx, wait_s) as parts:
                    return await self._answer(ctx, arguments, parts)
            if is_small(ctx):
                return await self._answer(ctx, arguments, await _receive(ctx))
            async with ctx.services.bodies.hold(expected_size(ctx)):
                return await self._answer(ctx, arguments, await _receive(ctx))
        finally:
            # A canceled task's traceback would keep the body in memory until a full garbage collection.
            ctx.content = None
            arguments.clear()

    async def _answer(self, ctx: Context, arguments: dict[str, Any], parts: list[bytes] | None) -> Response:
        if parts is not None:
            ctx.body_bytes = sum(map(len, parts))
            body = await ctx.compute(self._parse, ctx, parts)
            if "body" in self._parameters:
                arguments["body"] = body
        answer = await self.endpoint(**arguments)
        if isinstance(answer, Response):
            return answer
        status = ctx.status or self.status_code or 200
        content = to_json(answer, by_alias=True) if is_body_allowed_for_status_code(status) else b""
        return Response(content, status, REPLAYED if ctx.replayed else None, "application/json")

    def _parse(self, ctx: Context, parts: list[bytes]) -> Any:
        raw = b"".join(parts)
        parts.clear()
        ctx.content = parse_body(raw, ctx.settings)
        return parse_with(self._body_adapter, self._body, ctx.content)

    def _read_query(self, request: Request, their_query: Collection[str]) -> BaseModel:
        values: dict[str, Any] = {}
        for name, value in request.query_params.multi_items():
            field = self._query.model_fields.get(name)
            if field is None and name in their_query:
                continue
            member = _MEMBER.fullmatch(name)
            if member:
                members = values.setdefault(member["object"], {})
                if not isinstance(members, dict) or member["key"] in members:
                    raise _given_twice(name)
                members[member["key"]] = value
            elif field and get_origin(field.annotation) is list:
                values.setdefault(name, []).append(value)
            elif name in values:
                raise _given_twice(name)
            else:
                values[name] = value
        return parse(self._query, values)


def _given_twice(name: str) -> InvalidInput:
    return InvalidInput(f"'{shorten(name, 60)}' is given more than once.", shorten(name, 60))


async def _receive(ctx: Context) -> list[bytes]:
    parts: list[bytes] = []
    await receive_body(ctx, ctx.settings.max_body_bytes, parts.append)
    return parts

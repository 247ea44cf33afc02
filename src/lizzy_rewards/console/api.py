"""The API, called within the process, so that the console has exactly the API's roles, checks and errors."""

from collections.abc import AsyncIterator, Collection
from typing import Any
from urllib.parse import quote, urlencode

from pydantic_core import from_json, to_json
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lizzy_rewards.console.curl import curl_line
from lizzy_rewards.core.ids import is_id
from lizzy_rewards.errors import ServiceError
from lizzy_rewards.web.access import SIGNED_IN
from lizzy_rewards.web.context import Context
from lizzy_rewards.web.routing import PREFIX

Object = dict[str, Any]

_OF_THE_CONNECTION = ("type", "asgi", "http_version", "scheme", "server", "client", "root_path", "state")


class Refused(ServiceError):
    """The API's answer was an error."""

    status = 400


class NotSent(Exception):
    """The user asked to see a request's curl line instead of sending it."""


class Api:
    def __init__(self, ctx: Context, secret_names: Collection[str]) -> None:
        self.curl_lines: list[str] = []
        self.only_shows_writes = False
        self.seen: dict[str, Object] = {}  # every object that was read, by its ID
        self._ctx = ctx
        self._secret_names = secret_names

    async def get(self, path: str, *, shown: bool = True, **params: Any) -> Object:
        """`shown` lists the request on the page. Those that only fetch a name or a list of choices are not."""
        if shown:
            self.curl_lines.append(self.curl("GET", path, params))
        answer = await self._call("GET", path, params, [], self._sending(b""))
        objects = answer["data"] if answer.get("object") == "list" else [answer]
        self.seen |= {found["id"]: found for found in objects if "id" in found}
        return answer

    async def get_if_allowed(self, path: str, **params: Any) -> Object | None:
        """For a section that the key's role may not see."""
        try:
            return await self.get(path, **params)
        except Refused as error:
            if error.status != 403:
                raise
            return None

    async def dry_run(self, path: str) -> Object | None:
        """What deleting would erase. None if it cannot be deleted now, or not with this key."""
        try:
            return await self._call("DELETE", path, {"dry_run": True}, [], self._sending(b""))
        except Refused as error:
            if error.status not in (403, 409):
                raise
            return None

    async def each(self, path: str, **params: Any) -> AsyncIterator[Object]:
        last_id = None
        while True:
            page = await self.get(path, shown=False, limit=100, starting_after=last_id, **params)
            for found in page["data"]:
                yield found
            if not page["has_more"]:
                return
            last_id = page["data"][-1]["id"]

    async def send(
        self, method: str, path: str, body: Object | None = None, key: str | None = None, **params: Any
    ) -> Object:
        self._show_write(self.curl(method, path, params, body))
        content = b"" if body is None else to_json(body)
        headers = [(b"content-length", b"%d" % len(content))]
        if key:
            headers.append((b"idempotency-key", key.encode()))
        return await self._call(method, path, params, headers, self._sending(content))

    async def upload(self, path: str, content: bytes | None = None, **params: Any) -> Object:
        """Without `content`, the body of the console's own request streams through."""
        self._show_write(f"{self.curl('POST', path, params)} --data-binary @FILE")
        request = self._ctx.request
        if content is not None:
            return await self._call("POST", path, params, [], self._sending(content))
        length = [header for header in request.scope["headers"] if header[0] == b"content-length"]
        return await self._call("POST", path, params, length, request.receive)

    def download(self, path: str, file_name: str, **params: Any) -> Response:
        return _Download(self._ctx.request.app, self._scope("GET", path, params, []), file_name)

    def url_of(self, path: str) -> str:
        return f"{self._ctx.public_url}{PREFIX}{path}"

    def curl(self, method: str, path: str, params: Object, body: Object | None = None) -> str:
        query = query_string(params)
        url = self.url_of(path)
        secret_names = ("url", "secret") if path == "/event_endpoints" else self._secret_names
        return curl_line(method, f"{url}?{query}" if query else url, body, secret_names)

    def _show_write(self, line: str) -> None:
        self.curl_lines.append(line)
        if self.only_shows_writes:
            raise NotSent(line)

    def _sending(self, content: bytes) -> Receive:
        unsent: list[Message] = [{"type": "http.request", "body": content}]

        async def receive() -> Message:
            """Gives the body first. Later calls wait on the browser, so that the API learns if it hangs up."""
            return unsent.pop() if unsent else await self._ctx.request.receive()

        return receive

    def _scope(self, method: str, path: str, params: Object, headers: list[tuple[bytes, bytes]]) -> Scope:
        own = self._ctx.request.scope
        return {name: own[name] for name in _OF_THE_CONNECTION if name in own} | {
            "method": method,
            "path": f"{self._ctx.settings.root_path}{PREFIX}{path}",
            "query_string": query_string(params).encode(),
            "headers": headers,
            SIGNED_IN: self._ctx.caller,
        }

    async def _call(
        self, method: str, path: str, params: Object, headers: list[tuple[bytes, bytes]], receive: Receive
    ) -> Object:
        sent: list[Message] = []

        async def send(message: Message) -> None:
            sent.append(message)

        await self._ctx.request.app(self._scope(method, path, params, headers), receive, send)
        body = b"".join(message.get("body", b"") for message in sent)
        answer: Object = from_json(body or b"{}")
        status = sent[0]["status"]
        if status >= 400 and "results" not in answer:  # A 424 has results to show.
            error = answer.get("error", {"message": "The request was cut off.", "param": None, "code": None})
            refused = Refused(error["message"], error["param"], error["code"])
            refused.status = status
            raise refused
        return answer


class _Download(Response):
    """The API's answer, streamed to the browser as a file."""

    def __init__(self, app: ASGIApp, scope: Scope, file_name: str) -> None:
        super().__init__()
        self._app = app
        self._scope = scope
        self._disposition = f"attachment; filename*=UTF-8''{quote(file_name, safe='')}".encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_as_file(message: Message) -> None:
            if message.get("status") == 200:
                ours = [(b"content-disposition", self._disposition), (b"cache-control", b"no-store")]
                message["headers"] = [*message["headers"], *ours]
            await send(message)

        await self._app(self._scope, receive, send_as_file)


def query_string(params: Object) -> str:
    given: Object = {}
    for name, value in params.items():
        if isinstance(value, dict):
            given |= {f"{name}[{key}]": member for key, member in value.items()}
        elif value not in (None, ""):
            given[name] = str(value).lower() if isinstance(value, bool) else value
    return urlencode(given, doseq=True, safe=":")


def as_id(text: str | None) -> str:
    """What a user gave, made safe for a path. The API then says that there is no such object."""
    return text if text and is_id(text) else "unknown"

"""Requests, retries and errors."""

import json
import os
import uuid
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import httpx

from lizzy_rewards.client.connections import Connections
from lizzy_rewards.client.patience import Patience

DEFAULT_BASE_URL = "http://127.0.0.1:8000"
_PREFIX = "/v1/distill"
_TRY_AGAIN = (408, 429, 502, 503, 504)
_LONGEST_WAIT_S = 30
_PEEK_S = 1
_BUILDING = "sandbox_building"


class LizzyError(Exception):
    pass


class ConnectionFailed(LizzyError):
    pass


class ApiError(LizzyError):
    """The server refused. `body` is its whole answer."""

    def __init__(self, status: int, body: dict[str, Any]) -> None:
        super().__init__(status, body)
        self.status = status
        self.body = body
        self.code: str | None = body["error"].get("code")
        self.param: str | None = body["error"].get("param")
        self.message: str = body["error"].get("message", "")

    def __str__(self) -> str:
        return f"{self.message} (HTTP {self.status}{f', at {self.param}' if self.param else ''})"


class Transport:
    """Can be pickled and forked: each process opens connections of its own."""

    def __init__(
        self,
        base_url: str | None,
        token: str | None,
        timeout_s: float,
        retries: int | None,
        patience_s: float,
    ) -> None:
        base_url = base_url or os.environ.get("LIZZY_BASE_URL") or DEFAULT_BASE_URL
        self._base_url = base_url.rstrip("/").removesuffix(_PREFIX) + _PREFIX
        self._token: str | None = _checked(token or _token_in_environment())
        self._is_from_environment = self._token == _token_in_environment()
        if not base_url.startswith(("http://", "https://")):
            raise LizzyError("LIZZY_BASE_URL must start with http:// or https://.")
        self._timeout = httpx.Timeout(timeout_s, connect=10)
        self._retries = retries
        self._patience_s = patience_s
        self._by_process: dict[int, Connections] = {}

    def __getstate__(self) -> dict[str, Any]:
        """Trainers save and upload what they pickle. So a key from the environment is read from it again."""
        state: dict[str, Any] = self.__dict__ | {"_by_process": {}}
        return state | {"_token": None} if self._is_from_environment else state

    def new_patience(self, patience_s: float | None = None) -> Patience:
        return Patience(self._patience_s if patience_s is None else patience_s, self._retries)

    def send(
        self,
        method: str,
        path: str,
        content: bytes | Callable[[], Iterable[bytes]] | None = None,
        params: Mapping[str, Any] | None = None,
        stream: bool = False,
        headers: Mapping[str, str] | None = None,
        patience: Patience | None = None,
    ) -> httpx.Response:
        """A POST keeps one idempotency key through its retries. A callable gives the content anew for each."""
        if method == "POST":
            headers = {"Idempotency-Key": str(uuid.uuid4()), **(headers or {})}
        query = _query_of(params or {})
        patience = patience or self.new_patience()
        while True:
            body = content() if callable(content) else content
            try:
                with self._connections().borrow() as client:
                    request = client.build_request(
                        method, self._base_url + path, content=body, params=query, headers=headers
                    )
                    response = client.send(request, stream=stream)
                    if response.is_success:
                        return response
                    response.read()
            except httpx.TransportError as error:
                reason = f"Cannot reach the server in LIZZY_BASE_URL: {error!r}."
                if _is_lasting(error) or not patience.wait(reason):
                    raise ConnectionFailed(reason) from error
                continue
            refusal = _refusal(response)
            if response.status_code not in _TRY_AGAIN:
                raise refusal
            # The sandbox's build ends by itself, so it uses up no retries.
            if not patience.wait(
                f"{refusal}.", _asked_wait_s(response), uses_a_try=refusal.code != _BUILDING
            ):
                raise refusal

    def peek(self, path: str, params: Mapping[str, Any]) -> Any:
        """A GET that is tried once, and briefly. None if that fails."""
        try:
            with self._connections().borrow() as client:
                response = client.get(self._base_url + path, params=params, timeout=_PEEK_S)
            return response.raise_for_status().json()
        except (httpx.HTTPError, ValueError):
            return None

    def close(self) -> None:
        connections = self._by_process.pop(os.getpid(), None)
        if connections:
            connections.close()

    def _connections(self) -> Connections:
        if os.getpid() not in self._by_process:
            token = self._token or _checked(_token_in_environment())
            self._by_process.setdefault(os.getpid(), Connections(token, self._timeout))
        return self._by_process[os.getpid()]


def _is_lasting(error: httpx.TransportError) -> bool:
    return "CERTIFICATE_VERIFY_FAILED" in str(error) or "WRONG_VERSION_NUMBER" in str(error)


def _asked_wait_s(response: httpx.Response) -> float:
    asked = response.headers.get("retry-after", "")
    return min(int(asked), _LONGEST_WAIT_S) if asked.isdecimal() else 0


def _token_in_environment() -> str:
    return os.environ.get("LIZZY_API_TOKEN", "").strip()


def _checked(token: str) -> str:
    token = token.strip()
    if not (token and token.isascii() and token.isprintable()):
        raise LizzyError("Set LIZZY_API_TOKEN to an API key. `lizzy keys create --mode test` makes one.")
    return token


def encode(value: Any) -> bytes:
    return json.dumps(value, allow_nan=False, separators=(",", ":"), default=_from_array).encode()


def _from_array(value: Any) -> Any:
    """Trainers hand over NumPy's arrays and scalars."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"A {type(value).__name__} cannot be sent as JSON.")
    return value.tolist()


def _refusal(response: httpx.Response) -> ApiError:
    try:
        body = response.json()
    except ValueError:
        body = None
    if not (isinstance(body, dict) and isinstance(body.get("error"), dict)):  # such as a proxy's error page
        body = {"error": {"message": f"{response.reason_phrase or 'No reason given'}. Check LIZZY_BASE_URL."}}
    return ApiError(response.status_code, body)


def _query_of(params: Mapping[str, Any]) -> dict[str, Any]:
    query: dict[str, Any] = {}
    for name, value in params.items():
        if isinstance(value, dict):
            query |= {f"{name}[{key}]": member for key, member in value.items()}
        elif value is not None:
            query[name] = value
    return query

"""The error envelope, and the HTTP status of each error."""

from collections.abc import Mapping

from pydantic import BaseModel, Field
from pydantic_core import to_json
from starlette.responses import Response
from starlette.types import Scope

from lizzy_rewards import errors

_STATUS_AND_TYPE: dict[type[errors.ServiceError], tuple[int, str]] = {
    errors.InvalidInput: (400, "invalid_request_error"),
    errors.Unauthenticated: (401, "authentication_error"),
    errors.OutOfBudget: (402, "budget_error"),
    errors.Forbidden: (403, "permission_error"),
    errors.NotFound: (404, "invalid_request_error"),
    errors.SlowUpload: (408, "invalid_request_error"),
    errors.Conflict: (409, "invalid_request_error"),
    errors.TooLarge: (413, "invalid_request_error"),
    errors.IdempotencyKeyReused: (422, "idempotency_error"),
    errors.ScorerUnavailable: (424, "scorer_error"),
    errors.Overloaded: (429, "rate_limit_error"),
    errors.DatabaseUnavailable: (503, "api_error"),
    errors.NotReady: (503, "api_error"),
    errors.ServiceError: (500, "api_error"),
}
_HEADERS_BY_STATUS = {
    401: {"www-authenticate": 'Bearer, Basic realm="lizzy"'},
    408: {"connection": "close"},
    429: {"retry-after": "1"},
    503: {"retry-after": "1"},
}


class Error(BaseModel):
    type: str = Field(description="The broad class of error, such as `invalid_request_error`.")
    code: str = Field(description="The exact cause, for programs to act on, such as `unknown_field`.")
    message: str
    param: str | None = Field(
        description="The dotted path of the field at fault, such as `items.3.candidate`."
    )
    request_id: str = Field(description="Also in the X-Request-Id header and the server's log.")


class ErrorEnvelope(BaseModel):
    error: Error


def describe(error: errors.ServiceError, request_id: str, status: int | None = None) -> tuple[int, Error]:
    """`status` is for an error that has no class of ours, such as FastAPI's `HTTPException`."""
    if status is None:
        status, kind = next(_STATUS_AND_TYPE[cls] for cls in type(error).__mro__ if cls in _STATUS_AND_TYPE)
    else:
        kind = dict(_STATUS_AND_TYPE.values()).get(
            status, "invalid_request_error" if status < 500 else "api_error"
        )
    return status, Error(
        type=kind, code=error.code, message=error.message, param=error.param, request_id=request_id
    )


def error_response(
    scope: Scope,
    error: errors.ServiceError,
    status: int | None = None,
    headers: Mapping[str, str] | None = None,
) -> Response:
    status, described = describe(error, scope.get("request_id", ""), status)
    scope["error_code"] = described.code  # for the request log
    headers = _HEADERS_BY_STATUS.get(status, {}) | {
        name.lower(): value for name, value in (headers or {}).items()
    }
    return Response(to_json(ErrorEnvelope(error=described)), status, headers, "application/json")

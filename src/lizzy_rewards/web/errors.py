"""The error envelope, and the status of each kind of refusal."""

from pydantic import BaseModel

from lizzy_rewards import errors


class RouteNotFound(errors.NotFound):
    default_code = "unknown_route"


class MethodNotAllowed(errors.ServiceError):
    default_code = "method_not_allowed"


_STATUS_AND_TYPE: dict[type[errors.ServiceError], tuple[int, str]] = {
    errors.InvalidInput: (400, "invalid_request_error"),
    errors.Unauthenticated: (401, "authentication_error"),
    errors.Forbidden: (403, "permission_error"),
    errors.NotFound: (404, "invalid_request_error"),
    MethodNotAllowed: (405, "invalid_request_error"),
    errors.SlowUpload: (408, "invalid_request_error"),
    errors.Conflict: (409, "invalid_request_error"),
    errors.TooLarge: (413, "invalid_request_error"),
    errors.IdempotencyKeyReused: (422, "idempotency_error"),
    errors.ScorerUnavailable: (424, "scorer_error"),
    errors.Overloaded: (429, "rate_limit_error"),
    errors.DatabaseUnavailable: (503, "api_error"),
    errors.ServiceError: (500, "api_error"),
}
HEADERS_BY_STATUS = {
    401: [(b"www-authenticate", b'Bearer, Basic realm="lizzy"')],
    408: [(b"connection", b"close")],
    429: [(b"retry-after", b"1")],
    503: [(b"retry-after", b"1")],
}


class Error(BaseModel):
    type: str
    code: str
    message: str
    param: str | None
    request_id: str


class ErrorEnvelope(BaseModel):
    error: Error


def describe(error: errors.ServiceError, request_id: str) -> tuple[int, Error]:
    status, kind = next(_STATUS_AND_TYPE[cls] for cls in type(error).__mro__ if cls in _STATUS_AND_TYPE)
    return status, Error(
        type=kind, code=error.code, message=error.message, param=error.param, request_id=request_id
    )

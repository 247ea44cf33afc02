"""The errors that a request can end in. `web.errors` gives each its HTTP status."""


class ServiceError(Exception):
    """An error whose message is safe to show to the caller."""

    default_code = "internal_error"

    def __init__(self, message: str, param: str | None = None, code: str | None = None) -> None:
        super().__init__(message, param, code)
        self.message = message
        self.param = param
        self.code = code or self.default_code

    def __str__(self) -> str:
        return f"{self.param}: {self.message}" if self.param else self.message

    def under(self, parent: str) -> "ServiceError":
        """The same error, for a value that sits inside `parent`."""
        self.param = f"{parent}.{self.param}" if self.param else parent
        return self


class InvalidInput(ServiceError):
    default_code = "invalid_value"


class Unauthenticated(ServiceError):
    default_code = "invalid_api_key"


class Forbidden(ServiceError):
    default_code = "role_not_allowed"


class OutOfBudget(ServiceError):
    default_code = "budget_exhausted"


class NotFound(ServiceError):
    default_code = "resource_missing"


class SlowUpload(ServiceError):
    default_code = "request_timeout"


class Conflict(ServiceError):
    default_code = "conflict"


class TooLarge(ServiceError):
    default_code = "too_large"


class IdempotencyKeyReused(ServiceError):
    default_code = "idempotency_key_reused"


class ScorerUnavailable(ServiceError):
    default_code = "scorer_unavailable"


class Overloaded(ServiceError):
    default_code = "overloaded"


class DatabaseUnavailable(ServiceError):
    default_code = "database_unavailable"


class NotReady(ServiceError):
    default_code = "not_ready"


class SetupError(Exception):
    """The operator must change something before the service can start."""


def shorten(text: str, limit: int = 200) -> str:
    """Cut the middle out of a long text: messages name the value first and the rule last."""
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[-(limit // 2 - 1) :]}"

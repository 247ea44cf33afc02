"""From a reward's config to its chat model, under the operator's rules for the shared one."""

from typing import Protocol

from lizzy_rewards.core import strict_json
from lizzy_rewards.errors import InvalidInput, SetupError, shorten
from lizzy_rewards.outbound.headers import check_headers
from lizzy_rewards.scoring.chat.client import TOKEN_CAPS, Chat
from lizzy_rewards.scoring.chat.endpoint import Endpoint
from lizzy_rewards.scoring.chat.model import ChatModel
from lizzy_rewards.scoring.registry import Facilities
from lizzy_rewards.scoring.types import Notice
from lizzy_rewards.scoring.usage import Price
from lizzy_rewards.settings import Settings
from lizzy_rewards.validation import JsonObject, suggest

_FIXED_PARAMS = {"model", "messages", "n", "stream", "tools", "response_format", "functions", "tool_choice"}
_SECRET_PARAMS = {"api_key", "headers", "extra_headers"}
# An allow list, because some servers have further parameters that change the model or the reply's length.
_OPERATOR_PARAMS = (
    *("temperature", "top_p", "top_k", "min_p", "seed", "stop", "frequency_penalty", "presence_penalty"),
    *("reasoning_effort", "verbosity", *TOKEN_CAPS),
)


class ChatConfig(Protocol):
    """The fields of a config that choose its model. Without `base_url`, it is the operator's."""

    base_url: str | None
    model: str | None
    api_key: str | None
    headers: dict[str, str] | None
    params: JsonObject
    price: Price | None
    concurrency: int
    requests_per_minute: float | None


class ChatModels:
    def __init__(self, facilities: Facilities) -> None:
        self._facilities = facilities
        self._settings = facilities.settings
        self._operators_headers = _operators_headers(facilities.settings)

    def review(self, config: ChatConfig) -> list[Notice]:
        """Raises `InvalidInput` for parameters that may not be sent."""
        _check_params(config.params)
        if config.base_url is not None:
            return []
        self._check_operators_params(config.params)
        if config.price and self._operators_price():
            return [Notice(code="price_ignored", message="The operator's price applies to this judge.")]
        return []

    def name_of(self, config: ChatConfig) -> str:
        return self._endpoint(config).model

    def build(self, config: ChatConfig, reward_id: str, response_format: JsonObject) -> ChatModel:
        facilities = self._facilities
        endpoint = self._endpoint(config)
        params = self._capped(
            {"temperature": 0, **config.params, "response_format": response_format}, endpoint
        )
        chosen = {name for name, value in config.params.items() if value is not None}
        price = config.price
        shared = None
        if endpoint.is_operators:
            price = self._operators_price() or price
            shared = facilities.limiters.operators(self._settings.judge_concurrency)
        return ChatModel(
            Chat(facilities.outbound, endpoint, params, chosen),
            facilities.limiters.of(reward_id, config.concurrency, shared),
            price,
            facilities.count_tokens,
        )

    def _capped(self, params: JsonObject, endpoint: Endpoint) -> JsonObject:
        """With a limit on the reply's tokens, and without the parameters that are null."""
        cap = self._settings.judge_max_tokens
        if endpoint.is_operators:
            # Always sent as max_tokens, because Ollama ignores max_completion_tokens.
            asked = [params.pop(name, None) or cap for name in TOKEN_CAPS]
            params["max_tokens"] = min(cap, *asked)
        elif not params.keys() & TOKEN_CAPS:
            params["max_tokens"] = cap
        return {name: value for name, value in params.items() if value is not None}

    def _endpoint(self, config: ChatConfig) -> Endpoint:
        settings = self._settings
        if config.base_url is not None:
            if config.model is None:
                raise InvalidInput("'model' is required with 'base_url'.", "model", "missing_field")
            url = Endpoint.url_under(config.base_url)
            headers = with_key(config.headers or {}, config.api_key)
            return Endpoint(
                url, headers, config.model, settings.judge_timeout_s, False, config.requests_per_minute
            )
        for name in ("api_key", "headers"):
            if getattr(config, name):
                raise InvalidInput(f"'{name}' goes with 'base_url'.", name)
        if settings.judge_base_url is None:
            message = "This server has no judge of its own. Give 'base_url' and 'model', or set LIZZY_JUDGE_BASE_URL."
            raise InvalidInput(message, "base_url", "judge_not_configured")
        allowed = [model for model in (settings.judge_model, *settings.judge_allowed_models) if model]
        model = config.model or settings.judge_model
        if model is None or model not in allowed:
            raise InvalidInput(
                f"The operator's judge does not offer this model. {suggest('', allowed)}", "model"
            )
        url = Endpoint.url_under(str(settings.judge_base_url))
        return Endpoint(
            url, self._operators_headers, model, settings.judge_timeout_s, True, config.requests_per_minute
        )

    def _check_operators_params(self, params: JsonObject) -> None:
        cap = self._settings.judge_max_tokens
        for name, value in params.items():
            if name not in _OPERATOR_PARAMS:
                message = (
                    f"The operator's judge does not take this parameter. {suggest(name, _OPERATOR_PARAMS)}"
                )
                raise InvalidInput(message, f"params.{shorten(name, 60)}")
            if name in TOKEN_CAPS and (value or 0) > cap:
                raise InvalidInput(f"The operator's judge writes at most {cap:,} tokens.", f"params.{name}")

    def _operators_price(self) -> Price | None:
        read = self._settings.judge_price_input
        written = self._settings.judge_price_output
        return None if read is None or written is None else Price(input=read, output=written)


def _operators_headers(settings: Settings) -> dict[str, str]:
    written = settings.judge_headers.get_secret_value() if settings.judge_headers else "{}"
    try:
        headers = check_headers(strict_json.loads_or_text(written))
    except ValueError as error:
        raise SetupError(f"LIZZY_JUDGE_HEADERS is JSON, and {error}.") from None
    return with_key(headers, settings.judge_api_key.get_secret_value() if settings.judge_api_key else None)


def with_key(headers: dict[str, str], api_key: str | None) -> dict[str, str]:
    if not api_key or "authorization" in map(str.lower, headers):
        return headers
    return headers | {"Authorization": f"Bearer {api_key}"}


def _check_params(params: JsonObject) -> None:
    for name, value in params.items():
        if name in _FIXED_PARAMS:
            raise InvalidInput(f"'params' cannot set '{name}'.", f"params.{name}")
        if name in _SECRET_PARAMS:
            raise InvalidInput(
                "Anyone with a key can read 'params'. Send a key as 'api_key' or in 'headers'.",
                f"params.{name}",
            )
        if name in TOKEN_CAPS and value is not None and not (type(value) is int and 0 < value < 2**31):
            raise InvalidInput(f"'{name}' must be a positive whole number.", f"params.{name}")

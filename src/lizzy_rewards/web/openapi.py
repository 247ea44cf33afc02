"""The OpenAPI document: FastAPI's, with what `ApiRoute` adds to every route."""

from collections.abc import Collection, Iterator
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from fastapi.routing import iter_route_contexts
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema
from starlette.routing import BaseRoute

from lizzy_rewards.core import strict_json
from lizzy_rewards.scoring.registry import Kind
from lizzy_rewards.web.errors import ErrorEnvelope
from lizzy_rewards.web.idempotency import MAX_KEY_LENGTH
from lizzy_rewards.web.routing import ApiRoute

_COMPONENT = "#/components/schemas/{model}"
_ENVELOPE = {"application/json": {"schema": {"$ref": _COMPONENT.format(model=ErrorEnvelope.__name__)}}}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Repeating a request under the same key replays its first answer.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
}
_SECURITY_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer", "description": "A key: lz_test_… or lz_live_…"},
    "basic": {"type": "http", "scheme": "basic", "description": "Any user name, with the key as password."},
}
STORES_NOTHING = {"x-stores-nothing": True}


def build_document(app: FastAPI, kinds: Collection[Kind]) -> dict[str, Any]:
    document = get_openapi(
        title=app.title, version=app.version, description=app.description, routes=app.routes
    )
    if app.root_path:
        document["servers"] = [{"url": app.root_path}]
    components = document["components"]
    components["securitySchemes"] = _SECURITY_SCHEMES
    schemas = components["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    _add_configs(schemas, kinds)
    for included in iter_route_contexts(app.routes):
        for method in included.methods or ():
            if operation := document["paths"].get(included.path_format, {}).get(method.lower()):
                _describe_body(operation.get("requestBody", {}), schemas)
                _describe_conventions(operation, included.original_route, method)
    return document


def _add_configs(schemas: dict[str, Any], kinds: Collection[Kind]) -> None:
    """Configs and secrets depend on which kinds are installed, so FastAPI cannot see their models."""
    configs = [model for kind in kinds for model in kind.config_models()]
    models: list[type[BaseModel]] = [*configs, ErrorEnvelope]
    references, extra = models_json_schema(
        [(model, "validation") for model in models], ref_template=_COMPONENT
    )
    schemas |= extra["$defs"]
    schemas["RewardConfig"] = {"anyOf": [references[model, "validation"] for model in configs]}
    for name in ("RewardCreate", "RewardUpdate", "ConfigTestRequest"):
        properties = schemas[name]["properties"]
        description = properties["config"]["description"]
        properties["config"] = {"$ref": _COMPONENT.format(model="RewardConfig"), "description": description}
    for kind in kinds:
        schemas["SecretsUpdate"]["properties"] |= kind.secrets_model.model_json_schema()["properties"]
    schemas["SecretsUpdate"]["additionalProperties"] = False


def _describe_body(body: dict[str, Any], schemas: dict[str, Any]) -> None:
    for content in body.get("content", {}).values():
        model = schemas.get(content["schema"].get("$ref", "").rpartition("/")[2], {})
        if examples := model.get("examples"):
            # Swagger UI offers a choice of examples only where they have names.
            content["examples"] = {each.get("name") or ", ".join(each): {"value": each} for each in examples}
        for schema in _reachable(content["schema"], schemas, set()):
            for field in schema.get("properties", {}).values():
                # openapi-typescript makes a field with a `default` required, so the default is told in words.
                if (default := field.pop("default", None)) is not None:
                    words = f"Default: `{strict_json.dumps(default)}`."
                    field["description"] = f"{field.get('description', '')} {words}".strip()


def _reachable(node: Any, schemas: dict[str, Any], seen: set[str]) -> Iterator[dict[str, Any]]:
    """The named schemas that a schema refers to, directly or not."""
    if isinstance(node, dict) and isinstance(target := node.get("$ref"), str):
        name = target.rpartition("/")[2]
        if name in schemas and name not in seen:
            seen.add(name)
            yield schemas[name]
            yield from _reachable(schemas[name], schemas, seen)
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _reachable(child, schemas, seen)


def _describe_conventions(operation: dict[str, Any], route: BaseRoute, method: str) -> None:
    responses = operation["responses"]
    responses.pop("422", None)
    for parameter in operation.get("parameters", ()):
        if parameter["name"] == "metadata":
            parameter |= {"style": "deepObject", "explode": True}
    responses["4XX"] = {"description": "The request was refused.", "content": _ENVELOPE}
    responses["503"] = {"description": "The database cannot be reached.", "content": _ENVELOPE}
    if not isinstance(route, ApiRoute):
        return
    if route.access.roles:
        operation["security"] = [{name: []} for name in _SECURITY_SCHEMES]
        roles = f"Roles: {', '.join(route.access.roles)}."
        operation["description"] = f"{operation.get('description', '')}\n\n{roles}".strip()
    if not operation.pop("x-stores-nothing", False) and method == "POST":
        operation.setdefault("parameters", []).append(_IDEMPOTENCY_KEY)

"""What a key may do in the console. The roles are those of the API's own routes."""

import functools

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from lizzy_rewards.auth.keys import Role
from lizzy_rewards.web.routing import PREFIX, ApiRoute

# The API's route that each of the console's needs, where their paths differ.
_NEEDS = {
    "GET /": "GET /rewards",
    "GET /rewards/new": "POST /rewards",
    "POST /rewards/{id}": "PATCH /rewards/{id}",
    "POST /rewards/{id}/examples/remove": "PATCH /rewards/{id}",
    "POST /rewards/{id}/parts/update": "PATCH /rewards/{id}",
    "POST /rewards/{id}/secrets": "PUT /rewards/{id}/secrets",
    "POST /rewards/{id}/secrets/erase": "DELETE /rewards/{id}/secrets",
    "GET /playground": "POST /rewards/{id}/test",
    "POST /playground/score": "POST /rewards/{id}/test",
    "POST /playground/config": "POST /rewards/test",
    "POST /playground/sample": "GET /calls",
    "POST /playground/examples": "POST /rewards",
    "POST /playground/save": "POST /rewards",
    "POST /alignments/{id}/save": "PATCH /rewards/{id}",
    "POST /imports/{id}/undo": "DELETE /imports/{id}",
    "GET /label": "POST /feedback",
    "POST /label": "POST /feedback",
    "POST /label/undo": "DELETE /feedback/{id}",
    "POST /references": "PATCH /calls/{id}",
    "GET /datasets/{id}/download": "GET /dataset_versions/{id}",
    "GET /evaluations/{id}/disagreements": "GET /evaluations/{id}/results",
    "POST /evaluations/{id}/disagreements": "POST /feedback",
    "POST /settings/budget": "PUT /settings",
    "POST /settings/retention": "PUT /settings",
    "POST /keys/{id}": "PATCH /keys/{id}",
    "POST /sample": "POST /rewards/apply",
}
_COLLECTIONS = {"/datasets": "/dataset_versions", "/proposals": "/recipes/proposals"}


def roles_for(app: FastAPI, method: str, pattern: str) -> tuple[Role, ...]:
    return _roles_by_route(app)[_api_route(method, pattern or "/")]


def _api_route(method: str, pattern: str) -> str:
    if f"{method} {pattern}" in _NEEDS:
        return _NEEDS[f"{method} {pattern}"]
    for ours, theirs in _COLLECTIONS.items():
        pattern = pattern.replace(ours, theirs)
    if pattern.endswith("/delete"):
        return f"DELETE {pattern.removesuffix('/delete')}"
    return f"{method} {pattern}"


@functools.lru_cache(maxsize=1)
def _roles_by_route(app: FastAPI) -> dict[str, tuple[Role, ...]]:
    routes = [context.original_route for context in iter_route_contexts(app.routes)]
    return {
        f"{method} {route.path.removeprefix(PREFIX)}": route.access.roles
        for route in routes
        if isinstance(route, ApiRoute)
        for method in route.methods or ()
    }

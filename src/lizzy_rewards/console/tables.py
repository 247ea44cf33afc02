"""A page of the one table that shows calls, results, rollouts and tasks."""

from typing import Any

from lizzy_rewards.console.api import Object
from lizzy_rewards.console.visit import Visit
from lizzy_rewards.errors import InvalidInput

FILTERS = (
    "search",
    "tag",
    "model",
    "group",
    "import",
    "metadata",
    "occurred_after",
    "occurred_before",
)  # of calls
SCORE_FILTERS = ("min_score", "max_score", "failures", "sort")

_ROWS = 50


async def table_page(visit: Visit, path: str, *filters: str, **params: Any) -> Object:
    """`filters` names the list's own in the URL, beside those that every table has."""
    asked: Object = (
        {"limit": _ROWS, "count": True} | visit.filters("search", *SCORE_FILTERS, *filters) | params
    )
    return await visit.api.get(path, **asked)


def call_filter(visit: Visit, *names: str) -> Object:
    """As the API takes it. A page has one field for metadata, written NAME=VALUE."""
    wanted: Object = {name: visit.query[name].strip() for name in names if visit.query.get(name, "").strip()}
    if "metadata" in wanted:
        name, equals, value = wanted["metadata"].partition("=")
        if not (name.strip() and equals):
            raise InvalidInput("Write the metadata as NAME=VALUE, such as user=customer-7.", "metadata")
        wanted["metadata"] = {name.strip(): value.strip()}
    return wanted

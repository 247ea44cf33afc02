"""The API reference at /docs: Swagger UI, from the files of an installed package.

It shares its origin with the console, so it may load nothing from elsewhere.
"""

import functools
from importlib.resources import files

from starlette.responses import Response

from lizzy_rewards.errors import NotFound
from lizzy_rewards.web.access import Public
from lizzy_rewards.web.routing import api_router

router = api_router("Operations", prefix="")

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
}
# Its paths are relative, so that it works under any prefix.
_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>lizzy-rewards</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="reference"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
</html>
"""
_START = (
    b'SwaggerUIBundle({url: "openapi.json", dom_id: "#reference", deepLinking: true, validatorUrl: null});'
)
_TYPES = {
    "start.js": "text/javascript",
    "swagger-ui-bundle.js": "text/javascript",
    "swagger-ui.css": "text/css",
}


@router.get("/docs", include_in_schema=False)
async def read_docs(ctx: Public) -> Response:
    return Response(_PAGE, headers=_HEADERS, media_type="text/html")


@router.get("/docs/{name}", include_in_schema=False)
async def read_docs_file(ctx: Public, name: str) -> Response:
    if name not in _TYPES:
        raise NotFound("The reference has no such file.")
    return Response(
        _content_of(name), headers=_HEADERS | {"cache-control": "max-age=3600"}, media_type=_TYPES[name]
    )


@functools.cache
def _content_of(name: str) -> bytes:
    if name == "start.js":
        return _START
    return files("fastapi_swagger.resources").joinpath(name).read_bytes()

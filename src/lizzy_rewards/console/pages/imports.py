"""Uploading files, and undoing imports."""

from fastapi import Response

from lizzy_rewards.console.api import Object, Refused, as_id
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.visit import SignedIn, Visit, WithForm
from lizzy_rewards.console.wording import IMPORT_OPTIONS, suggested_settings
from lizzy_rewards.imports.schemas import CallImportOptions

router = console_router()


@router.get("/imports")
async def list_imports(visit: SignedIn) -> Response:
    return await visit.show("data/imports.html", page=await visit.api.get("/imports", **visit.filters()))


@router.get("/imports/{id}")
async def show_import(visit: SignedIn, id: str) -> Response:
    path = f"/imports/{as_id(id)}"
    return await visit.show(
        "data/import.html", result=await visit.api.get(path), undoing=await visit.api.dry_run(path)
    )


# These end as the API's own paths do, so a proxy's larger limit for uploads covers them.
@router.post("/calls/import")
async def import_calls(visit: SignedIn) -> Response:
    return await _upload(visit, "/calls/import")


@router.post("/feedback/import")
async def import_feedback(visit: SignedIn) -> Response:
    return await _upload(visit, "/feedback/import")


@router.post("/imports/{id}/undo")
async def undo_import(visit: WithForm, id: str) -> Response:
    return await visit.delete(f"/imports/{as_id(id)}", "/imports")


async def _upload(visit: Visit, path: str) -> Response:
    options: Object = {name: visit.query.get(name) for name in CallImportOptions.model_fields}
    options["map"] = [line.strip() for line in visit.query.get("map", "").splitlines() if line.strip()]
    for field in ("prompt", "output", "reference"):
        column = visit.query.get(f"map.{field}", "").strip()
        if column:
            options["map"].append(f"{field}:{column}")
    try:
        result = await visit.api.upload(path, **options)
    except Refused as error:
        is_of_an_option = error.param in IMPORT_OPTIONS and error.param in visit.query
        if error.status != 400 or (is_of_an_option and error.param not in ("map", "encoding")):
            raise  # It is shown beside its field.
        suggestions = suggested_settings(error.message)
        return await visit.show("data/refused_file.html", 400, error=error, suggestions=suggestions)
    if result["dry_run"]:
        return await visit.show("data/preview.html", result=result)
    return visit.go(f"/imports/{result['id']}")

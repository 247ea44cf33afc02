"""Routes for dataset versions."""

from functools import partial
from typing import Annotated

from fastapi import Query
from starlette.responses import Response, StreamingResponse

from lizzy_rewards.core.schemas import Deleted
from lizzy_rewards.datasets import service
from lizzy_rewards.datasets.export import export_lines, export_pages
from lizzy_rewards.datasets.schemas import DatasetCreate, DatasetQuery, DatasetVersion, ExportQuery
from lizzy_rewards.datasets.verl import as_parquet
from lizzy_rewards.web import deleting
from lizzy_rewards.web.access import Admin, AdminOrPilot, AnyReader
from lizzy_rewards.web.deleting import ForceQuery
from lizzy_rewards.web.pagination import Page
from lizzy_rewards.web.routing import api_router

router = api_router("Dataset versions")

_PARQUET = "application/vnd.apache.parquet"


class JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"


@router.post("/dataset_versions", status_code=201)
async def create_dataset_version(ctx: AdminOrPilot, body: DatasetCreate) -> DatasetVersion:
    """Create a dataset version.

    This freezes calls with their references, and holds some out from training.
    """
    return await ctx.store(lambda session: service.create(session, ctx.scope, body))


@router.get("/dataset_versions")
async def list_dataset_versions(
    ctx: AdminOrPilot, query: Annotated[DatasetQuery, Query()]
) -> Page[DatasetVersion]:
    """List dataset versions, newest first."""
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/dataset_versions/{id}")
async def get_dataset_version(ctx: AdminOrPilot, id: str) -> DatasetVersion:
    """Read a dataset version."""
    async with ctx.db.read() as session:
        return await service.get(session, ctx.scope, id)


@router.get(
    "/dataset_versions/{id}/export", response_class=JsonLines, responses={200: {"content": {_PARQUET: {}}}}
)
async def export_dataset_version(ctx: AnyReader, id: str, query: Annotated[ExportQuery, Query()]) -> Response:
    """Export a dataset version.

    Its training split, or the one that is asked for, is streamed as JSON Lines that TRL loads, or as Parquet for verl.
    """
    async with ctx.db.read() as session:
        dataset = await service.get(session, ctx.scope, id)
    if query.format == "verl":
        blocks = await as_parquet(dataset.name, export_pages(ctx.db, dataset, query))
        return StreamingResponse(blocks, media_type=_PARQUET)
    return JsonLines(export_lines(ctx.db, dataset, query))


@router.delete("/dataset_versions/{id}")
async def delete_dataset_version(ctx: Admin, id: str, query: Annotated[ForceQuery, Query()]) -> Deleted:
    """Delete a dataset version.

    Its calls stay. If a proposal or an evaluation uses it, this needs `force`.
    """
    plan = partial(service.plan_deletion, ctx.scope, id)
    return await deleting.delete(ctx.db, query, "distill_dataset_version", id, plan)

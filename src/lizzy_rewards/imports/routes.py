"""Routes for importing files."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import Query

from lizzy_rewards.auth.keys import Role
from lizzy_rewards.core.schemas import Deleted, example_id
from lizzy_rewards.errors import Forbidden
from lizzy_rewards.imports import service, storing
from lizzy_rewards.imports.formats.json_rows import RowLimits
from lizzy_rewards.imports.reading import ParsedFile, read_calls, read_feedback
from lizzy_rewards.imports.schemas import CallImportOptions, FileOptions, Import
from lizzy_rewards.imports.uploads import Uploads
from lizzy_rewards.web import deleting
from lizzy_rewards.web.access import Admin, AdminOrPilot, WritesCalls, WritesFeedback
from lizzy_rewards.web.bodies import receive_body
from lizzy_rewards.web.context import Context
from lizzy_rewards.web.deleting import ForceQuery
from lizzy_rewards.web.pagination import Page, PageQuery
from lizzy_rewards.web.routing import api_router

router = api_router("Imports")


def _takes_a_file(example: str) -> dict[str, Any]:
    content = {"schema": {"type": "string", "format": "binary"}, "examples": {"CSV": {"value": example}}}
    return {
        "status_code": 201,
        "responses": {200: {"model": Import, "description": "A dry run."}},
        "openapi_extra": {
            "requestBody": {"required": True, "content": {"application/octet-stream": content}}
        },
    }


@router.post("/calls/import", **_takes_a_file("prompt,output,reference\nWhat is 6 times 7?,It is 42.,42\n"))
async def import_calls(ctx: WritesCalls, query: Annotated[CallImportOptions, Query()]) -> Import:
    """Import a file of calls.

    Send JSON Lines, a JSON array, CSV, Parquet or xlsx as the body, gzipped or not. With curl, use --data-binary.
    """
    if query.on_duplicate == "update" and ctx.role is Role.INGEST:
        raise Forbidden("A key with the role 'ingest' may add calls, and not change them.", "on_duplicate")
    return await _import(ctx, query, read_calls, storing.store_calls)


@router.post("/feedback/import", **_takes_a_file(f"call,rating\n{example_id('call')},up\n"))
async def import_feedback(ctx: WritesFeedback, query: Annotated[FileOptions, Query()]) -> Import:
    """Import a file of feedback.

    Its rows are ratings and preferences that name calls by ID or external ID.
    """
    return await _import(ctx, query, read_feedback, storing.store_feedback)


@router.get("/imports")
async def list_imports(ctx: AdminOrPilot, query: Annotated[PageQuery, Query()]) -> Page[Import]:
    """List imports, newest first."""
    async with ctx.db.read() as session:
        return await service.find(session, ctx.scope, query)


@router.get("/imports/{id}")
async def get_import(ctx: AdminOrPilot, id: str) -> Import:
    """Read an import."""
    async with ctx.db.read() as session:
        return await service.get(session, ctx.scope, id)


@router.delete("/imports/{id}")
async def delete_import(ctx: Admin, id: str, query: Annotated[ForceQuery, Query()]) -> Deleted:
    """Undo an import.

    This erases the calls and the feedback that it created, and restores what it updated. If others' labels or
    results would go too, it needs `force`.
    """
    async with nullcontext() if query.dry_run else ctx.services.get(Uploads).writing:
        return await deleting.delete(
            ctx.db, query, "distill_import", id, partial(service.plan_undo, ctx.scope, id)
        )


async def _import(
    ctx: Context,
    options: FileOptions,
    read: Callable[..., ParsedFile],
    store: Callable[..., Awaitable[Import]],
) -> Import:
    uploads = ctx.services.get(Uploads)
    settings = ctx.settings
    with uploads.folder() as folder:
        ctx.content = await _receive(ctx, folder / "upload")
        if not options.dry_run:
            await ctx.replay_if_repeated()
        limits = RowLimits(settings.max_body_bytes, settings.max_json_depth, settings.max_json_containers)
        parsed = await ctx.while_connected(
            uploads.workers.call(read, folder / "upload", options, settings.max_import_bytes, limits)
        )
        parsed.file_hash = ctx.content
        if parsed.has_feedback and ctx.role is Role.PILOT:
            raise Forbidden("The file holds labels, and a key with the role 'pilot' may not write feedback.")
        # Feedback goes on, so that rows which name unknown calls are reported with the rest.
        if read is read_calls:
            parsed.refuse_bad_rows(options)
        async with uploads.writing:
            if not options.dry_run:
                return await ctx.store(lambda session: store(session, ctx.scope, parsed, options))
            ctx.status = 200
            async with ctx.db.write() as session:
                result = await store(session, ctx.scope, parsed, options)
                await session.rollback()
            return result


async def _receive(ctx: Context, path: Path) -> str:
    """Spool the upload, and return its hash."""
    with path.open("wb") as file:
        await receive_body(ctx, ctx.settings.max_import_bytes, file.write)
    with path.open("rb") as file:
        return (await asyncio.to_thread(hashlib.file_digest, file, "sha256")).hexdigest()

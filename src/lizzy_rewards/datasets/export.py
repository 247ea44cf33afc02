"""A dataset version as JSON Lines that TRL loads."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.calls.ratings import is_current
from lizzy_rewards.calls.records import stored_output
from lizzy_rewards.core import strict_json
from lizzy_rewards.datasets.schemas import DatasetVersion, ExportQuery
from lizzy_rewards.datasets.service import Member, member_ids, members
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.tables import CallRow, FeedbackRow, MemberRow
from lizzy_rewards.errors import NotFound
from lizzy_rewards.messages import Message, read_tool_call
from lizzy_rewards.messages.parts import as_text, is_media

_PAGE = 250


async def export_lines(
    database: Database, dataset: DatasetVersion, query: ExportQuery
) -> AsyncIterator[bytes]:
    async for rows in export_pages(database, dataset, query):
        yield b"".join(
            to_json(row | {"split": side} if query.split == "all" else row) + b"\n" for row, side in rows
        )


async def export_pages(
    database: Database, dataset: DatasetVersion, query: ExportQuery
) -> AsyncIterator[list[tuple[dict[str, Any], str]]]:
    """Each row with its split. Page by page, so that a slow reader holds no connection."""
    split = None if query.split == "all" else query.split
    exported = member_ids(dataset.id, split)
    remaining = getattr(dataset.counts, split or "total")
    last = ""
    while remaining:
        chosen = exported.where(MemberRow.call_id > last).order_by(MemberRow.call_id)
        async with database.read() as session:
            page = await members(session, dataset, chosen.limit(_PAGE))
            if query.format == "dpo":
                rows = await _dpo(session, exported, page)
            elif query.format == "sft":
                rows = [(_sft(member.call), member.split) for member in page if not member.call.output_flaw]
            else:
                rows = [(_grpo(member), member.split) for member in page]
        if not page:
            raise NotFound("The dataset version was deleted, or lost calls, during its export.")
        remaining -= len(page)
        last = page[-1].call.id
        yield rows


def _sft(call: CallRow) -> dict[str, Any]:
    return {"messages": [*map(_for_templates, call.messages), *_reply(call)], "tools": call.tools}


async def _dpo(
    session: AsyncSession, exported: Select[str], page: Sequence[Member]
) -> list[tuple[dict[str, Any], str]]:
    """The preferences for this page's calls over other answers to the same prompt, each with its split."""
    winners = {member.call.id: member for member in page}
    its_split = exported.with_only_columns(MemberRow.split).where(MemberRow.call_id == CallRow.id)
    beaten = (
        select(FeedbackRow.call_id, CallRow, its_split.scalar_subquery())
        .join(CallRow, CallRow.id == FeedbackRow.rejected_id)
        .where(FeedbackRow.call_id.in_(winners), its_split.exists(), is_current())
    )
    found = await session.execute(beaten.order_by(FeedbackRow.id))
    rows = []
    for id, rejected, split in found.unique():
        winner = winners[str(id)]
        chosen = winner.call
        if chosen.messages == rejected.messages and chosen.output and rejected.output:
            # A pair is for training only if both its calls are.
            rows.append((_pair(chosen, rejected), winner.split if split == "train" else split))
    return rows


def _pair(chosen: CallRow, rejected: CallRow) -> dict[str, Any]:
    return {
        "prompt": list(map(_for_templates, chosen.messages)),
        "chosen": _reply(chosen),
        "rejected": _reply(rejected),
        "tools": chosen.tools,
    }


def _reply(call: CallRow) -> list[Message]:
    return [_for_templates(stored_output(call.output).as_message())] if call.output else []


def _grpo(member: Member) -> dict[str, Any]:
    return {
        "call": member.call.id,
        "prompt": list(map(_for_templates, member.call.messages)),
        "tools": member.call.tools,
        "reference_json": strict_json.dumps(member.reference),  # as text: Arrow cannot load mixed types
        "metadata_json": strict_json.dumps(member.metadata),
    }


def _for_templates(message: Message) -> Message:
    """Chat templates drop developer turns, want text for content, and would quote arguments that are a string."""
    if message["role"] == "developer":
        message = message | {"role": "system"}
    parts = message["content"]
    if isinstance(parts, list) and not any(map(is_media, parts)):
        message = message | {"content": "".join(map(as_text, parts)).strip()}
    if "tool_calls" not in message:
        return message
    calls = [call | {"function": read_tool_call(call).as_json()} for call in message["tool_calls"]]
    return message | {"content": message["content"] or "", "tool_calls": calls}

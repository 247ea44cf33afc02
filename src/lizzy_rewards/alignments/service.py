"""Starting alignments and reading them."""

from importlib.util import find_spec

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.alignments.labels import SIDES, rated_ids
from lizzy_rewards.alignments.schemas import Alignment, AlignmentCreate, AlignmentQuery
from lizzy_rewards.auth.keys import Caller
from lizzy_rewards.calls import erasing
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import AlignmentRow, DatasetRow, JobRow
from lizzy_rewards.errors import Conflict
from lizzy_rewards.jobs.runner import cancel_job, ended_job
from lizzy_rewards.rewards.access import load_row
from lizzy_rewards.rewards.hosts import require_approved_hosts
from lizzy_rewards.rewards.loaded import require_prices
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.rewards.revisions import require_active, revision_of
from lizzy_rewards.validation import JsonObject
from lizzy_rewards.web.deleting import Deletion
from lizzy_rewards.web.pagination import Page, equal_where_given, page_of
from lizzy_rewards.web.services import Services

JOB = "alignment"
_FEWEST_OF_EACH = {"train": 10, "holdout": 5}


def can_be_aligned(kind: str, config: JsonObject) -> bool:
    return kind == "judge" and not any(map(config.get, ("criteria", "reference_at", "compare")))


async def create(
    session: AsyncSession, services: Services, caller: Caller, id: str, asked: AlignmentCreate
) -> AlignmentRow:
    scope = caller.scope
    loader = services.get(RewardLoader)
    reward = await load_row(session, caller, id)
    dataset = await scope.get(session, DatasetRow, asked.dataset_version, "dataset_version", lock=True)
    require_active(reward, "id")
    revision = await revision_of(session, reward, asked.revision)
    if not can_be_aligned(reward.kind, revision.config):
        message = "Only a judge that grades each answer by a rubric can be aligned, with no criteria and no comparing."
        raise Conflict(message, "id", "cannot_be_aligned")
    if find_spec("gepa") is None:
        raise Conflict("The server lacks GEPA. Install it with the 'align' extra.", None, "extra_missing")
    pins = [(reward.id, revision.revision)]
    require_prices(await loader.load_pinned(session, caller, pins))
    await require_approved_hosts(session, scope, loader.kinds, pins, "id")
    await _require_labels(session, dataset.id)
    row = scope.new(
        AlignmentRow,
        status="running",
        done=0,
        total=0,
        reward_id=reward.id,
        revision=revision.revision,
        dataset_version=dataset.id,
        held_dataset_id=dataset.id,
        max_cost_usd=asked.max_cost_usd,
        cost_usd=0,
        warnings=[],
        key_id=caller.key_id,
    )
    session.add(row)
    await services.jobs.enqueue(session, JOB, scope, row.id)
    return row


async def get(session: AsyncSession, scope: Scope, id: str) -> Alignment:
    return Alignment.of(await scope.get(session, AlignmentRow, id))


async def find(session: AsyncSession, scope: Scope, query: AlignmentQuery) -> Page[Alignment]:
    wanted = equal_where_given(AlignmentRow, reward_id=query.reward)
    rows, has_more = await page_of(session, scope, AlignmentRow, query, *wanted)
    return Page(data=list(map(Alignment.of, rows)), has_more=has_more)


async def cancel(session: AsyncSession, scope: Scope, id: str) -> JobRow:
    return await cancel_job(session, scope, AlignmentRow, id)


async def plan_deletion(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    row = await ended_job(session, scope, AlignmentRow, id, lock)
    return Deletion({"alignments": 1}, lambda: erasing.delete_reader(session, row))


async def _require_labels(session: AsyncSession, dataset_id: str) -> None:
    for split, fewest in _FEWEST_OF_EACH.items():
        counts = [
            select(func.count()).select_from(rated_ids(dataset_id, split, side).subquery()) for side in SIDES
        ]
        good, bad = [await session.scalar(query) or 0 for query in counts]
        if min(good, bad) < fewest:
            message = (
                f"The {split} split has {good:,} answers rated good and {bad:,} rated bad, and needs {fewest} of each. "
                "Rate more, or freeze a version with another 'holdout'. Preferences do not count."
            )
            raise Conflict(message, "dataset_version", "not_enough_labels")

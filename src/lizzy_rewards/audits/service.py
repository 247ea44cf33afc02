"""Starting audits and reading them."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.audits.schemas import Audit, AuditCreate, AuditQuery
from lizzy_rewards.auth.keys import Caller
from lizzy_rewards.calls import erasing
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import AuditRow, DatasetRow, JobRow, RewardRow
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.jobs.runner import cancel_job, ended_job
from lizzy_rewards.rewards.access import load_row
from lizzy_rewards.rewards.examples import as_stored
from lizzy_rewards.rewards.hosts import require_approved_hosts
from lizzy_rewards.rewards.loaded import require_prices
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.rewards.revisions import require_active, revision_of
from lizzy_rewards.scoring.results import SCORER_VERSION
from lizzy_rewards.web.deleting import Deletion
from lizzy_rewards.web.pagination import Page, equal_where_given, page_of
from lizzy_rewards.web.services import Services

JOB = "audit"


async def create(session: AsyncSession, services: Services, caller: Caller, asked: AuditCreate) -> Audit:
    if asked.dataset_version is None and "sample" in asked.model_fields_set:
        raise InvalidInput("'sample' goes with 'dataset_version'.", "sample")
    scope = caller.scope
    loader = services.get(RewardLoader)
    reward = await load_row(session, caller, asked.reward, "reward")
    require_active(reward, "reward")
    examples = as_stored(asked.examples)
    if "examples" not in asked.model_fields_set:
        examples = await session.scalar(select(RewardRow.examples).filter_by(id=reward.id)) or []
    if not examples and asked.dataset_version is None:
        message = "Send 'examples', a 'dataset_version', or both. Or give the reward examples of its own."
        raise InvalidInput(message, "examples", "missing_field")
    revision = (await revision_of(session, reward, asked.revision)).revision
    if asked.max_cost_usd is not None:
        require_prices(await loader.load_pinned(session, caller, [(reward.id, revision)]))
    if asked.dataset_version is not None:
        await scope.get(session, DatasetRow, asked.dataset_version, "dataset_version", lock=True)
        await require_approved_hosts(session, scope, loader.kinds, [(reward.id, revision)], "reward")
    row = scope.new(
        AuditRow,
        status="running",
        done=0,
        total=len(examples) + (asked.sample if asked.dataset_version else 0),
        reward_id=reward.id,
        revision=revision,
        order_matters=asked.order_matters,
        max_cost_usd=asked.max_cost_usd,
        threshold=asked.threshold,
        examples=examples,
        dataset_version=asked.dataset_version,
        held_dataset_id=asked.dataset_version,
        sample=asked.sample,
        key_id=caller.key_id,
        scorer_version=SCORER_VERSION,
    )
    session.add(row)
    await services.jobs.enqueue(session, JOB, scope, row.id)
    return Audit.of(row)


async def get(session: AsyncSession, scope: Scope, id: str) -> Audit:
    return Audit.of(await scope.get(session, AuditRow, id))


async def find(session: AsyncSession, scope: Scope, query: AuditQuery) -> Page[Audit]:
    wanted = equal_where_given(AuditRow, reward_id=query.reward, status=query.status)
    rows, has_more = await page_of(session, scope, AuditRow, query, *wanted)
    return Page(data=[Audit.of(row) for row in rows], has_more=has_more)


async def latest(session: AsyncSession, scope: Scope, reward: str, revision: int) -> AuditRow | None:
    query = scope.select(AuditRow).filter_by(reward_id=reward, revision=revision, status="succeeded")
    return await session.scalar(query.order_by(AuditRow.id.desc()).limit(1))


async def cancel(session: AsyncSession, scope: Scope, id: str) -> JobRow:
    return await cancel_job(session, scope, AuditRow, id)


async def plan_deletion(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    row = await ended_job(session, scope, AuditRow, id, lock)
    return Deletion({"audits": 1}, lambda: erasing.delete_reader(session, row))

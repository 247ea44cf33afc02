"""Storing rewards, their revisions and their secrets."""

from collections.abc import Sequence

from sqlalchemy import func, or_, select, tuple_
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.auth.keys import Caller, Role
from lizzy_rewards.core import strict_json
from lizzy_rewards.core.crypto import Cipher
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import AuditRow, RevisionRow, RewardRow, TrainingRow
from lizzy_rewards.errors import Conflict, InvalidInput, shorten
from lizzy_rewards.rewards import parts, secrets
from lizzy_rewards.rewards.access import load_row
from lizzy_rewards.rewards.configs import CheckedConfig
from lizzy_rewards.rewards.examples import as_stored
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.rewards.revisions import require_active, revision_of
from lizzy_rewards.rewards.schemas import (
    LatestAudit,
    Revision,
    Reward,
    RewardCreate,
    RewardQuery,
    RewardUpdate,
    SecretsUpdate,
)
from lizzy_rewards.rewards.training import job as training
from lizzy_rewards.scoring.registry import Kind
from lizzy_rewards.validation import JsonObject, parse
from lizzy_rewards.web.pagination import Page, PageQuery, equal_where_given, page_of
from lizzy_rewards.web.services import Services


async def create(
    session: AsyncSession, services: Services, caller: Caller, reward: RewardCreate, checked: CheckedConfig
) -> Reward:
    row = caller.scope.new(
        RewardRow,
        name=reward.name,
        kind=reward.kind,
        status="training" if checked.kind.learns else "active",
        revision=0,
        secrets_version=0,
        description=reward.description,
        meta=reward.metadata,
        lookup_key=reward.lookup_key,
        examples=as_stored(reward.examples),
    )
    session.add(row)
    await _claim_key(session, row)
    await _save_config(session, services, caller, row, checked, None)
    if checked.kind.learns:
        await training.start(session, services.jobs, checked.kind, row, checked.config)
    return await show(session, row)


async def update(
    session: AsyncSession,
    services: Services,
    caller: Caller,
    row: RewardRow,
    changes: RewardUpdate,
    checked: CheckedConfig | None,
) -> Reward:
    if changes.if_revision not in (None, row.revision):
        message = (
            f"The change is based on revision {changes.if_revision}, and the reward is now at revision "
            f"{row.revision}. Read it again, so that you do not undo what was saved since."
        )
        raise Conflict(message, "if_revision", "revision_conflict")
    for name in changes.model_fields_set - {"config", "examples", "lookup_key", "if_revision"}:
        setattr(row, "meta" if name == "metadata" else name, getattr(changes, name))
    if changes.examples is not None:
        row.examples = as_stored(changes.examples)
    if changes.lookup_key is not None:
        row.lookup_key = changes.lookup_key or None
        await _claim_key(session, row)
    current = await revision_of(session, row)
    pending = await training.under_way(session, row)
    if row.status == "active" and current.model_report is None and (pending or row.failure):
        row.status = "training" if pending else "failed"  # It cannot be active without a model.
    if checked and not checked.kind.learns:
        await _save_config(session, services, caller, row, checked, current)
    elif checked and (row.status == "failed" or _differ((pending or current).config, checked.config)):
        await training.start(session, services.jobs, checked.kind, row, checked.config)
    return await show(session, row)


async def retrain(session: AsyncSession, services: Services, caller: Caller, id: str) -> Reward:
    row = await load_row(session, caller, id, lock=True)
    kind = services.get(RewardLoader).kind(row.kind)
    if row.status == "archived":
        require_active(row, "id")
    latest = await training.under_way(session, row) or await revision_of(session, row)
    await training.start(session, services.jobs, kind, row, latest.config)
    return await show(session, row)


async def rotate_secrets(
    session: AsyncSession, cipher: Cipher, row: RewardRow, kind: Kind, update: SecretsUpdate
) -> Reward:
    given = {name: value for name, value in sorted((update.model_extra or {}).items()) if value is not None}
    revision = await revision_of(session, row, update.revision)
    url = kind.url_in(revision.config)
    if url is None:
        raise InvalidInput(
            "This reward calls no URL of its own, so it takes no secrets.",
            shorten(next(iter(given), "")) or None,
        )
    parse(kind.secrets_model, given)
    if not given:
        names = list(kind.secrets_model.model_fields)
        raise InvalidInput(f"Send at least one of: {', '.join(names)}.", names[0], "missing_field")
    await secrets.save(session, cipher, row, url, given)
    revision.is_pilots = False  # To trust a URL with a secret is to approve it.
    return await show(session, row)


async def get(session: AsyncSession, scope: Scope, id: str) -> Reward:
    return await show(session, await scope.get(session, RewardRow, id))


async def find(session: AsyncSession, scope: Scope, query: RewardQuery) -> Page[Reward]:
    wanted = equal_where_given(
        RewardRow, kind=query.kind, status=query.status, name=query.name, lookup_key=query.lookup_key
    )
    if query.search:
        searched = (RewardRow.name, RewardRow.lookup_key, RewardRow.id)
        wanted.append(or_(*(column.icontains(query.search, autoescape=True) for column in searched)))
    rows, has_more = await page_of(session, scope, RewardRow, query, *wanted)
    return Page(data=await _show_all(session, scope, rows), has_more=has_more)


async def find_revisions(session: AsyncSession, scope: Scope, id: str, query: PageQuery) -> Page[Revision]:
    await scope.get(session, RewardRow, id)
    rows, has_more = await page_of(
        session, scope, RevisionRow, query, RevisionRow.reward_id == id, order="revision"
    )
    data = [
        Revision(
            **Revision.common_fields(row),
            reward=id,
            revision=row.revision,
            config=row.config,
            warnings=row.warnings,
            model=row.model_report,
        )
        for row in rows
    ]
    return Page(data=data, has_more=has_more)


async def show(session: AsyncSession, row: RewardRow) -> Reward:
    return (await _show_all(session, Scope.of(row), [row]))[0]


async def _show_all(session: AsyncSession, scope: Scope, rows: Sequence[RewardRow]) -> list[Reward]:
    current = tuple_(RevisionRow.reward_id, RevisionRow.revision).in_(
        [(row.id, row.revision) for row in rows]
    )
    revisions = {
        row.reward_id: row for row in await session.scalars(scope.select(RevisionRow).where(current))
    }
    ids = [row.id for row in rows]
    names = await secrets.names_by_url(session, scope, ids)
    holders = await secrets.holders_among(session, ids)
    stored = await session.execute(select(RewardRow.id, RewardRow.examples).where(RewardRow.id.in_(ids)))
    examples = {id: found or [] for id, found in stored}
    audits = await _latest_audits(session, ids)
    in_training = {
        row.reward_id
        for row in await session.scalars(scope.select(TrainingRow).where(TrainingRow.reward_id.in_(ids)))
    }
    return [
        Reward(
            **Reward.common_fields(row),
            name=row.name,
            kind=row.kind,
            status=row.status,
            config=revisions[row.id].config,
            revision=row.revision,
            secrets=names.get((row.id, revisions[row.id].url_hash), []),
            holds_secret=row.id in holders,
            warnings=revisions[row.id].warnings,
            description=row.description,
            metadata=row.meta,
            lookup_key=row.lookup_key,
            examples=examples[row.id],
            model=revisions[row.id].model_report,
            training=row.id in in_training,
            failure=row.failure,
            latest_audit=audits.get(row.id),
        )
        for row in rows
    ]


async def _latest_audits(session: AsyncSession, ids: Sequence[str]) -> dict[str, LatestAudit]:
    newest_first = (AuditRow.revision.desc(), AuditRow.id.desc())
    place = func.row_number().over(partition_by=AuditRow.reward_id, order_by=newest_first).label("place")
    audits = select(AuditRow.reward_id, AuditRow.id, AuditRow.revision, AuditRow.verdict, place)
    ranked = audits.where(AuditRow.reward_id.in_(ids), AuditRow.status == "succeeded").subquery()
    return {
        row.reward_id: LatestAudit(id=row.id, revision=row.revision, verdict=row.verdict)
        for row in await session.execute(select(ranked).where(ranked.c.place == 1))
    }


async def _claim_key(session: AsyncSession, row: RewardRow) -> None:
    message = f"Another reward, perhaps an archived one, has the lookup key '{row.lookup_key}'."
    try:
        await session.flush()
    except IntegrityError:
        raise Conflict(message, "lookup_key", "duplicate_lookup_key") from None


async def _save_config(
    session: AsyncSession,
    services: Services,
    caller: Caller,
    reward: RewardRow,
    checked: CheckedConfig,
    current: RevisionRow | None,
) -> None:
    """Save a config's secrets, and the config as a new revision if it differs from the current one."""
    kind, config, warnings = checked.kind, checked.config, checked.warnings
    if kind.parts(config):
        kept = kind.parts(current.config) if current else ()
        config = await parts.pin(session, caller, services.get(RewardLoader).kinds, reward, config, kept)
        traits = await services.get(RewardLoader).describe_parts(session, caller.scope, kind.parts(config))
        warnings = warnings + kind.review_parts(config, traits)
    url, old_url = kind.url_in(config), kind.url_in(current.config) if current else None
    if url and old_url and url != old_url:
        await secrets.require_resent(session, reward, old_url, checked.secrets)
    if url and checked.secrets:
        await secrets.save(session, services.keyring.cipher, reward, url, checked.secrets)
    if current is None or _differ(current.config, config):
        reward.revision += 1
        revision = Scope.of(reward).new(
            RevisionRow, reward_id=reward.id, revision=reward.revision, config=config
        )
        revision.warnings, revision.url_hash = warnings, secrets.url_hash(url) if url else None
        revision.is_pilots = caller.role is Role.PILOT
        session.add(revision)
    elif caller.role is Role.ADMIN:
        current.is_pilots = False


def _differ(config: JsonObject, other: JsonObject) -> bool:
    return strict_json.canonical(config) != strict_json.canonical(other)

"""From a stored revision to its scorer, with its secrets, parts and model."""

from collections.abc import Sequence
from datetime import timedelta

from cachetools import LRUCache
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.core.crypto import Cipher
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import RevisionRow, RewardRow
from lizzy_rewards.errors import InvalidInput, ScorerUnavailable
from lizzy_rewards.rewards import secrets
from lizzy_rewards.rewards.configs import CheckedConfig
from lizzy_rewards.rewards.revisions import revision_of
from lizzy_rewards.rewards.verdict_cache import StoredVerdicts
from lizzy_rewards.scoring.guards import AsPart, ValidResults
from lizzy_rewards.scoring.registry import Blueprint, Kind, Secrets, pick
from lizzy_rewards.scoring.types import BrokenScorer, Scorer
from lizzy_rewards.settings import Settings
from lizzy_rewards.validation import JsonObject


class ScorerBuilder:
    def __init__(
        self, settings: Settings, database: Database, cipher: Cipher, kinds: dict[str, Kind]
    ) -> None:
        self._settings = settings
        self._database = database
        self._cipher = cipher
        self._kinds = kinds
        self._scorers: LRUCache[tuple[str, int, int], Scorer] = LRUCache(maxsize=256)

    def kind(self, name: str) -> Kind:
        return pick(self._kinds, name, "kind")

    def unsaved(
        self, id: str, scope: Scope, checked: CheckedConfig, stored: JsonObject, parts: Sequence[Scorer]
    ) -> Scorer:
        used = Secrets(stored | checked.secrets)
        blueprint = Blueprint(id, 0, scope.livemode, checked.config, used, list(map(AsPart, parts)))
        return ValidResults(checked.kind.build(blueprint))

    async def secrets_for(
        self, session: AsyncSession, reward: RewardRow, checked: CheckedConfig
    ) -> JsonObject:
        """Those that the reward would use after this change. They never go to another URL."""
        url = checked.kind.url_in(checked.config)
        old_url = checked.kind.url_in((await revision_of(session, reward, None)).config)
        if old_url and url != old_url:
            await secrets.require_resent(session, reward, old_url, checked.secrets)
        return (await secrets.load(session, self._cipher, reward, url)).current

    async def scorer_of(self, session: AsyncSession, reward: RewardRow, number: int | None) -> Scorer:
        key = (reward.id, number or reward.revision, reward.secrets_version)
        if key in self._scorers:
            return self._scorers[key]
        try:
            blueprint = await self.blueprint(session, reward, number)
            scorer = ValidResults(self.kind(reward.kind).build(blueprint))
        except (InvalidInput, ScorerUnavailable) as error:  # For example, its plug-in was removed.
            return BrokenScorer("scorer_unavailable", f"{reward.id} cannot run. {error.message}")
        if (
            not blueprint.parts
        ):  # A composite is built anew each time, since a part's secrets may have changed.
            self._scorers[key] = scorer
        return scorer

    async def blueprint(self, session: AsyncSession, reward: RewardRow, number: int | None) -> Blueprint:
        scope = Scope.of(reward)
        kind = self.kind(reward.kind)
        revision = await revision_of(session, reward, number)
        parts = [
            await self.scorer_of(session, await scope.get(session, RewardRow, part.reward), part.revision)
            for part in kind.parts(revision.config)
        ]
        stored_model = select(RevisionRow.model).filter_by(id=revision.id)
        return Blueprint(
            reward_id=reward.id,
            revision=revision.revision,
            livemode=reward.livemode,
            config=revision.config,
            secrets=await secrets.load(session, self._cipher, reward, kind.url_in(revision.config)),
            parts=list(map(AsPart, parts)),
            model=await session.scalar(stored_model) if kind.learns else None,
            verdicts=StoredVerdicts(self._database, scope, timedelta(hours=self._settings.verdict_ttl_hours)),
        )

"""Loading rewards to run them. Whatever loads one for a request takes the caller, and applies the pilot rule."""

from collections.abc import Iterable, Sequence

from async_lru import alru_cache
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.auth.keys import Caller
from lizzy_rewards.core.crypto import Cipher
from lizzy_rewards.core.ids import new_id
from lizzy_rewards.db.columns import Scoped
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import JobRow, RewardRow, RunRow
from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.rewards.access import enforce_pilot_rule, load_row, named_row, selected_rows
from lizzy_rewards.rewards.building import ScorerBuilder
from lizzy_rewards.rewards.configs import CheckedConfig
from lizzy_rewards.rewards.leaves import check_leaves
from lizzy_rewards.rewards.loaded import LoadedReward, RewardInfo
from lizzy_rewards.rewards.revisions import require_active, revision_of
from lizzy_rewards.scoring.guards import ValidResults, within_limits
from lizzy_rewards.scoring.registry import Blueprint, Kind, PartName
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.types import Notice, Scorer
from lizzy_rewards.settings import Settings
from lizzy_rewards.usage.ledger import Ledger, LedgerAccount
from lizzy_rewards.usage.rows import Payer
from lizzy_rewards.web.metrics import Metrics

Pin = tuple[str, int]  # a reward's ID and one of its revisions


class RewardLoader:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        cipher: Cipher,
        metrics: Metrics,
        kinds: dict[str, Kind],
        ledger: Ledger,
    ) -> None:
        self.kinds = kinds
        self._settings = settings
        self._database = database
        self._metrics = metrics
        self._ledger = ledger
        self._builder = ScorerBuilder(settings, database, cipher, kinds)
        # For the scoring routes, where a database read would cost more than the score.
        self.load_cached = alru_cache(maxsize=1024, ttl=1)(self.load)

    def kind(self, name: str) -> Kind:
        return self._builder.kind(name)

    async def load(self, caller: Caller, id: str, revision: int | None) -> LoadedReward:
        """A reward to score with now. An archived one must be asked for by revision."""
        async with self._database.read() as session:
            reward = await caller.scope.get(session, RewardRow, id)
            loaded = await self._load_for(session, caller, reward, revision, "id")
        if revision is None or reward.status != "archived":
            require_active(reward, "id")
        return loaded

    async def load_selected(
        self, session: AsyncSession, caller: Caller, selection: Sequence[PartName]
    ) -> list[LoadedReward]:
        """The rewards that a request lists under `rewards`."""
        rows = await selected_rows(session, caller.scope, selection)
        loaded = []
        for index, (reward, (_, revision)) in enumerate(zip(rows, selection, strict=True)):
            await revision_of(session, reward, revision, f"rewards.{index}.revision")
            loaded.append(await self._load_for(session, caller, reward, revision, f"rewards.{index}"))
        return loaded

    async def load_named(
        self, session: AsyncSession, caller: Caller, named: PartName, param: str
    ) -> LoadedReward:
        """One reward that a request names in the field `param`."""
        reward = await named_row(session, caller.scope, named, param)
        return await self._load_for(session, caller, reward, named.revision, param)

    async def load_pinned(
        self, session: AsyncSession, caller: Caller, pins: Iterable[Pin]
    ) -> list[LoadedReward]:
        """Revisions that were selected earlier. Their rewards may have been archived since."""
        loaded = []
        for index, (id, revision) in enumerate(pins):
            reward = await caller.scope.get(session, RewardRow, id)
            loaded.append(await self._load_for(session, caller, reward, revision, f"rewards.{index}"))
        return loaded

    async def load_for_job(
        self, session: AsyncSession, job: JobRow | RunRow, pins: Iterable[Pin]
    ) -> list[LoadedReward]:
        """A job has no caller. Its rewards were loaded for one when the job was created."""
        return [
            await self._load(
                session, await Scope.of(job).get(session, RewardRow, id), revision, _payer_of(job, id)
            )
            for id, revision in pins
        ]

    async def blueprint_for_job(self, session: AsyncSession, job: Scoped, pin: Pin) -> Blueprint:
        """For a job that tries changes to a revision's config, with `build`."""
        reward = await Scope.of(job).get(session, RewardRow, pin[0])
        return await self._builder.blueprint(session, reward, pin[1])

    def build(self, kind: str, blueprint: Blueprint, job: JobRow) -> LoadedReward:
        scorer = ValidResults(self.kind(kind).build(blueprint))
        return self._loaded(
            blueprint.reward_id, blueprint.revision, kind, scorer, _payer_of(job, blueprint.reward_id)
        )

    async def load_unsaved(
        self, caller: Caller, kind_name: str, checked: CheckedConfig, changed: str | None
    ) -> tuple[LoadedReward, list[Notice]]:
        """A config to try once, with its warnings. Its parts are stored rewards, and so is `changed`."""
        kind = checked.kind
        config = checked.config
        field = f"config.{kind.parts_field}"
        parts = []
        stored = {}
        async with self._database.read() as session:
            if changed is not None:
                reward = await load_row(session, caller, changed, "reward")
                if reward.kind != kind_name:
                    raise InvalidInput(f"{changed} is of the kind '{reward.kind}'.", "kind")
                stored = await self._builder.secrets_for(session, reward, checked)
            for index, part in enumerate(kind.parts(config)):
                param = f"{field}.{index}.reward"
                reward = await named_row(session, caller.scope, part, param)
                await revision_of(session, reward, part.revision, f"{field}.{index}.revision")
                parts.append(await self._builder.scorer_of(session, reward, part.revision))
                await enforce_pilot_rule(session, caller, reward, param)
            await check_leaves(session, caller.scope, self.kinds, kind.parts(config), field)
        warnings = list(checked.warnings)
        if parts:
            warnings += kind.review_parts(config, [part.traits for part in parts])
        id, _ = new_id(RewardRow.id_prefix)  # Judges and webhooks share their slots by it.
        scorer = self._builder.unsaved(id, caller.scope, checked, stored, parts)
        return self._loaded(
            id, 0, kind_name, scorer, Payer(caller.scope, changed or "", caller.key_id)
        ), warnings

    async def describe_selected(
        self, session: AsyncSession, scope: Scope, ids: Sequence[str]
    ) -> list[RewardInfo]:
        return [
            RewardInfo(
                reward.id, reward.revision, (await self._builder.scorer_of(session, reward, None)).traits
            )
            for reward in await selected_rows(session, scope, [PartName(id, None) for id in ids])
        ]

    async def describe_parts(
        self, session: AsyncSession, scope: Scope, pins: Iterable[PartName]
    ) -> list[Traits]:
        return [
            (await self._builder.scorer_of(session, await scope.get(session, RewardRow, id), revision)).traits
            for id, revision in pins
        ]

    async def _load_for(
        self, session: AsyncSession, caller: Caller, reward: RewardRow, revision: int | None, param: str
    ) -> LoadedReward:
        loaded = await self._load(session, reward, revision, Payer(caller.scope, reward.id, caller.key_id))
        # Checked last, so that a secret which is added during the load is noticed.
        await enforce_pilot_rule(session, caller, reward, param)
        return loaded

    async def _load(
        self, session: AsyncSession, reward: RewardRow, revision: int | None, payer: Payer
    ) -> LoadedReward:
        scorer = await self._builder.scorer_of(session, reward, revision)
        return self._loaded(reward.id, revision or reward.revision, reward.kind, scorer, payer)

    def _loaded(self, id: str, revision: int, kind: str, scorer: Scorer, payer: Payer) -> LoadedReward:
        account = LedgerAccount(self._ledger, payer)
        return LoadedReward(id, revision, kind, within_limits(scorer, self._settings), self._metrics, account)


def _payer_of(job: JobRow | RunRow, reward: str) -> Payer:
    return Payer(Scope.of(job), reward, job.key_id or "", job.id if isinstance(job, RunRow) else "")

"""From stored rewards to scorers that are ready to run."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards import strict_json
from lizzy_rewards.caching import BriefCache
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import RewardRow
from lizzy_rewards.errors import Conflict, InvalidInput, ServiceError, TooLarge
from lizzy_rewards.rewards.service import revision_of
from lizzy_rewards.scoring.registry import Blueprint, Kind, Review, pick
from lizzy_rewards.scoring.samples import SizeLimited
from lizzy_rewards.scoring.types import BrokenScorer, Failed, Result, Run, Sample, Scored, Scorer, Skipped
from lizzy_rewards.settings import Settings
from lizzy_rewards.validation import JsonObject
from lizzy_rewards.web.metrics import Metrics

_BUILT_SCORERS = 256
STATUS_OF = {Scored: "scored", Skipped: "skipped", Failed: "error"}


@dataclass(frozen=True, slots=True)
class ReadyReward:
    id: str
    revision: int
    kind: str
    scorer: Scorer
    metrics: Metrics

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        results = await self.scorer.score(samples, run)
        types = list(map(type, results))
        for result_type in set(types):
            self.metrics.scores(self.kind, STATUS_OF[result_type]).inc(types.count(result_type))
        return results


class Builder:
    def __init__(
        self, database: Database, settings: Settings, kinds: dict[str, Kind], metrics: Metrics
    ) -> None:
        self._database = database
        self._settings = settings
        self._kinds = kinds
        self._metrics = metrics
        self._built: OrderedDict[tuple[str, int], Scorer] = OrderedDict()
        self.recent: BriefCache[tuple[Scope, str, int | None], ReadyReward] = BriefCache(
            lambda key: self.load(*key)
        )

    async def review(self, kind_name: str, config: JsonObject) -> Review:
        """Check a config in full. No database connection is held meanwhile."""
        kind = pick(self._kinds, kind_name, "kind")
        limit = self._settings.max_config_bytes
        if len(strict_json.dumps(config).encode()) > limit:
            raise TooLarge(f"The config is larger than {limit:,} bytes.", "config", "config_too_large")
        try:
            return await kind.review(config)
        except InvalidInput as error:
            raise error.under("config") from None

    async def load(self, scope: Scope, id: str, revision: int | None, param: str = "id") -> ReadyReward:
        """The reward as it is now. `recent` is the same, up to a second old."""
        async with self._database.read() as session:
            reward = await scope.get(session, RewardRow, id, param)
            if reward.status == "archived" and revision is None:
                message = f"{id} is archived. Name a revision to score with it, or make it active again."
                raise Conflict(message, param, "reward_archived")
            number, scorer = await self._scorer_of(session, reward, revision)
        scorer = SizeLimited(scorer, self._settings.max_candidate_bytes)
        return ReadyReward(id, number, reward.kind, scorer, self._metrics)

    async def _scorer_of(
        self, session: AsyncSession, reward: RewardRow, number: int | None
    ) -> tuple[int, Scorer]:
        key = (reward.id, number or reward.revision)
        if (scorer := self._built.get(key)) is None:
            revision = await revision_of(session, reward, number)
            scorer = self._build(reward.kind, Blueprint(reward.id, key[1], reward.livemode, revision.config))
        self._built[key] = scorer
        self._built.move_to_end(key)
        if len(self._built) > _BUILT_SCORERS:
            self._built.popitem(last=False)
        return key[1], scorer

    def _build(self, kind: str, blueprint: Blueprint) -> Scorer:
        try:
            return pick(self._kinds, kind, "kind").build(blueprint)
        except ServiceError as error:  # a plug-in that was removed, say
            return BrokenScorer("scorer_unavailable", f"This server cannot run the reward. {error.message}")

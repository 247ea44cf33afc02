"""A revision of a reward, ready to score."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lizzy_rewards.errors import InvalidInput
from lizzy_rewards.scoring.results import STATUS_OF
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.traits import Traits
from lizzy_rewards.scoring.types import Result, Run, Scorer
from lizzy_rewards.usage.ledger import LedgerAccount
from lizzy_rewards.web.metrics import Metrics


@dataclass(frozen=True, slots=True)
class LoadedReward:
    id: str
    revision: int
    kind: str
    scorer: Scorer
    metrics: Metrics
    account: LedgerAccount

    def in_run(self, run: str) -> "LoadedReward":
        return replace(self, account=replace(self.account, payer=self.account.payer._replace(run=run)))

    @property
    def traits(self) -> Traits:
        return self.scorer.traits

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        run.account = self.account
        results = await self.scorer.score(samples, run)
        for result_type, count in Counter(map(type, results)).items():
            self.metrics.scores(self.kind, STATUS_OF[result_type]).inc(count)
        return results


class RewardInfo(NamedTuple):
    """What is needed to plan with a reward. It cannot be run, so any role may have it."""

    id: str
    revision: int
    traits: Traits


def require_prices(rewards: Sequence[LoadedReward], param: str = "max_cost_usd") -> None:
    for reward in rewards:
        if reward.traits.has_unpriced_judge:
            message = f"{reward.id} uses a judge with no price, so a budget cannot be kept. Add 'price' to its config."
            raise InvalidInput(message, param, "unpriced_judge")

"""Which revision a scoring request uses, the run that it is recorded in, and what they must be told."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lizzy_rewards.errors import InvalidInput, OutOfBudget
from lizzy_rewards.rewards.loaded import LoadedReward
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.runs.open_runs import OpenRun, OpenRuns
from lizzy_rewards.scoring.budget import EXHAUSTED
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Failed, Result, Run
from lizzy_rewards.serving.failure_log import log_refusal
from lizzy_rewards.web.access import confirm_caller
from lizzy_rewards.web.context import Context


class Selection(NamedTuple):
    reward: LoadedReward
    run: OpenRun | None

    def require_what_it_reads(self, items: Sequence[Mapping[str, Any]], advice: str = "") -> None:
        """Without it, an item would get another score than the one that it tested at."""
        readers = {"reward": self.reward.traits.reads}
        if self.run:
            readers["run's monitor"] = self.run.monitor_reads
        for reader, reads in readers.items():
            for index, item in enumerate(items if reads else ()):
                for name in reads.intersection(item.get("unknown") or ()):
                    lack = f"reads each item's '{name}', which the trainer has not sent"
                    if name == "group":
                        lack = "compares whole groups, and this item's group is not whole in the request"
                    message = f"The {reader} {lack}. {advice}"
                    raise InvalidInput(message.strip(), f"items.{index}.{name}", "missing_input")


async def score_for(ctx: Context, reward: LoadedReward, samples: Sequence[Sample], run: Run) -> list[Result]:
    """A spent budget refuses the whole request, so that no `on_error` can turn it into a number."""
    results = await ctx.while_connected(reward.score(samples, run))
    for result in results if reward.traits.judges else ():
        if isinstance(result, Failed) and result.code == EXHAUSTED:
            log_refusal(ctx.request_id, reward.id, result.code, result.message)
            raise OutOfBudget(result.message)
    return results


async def select_reward(
    ctx: Context, id: str, revision: int | None, run: str | None, step: int | None
) -> Selection:
    if run is not None:
        entered = await ctx.services.get(OpenRuns).enter(ctx, run, id, revision)
        return Selection(entered.reward, entered)
    if step is not None:
        raise InvalidInput("'step' goes with 'run'.", "step")
    await confirm_caller(ctx)
    return Selection(await ctx.services.get(RewardLoader).load_cached(ctx.caller, id, revision), None)

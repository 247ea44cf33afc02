"""What a reward that compares groups needs of a whole batch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from lizzy_rewards.scoring.budget import EXHAUSTED
from lizzy_rewards.scoring.items import prompt_digest
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.turns import in_turns
from lizzy_rewards.scoring.types import Failed, Result, Run, Scorer


class WholeGroups:
    """Names and counts each group before a gate or a limit thins it."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self.traits = scorer.traits

    async def score(self, samples: Sequence[Sample], run: Run) -> list[Result]:
        names = await in_turns(_name_of_group, samples)
        sizes = Counter(filter(None, names))
        pairs = zip(samples, names, strict=True)
        named = [replace(sample, group=name, group_size=sizes[name] if name else 1) for sample, name in pairs]
        results = await self._scorer.score(named, run)
        # Callers ask again only for what failed, and a part of a group would get other scores.
        setbacks = {
            name: result for name, result in zip(names, results, strict=True) if name and _may_pass(result)
        }
        return [setbacks.get(name or "", result) for name, result in zip(names, results, strict=True)]


def _name_of_group(sample: Sample) -> str | None:
    return sample.group or (prompt_digest(sample.messages).hex() if sample.messages else None)


def _may_pass(result: Result) -> bool:
    return isinstance(result, Failed) and (
        result.is_retryable or result.is_outage or result.code == EXHAUSTED
    )

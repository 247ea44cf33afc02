"""Scorers built in this process, with no server or database. They answer as the API's client does."""

import asyncio
import json
from time import monotonic

from lizzy_rewards.core import strict_json
from lizzy_rewards.outbound.client import Outbound
from lizzy_rewards.outbound.limiter import Limiters
from lizzy_rewards.scoring.guards import ValidResults, within_limits
from lizzy_rewards.scoring.items import read_samples
from lizzy_rewards.scoring.registry import Blueprint, Facilities, load_kinds
from lizzy_rewards.scoring.results import show_briefly, show_result
from lizzy_rewards.scoring.types import Run
from lizzy_rewards.settings import Settings
from lizzy_rewards.workers.code.service import SandboxService
from lizzy_rewards.workers.pool import WorkerPool


class Scorers:
    def __init__(self, **settings):
        self._runner = asyncio.Runner()
        self._settings = Settings(**{"outbound_allow": ["127.0.0.1"]} | settings)
        self.outbound = Outbound(self._settings)
        self._facilities = Facilities(
            self._settings,
            WorkerPool(2),
            self.outbound,
            Limiters(4096),
            lambda *_: None,
            SandboxService(self._settings, self.outbound),
        )
        self._kinds = load_kinds(self._facilities)
        self._built = {}
        self.usage = None  # of the last batch

    def with_sandbox(self):
        self.run(self._facilities.sandbox.runtime("wasm").require(wait=True))
        return self

    def review(self, config, kind="verifier"):
        return self._runner.run(self._kinds[kind].review(config))

    def reward(self, config, kind="verifier"):
        return self.stored(self.review(config, kind).config, kind)

    def stored(self, config, kind="verifier"):
        """Built with no review, as one that an earlier release saved."""
        id = f"rwd_{len(self._built)}"
        parts = [self._built[part.reward] for part in self._kinds[kind].parts(config)]
        self._built[id] = ValidResults(self._kinds[kind].build(Blueprint(id, 1, False, config, parts=parts)))
        return id

    def scorer(self, reward):
        return within_limits(self._built[reward], self._settings)

    def score(self, reward, items, detail=False):
        items = [{"candidate": item} if isinstance(item, str) else item for item in items]
        items = strict_json.loads(json.dumps(items))  # as they would arrive
        run = Run(monotonic() + 120, explain=detail)
        results = self.run(self.scorer(reward).score(read_samples(items, "items"), run))
        self.usage = run.meter.usage()
        return list(map(show_result, results)) if detail else show_briefly(results)

    def test(self, reward, candidate, **fields):
        return self.score(reward, [{"candidate": candidate, **fields}], detail=True)[0]

    def run(self, coroutine):
        return self._runner.run(coroutine)

    def close(self):
        self.run(self._facilities.workers.close())
        self.run(self._facilities.sandbox.close())
        self.run(self._facilities.outbound.close())
        self._runner.close()

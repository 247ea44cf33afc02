"""What the scoring routes need of a run: its pinned reward, its alerts, and somewhere to put rollouts."""

import hashlib
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any, NamedTuple

from pydantic_core import to_json

from lizzy_rewards.auth.keys import Caller
from lizzy_rewards.core.last_known import LastKnown
from lizzy_rewards.db.engine import Database
from lizzy_rewards.db.tables import RunRow
from lizzy_rewards.errors import Conflict, InvalidInput
from lizzy_rewards.rewards.access import load_row
from lizzy_rewards.rewards.loaded import LoadedReward
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.runs.figures import Figures
from lizzy_rewards.runs.recording.recorder import Recorder, Recording
from lizzy_rewards.runs.recording.storing import Arrival
from lizzy_rewards.runs.recording.tally import StepTally
from lizzy_rewards.scoring.registry import PartName
from lizzy_rewards.scoring.results import is_retryable
from lizzy_rewards.scoring.sample import Sample
from lizzy_rewards.scoring.types import Result
from lizzy_rewards.web.access import trust_as_trainer
from lizzy_rewards.web.context import Context

Items = Sequence[Mapping[str, Any]]


class OpenRun(NamedTuple):
    recording: Recording
    reward: LoadedReward
    monitor_reads: frozenset[str]
    alerts: list[str]
    must_stop: bool


class OpenRuns:
    def __init__(self, database: Database, loader: RewardLoader, recorder: Recorder, grace_s: float) -> None:
        self.recorder = recorder
        self.known: LastKnown[OpenRun] = LastKnown(grace_s)
        self._database = database
        self._loader = loader

    async def enter(self, ctx: Context, id: str, reward: str, revision: int | None) -> OpenRun:
        run, _ = await self.known.get((ctx.caller, id), lambda: self._load(ctx.caller, id))
        if reward != run.reward.id:
            # An unknown reward is a 404, as it is outside a run.
            await self._loader.load_cached(ctx.caller, reward, revision)
            raise InvalidInput(
                f"{id} is a run of {run.reward.id}, and not of this reward.", "run", "wrong_reward"
            )
        if revision not in (None, run.reward.revision):
            raise InvalidInput(f"{id} has pinned revision {run.reward.revision}.", "revision")
        trust_as_trainer(ctx)
        return run

    async def record(
        self,
        ctx: Context,
        run: OpenRun,
        step: int | None,
        items: Items,
        samples: Sequence[Sample],
        results: Sequence[Result],
    ) -> None:
        key = _key_of_request(ctx, step, samples)
        if ctx.will_retry:
            settled = [not is_retryable(result) for result in results]
            items = list(compress(items, settled))
            samples = list(compress(samples, settled))
            results = list(compress(results, settled))
        if results:
            await self.recorder.add(run.recording, Arrival(StepTally.of(items, samples, results), step, key))

    async def record_try(
        self,
        ctx: Context,
        run: OpenRun,
        items: Items,
        samples: Sequence[Sample],
        results: Sequence[Result] | None,
    ) -> None:
        """For trainers that repeat a refused request, and send no key. `results` is None for a refusal.

        The refusals of one body count as one error, until a later try of it is scored.
        """
        body = _digest(to_json(items))
        if results is None:
            arrival = Arrival(StepTally(Figures(errors=len(items))), None, key=body, is_refusal=True)
        else:
            key = _key_of_request(ctx, None, samples)
            arrival = Arrival(StepTally.of(items, samples, results), None, key, replaces=body)
        await self.recorder.add(run.recording, arrival)

    async def _load(self, caller: Caller, id: str) -> OpenRun:
        async with self._database.read() as session:
            row = await caller.scope.get(session, RunRow, id, "run")
            (reward,) = await self._loader.load_pinned(session, caller, [(row.reward_id, row.revision)])
            monitor_reads: frozenset[str] = frozenset()
            if row.monitor_id:  # Whoever scores in a run sets its monitor to work.
                await load_row(session, caller, row.monitor_id, "run")
                pin = PartName(row.monitor_id, row.monitor_revision)
                (traits,) = await self._loader.describe_parts(session, caller.scope, [pin])
                monitor_reads = traits.reads
        if row.status != "open":
            raise Conflict(f"{id} is {row.status}. Start a new run.", "run", "run_finished")
        recording = Recording(caller.scope, id, row.keep_per_step)
        codes = [alert["code"] for alert in row.alerts]
        has_error = any(alert["severity"] == "error" for alert in row.alerts)
        return OpenRun(recording, reward.in_run(id), monitor_reads, codes, has_error)


def _key_of_request(ctx: Context, step: int | None, samples: Sequence[Sample]) -> bytes | None:
    given = ctx.header(b"idempotency-key")
    if not given:
        return None
    # A key that is used again for another request must not hide that one.
    return _digest(repr((given, step, ctx.body_bytes, samples[0].text[-200:])).encode())


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()[:16]

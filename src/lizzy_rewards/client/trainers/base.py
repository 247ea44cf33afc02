"""What every trainer's adapter shares. It pins its revision when it is made, and can be pickled."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from lizzy_rewards.client.api import Client
from lizzy_rewards.client.trainers.gathering import Gatherer
from lizzy_rewards.client.trainers.open_reasoning import OpenReasoningGuess
from lizzy_rewards.client.trainers.tokenizer import Tokenizer
from lizzy_rewards.client.trainers.watching import RunWatch
from lizzy_rewards.client.transport import ApiError, LizzyError
from lizzy_rewards.client.types import Item, Object, Result, Scores

log = logging.getLogger("lizzy_rewards")

OnError = float | Literal["raise"] | None


class NotScored(LizzyError):
    """The scorer failed or did not apply. Training on a made-up number would teach the wrong thing."""


class MissingInput(NotScored):
    """The reward reads a field that the trainer has not told."""

    field = ""


class BudgetSpent(NotScored):
    """The project's or the run's cap is reached. No `on_error` applies, since every further rollout would get it."""


class Adapter:
    _takes_none: ClassVar[bool] = False  # as a reward
    _how_to_send: ClassVar[Mapping[str, str]] = {}  # each field that its trainer may not tell

    def __init__(
        self,
        reward: str,
        *,
        revision: int | None = None,
        on_error: OnError = "raise",
        client: Client | None = None,
        run: str | None = None,
        monitor: str | None = None,
        examples: Sequence[Object] | None = None,
        finish_run: bool = True,
        patience_s: float | None = None,
        tokenizer: Any = None,
        chat_template_kwargs: Mapping[str, Any] | None = None,
        max_tokens: int | None = None,
    ) -> None:
        if isinstance(on_error, str) and on_error != "raise":
            raise ValueError("on_error must be a number or 'raise'.")
        if on_error is None and not self._takes_none:
            raise ValueError("This trainer cannot take None as a reward. Give on_error a number.")
        if client is not None and patience_s is not None:
            raise ValueError("With a client of your own, give patience_s to that client.")
        if monitor is not None and run is None:
            raise ValueError("monitor goes with run.")
        if examples is not None and monitor is None:
            raise ValueError("examples go with monitor.")
        self.client = client or (Client() if patience_s is None else Client(patience_s=patience_s))
        self.run: RunWatch | None = None
        current = self.client.get_reward(reward)
        if run is not None:
            found = _find_run(self.client, run, current["id"], revision, monitor, examples)
            self.run = RunWatch(self.client, found, finish_run)
            revision = found["revision"]
        self.reward: str = current["id"]
        self.revision = _pinned_revision(reward, current, revision)
        self.on_error = on_error
        self.unscored = 0  # in this process
        self.__name__: str = current["name"]  # trainers log under this
        self._kind: str = current["kind"]
        self._tokenizer = None if tokenizer is None else Tokenizer(tokenizer, chat_template_kwargs)
        self._max_tokens = max_tokens
        self._open_reasoning = OpenReasoningGuess()
        self._gatherer = Gatherer(self._results)

    def _results(
        self, items: Sequence[Item], step: int | None, detail: bool = False, speaks: bool = True
    ) -> list[Result]:
        self._open_reasoning.fill_in(items)
        try:
            scores = self._score(items, step, detail)
        except ApiError as error:
            if error.status == 402:
                if self.run:
                    self.run.finishes = False  # Training can go on once there is a budget again.
                raise BudgetSpent(error.message) from None
            if error.code != "missing_input":
                raise
            field = (error.param or "").rpartition(".")[2]
            missing = MissingInput(f"{error.message} {self._how_to_send.get(field, '')}".strip())
            missing.field = field
            raise missing from None
        if self.run:
            self.run.note(scores, speaks)
        return scores["results"]

    def _score(self, items: Sequence[Item], step: int | None, detail: bool) -> Scores:
        if self.run and self.run.is_open:
            self.run.arrange_to_finish(step)
            try:
                return self.client.score(
                    self.reward, items, revision=self.revision, detail=detail, run=self.run.id, step=step
                )
            except ApiError as error:
                if error.code != "run_finished":
                    raise
                log.warning("%s has been finished, so further rollouts are scored outside it.", self.run.id)
                self.run.is_open = False
        return self.client.score(self.reward, items, revision=self.revision, detail=detail)

    def _was_cut_off(self, ids: Sequence[int]) -> bool | None:
        """Either sign will do alone. With both, a rollout that a stop string ended is told apart too."""
        signs = []
        if self._tokenizer:
            signs.append(not self._tokenizer.has_ended(ids))
        if self._max_tokens:
            signs.append(len(ids) >= self._max_tokens)
        return all(signs) if signs else None

    def _number(self, result: Result) -> float | None:
        if result["score"] is not None:
            return float(result["score"])
        if not is_unscored(result):
            return 0.0  # one bad rollout must not end a run
        self.unscored += 1
        detail = result.get("detail") or {}
        reason = f"{self.reward} gave no score ({detail.get('code')}). {detail.get('message')}"
        if isinstance(self.on_error, str):
            raise NotScored(reason)
        if self.unscored.bit_count() == 1:  # at 1, 2, 4, 8 and so on
            log.warning(
                "Unscored rollouts so far, each given %s: %d. %s", self.on_error, self.unscored, reason
            )
        return self.on_error


def is_unscored(result: Result) -> bool:
    """An error that the candidate caused counts as its score of 0."""
    return result["score"] is None and (result.get("detail") or {}).get("cause") != "candidate"


def _pinned_revision(name: str, reward: Object, revision: int | None) -> int:
    # An archived reward can still be used, but only by naming a revision.
    if reward["status"] != "active" and not (revision and reward["status"] == "archived"):
        raise LizzyError(f"{name} is {reward['status']}.")
    if revision is not None and not 1 <= revision <= reward["revision"]:
        raise LizzyError(f"{name} has no revision {revision}.")
    return revision or int(reward["revision"])


def _find_run(
    client: Client,
    run: str,
    reward: str,
    revision: int | None,
    monitor: str | None,
    examples: Sequence[Object] | None,
) -> Object:
    if run.startswith("run_"):
        found = client.request("GET", f"/runs/{run}")
    else:
        found = client.open_run(run, reward, revision=revision, monitor=monitor, examples=examples)
    if found["reward"] != reward or revision not in (None, found["revision"]):
        raise LizzyError("{id} is a run of {reward} revision {revision}.".format(**found))
    if monitor is not None and found["monitor"] != client.reward_id(monitor):
        raise LizzyError(f"{found['id']} was started with another monitor. Give the new run another name.")
    if found["status"] != "open":
        raise LizzyError("{id} is {status}.".format(**found))
    return found

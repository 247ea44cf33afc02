"""The search for a better rubric, with GEPA. It is handed the training split and nothing else."""

import asyncio
import concurrent.futures
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import suppress
from contextvars import copy_context
from typing import Any, TypeVar

from lizzy_rewards.alignments.judging import Judging
from lizzy_rewards.alignments.labels import Rated
from lizzy_rewards.alignments.measuring import balanced_mean
from lizzy_rewards.scoring.budget import BudgetExhausted
from lizzy_rewards.scoring.types import Notice, Result, Scored

T = TypeVar("T")

_MOST_TO_CHOOSE_BY = 40  # of each label. Every promising rubric is judged on all of them.
_SCREENED_AT_ONCE = 32
_ENOUGH_DISAGREEMENTS = 24
_CASES_SHOWN = 8
_MOST_REWRITES = 12
_MOST_ROUNDS = 60  # One whose cases all agree ends with no rewrite.


class _Stop(BaseException):
    """Not an `Exception`, which GEPA would log and go on from."""


class Search:
    """GEPA proposes rubrics from some answers, and the others choose among them. It is also GEPA's adapter."""

    def __init__(self, judging: Judging, rubric: str, train: Sequence[Rated]) -> None:
        self._judging = judging
        self._first = rubric
        self._to_choose_by: list[Rated] = []
        for side in (True, False):
            of_side = [one for one in train if one.is_good is side]
            self._to_choose_by += of_side[: min(len(of_side) // 3, _MOST_TO_CHOOSE_BY)]
        chosen = {one.call for one in self._to_choose_by}
        self._to_learn_from = [one for one in train if one.call not in chosen]
        self._rubrics = [rubric]
        self._rewrites = 0
        self._ran_out = False
        self._loop = asyncio.get_running_loop()
        self._pending: concurrent.futures.Future[Any] | None = None
        self._failure: BaseException | None = None

    async def run(self) -> tuple[str, list[Notice]]:
        """The best rubric that was found, which may be the first."""
        try:
            await self._judging.judge(self._first, self._to_choose_by)
            cases = await self._telling_cases()
            if cases:
                await self._optimize(cases)
        except BudgetExhausted:
            self._ran_out = True
        best = max(self._rubrics, key=self._agreement_of)
        return best, self._warnings(best)

    async def _telling_cases(self) -> list[Rated]:
        """Disagreements, and as many agreements, which a new rubric must not lose."""
        wrong: list[Rated] = []
        right: list[Rated] = []
        for start in range(0, len(self._to_learn_from), _SCREENED_AT_ONCE):
            some = self._to_learn_from[start : start + _SCREENED_AT_ONCE]
            for one, result in zip(some, await self._judging.judge(self._first, some), strict=True):
                if isinstance(result, Scored):
                    (right if one.agrees_with(result) else wrong).append(one)
            has_spent_its_share = self._judging.spent_usd > self._judging.limit_usd / 3
            if len(wrong) >= _ENOUGH_DISAGREEMENTS or (wrong and has_spent_its_share):
                break
        return wrong + right[: len(wrong)]

    async def _optimize(self, cases: list[Rated]) -> None:
        def optimize() -> None:
            import gepa

            adapter: Any = self
            with suppress(_Stop):
                gepa.optimize(  # type: ignore[attr-defined]
                    seed_candidate={"rubric": self._first},
                    trainset=cases,
                    valset=self._to_choose_by,
                    adapter=adapter,
                    reflection_minibatch_size=min(_CASES_SHOWN, len(cases)),
                    stop_callbacks=self._is_done,
                    logger=self,
                )

        # GEPA blocks for as long as it searches, so it gets a thread of its own.
        thread = concurrent.futures.ThreadPoolExecutor(1, "alignment")
        try:
            await self._loop.run_in_executor(thread, copy_context().run, optimize)
        except asyncio.CancelledError as canceled:
            self._failure = canceled
            if self._pending:
                self._pending.cancel()
        finally:
            thread.shutdown(wait=False)
        if self._failure:
            raise self._failure

    def evaluate(self, batch: list[Rated], candidate: dict[str, str], capture_traces: bool = False) -> Any:
        from gepa.core.adapter import EvaluationBatch

        results = self._on_the_loop(self._judging.judge(candidate["rubric"], batch))
        judged = list(zip(batch, results, strict=True))
        agreeing = [float(one.agrees_with(result)) for one, result in judged]
        return EvaluationBatch(
            outputs=results, scores=agreeing, trajectories=judged if capture_traces else None
        )

    def make_reflective_dataset(
        self, candidate: dict[str, str], eval_batch: Any, components_to_update: list[str]
    ) -> Any:
        judged: list[tuple[Rated, Result]] = eval_batch.trajectories
        return {"rubric": [{"case": pair} for pair in judged if isinstance(pair[1], Scored)]}

    def propose_new_texts(
        self,
        candidate: dict[str, str],
        reflective_dataset: Mapping[str, Any],
        components_to_update: list[str],
    ) -> dict[str, str]:
        cases = [record["case"] for record in reflective_dataset["rubric"]]
        if not any(one.disagrees_with(result) for one, result in cases):
            return candidate
        self._rewrites += 1
        rubric = self._on_the_loop(self._judging.rewrite(candidate["rubric"], cases))
        if rubric is None:
            return candidate
        self._rubrics.append(rubric)
        return {"rubric": rubric}

    def log(self, message: str) -> None:
        """GEPA would print rubrics, which are the user's own."""

    def _is_done(self, gepa_state: Any) -> bool:
        is_perfect = max(map(self._agreement_of, self._rubrics)) > 1 - 1e-9
        return bool(is_perfect or self._rewrites >= _MOST_REWRITES or gepa_state.i >= _MOST_ROUNDS)

    def _on_the_loop(self, work: Coroutine[Any, Any, T]) -> T:
        if self._failure:
            work.close()
            raise _Stop
        pending = asyncio.run_coroutine_threadsafe(work, self._loop)
        self._pending = pending
        try:
            if self._failure:  # It was canceled in between.
                pending.cancel()
            return pending.result()
        except Exception as error:
            self._failure = self._failure or error
            raise _Stop from None

    def _agreement_of(self, rubric: str) -> float:
        """Below any other, unless it was judged on all of the answers that choose."""
        results = [self._judging.results.get((rubric, one.call)) for one in self._to_choose_by]
        if None in results:
            return -1
        agrees = [
            bool(result and one.agrees_with(result))
            for one, result in zip(self._to_choose_by, results, strict=True)
        ]
        return balanced_mean(self._to_choose_by, agrees)

    def _warnings(self, best: str) -> list[Notice]:
        warnings = []
        if self._ran_out:
            message = "The search spent its half of the budget before it was done."
            warnings.append(Notice(code="search_cut_short", message=message))
        if self._rewrites and len(self._rubrics) == 1 and not self._ran_out:
            message = "The judge's model wrote no rubric. It may need a larger context or params.max_tokens."
            warnings.append(Notice(code="no_rubric_written", message=message))
        if best == self._first:
            message = (
                "No rubric was found that agrees more with the training split, so the rubric is as it was."
            )
            warnings.append(Notice(code="unchanged", message=message))
        return warnings

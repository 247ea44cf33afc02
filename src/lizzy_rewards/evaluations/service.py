"""Starting evaluations and reading them."""

from collections.abc import Sequence

from sqlalchemy import Text, delete, exists, type_coerce
from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.auth.keys import Caller
from lizzy_rewards.datasets import service as datasets
from lizzy_rewards.datasets.schemas import DatasetVersion
from lizzy_rewards.db.bulk import count
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import CallRow, DatasetRow, EvaluationRow, JobRow, QueuedCallRow, ResultRow
from lizzy_rewards.errors import Conflict, InvalidInput
from lizzy_rewards.evaluations import candidates
from lizzy_rewards.evaluations.agreement import add_labels, agreement_of, disagreeing
from lizzy_rewards.evaluations.following import service as following
from lizzy_rewards.evaluations.schemas import (
    TALLIES,
    Evaluation,
    EvaluationCreate,
    EvaluationQuery,
    EvaluationResult,
    ExpandedResult,
    GivenAnswer,
    ResultQuery,
)
from lizzy_rewards.evaluations.summary import ResultTally
from lizzy_rewards.evaluations.texts import how_many_to_expand, results_with, texts_of
from lizzy_rewards.jobs.runner import cancel_job, ended_job
from lizzy_rewards.rewards.hosts import require_approved_hosts
from lizzy_rewards.rewards.loaded import LoadedReward, require_prices
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.rewards.schemas import as_part
from lizzy_rewards.scoring.results import SCORER_VERSION
from lizzy_rewards.web.deleting import Deletion
from lizzy_rewards.web.pagination import Page, equal_where_given, page_of
from lizzy_rewards.web.services import Services

JOB = "evaluation"
_ONLY_WITH_FOLLOW = {"filter", "sample_rate", "max_cost_usd_per_day"}
_NEVER_WITH_FOLLOW = {"dataset_version", "candidates", "probe_tasks", "split", "max_cost_usd"}


async def create(
    session: AsyncSession, services: Services, caller: Caller, asked: EvaluationCreate
) -> Evaluation:
    _check_subject(asked)
    scope = caller.scope
    loader = services.get(RewardLoader)
    selection = list(map(as_part, asked.rewards))
    if asked.dataset_version is None:
        rewards = await loader.load_selected(session, caller, selection)
        await require_approved_hosts(
            session, scope, loader.kinds, [(one.id, one.revision) for one in rewards], "rewards"
        )
        return Evaluation.of(await following.start(session, services.jobs, caller, rewards, asked))
    dataset = await scope.get(session, DatasetRow, asked.dataset_version, "dataset_version", lock=True)
    rewards = await loader.load_selected(session, caller, selection)
    return await start(
        session,
        services,
        caller,
        dataset,
        rewards,
        asked.max_cost_usd,
        asked.split,
        name=asked.name,
        answers=asked.candidates or (),
        probe_tasks=asked.probe_tasks,
    )


async def start(
    session: AsyncSession,
    services: Services,
    caller: Caller,
    dataset: DatasetRow,
    rewards: Sequence[LoadedReward],
    max_cost_usd: float | None,
    split: str | None = None,
    proposal: str | None = None,
    name: str | None = None,
    answers: Sequence[GivenAnswer] = (),
    probe_tasks: bool = False,
) -> Evaluation:
    if max_cost_usd is not None:
        require_prices(rewards)
    calls = getattr(DatasetVersion.of(dataset).counts, split or "total")
    if not calls:
        raise Conflict(f"The {split} split of {dataset.id} is empty.", "split", "no_calls")
    scope = Scope.of(dataset)
    pins = [(reward.id, reward.revision) for reward in rewards]
    await require_approved_hosts(session, scope, services.get(RewardLoader).kinds, pins, "rewards")
    to_a_call = len(answers) / len({answer.call for answer in answers}) if answers else 1
    row = scope.new(
        EvaluationRow,
        status="running",
        done=0,
        total=(len(answers) or calls) * len(rewards),
        name=name,
        candidates=len(answers) or None,
        dataset_version=dataset.id,
        held_dataset_id=dataset.id,
        split=split,
        proposal=proposal,
        max_cost_usd=max_cost_usd,
        tallies=TALLIES.dump_python(
            [
                ResultTally(
                    reward.id, reward.revision, answers_to_a_call=to_a_call, compare=reward.traits.compare
                )
                for reward in rewards
            ]
        ),
        last_call_id="",
        probe_tasks=probe_tasks,
        key_id=caller.key_id,
        scorer_version=SCORER_VERSION,
    )
    session.add(row)
    await candidates.store(session, row, answers)
    await services.jobs.enqueue(session, JOB, scope, row.id)
    return Evaluation.of(row)


async def get(session: AsyncSession, scope: Scope, id: str) -> Evaluation:
    row = await scope.get(session, EvaluationRow, id)
    (evaluation,) = await _shown(session, [row])
    for summary in () if evaluation.is_running() and not evaluation.follow else evaluation.summaries:
        summary.agreement = await agreement_of(session, row, summary.reward)
    return evaluation


async def find(session: AsyncSession, scope: Scope, query: EvaluationQuery) -> Page[Evaluation]:
    wanted = equal_where_given(EvaluationRow, status=query.status, dataset_version=query.dataset_version)
    if query.reward is not None:
        wanted.append(
            type_coerce(EvaluationRow.tallies, Text).contains(f'"reward":"{query.reward}"', autoescape=True)
        )
    rows, has_more = await page_of(session, scope, EvaluationRow, query, *wanted)
    return Page(data=await _shown(session, rows), has_more=has_more)


async def find_results(
    session: AsyncSession, scope: Scope, id: str, query: ResultQuery
) -> Page[ExpandedResult | EvaluationResult]:
    evaluation = await scope.get(session, EvaluationRow, id)
    wanted = equal_where_given(ResultRow, evaluation_id=id, reward_id=query.reward, status=query.status)
    wanted += query.score_conditions(ResultRow.score, ResultRow.status == "error")
    if query.search is not None:
        wanted.append(results_with(evaluation, query.search))
    if query.disagrees is not None:
        wanted.append(disagreeing(evaluation, query.threshold, query.disagrees))
    if query.model is not None:
        wanted.append(exists().where(CallRow.id == ResultRow.call_id, CallRow.model == query.model))
    rows, has_more = await page_of(
        session, scope, ResultRow, query, *wanted, rank=query.rank(ResultRow.score)
    )
    results = [EvaluationResult.of(row) for row in rows]
    await add_labels(session, evaluation, results)
    total = await count(session, ResultRow, *wanted) if query.count else None
    if not query.expand:
        return Page(data=results, has_more=has_more, total_count=total)
    keys = [(row.call_id, row.number) for row in rows]
    shown = keys[: await how_many_to_expand(session, [evaluation], keys)]
    texts = await texts_of(session, evaluation, shown)
    data = [
        ExpandedResult(**dict(result), **texts[key]._asdict())
        for key, result in zip(shown, results, strict=False)
        if key in texts
    ]
    return Page(data=[*data], has_more=has_more or len(shown) < len(results), total_count=total)


async def cancel(session: AsyncSession, scope: Scope, id: str) -> JobRow:
    row = await cancel_job(session, scope, EvaluationRow, id)
    await session.execute(delete(QueuedCallRow).filter_by(evaluation_id=id))
    return row


async def plan_deletion(scope: Scope, id: str, session: AsyncSession, lock: bool) -> Deletion:
    row = await ended_job(session, scope, EvaluationRow, id, lock)
    results = await count(session, ResultRow, ResultRow.evaluation_id == id)
    return Deletion({"evaluations": 1, "results": results}, lambda: session.delete(row))


def _check_subject(asked: EvaluationCreate) -> None:
    given = {name for name in asked.model_fields_set if getattr(asked, name) is not False}
    for name in sorted(given & (_NEVER_WITH_FOLLOW if asked.follow else _ONLY_WITH_FOLLOW)):
        raise InvalidInput(f"'{name}' goes {'without' if asked.follow else 'with'} \"follow\": true.", name)
    if not asked.follow and asked.dataset_version is None:
        raise InvalidInput(
            "'dataset_version' is required, or else 'follow'.", "dataset_version", "missing_field"
        )


async def _shown(session: AsyncSession, rows: Sequence[EvaluationRow]) -> list[Evaluation]:
    evaluations = list(map(Evaluation.of, rows))
    deleted = await datasets.deleted_among(
        session, [row.dataset_version for row in rows if row.dataset_version]
    )
    for evaluation in evaluations:
        if evaluation.follow and evaluation.is_running():
            await following.add_state(session, evaluation)
        if evaluation.dataset_version and evaluation.dataset_version in deleted:
            evaluation.warnings.insert(0, datasets.deletion_notice(evaluation.dataset_version))
    return evaluations

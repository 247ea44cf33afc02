"""Making proposals, whose plans never change, and running their evaluation."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy.ext.asyncio import AsyncSession

from lizzy_rewards.audits import service as audits
from lizzy_rewards.auth.keys import Caller
from lizzy_rewards.core.ids import now
from lizzy_rewards.datasets import service as datasets
from lizzy_rewards.db.outbox import emit
from lizzy_rewards.db.scope import Scope
from lizzy_rewards.db.tables import DatasetRow, EvaluationRow, ProposalRow, RewardRow, RunRow
from lizzy_rewards.errors import Conflict, InvalidInput, NotFound
from lizzy_rewards.evaluations import service as evaluations
from lizzy_rewards.evaluations.schemas import Evaluation
from lizzy_rewards.proposals import planner
from lizzy_rewards.proposals.catalogue import Catalogue
from lizzy_rewards.proposals.schemas import (
    Choice,
    ProgressReport,
    Proposal,
    ProposalCreate,
    ProposalProgress,
    ProposalWarning,
)
from lizzy_rewards.proposals.sizes import judge_terms, sizes_of
from lizzy_rewards.proposals.warnings import dataset_warnings, plan_warnings, reward_warnings, stale_warnings
from lizzy_rewards.rewards.leaves import leaves_of
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.rewards.parts import stale_parts
from lizzy_rewards.scoring.registry import PartName
from lizzy_rewards.validation import suggest
from lizzy_rewards.web.pagination import Page, PageQuery, page_of
from lizzy_rewards.web.services import Services


async def create(session: AsyncSession, services: Services, scope: Scope, asked: ProposalCreate) -> Proposal:
    catalogue = services.get(Catalogue)
    loader = services.get(RewardLoader)
    if asked.student is not None and asked.student not in catalogue.students:
        message = (
            f"This student is not in the catalogue. {suggest('', catalogue.students)} To add one, the operator lists "
            "it with its size under [students] in a copy of catalogue.toml, and names that in LIZZY_CATALOGUE_FILE."
        )
        raise InvalidInput(message, "student")
    dataset = await datasets.get(session, scope, asked.dataset_version, "dataset_version")
    trains = asked.outcome == "deployable_student"
    if trains and not dataset.counts.train:
        raise Conflict(f"The training split of {dataset.id} is empty.", "dataset_version", "no_calls")
    rewards = await loader.describe_selected(session, scope, asked.rewards or [])
    sizes = await sizes_of(session, dataset, trains)
    if trains and not sizes.taught.calls and asked.rewards == []:
        message = (
            f"No training call of {dataset.id} has an output, so a student can learn only from a reward."
        )
        raise Conflict(message, "rewards", "nothing_to_learn")
    judges = []
    for reward in rewards:
        judges += await judge_terms(session, dataset, reward.traits)
    request = planner.PlanRequest(
        **sizes._asdict(),
        rewards={reward.id: reward.revision for reward in rewards},
        judges=judges,
        objective=asked.objective,
        outcome=asked.outcome,
        max_cost_usd=asked.max_cost_usd,
        student=asked.student,
    )
    chosen = planner.choose(request, catalogue)
    warnings: list[ProposalWarning] = []
    audited = {}
    for reward in rewards:
        audit = await audits.latest(session, scope, reward.id, reward.revision)
        if audit:
            audited[reward.id] = {"audit": audit.id, "verdict": audit.verdict}
        pin = PartName(reward.id, reward.revision)
        leaves = await leaves_of(session, scope, loader.kinds, [pin], depth=0)
        warnings += reward_warnings(reward, leaves, audit, dataset)
        stale = await stale_parts(session, scope, loader.kinds, pin)
        warnings += stale_warnings(reward.id, stale)

    undecided = asked.rewards is None
    status: Literal["needs_rewards", "ready", "over_budget"]
    selection: Literal["unspecified", "explicit", "none"]
    if undecided:
        status = "needs_rewards"
        selection = "unspecified"
    else:
        status = "ready" if chosen.cost_usd <= asked.max_cost_usd else "over_budget"
        selection = "explicit" if rewards else "none"
    row = scope.new(ProposalRow)
    proposal = Proposal(
        **Proposal.common_fields(row),
        **asked.model_dump(include={"dataset_version", "objective", "outcome", "max_cost_usd"}),
        status=status,
        rewards=list(request.rewards),
        reward_selection=selection,
        reward_revisions=dict(request.rewards),
        reward_audits=audited,
        available_rewards=await _choices(session, scope) if undecided else None,
        student=chosen.plan.student if chosen.plan else None,
        stages=chosen.stages,
        estimated_cost_usd=chosen.cost_usd,
        assumptions=planner.assumptions(chosen, request, catalogue),
        warnings=[*warnings, *dataset_warnings(dataset, trains), *plan_warnings(chosen, request)],
    )
    row.document = proposal.model_dump(mode="json", exclude={"progress"})
    session.add(row)
    return proposal


async def get(session: AsyncSession, scope: Scope, id: str) -> Proposal:
    row = await scope.get(session, ProposalRow, id)
    (proposal,) = await _shown(session, [row])
    return proposal


async def find(session: AsyncSession, scope: Scope, query: PageQuery) -> Page[Proposal]:
    rows, has_more = await page_of(session, scope, ProposalRow, query)
    return Page(data=await _shown(session, rows), has_more=has_more)


async def evaluate(session: AsyncSession, services: Services, caller: Caller, id: str) -> Evaluation:
    proposal = await get(session, caller.scope, id)
    rewards = await services.get(RewardLoader).load_pinned(session, caller, proposal.reward_revisions.items())
    if proposal.status not in ("ready", "dataset_deleted"):
        change = (
            "'rewards' (or [] for none)" if proposal.status == "needs_rewards" else "a larger 'max_cost_usd'"
        )
        raise Conflict(
            f"{proposal.id} is {proposal.status}. Propose again with {change}.", "id", "proposal_not_ready"
        )
    try:
        dataset = await caller.scope.get(session, DatasetRow, proposal.dataset_version, lock=True)
    except NotFound:
        raise Conflict(
            f"The dataset version of {proposal.id} was deleted.", "id", "proposal_not_ready"
        ) from None
    return await evaluations.start(
        session, services, caller, dataset, rewards, proposal.max_cost_usd, proposal=proposal.id
    )


async def report(session: AsyncSession, scope: Scope, id: str, reported: ProgressReport) -> Proposal:
    row = await scope.get(session, ProposalRow, id, lock=True)
    if reported.run is not None:
        await scope.get(session, RunRow, reported.run, "run")
    for index, evaluation in enumerate(reported.evaluations or ()):
        await scope.get(session, EvaluationRow, evaluation, f"evaluations.{index}")
    if row.document["status"] != "ready":
        raise Conflict(
            f"{id} is {row.document['status']}, so it cannot be carried out.", "id", "proposal_not_ready"
        )
    stages = [stage["kind"] for stage in row.document["stages"]]
    if reported.stage not in (None, *stages):
        raise InvalidInput(f"'stage' must be one of the proposal's: {', '.join(stages)}.", "stage")
    before = row.progress or {}
    changes = reported.model_dump(exclude_none=True) | {
        "message": reported.message,
        "updated_at": now().isoformat(),
    }
    row.progress = before | changes
    if reported.status not in ("running", before.get("status")):
        data = {name: row.progress.get(name) for name in ("status", "student", "message")}
        await emit(session, scope, "proposal.finished", {"proposal": id, **data})
    return await get(session, scope, id)


async def _shown(session: AsyncSession, rows: Sequence[ProposalRow]) -> list[Proposal]:
    proposals = [Proposal(**row.document, progress=ProposalProgress(**row.progress or {})) for row in rows]
    deleted = await datasets.deleted_among(session, [one.dataset_version for one in proposals])
    for proposal in proposals:
        if proposal.dataset_version in deleted:
            proposal.status = "dataset_deleted"
            proposal.warnings.insert(0, ProposalWarning(**datasets.deletion_notice(proposal.dataset_version)))
    return proposals


async def _choices(session: AsyncSession, scope: Scope) -> list[Choice]:
    rows, _ = await page_of(session, scope, RewardRow, PageQuery(limit=100), RewardRow.status == "active")
    return [Choice(id=row.id, name=row.name, kind=row.kind, revision=row.revision) for row in rows]

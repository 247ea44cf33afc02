"""What a person should know before they spend compute on a proposal."""

from collections.abc import Iterator

from lizzy_rewards.datasets.schemas import DatasetVersion
from lizzy_rewards.db.tables import AuditRow, RevisionRow
from lizzy_rewards.proposals.schemas import Caution
from lizzy_rewards.rewards.builder import ReadyReward

_FEWEST_TO_LEARN_FROM = 200
_FEWEST_HELD_OUT = 20


def about_reward(
    reward: ReadyReward, leaves: list[RevisionRow], audit: AuditRow | None, dataset: DatasetVersion
) -> Iterator[Caution]:
    def caution(code: str, message: str) -> Caution:
        return Caution(code=code, message=f"{reward.id} {message}", reward=reward.id)

    if audit is None:
        yield caution(
            "reward_not_audited", f"has no audit of revision {reward.revision}. Run one with POST /audits."
        )
    elif audit.verdict != "ready":
        findings = (audit.report or {})["findings"]
        codes = ", ".join(dict.fromkeys(found["code"] for found in findings if found["severity"] != "info"))
        yield caution(
            "poor_audit", f"was found {audit.verdict} ({codes}). Audit {audit.id} says what to change."
        )
    if any((leaf.model_report or {}).get("quality") == "weak" for leaf in leaves):
        yield caution(
            "weak_feedback_model", "uses a feedback model that is not clearly better than chance or length."
        )
    if reward.scorer.traits.has_unpriced_judge:
        yield caution("unpriced_judge", "uses a judge with no price, whose cost the estimate leaves out.")
    lacking = dataset.counts.total - dataset.with_reference
    if reward.scorer.traits.needs_reference and lacking:
        advice = 'Add them, or freeze the dataset with "reference_from": "output".'
        yield caution(
            "missing_references",
            f"needs references, and {lacking} of {dataset.counts.total} calls lack one. {advice}",
        )


def about_dataset(dataset: DatasetVersion, trains: bool) -> Iterator[Caution]:
    counts = dataset.counts
    if counts.train < _FEWEST_TO_LEARN_FROM:
        message = (
            f"The dataset has {counts.train} training calls. A student needs {_FEWEST_TO_LEARN_FROM} or more."
        )
        yield Caution(code="small_dataset", message=message)
    if trains and counts.holdout < _FEWEST_HELD_OUT:
        message = f"Only {counts.holdout} calls are held out, too few to show whether the student improved."
        yield Caution(code="small_holdout", message=message)

"""The tables. Foreign keys guard and cascade every delete."""

from datetime import datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.orm import Mapped, mapped_column

from lizzy_rewards.db.columns import Id, JsonText, Numbers, Object, Scoped, Table

_IS_PREFERENCE = text("rejected_id IS NOT NULL")


def scoped_index(*columns: str) -> Index:
    """Serves a newest-first list within one project and mode."""
    return Index(None, "project", "livemode", *columns, "id")


def owned_by(table: str, **options: Any) -> Any:
    return mapped_column(Id, ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def references(table: str, **options: Any) -> Any:
    """A foreign key that keeps the row that it names from being deleted."""
    return mapped_column(Id, ForeignKey(f"{table}.id"), **options)


class ApiKeyRow(Object):
    __tablename__ = "api_keys"
    id_prefix, noun = "key", "key"

    token_hash: Mapped[bytes] = mapped_column(LargeBinary, unique=True)
    role: Mapped[str]
    reward_id: Mapped[str | None] = mapped_column(Id)  # All that the key may do is score with this.
    revoked_at: Mapped[datetime | None]
    name: Mapped[str | None]
    expires_at: Mapped[datetime | None]
    last_used_at: Mapped[datetime | None]
    created_by: Mapped[str | None] = mapped_column(Id)


class SignInRow(Table):
    """A browser's session in the console, or a link that starts one."""

    __tablename__ = "sign_ins"

    token_hash: Mapped[bytes] = mapped_column(LargeBinary, primary_key=True)
    key_id: Mapped[str] = owned_by("api_keys")
    is_link: Mapped[bool]
    expires_at: Mapped[datetime]


class KeyringRow(Table):
    """The service's own keys, encrypted with the operator's key."""

    __tablename__ = "keyring"

    name: Mapped[str] = mapped_column(primary_key=True)
    ciphertext: Mapped[bytes] = mapped_column("sealed", LargeBinary)


class SettingsRow(Scoped):
    __tablename__ = "project_settings"

    project: Mapped[str] = mapped_column(primary_key=True)
    livemode: Mapped[bool] = mapped_column(primary_key=True)
    call_retention_days: Mapped[int | None]
    max_cost_usd_per_day: Mapped[float | None] = mapped_column(Double)


class UsageRow(Scoped):
    """It names what may have been deleted since, and an ID is empty where there is none."""

    __tablename__ = "usage"

    project: Mapped[str] = mapped_column(primary_key=True)
    livemode: Mapped[bool] = mapped_column(primary_key=True)
    day: Mapped[str] = mapped_column(primary_key=True)
    reward_id: Mapped[str] = mapped_column(Id, primary_key=True)
    key_id: Mapped[str] = mapped_column(Id, primary_key=True)
    run_id: Mapped[str] = mapped_column(Id, primary_key=True, index=True)
    calls: Mapped[int] = mapped_column(BigInteger)
    unpriced_calls: Mapped[int] = mapped_column(BigInteger)
    input_tokens: Mapped[int] = mapped_column(BigInteger)
    output_tokens: Mapped[int] = mapped_column(BigInteger)
    cost_usd: Mapped[float] = mapped_column(Double)


class EventEndpointRow(Object):
    __tablename__ = "event_endpoints"
    __table_args__ = (scoped_index(),)
    id_prefix, noun = "hook", "event endpoint"

    origin: Mapped[str] = mapped_column(Text)
    events: Mapped[list[str]] = mapped_column(JsonText)
    format: Mapped[str]
    console_url: Mapped[str] = mapped_column(Text)
    ciphertext: Mapped[bytes] = mapped_column("sealed", LargeBinary)  # its URL and its secret


class EventRow(Object):
    __tablename__ = "events"
    __table_args__ = (
        scoped_index(),
        UniqueConstraint("project", "livemode", "once"),
        Index(None, "created_at"),
    )
    id_prefix, noun = "evt", "event"

    type: Mapped[str]
    data: Mapped[dict[str, Any]] = mapped_column(JsonText)
    once: Mapped[str | None] = mapped_column(Text)


class DeliveryRow(Table):
    __tablename__ = "event_deliveries"

    event_id: Mapped[str] = owned_by("events", primary_key=True)
    endpoint_id: Mapped[str] = owned_by("event_endpoints", primary_key=True)
    status: Mapped[str]
    attempts: Mapped[int]
    error: Mapped[str | None] = mapped_column(Text)
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    job_id: Mapped[str | None] = mapped_column(Id, index=True)  # while an attempt is under way


class IdempotencyRow(Scoped):
    __tablename__ = "idempotency_keys"

    project: Mapped[str] = mapped_column(primary_key=True)
    livemode: Mapped[bool] = mapped_column(primary_key=True)
    key_hash: Mapped[bytes] = mapped_column(LargeBinary, primary_key=True)
    fingerprint: Mapped[bytes] = mapped_column(LargeBinary)
    response: Mapped[bytes] = mapped_column(LargeBinary)
    created_at: Mapped[datetime] = mapped_column(index=True)
    # Deleting a call or feedback also deletes the stored response that contains it.
    call_id: Mapped[str | None] = owned_by("calls", index=True)
    feedback_id: Mapped[str | None] = owned_by("feedback", index=True)


class RewardRow(Object):
    __tablename__ = "rewards"
    __table_args__ = (scoped_index(), Index(None, "project", "livemode", "lookup_key", unique=True))
    id_prefix, noun = "rwd", "reward"

    name: Mapped[str]
    kind: Mapped[str]
    status: Mapped[str]
    revision: Mapped[int]
    secrets_version: Mapped[int]
    description: Mapped[str | None] = mapped_column(JsonText)
    failure: Mapped[dict[str, str] | None] = mapped_column(JsonText)  # of the last training
    lookup_key: Mapped[str | None]
    examples: Mapped[list[dict[str, Any]] | None] = mapped_column(JsonText, deferred=True)
    meta: Mapped[dict[str, Any]] = mapped_column("metadata", JsonText)


class RevisionRow(Object):
    __tablename__ = "reward_revisions"
    __table_args__ = (UniqueConstraint("reward_id", "revision"),)
    id_prefix, noun = "rev", "revision"

    reward_id: Mapped[str] = owned_by("rewards")
    revision: Mapped[int]
    config: Mapped[dict[str, Any]] = mapped_column(JsonText)
    warnings: Mapped[list[Any]] = mapped_column(JsonText)
    url_hash: Mapped[bytes | None] = mapped_column(LargeBinary)
    is_pilots: Mapped[bool | None]  # A pilot wrote it, and no admin has saved it since.
    model_report: Mapped[dict[str, Any] | None] = mapped_column(JsonText)
    model: Mapped[bytes | None] = mapped_column(LargeBinary, deferred=True)


class TrainingRow(Object):
    """Exists while a training is under way."""

    __tablename__ = "trainings"
    id_prefix, noun = "trn", "training"

    reward_id: Mapped[str] = owned_by("rewards", unique=True)
    config: Mapped[dict[str, Any]] = mapped_column(JsonText)
    dataset_id: Mapped[str | None] = references("dataset_versions")


class SecretRow(Scoped):
    """A reward's secrets for one URL. Erasing them keeps the row, with `ciphertext` set to null."""

    __tablename__ = "reward_secrets"

    reward_id: Mapped[str] = owned_by("rewards", primary_key=True)
    url_hash: Mapped[bytes] = mapped_column(LargeBinary, primary_key=True)
    names: Mapped[list[str]] = mapped_column(JsonText)
    ciphertext: Mapped[bytes | None] = mapped_column("sealed", LargeBinary)


class PartRow(Table):
    """Records that some revision of a reward has this part."""

    __tablename__ = "reward_parts"

    reward_id: Mapped[str] = owned_by("rewards", primary_key=True)
    part_id: Mapped[str] = references("rewards", primary_key=True)


class VerdictRow(Scoped):
    __tablename__ = "verdicts"
    __table_args__ = (Index(None, "project", "livemode", "about"),)

    project: Mapped[str] = mapped_column(primary_key=True)
    livemode: Mapped[bool] = mapped_column(primary_key=True)
    key: Mapped[bytes] = mapped_column(LargeBinary, primary_key=True)
    label: Mapped[str]
    reasoning: Mapped[str | None] = mapped_column(JsonText)
    about: Mapped[bytes | None] = mapped_column(LargeBinary)  # its prompt's digest, or an audit's ID
    created_at: Mapped[datetime] = mapped_column(index=True)


class BarredSubjectRow(Scoped):
    """What no verdict may be cached about for a while, because a judge may still be reading an erased call."""

    __tablename__ = "barred_subjects"

    project: Mapped[str] = mapped_column(primary_key=True)
    livemode: Mapped[bool] = mapped_column(primary_key=True)
    about: Mapped[bytes] = mapped_column(LargeBinary, primary_key=True)
    created_at: Mapped[datetime]


class CallRow(Object):
    __tablename__ = "calls"
    __table_args__ = (
        scoped_index(),
        scoped_index("tag"),
        scoped_index("model"),
        scoped_index("feedback"),
        scoped_index("group"),
        Index(None, "project", "livemode", "occurred_at"),
        UniqueConstraint("project", "livemode", "external_id"),
    )
    id_prefix, noun = "call", "call"

    messages: Mapped[list[dict[str, Any]]] = mapped_column(JsonText)
    tools: Mapped[list[dict[str, Any]]] = mapped_column(JsonText)
    output: Mapped[dict[str, Any] | None] = mapped_column(JsonText)
    output_flaw: Mapped[str | None]  # "missing", "blank" or "cut_off": a student must not learn from it
    import_id: Mapped[str | None] = mapped_column(Id, index=True)
    reference: Mapped[Any] = mapped_column(JsonText, nullable=True)
    model: Mapped[str | None]
    tag: Mapped[str | None]
    external_id: Mapped[str | None]
    group: Mapped[str | None]
    meta: Mapped[dict[str, Any]] = mapped_column("metadata", JsonText)
    split_point: Mapped[int]  # a hash of its group or prompt; the lowest are held out
    size: Mapped[int | None]  # the bytes of its messages, tools and output, which never change
    prompt_tokens: Mapped[int]
    output_tokens: Mapped[int]
    approval: Mapped[float | None] = mapped_column(Double)  # the mean of its raters' newest ratings
    feedback: Mapped[str | None]  # "good" or "bad", as that mean lies above or below a half
    occurred_at: Mapped[datetime] = mapped_column(
        nullable=True
    )  # never null, which SQLite cannot be told later


class CallTermsRow(Table):
    """What a call is found by. It stands apart, so that rating a call does not index it again."""

    __tablename__ = "call_terms"

    number: Mapped[int] = mapped_column(BigInteger().with_variant(Integer(), "sqlite"), primary_key=True)
    call_id: Mapped[str] = owned_by("calls", unique=True)
    terms: Mapped[list[int]] = mapped_column(Numbers)


class CallUseRow(Table):
    """Records that an audit or an alignment read a call, or that a revision's model learnt from it."""

    __tablename__ = "call_uses"

    used_by: Mapped[str] = mapped_column(Id, primary_key=True)
    call_id: Mapped[str] = owned_by("calls", primary_key=True, index=True)


class FeedbackRow(Object):
    """A rating of one call, or a preference for it over another."""

    __tablename__ = "feedback"
    __table_args__ = (
        scoped_index(),
        # Partial, or SQLite would search all ratings through it for "rejected_id IS NULL".
        Index(None, "rejected_id", sqlite_where=_IS_PREFERENCE, postgresql_where=_IS_PREFERENCE),
        Index(None, "project", "livemode", "external_id"),
    )
    id_prefix, noun = "fbk", "feedback"
    wait_hours = 24  # for a call that has not come yet

    call_id: Mapped[str | None] = owned_by("calls", index=True)  # null until the call that it names has come
    external_id: Mapped[str | None]
    rejected_id: Mapped[str | None] = owned_by("calls")
    score: Mapped[float | None] = mapped_column(Double)
    rater: Mapped[str | None]
    import_id: Mapped[str | None] = mapped_column(Id, index=True)
    comment: Mapped[str | None] = mapped_column(JsonText)


class CaptureCountRow(Scoped):
    """What became of the entries that were sent in one hour."""

    __tablename__ = "capture_counts"

    project: Mapped[str] = mapped_column(primary_key=True)
    livemode: Mapped[bool] = mapped_column(primary_key=True)
    created_at: Mapped[datetime] = mapped_column(primary_key=True)  # the start of the hour
    source: Mapped[str] = mapped_column(primary_key=True)
    outcome: Mapped[str] = mapped_column(primary_key=True)
    count: Mapped[int] = mapped_column(BigInteger)
    last_at: Mapped[datetime]


class ImportRow(Object):
    __tablename__ = "imports"
    __table_args__ = (scoped_index(), scoped_index("file_hash"))
    id_prefix, noun = "imp", "import"

    file_hash: Mapped[str]
    report: Mapped[dict[str, Any]] = mapped_column(JsonText)


class ImportChangeRow(Table):
    """A field of a known call that an import updated, with both values as they are stored."""

    __tablename__ = "import_changes"

    import_id: Mapped[str] = mapped_column(Id, primary_key=True)
    call_id: Mapped[str] = owned_by("calls", primary_key=True, index=True)
    field: Mapped[str] = mapped_column(primary_key=True)
    old: Mapped[str | None] = mapped_column(Text)
    new: Mapped[str] = mapped_column(Text)


class DatasetNameRow(Scoped):
    __tablename__ = "dataset_names"

    project: Mapped[str] = mapped_column(primary_key=True)
    livemode: Mapped[bool] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    versions: Mapped[int]


class DatasetRow(Object):
    __tablename__ = "dataset_versions"
    __table_args__ = (scoped_index(),)
    id_prefix, noun = "dsv", "dataset version"

    name: Mapped[str]
    version: Mapped[int]
    holdout: Mapped[float] = mapped_column(Double)
    reference_from: Mapped[str | None]
    totals: Mapped[dict[str, Any]] = mapped_column(JsonText)


class MemberRow(Table):
    """A call in a dataset version, with the reference and metadata that it had then."""

    __tablename__ = "dataset_calls"

    dataset_id: Mapped[str] = owned_by("dataset_versions", primary_key=True)
    call_id: Mapped[str] = references("calls", primary_key=True, index=True)
    split: Mapped[str]
    tokens: Mapped[int]
    reference: Mapped[Any] = mapped_column(JsonText, nullable=True)
    meta: Mapped[dict[str, Any] | None] = mapped_column("metadata", JsonText)


class JobRow(Object):
    __abstract__ = True

    status: Mapped[str]
    failure: Mapped[dict[str, str] | None] = mapped_column(JsonText)
    started_at: Mapped[datetime | None]  # null while it waits its turn
    done: Mapped[int]
    total: Mapped[int]
    held_dataset_id: Mapped[str | None] = references("dataset_versions")  # only while it runs
    key_id: Mapped[str | None] = mapped_column(Id)  # What it spends counts as this key's.


class JobAttemptRow(Table):
    """Exists while a job runs, so one that is found when the job starts was left by a process that died."""

    __tablename__ = "job_attempts"

    job_id: Mapped[str] = mapped_column(Id, primary_key=True)
    attempts: Mapped[int]  # since it last made progress
    progress: Mapped[int]  # the most that it had done at the start of an attempt


class ErasureRow(JobRow):
    __tablename__ = "erasures"
    __table_args__ = (scoped_index(),)
    id_prefix, noun = "era", "erasure"

    reason: Mapped[str]
    counts: Mapped[dict[str, int]] = mapped_column(JsonText)
    dataset_versions: Mapped[list[str]] = mapped_column(JsonText)


class DoomedCallRow(Table):
    """A call that an erasure has yet to reach. It may have gone another way by then."""

    __tablename__ = "erasure_calls"

    erasure_id: Mapped[str] = owned_by("erasures", primary_key=True)
    call_id: Mapped[str] = mapped_column(Id, primary_key=True)


class EvaluationRow(JobRow):
    __tablename__ = "evaluations"
    __table_args__ = (scoped_index(), scoped_index("status"))
    id_prefix, noun = "eval", "evaluation"

    dataset_version: Mapped[str | None]
    following: Mapped[dict[str, Any] | None] = mapped_column(JsonText)  # in place of a dataset version
    split: Mapped[str | None]
    proposal: Mapped[str | None]
    max_cost_usd: Mapped[float | None] = mapped_column(Double)
    tallies: Mapped[list[dict[str, Any]]] = mapped_column(JsonText)
    last_call_id: Mapped[str]  # every call up to this one is done
    name: Mapped[str | None]
    candidates: Mapped[int | None]  # how many answers it scores in place of the calls' own
    scorer_version: Mapped[str | None]
    probe_tasks: Mapped[bool | None]
    task_counts: Mapped[dict[str, dict[str, int]] | None] = mapped_column(JsonText)  # by reward


class QueuedCallRow(Table):
    """A call that one reward of a followed evaluation has yet to score."""

    __tablename__ = "evaluation_queue"
    __table_args__ = (Index(None, "evaluation_id", "reward_id", "due_at"),)

    call_id: Mapped[str] = owned_by("calls", primary_key=True)
    evaluation_id: Mapped[str] = owned_by("evaluations", primary_key=True)
    reward_id: Mapped[str] = mapped_column(Id, primary_key=True)
    due_at: Mapped[datetime]
    failed_at: Mapped[datetime | None]
    strikes: Mapped[int] = mapped_column(server_default="0")  # failures while the scorer answered others


class DayRow(Object):
    __tablename__ = "evaluation_days"
    __table_args__ = (UniqueConstraint("evaluation_id", "day"),)
    id_prefix, noun = "day", "day"

    evaluation_id: Mapped[str] = owned_by("evaluations")
    day: Mapped[str]
    tallies: Mapped[dict[str, list[dict[str, Any]]]] = mapped_column(JsonText)  # by model
    cost_usd: Mapped[float] = mapped_column(Double)
    over_budget: Mapped[int]


class CandidateRow(Table):
    __tablename__ = "evaluation_candidates"

    evaluation_id: Mapped[str] = owned_by("evaluations", primary_key=True)
    call_id: Mapped[str] = owned_by("calls", primary_key=True, index=True)
    number: Mapped[int] = mapped_column(primary_key=True, server_default="0")  # among its call's answers
    candidate: Mapped[Any] = mapped_column(JsonText)
    tokens: Mapped[int | None]
    in_reasoning: Mapped[bool | None]
    cut_off: Mapped[bool | None]


class TaskScore(Object):
    """A score that counts toward a task. Releases up to 0.2.0 left these columns out."""

    __abstract__ = True

    prompt_key: Mapped[int | None] = mapped_column(BigInteger)
    reference_key: Mapped[int | None] = mapped_column(BigInteger)
    answer: Mapped[str | None] = mapped_column(JsonText)
    is_reference_unusable: Mapped[bool | None]
    is_candidates_error: Mapped[bool | None]  # It then counts as 0.


class ResultRow(TaskScore):
    __tablename__ = "evaluation_results"
    __table_args__ = (
        Index(None, "evaluation_id", "id"),
        UniqueConstraint(
            "call_id", "evaluation_id", "reward_id", "number", name="uq_evaluation_results_answer"
        ),
        Index(None, "evaluation_id", "reward_id", "prompt_key"),
    )
    id_prefix, noun = "res", "result"

    evaluation_id: Mapped[str] = owned_by("evaluations")
    call_id: Mapped[str] = owned_by("calls")
    reward_id: Mapped[str] = mapped_column(Id)
    status: Mapped[str]
    score: Mapped[float | None] = mapped_column(Double)
    number: Mapped[int] = mapped_column(server_default="0")  # of the answer, among its call's
    explanation: Mapped[str | None] = mapped_column(JsonText)
    detail: Mapped[dict[str, Any] | None] = mapped_column(JsonText)


class ProbeRow(Table):
    """The score of an answer that takes no work."""

    __tablename__ = "evaluation_probes"
    __table_args__ = (Index(None, "evaluation_id", "reward_id", "prompt_key"),)

    call_id: Mapped[str] = owned_by("calls", primary_key=True)
    evaluation_id: Mapped[str] = owned_by("evaluations", primary_key=True)
    reward_id: Mapped[str] = mapped_column(Id, primary_key=True)
    probe: Mapped[str] = mapped_column(primary_key=True)
    prompt_key: Mapped[int] = mapped_column(BigInteger)
    reference_key: Mapped[int] = mapped_column(BigInteger)
    score: Mapped[float | None] = mapped_column(Double)
    is_reference_unusable: Mapped[bool]


class TaskRow(Object):
    __abstract__ = True
    id_prefix, noun = "task", "task"

    parent_id: Mapped[str]
    reward_id: Mapped[str] = mapped_column(Id)
    prompt_key: Mapped[int] = mapped_column(BigInteger)
    reference_key: Mapped[int] = mapped_column(BigInteger)
    flags: Mapped[int]
    doubt: Mapped[float] = mapped_column(Double)
    results: Mapped[int]
    scored: Mapped[int]
    passed: Mapped[int]
    total: Mapped[float] = mapped_column(Double)
    paid_probes: Mapped[list[str]] = mapped_column(JsonText)


def _task_indexes(table: str) -> tuple[Any, ...]:
    return (
        UniqueConstraint("parent_id", "reward_id", "prompt_key", "reference_key", name=f"uq_{table}_key"),
        Index(None, "parent_id", "reward_id", "doubt", "id"),
    )


class EvaluationTaskRow(TaskRow):
    __tablename__ = "evaluation_tasks"
    __table_args__ = _task_indexes(__tablename__)

    parent_id: Mapped[str] = owned_by("evaluations")


class RunTaskRow(TaskRow):
    __tablename__ = "run_tasks"
    __table_args__ = _task_indexes(__tablename__)

    parent_id: Mapped[str] = owned_by("runs")


class AuditRow(JobRow):
    __tablename__ = "audits"
    __table_args__ = (scoped_index(),)
    id_prefix, noun = "aud", "audit"

    reward_id: Mapped[str] = references("rewards", index=True)
    revision: Mapped[int]
    threshold: Mapped[float] = mapped_column(Double)
    examples: Mapped[list[dict[str, Any]]] = mapped_column(JsonText, deferred=True)
    dataset_version: Mapped[str | None]
    sample: Mapped[int]
    order_matters: Mapped[bool | None]
    max_cost_usd: Mapped[float | None] = mapped_column(Double)
    cost_usd: Mapped[float | None] = mapped_column(Double)
    verdict: Mapped[str | None]
    scorer_version: Mapped[str | None]
    report: Mapped[dict[str, Any] | None] = mapped_column(JsonText)


class AlignmentRow(JobRow):
    __tablename__ = "alignments"
    __table_args__ = (scoped_index(),)
    id_prefix, noun = "aln", "alignment"

    reward_id: Mapped[str] = references("rewards", index=True)
    revision: Mapped[int]
    dataset_version: Mapped[str]
    max_cost_usd: Mapped[float] = mapped_column(Double)
    cost_usd: Mapped[float] = mapped_column(Double)
    config: Mapped[dict[str, Any] | None] = mapped_column(JsonText)
    holdout: Mapped[dict[str, Any] | None] = mapped_column(JsonText)
    warnings: Mapped[list[Any]] = mapped_column(JsonText)


class RunRow(Object):
    __tablename__ = "runs"
    __table_args__ = (scoped_index(),)
    id_prefix, noun = "run", "run"

    name: Mapped[str | None]
    status: Mapped[str]
    reward_id: Mapped[str] = references("rewards")
    revision: Mapped[int]
    parts: Mapped[list[str]] = mapped_column(JsonText)  # the IDs of the reward's parts
    monitor_id: Mapped[str | None] = references("rewards")
    monitor_revision: Mapped[int | None]
    replay_of: Mapped[str | None] = mapped_column(Id)
    keep_per_step: Mapped[int]
    window: Mapped[int] = mapped_column("window_size")
    meta: Mapped[dict[str, Any]] = mapped_column("metadata", JsonText)
    max_cost_usd: Mapped[float | None] = mapped_column(Double)  # for the monitor, or for a replay's reward
    cost_usd: Mapped[float] = mapped_column(Double)
    judge_calls: Mapped[int]
    key_id: Mapped[str | None] = mapped_column(Id)  # What its monitor spends counts as this key's.
    cap_usd: Mapped[float | None] = mapped_column(Double)  # for its reward and its monitor together
    reached_cap_usd: Mapped[float | None] = mapped_column(Double)  # the last that refused a call
    is_out_of_budget: Mapped[bool]
    failure: Mapped[dict[str, str] | None] = mapped_column(JsonText)
    counts: Mapped[dict[str, int]] = mapped_column(JsonText)
    last_step: Mapped[int | None]
    alerts: Mapped[list[dict[str, Any]]] = mapped_column(JsonText)
    scorer_version: Mapped[str | None]
    watch_job: Mapped[str | None] = mapped_column(Id, index=True)  # while one monitors and checks its steps
    finish_when_idle_s: Mapped[int | None]
    finishes_at: Mapped[datetime | None] = mapped_column(index=True)  # unless more rollouts come
    is_relative: Mapped[bool | None]  # Its reward's scores mean something only within a group.
    is_windowed: Mapped[bool | None]  # Rollouts came with no step.
    # Until the monitor has scored them.
    examples: Mapped[list[dict[str, Any]] | None] = mapped_column(JsonText, deferred=True)
    monitor_scale: Mapped[list[Any] | None] = mapped_column(JsonText)
    task_counts: Mapped[dict[str, int] | None] = mapped_column(JsonText)
    kept_at_last_tasks: Mapped[
        int | None
    ]  # how many rollouts it had kept when its tasks were last worked out


class StepRow(Object):
    __tablename__ = "run_steps"
    __table_args__ = (
        UniqueConstraint("run_id", "step"),
        Index(None, "run_id", "is_pending", "step"),
        Index(None, "run_id", "position"),
    )
    id_prefix, noun = "step", "step"

    run_id: Mapped[str] = owned_by("runs")
    step: Mapped[int]
    position: Mapped[int]  # how many steps the run had before it
    updated_at: Mapped[datetime]
    is_pending: Mapped[bool]  # It has changed since it was monitored and checked for alerts.
    figures: Mapped[dict[str, Any]] = mapped_column(JsonText)
    # Only while more rollouts may come.
    groups: Mapped[list[Any] | None] = mapped_column("open_groups", JsonText, deferred=True)


class RolloutRow(TaskScore):
    __tablename__ = "run_rollouts"
    __table_args__ = (
        Index(None, "run_id", "id"),
        Index(None, "run_id", "step", "id"),
        Index(None, "run_id", "prompt_key"),
        Index(None, "created_at"),
    )
    id_prefix, noun = "rol", "rollout"

    run_id: Mapped[str] = owned_by("runs")
    step: Mapped[int]
    group: Mapped[str | None]
    group_hash: Mapped[int] = mapped_column(BigInteger)
    source: Mapped[str | None]
    status: Mapped[str]
    score: Mapped[float | None] = mapped_column(Double)
    monitor_status: Mapped[str | None]
    monitor_score: Mapped[float | None] = mapped_column(Double)
    original_score: Mapped[float | None] = mapped_column(Double)  # in a replay
    size: Mapped[int]
    reasons: Mapped[dict[str, Any] | None] = mapped_column(JsonText)
    monitor_reasons: Mapped[dict[str, Any] | None] = mapped_column(JsonText)
    item: Mapped[dict[str, Any]] = mapped_column(JsonText)


class RunRequestRow(Table):
    """A request that has been recorded, so that a repeat of it is not."""

    __tablename__ = "run_requests"

    run_id: Mapped[str] = owned_by("runs", primary_key=True)
    key_hash: Mapped[bytes] = mapped_column(LargeBinary, primary_key=True)
    created_at: Mapped[datetime] = mapped_column(index=True)
    refused_in_step: Mapped[int | None]  # where it counts as an error, until a later try is scored


class ProposalRow(Object):
    __tablename__ = "proposals"
    __table_args__ = (scoped_index(),)
    id_prefix, noun = "prop", "proposal"

    document: Mapped[dict[str, Any]] = mapped_column(JsonText)
    progress: Mapped[dict[str, Any] | None] = mapped_column(JsonText)

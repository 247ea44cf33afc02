"""The first schema"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.String(40).with_variant(sa.String(40, collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "api_keys",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("token_hash", sa.LargeBinary(), nullable=False),
        sa.Column("role", sa.String(length=255), nullable=False),
        sa.Column("revoked_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_api_keys")),
        sa.UniqueConstraint("token_hash", name=op.f("uq_api_keys_token_hash")),
    )
    op.create_table(
        "calls",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("messages", sa.Text(), nullable=False),
        sa.Column("tools", sa.Text(), nullable=False),
        sa.Column("output", sa.Text(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=True),
        sa.Column("model", sa.String(length=255), nullable=True),
        sa.Column("tag", sa.String(length=255), nullable=True),
        sa.Column("external_id", sa.String(length=255), nullable=True),
        sa.Column("group", sa.String(length=255), nullable=True),
        sa.Column("metadata", sa.Text(), nullable=False),
        sa.Column("split_point", sa.Integer(), nullable=False),
        sa.Column("prompt_tokens", sa.Integer(), nullable=False),
        sa.Column("output_tokens", sa.Integer(), nullable=False),
        sa.Column("approval", sa.Double(), nullable=True),
        sa.Column("feedback", sa.String(length=255), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_calls")),
        sa.UniqueConstraint(
            "project", "livemode", "external_id", name=op.f("uq_calls_project_livemode_external_id")
        ),
    )
    with op.batch_alter_table("calls", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_calls_project_livemode_feedback_id"),
            ["project", "livemode", "feedback", "id"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_calls_project_livemode_id"), ["project", "livemode", "id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_calls_project_livemode_model_id"),
            ["project", "livemode", "model", "id"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_calls_project_livemode_tag_id"), ["project", "livemode", "tag", "id"], unique=False
        )

    op.create_table(
        "dataset_names",
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.Column("versions", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("project", "livemode", "name", name=op.f("pk_dataset_names")),
    )
    op.create_table(
        "dataset_versions",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("holdout", sa.Double(), nullable=False),
        sa.Column("reference_from", sa.String(length=255), nullable=True),
        sa.Column("totals", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_dataset_versions")),
    )
    with op.batch_alter_table("dataset_versions", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_dataset_versions_project_livemode_id"), ["project", "livemode", "id"], unique=False
        )

    op.create_table(
        "keyring",
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_keyring")),
    )
    op.create_table(
        "proposals",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_proposals")),
    )
    with op.batch_alter_table("proposals", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_proposals_project_livemode_id"), ["project", "livemode", "id"], unique=False
        )

    op.create_table(
        "rewards",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.Column("kind", sa.String(length=255), nullable=False),
        sa.Column("status", sa.String(length=255), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("secrets_version", sa.Integer(), nullable=False),
        sa.Column("description", sa.Text(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("metadata", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rewards")),
    )
    with op.batch_alter_table("rewards", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_rewards_project_livemode_id"), ["project", "livemode", "id"], unique=False
        )

    op.create_table(
        "verdicts",
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("label", sa.String(length=255), nullable=False),
        sa.Column("reasoning", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("project", "livemode", "key", name=op.f("pk_verdicts")),
    )
    with op.batch_alter_table("verdicts", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_verdicts_created_at"), ["created_at"], unique=False)

    op.create_table(
        "audits",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("reward_id", ID, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("threshold", sa.Double(), nullable=False),
        sa.Column("examples", sa.Text(), nullable=False),
        sa.Column("dataset_version", sa.String(length=255), nullable=True),
        sa.Column("sample", sa.Integer(), nullable=False),
        sa.Column("verdict", sa.String(length=255), nullable=True),
        sa.Column("report", sa.Text(), nullable=True),
        sa.Column("status", sa.String(length=255), nullable=False),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("held_dataset_id", ID, nullable=True),
        sa.ForeignKeyConstraint(
            ["held_dataset_id"], ["dataset_versions.id"], name=op.f("fk_audits_held_dataset_id")
        ),
        sa.ForeignKeyConstraint(["reward_id"], ["rewards.id"], name=op.f("fk_audits_reward_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_audits")),
    )
    with op.batch_alter_table("audits", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_audits_project_livemode_id"), ["project", "livemode", "id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_audits_reward_id"), ["reward_id"], unique=False)

    op.create_table(
        "dataset_calls",
        sa.Column("dataset_id", ID, nullable=False),
        sa.Column("call_id", ID, nullable=False),
        sa.Column("split", sa.String(length=255), nullable=False),
        sa.Column("tokens", sa.Integer(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["call_id"], ["calls.id"], name=op.f("fk_dataset_calls_call_id")),
        sa.ForeignKeyConstraint(
            ["dataset_id"],
            ["dataset_versions.id"],
            name=op.f("fk_dataset_calls_dataset_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("dataset_id", "call_id", name=op.f("pk_dataset_calls")),
    )
    with op.batch_alter_table("dataset_calls", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_dataset_calls_call_id"), ["call_id"], unique=False)

    op.create_table(
        "evaluations",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("dataset_version", sa.String(length=255), nullable=False),
        sa.Column("split", sa.String(length=255), nullable=True),
        sa.Column("proposal", sa.String(length=255), nullable=True),
        sa.Column("max_cost_usd", sa.Double(), nullable=True),
        sa.Column("tallies", sa.Text(), nullable=False),
        sa.Column("last_call_id", sa.String(length=255), nullable=False),
        sa.Column("status", sa.String(length=255), nullable=False),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("held_dataset_id", ID, nullable=True),
        sa.ForeignKeyConstraint(
            ["held_dataset_id"], ["dataset_versions.id"], name=op.f("fk_evaluations_held_dataset_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_evaluations")),
    )
    with op.batch_alter_table("evaluations", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_evaluations_project_livemode_id"), ["project", "livemode", "id"], unique=False
        )

    op.create_table(
        "feedback",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("call_id", ID, nullable=False),
        sa.Column("rejected_id", ID, nullable=True),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("rater", sa.String(length=255), nullable=True),
        sa.Column("comment", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["call_id"], ["calls.id"], name=op.f("fk_feedback_call_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["rejected_id"], ["calls.id"], name=op.f("fk_feedback_rejected_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_feedback")),
    )
    with op.batch_alter_table("feedback", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_feedback_call_id"), ["call_id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_feedback_project_livemode_id"), ["project", "livemode", "id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_feedback_rejected_id"),
            ["rejected_id"],
            unique=False,
            sqlite_where=sa.text("rejected_id IS NOT NULL"),
            postgresql_where=sa.text("rejected_id IS NOT NULL"),
        )

    op.create_table(
        "reward_parts",
        sa.Column("reward_id", ID, nullable=False),
        sa.Column("part_id", ID, nullable=False),
        sa.ForeignKeyConstraint(["part_id"], ["rewards.id"], name=op.f("fk_reward_parts_part_id")),
        sa.ForeignKeyConstraint(
            ["reward_id"], ["rewards.id"], name=op.f("fk_reward_parts_reward_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("reward_id", "part_id", name=op.f("pk_reward_parts")),
    )
    op.create_table(
        "reward_revisions",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("reward_id", ID, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("config", sa.Text(), nullable=False),
        sa.Column("warnings", sa.Text(), nullable=False),
        sa.Column("url_hash", sa.LargeBinary(), nullable=True),
        sa.Column("model_report", sa.Text(), nullable=True),
        sa.Column("model", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["reward_id"], ["rewards.id"], name=op.f("fk_reward_revisions_reward_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_reward_revisions")),
        sa.UniqueConstraint("reward_id", "revision", name=op.f("uq_reward_revisions_reward_id_revision")),
    )
    op.create_table(
        "reward_secrets",
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("reward_id", ID, nullable=False),
        sa.Column("url_hash", sa.LargeBinary(), nullable=False),
        sa.Column("names", sa.Text(), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["reward_id"], ["rewards.id"], name=op.f("fk_reward_secrets_reward_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("reward_id", "url_hash", name=op.f("pk_reward_secrets")),
    )
    op.create_table(
        "trainings",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("reward_id", ID, nullable=False),
        sa.Column("config", sa.Text(), nullable=False),
        sa.Column("dataset_id", ID, nullable=True),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["dataset_versions.id"], name=op.f("fk_trainings_dataset_id")
        ),
        sa.ForeignKeyConstraint(
            ["reward_id"], ["rewards.id"], name=op.f("fk_trainings_reward_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_trainings")),
        sa.UniqueConstraint("reward_id", name=op.f("uq_trainings_reward_id")),
    )
    op.create_table(
        "evaluation_results",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("evaluation_id", ID, nullable=False),
        sa.Column("call_id", ID, nullable=False),
        sa.Column("reward_id", ID, nullable=False),
        sa.Column("status", sa.String(length=255), nullable=False),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("explanation", sa.Text(), nullable=True),
        sa.Column("detail", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["call_id"], ["calls.id"], name=op.f("fk_evaluation_results_call_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["evaluation_id"],
            ["evaluations.id"],
            name=op.f("fk_evaluation_results_evaluation_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_evaluation_results")),
        sa.UniqueConstraint(
            "call_id",
            "evaluation_id",
            "reward_id",
            name=op.f("uq_evaluation_results_call_id_evaluation_id_reward_id"),
        ),
    )
    with op.batch_alter_table("evaluation_results", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_evaluation_results_evaluation_id_id"), ["evaluation_id", "id"], unique=False
        )

    op.create_table(
        "idempotency_keys",
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("key_hash", sa.LargeBinary(), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False),
        sa.Column("response", sa.LargeBinary(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("call_id", ID, nullable=True),
        sa.Column("feedback_id", ID, nullable=True),
        sa.ForeignKeyConstraint(
            ["call_id"], ["calls.id"], name=op.f("fk_idempotency_keys_call_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["feedback_id"], ["feedback.id"], name=op.f("fk_idempotency_keys_feedback_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("project", "livemode", "key_hash", name=op.f("pk_idempotency_keys")),
    )
    with op.batch_alter_table("idempotency_keys", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_idempotency_keys_call_id"), ["call_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_idempotency_keys_created_at"), ["created_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_idempotency_keys_feedback_id"), ["feedback_id"], unique=False)


def downgrade() -> None:
    with op.batch_alter_table("idempotency_keys", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_idempotency_keys_feedback_id"))
        batch_op.drop_index(batch_op.f("ix_idempotency_keys_created_at"))
        batch_op.drop_index(batch_op.f("ix_idempotency_keys_call_id"))

    op.drop_table("idempotency_keys")
    with op.batch_alter_table("evaluation_results", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_evaluation_results_evaluation_id_id"))

    op.drop_table("evaluation_results")
    op.drop_table("trainings")
    op.drop_table("reward_secrets")
    op.drop_table("reward_revisions")
    op.drop_table("reward_parts")
    with op.batch_alter_table("feedback", schema=None) as batch_op:
        batch_op.drop_index(
            batch_op.f("ix_feedback_rejected_id"),
            sqlite_where=sa.text("rejected_id IS NOT NULL"),
            postgresql_where=sa.text("rejected_id IS NOT NULL"),
        )
        batch_op.drop_index(batch_op.f("ix_feedback_project_livemode_id"))
        batch_op.drop_index(batch_op.f("ix_feedback_call_id"))

    op.drop_table("feedback")
    with op.batch_alter_table("evaluations", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_evaluations_project_livemode_id"))

    op.drop_table("evaluations")
    with op.batch_alter_table("dataset_calls", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_dataset_calls_call_id"))

    op.drop_table("dataset_calls")
    with op.batch_alter_table("audits", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_audits_reward_id"))
        batch_op.drop_index(batch_op.f("ix_audits_project_livemode_id"))

    op.drop_table("audits")
    with op.batch_alter_table("verdicts", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_verdicts_created_at"))

    op.drop_table("verdicts")
    with op.batch_alter_table("rewards", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_rewards_project_livemode_id"))

    op.drop_table("rewards")
    with op.batch_alter_table("proposals", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_proposals_project_livemode_id"))

    op.drop_table("proposals")
    op.drop_table("keyring")
    with op.batch_alter_table("dataset_versions", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_dataset_versions_project_livemode_id"))

    op.drop_table("dataset_versions")
    op.drop_table("dataset_names")
    with op.batch_alter_table("calls", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_calls_project_livemode_tag_id"))
        batch_op.drop_index(batch_op.f("ix_calls_project_livemode_model_id"))
        batch_op.drop_index(batch_op.f("ix_calls_project_livemode_id"))
        batch_op.drop_index(batch_op.f("ix_calls_project_livemode_feedback_id"))

    op.drop_table("calls")
    op.drop_table("api_keys")

"""Let an evaluation follow calls"""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

ID = sa.String(40).with_variant(sa.String(40, collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "evaluation_days",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("evaluation_id", ID, nullable=False),
        sa.Column("day", sa.String(length=255), nullable=False),
        sa.Column("tallies", sa.Text(), nullable=False),
        sa.Column("cost_usd", sa.Double(), nullable=False),
        sa.Column("over_budget", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["evaluation_id"],
            ["evaluations.id"],
            name=op.f("fk_evaluation_days_evaluation_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_evaluation_days")),
        sa.UniqueConstraint("evaluation_id", "day", name=op.f("uq_evaluation_days_evaluation_id_day")),
    )
    op.create_table(
        "evaluation_queue",
        sa.Column("call_id", ID, nullable=False),
        sa.Column("evaluation_id", ID, nullable=False),
        sa.Column("reward_id", ID, nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("failed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("strikes", sa.Integer(), server_default="0", nullable=False),
        sa.ForeignKeyConstraint(
            ["call_id"], ["calls.id"], name=op.f("fk_evaluation_queue_call_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["evaluation_id"],
            ["evaluations.id"],
            name=op.f("fk_evaluation_queue_evaluation_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("call_id", "evaluation_id", "reward_id", name=op.f("pk_evaluation_queue")),
    )
    with op.batch_alter_table("evaluation_queue", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_evaluation_queue_evaluation_id_reward_id_due_at"),
            ["evaluation_id", "reward_id", "due_at"],
            unique=False,
        )

    with op.batch_alter_table("evaluations", schema=None) as batch_op:
        batch_op.add_column(sa.Column("following", sa.Text(), nullable=True))
        batch_op.alter_column("dataset_version", existing_type=sa.VARCHAR(length=255), nullable=True)
        batch_op.create_index(
            batch_op.f("ix_evaluations_project_livemode_status_id"),
            ["project", "livemode", "status", "id"],
            unique=False,
        )


def downgrade() -> None:
    op.execute("UPDATE evaluations SET dataset_version = '' WHERE dataset_version IS NULL")
    with op.batch_alter_table("evaluations", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_evaluations_project_livemode_status_id"))
        batch_op.alter_column("dataset_version", existing_type=sa.VARCHAR(length=255), nullable=False)
        batch_op.drop_column("following")

    with op.batch_alter_table("evaluation_queue", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_evaluation_queue_evaluation_id_reward_id_due_at"))

    op.drop_table("evaluation_queue")
    op.drop_table("evaluation_days")

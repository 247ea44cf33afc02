"""Add alignments"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

ID = sa.String(40).with_variant(sa.String(40, collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "alignments",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("reward_id", ID, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("dataset_version", sa.String(length=255), nullable=False),
        sa.Column("max_cost_usd", sa.Double(), nullable=False),
        sa.Column("cost_usd", sa.Double(), nullable=False),
        sa.Column("config", sa.Text(), nullable=True),
        sa.Column("holdout", sa.Text(), nullable=True),
        sa.Column("warnings", sa.Text(), nullable=False),
        sa.Column("status", sa.String(length=255), nullable=False),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("held_dataset_id", ID, nullable=True),
        sa.ForeignKeyConstraint(
            ["held_dataset_id"], ["dataset_versions.id"], name=op.f("fk_alignments_held_dataset_id")
        ),
        sa.ForeignKeyConstraint(["reward_id"], ["rewards.id"], name=op.f("fk_alignments_reward_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_alignments")),
    )
    with op.batch_alter_table("alignments", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_alignments_project_livemode_id"), ["project", "livemode", "id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_alignments_reward_id"), ["reward_id"], unique=False)


def downgrade() -> None:
    with op.batch_alter_table("alignments", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_alignments_reward_id"))
        batch_op.drop_index(batch_op.f("ix_alignments_project_livemode_id"))

    op.drop_table("alignments")

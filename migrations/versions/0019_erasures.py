"""Add erasures and a project's settings"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

ID = sa.String(40).with_variant(sa.String(40, collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "barred_subjects",
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("about", sa.LargeBinary(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("project", "livemode", "about", name=op.f("pk_barred_subjects")),
    )
    op.create_table(
        "project_settings",
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("call_retention_days", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("project", "livemode", name=op.f("pk_project_settings")),
    )
    op.create_table(
        "erasures",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("reason", sa.String(length=255), nullable=False),
        sa.Column("counts", sa.Text(), nullable=False),
        sa.Column("dataset_versions", sa.Text(), nullable=False),
        sa.Column("status", sa.String(length=255), nullable=False),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("held_dataset_id", ID, nullable=True),
        sa.ForeignKeyConstraint(
            ["held_dataset_id"], ["dataset_versions.id"], name=op.f("fk_erasures_held_dataset_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_erasures")),
    )
    with op.batch_alter_table("erasures", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_erasures_project_livemode_id"), ["project", "livemode", "id"], unique=False
        )

    op.create_table(
        "erasure_calls",
        sa.Column("erasure_id", ID, nullable=False),
        sa.Column("call_id", ID, nullable=False),
        sa.ForeignKeyConstraint(
            ["erasure_id"], ["erasures.id"], name=op.f("fk_erasure_calls_erasure_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("erasure_id", "call_id", name=op.f("pk_erasure_calls")),
    )


def downgrade() -> None:
    op.drop_table("erasure_calls")
    with op.batch_alter_table("erasures", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_erasures_project_livemode_id"))

    op.drop_table("erasures")
    op.drop_table("project_settings")
    op.drop_table("barred_subjects")

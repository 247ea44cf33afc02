"""Count what is captured, and let a rating wait for its call"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "capture_counts",
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("source", sa.String(length=255), nullable=False),
        sa.Column("outcome", sa.String(length=255), nullable=False),
        sa.Column("count", sa.BigInteger(), nullable=False),
        sa.Column("last_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint(
            "project", "livemode", "created_at", "source", "outcome", name=op.f("pk_capture_counts")
        ),
    )
    with op.batch_alter_table("feedback", schema=None) as batch_op:
        batch_op.add_column(sa.Column("external_id", sa.String(length=255), nullable=True))
        batch_op.alter_column("call_id", existing_type=sa.VARCHAR(length=40), nullable=True)
        batch_op.create_index(
            batch_op.f("ix_feedback_project_livemode_external_id"),
            ["project", "livemode", "external_id"],
            unique=False,
        )


def downgrade() -> None:
    op.execute("DELETE FROM feedback WHERE call_id IS NULL")
    with op.batch_alter_table("feedback", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_feedback_project_livemode_external_id"))
        batch_op.alter_column("call_id", existing_type=sa.VARCHAR(length=40), nullable=False)
        batch_op.drop_column("external_id")

    op.drop_table("capture_counts")

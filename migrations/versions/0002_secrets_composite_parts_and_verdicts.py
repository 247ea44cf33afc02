"""Secrets, composite parts and verdicts"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.String(40).with_variant(sa.String(40, collation="C"), "postgresql")


def upgrade() -> None:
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
    with op.batch_alter_table("reward_revisions", schema=None) as batch_op:
        batch_op.add_column(sa.Column("url_hash", sa.LargeBinary(), nullable=True))

    with op.batch_alter_table("rewards", schema=None) as batch_op:
        batch_op.add_column(sa.Column("secrets_version", sa.Integer(), server_default="0", nullable=False))


def downgrade() -> None:
    with op.batch_alter_table("rewards", schema=None) as batch_op:
        batch_op.drop_column("secrets_version")

    with op.batch_alter_table("reward_revisions", schema=None) as batch_op:
        batch_op.drop_column("url_hash")

    op.drop_table("reward_secrets")
    op.drop_table("reward_parts")
    with op.batch_alter_table("verdicts", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_verdicts_created_at"))

    op.drop_table("verdicts")

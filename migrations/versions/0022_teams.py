"""Add usage, caps, events, proposals' progress, and keys' names and expiry"""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"

ID = sa.String(40).with_variant(sa.String(40, collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "event_endpoints",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("events", sa.Text(), nullable=False),
        sa.Column("format", sa.String(length=255), nullable=False),
        sa.Column("console_url", sa.Text(), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_event_endpoints")),
    )
    with op.batch_alter_table("event_endpoints", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_event_endpoints_project_livemode_id"), ["project", "livemode", "id"], unique=False
        )

    op.create_table(
        "events",
        sa.Column("id", ID, nullable=False),
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("type", sa.String(length=255), nullable=False),
        sa.Column("data", sa.Text(), nullable=False),
        sa.Column("once", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_events")),
        sa.UniqueConstraint("project", "livemode", "once", name=op.f("uq_events_project_livemode_once")),
    )
    with op.batch_alter_table("events", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_events_created_at"), ["created_at"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_events_project_livemode_id"), ["project", "livemode", "id"], unique=False
        )

    op.create_table(
        "usage",
        sa.Column("project", sa.String(length=255), nullable=False),
        sa.Column("livemode", sa.Boolean(), nullable=False),
        sa.Column("day", sa.String(length=255), nullable=False),
        sa.Column("reward_id", ID, nullable=False),
        sa.Column("key_id", ID, nullable=False),
        sa.Column("run_id", ID, nullable=False),
        sa.Column("calls", sa.BigInteger(), nullable=False),
        sa.Column("unpriced_calls", sa.BigInteger(), nullable=False),
        sa.Column("input_tokens", sa.BigInteger(), nullable=False),
        sa.Column("output_tokens", sa.BigInteger(), nullable=False),
        sa.Column("cost_usd", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint(
            "project", "livemode", "day", "reward_id", "key_id", "run_id", name=op.f("pk_usage")
        ),
    )
    with op.batch_alter_table("usage", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_usage_run_id"), ["run_id"], unique=False)

    op.create_table(
        "event_deliveries",
        sa.Column("event_id", ID, nullable=False),
        sa.Column("endpoint_id", ID, nullable=False),
        sa.Column("status", sa.String(length=255), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("job_id", ID, nullable=True),
        sa.ForeignKeyConstraint(
            ["endpoint_id"],
            ["event_endpoints.id"],
            name=op.f("fk_event_deliveries_endpoint_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["event_id"], ["events.id"], name=op.f("fk_event_deliveries_event_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("event_id", "endpoint_id", name=op.f("pk_event_deliveries")),
    )
    with op.batch_alter_table("event_deliveries", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_event_deliveries_due_at"), ["due_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_event_deliveries_job_id"), ["job_id"], unique=False)

    with op.batch_alter_table("alignments", schema=None) as batch_op:
        batch_op.add_column(sa.Column("key_id", ID, nullable=True))

    with op.batch_alter_table("api_keys", schema=None) as batch_op:
        batch_op.add_column(sa.Column("name", sa.String(length=255), nullable=True))
        batch_op.add_column(sa.Column("expires_at", sa.DateTime(timezone=True), nullable=True))
        batch_op.add_column(sa.Column("last_used_at", sa.DateTime(timezone=True), nullable=True))
        batch_op.add_column(sa.Column("created_by", ID, nullable=True))

    with op.batch_alter_table("audits", schema=None) as batch_op:
        batch_op.add_column(sa.Column("key_id", ID, nullable=True))

    with op.batch_alter_table("erasures", schema=None) as batch_op:
        batch_op.add_column(sa.Column("key_id", ID, nullable=True))

    with op.batch_alter_table("evaluations", schema=None) as batch_op:
        batch_op.add_column(sa.Column("key_id", ID, nullable=True))

    with op.batch_alter_table("project_settings", schema=None) as batch_op:
        batch_op.add_column(sa.Column("max_cost_usd_per_day", sa.Double(), nullable=True))

    with op.batch_alter_table("proposals", schema=None) as batch_op:
        batch_op.add_column(sa.Column("progress", sa.Text(), nullable=True))

    with op.batch_alter_table("runs", schema=None) as batch_op:
        batch_op.add_column(sa.Column("key_id", ID, nullable=True))
        batch_op.add_column(sa.Column("cap_usd", sa.Double(), nullable=True))
        batch_op.add_column(sa.Column("reached_cap_usd", sa.Double(), nullable=True))


def downgrade() -> None:
    with op.batch_alter_table("runs", schema=None) as batch_op:
        batch_op.drop_column("reached_cap_usd")
        batch_op.drop_column("cap_usd")
        batch_op.drop_column("key_id")

    with op.batch_alter_table("proposals", schema=None) as batch_op:
        batch_op.drop_column("progress")

    with op.batch_alter_table("project_settings", schema=None) as batch_op:
        batch_op.drop_column("max_cost_usd_per_day")

    with op.batch_alter_table("evaluations", schema=None) as batch_op:
        batch_op.drop_column("key_id")

    with op.batch_alter_table("erasures", schema=None) as batch_op:
        batch_op.drop_column("key_id")

    with op.batch_alter_table("audits", schema=None) as batch_op:
        batch_op.drop_column("key_id")

    with op.batch_alter_table("api_keys", schema=None) as batch_op:
        batch_op.drop_column("created_by")
        batch_op.drop_column("last_used_at")
        batch_op.drop_column("expires_at")
        batch_op.drop_column("name")

    with op.batch_alter_table("alignments", schema=None) as batch_op:
        batch_op.drop_column("key_id")

    with op.batch_alter_table("event_deliveries", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_event_deliveries_job_id"))
        batch_op.drop_index(batch_op.f("ix_event_deliveries_due_at"))

    op.drop_table("event_deliveries")
    with op.batch_alter_table("usage", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_usage_run_id"))

    op.drop_table("usage")
    with op.batch_alter_table("events", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_events_project_livemode_id"))
        batch_op.drop_index(batch_op.f("ix_events_created_at"))

    op.drop_table("events")
    with op.batch_alter_table("event_endpoints", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_event_endpoints_project_livemode_id"))

    op.drop_table("event_endpoints")

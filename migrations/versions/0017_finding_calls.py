"""Record when a call occurred, and index its words and metadata"""

import json

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

# Not a copy, since the index must hold the terms that this release searches for.
from lizzy_rewards.core.terms import terms_of_call

revision = "0017"
down_revision = "0016"

ID = sa.String(40).with_variant(sa.String(40, collation="C"), "postgresql")
ADD = "INSERT INTO call_terms_index (rowid, terms) VALUES (new.number, new.terms);"
DROP = (
    "INSERT INTO call_terms_index (call_terms_index, rowid, terms) VALUES ('delete', old.number, old.terms);"
)


def upgrade() -> None:
    op.add_column("calls", sa.Column("occurred_at", sa.DateTime(timezone=True)))
    op.execute("UPDATE calls SET occurred_at = created_at")
    op.create_index(
        op.f("ix_calls_project_livemode_occurred_at"), "calls", ["project", "livemode", "occurred_at"]
    )
    terms = op.create_table(
        "call_terms",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("call_id", ID, nullable=False),
        sa.Column(
            "terms", sa.Text().with_variant(postgresql.ARRAY(sa.BigInteger), "postgresql"), nullable=False
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_call_terms")),
        sa.UniqueConstraint("call_id", name=op.f("uq_call_terms_call_id")),
        sa.ForeignKeyConstraint(["call_id"], ["calls.id"], op.f("fk_call_terms_call_id"), ondelete="CASCADE"),
    )
    if op.get_bind().dialect.name == "postgresql":
        _fill(terms, list)
        op.create_index("call_terms_index", "call_terms", ["terms"], postgresql_using="gin")
        return
    op.execute(
        "CREATE VIRTUAL TABLE call_terms_index USING fts5"
        "(terms, content=call_terms, content_rowid=number, tokenize=ascii, detail=none, columnsize=0)"
    )
    for event, work in (("insert", ADD), ("delete", DROP), ("update", DROP + ADD)):
        op.execute(f"CREATE TRIGGER call_terms_{event} AFTER {event} ON call_terms BEGIN {work} END")
    _fill(terms, lambda found: f" {' '.join(map(str, found))} ")


def downgrade() -> None:
    op.drop_table("call_terms")
    op.execute("DROP TABLE IF EXISTS call_terms_index")
    op.drop_index(op.f("ix_calls_project_livemode_occurred_at"), "calls")
    op.drop_column("calls", "occurred_at")


def _fill(table, as_stored) -> None:
    database = op.get_bind()
    page = sa.text("SELECT id, messages, output, metadata FROM calls WHERE id > :last ORDER BY id LIMIT 200")
    last = ""
    while calls := database.execute(page, {"last": last}).all():
        rows = []
        for id, *texts in calls:
            found = terms_of_call(*(json.loads(text or "null") for text in texts))
            rows.append({"call_id": id, "terms": as_stored(found)})
        database.execute(table.insert(), rows)
        last = calls[-1].id

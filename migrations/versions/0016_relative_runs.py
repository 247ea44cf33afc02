"""Mark the runs whose reward compares groups"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("runs", sa.Column("is_relative", sa.Boolean))


def downgrade() -> None:
    op.drop_column("runs", "is_relative")

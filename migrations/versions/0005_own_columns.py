"""Keep a query sheet's own columns with its rows."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("job_rows", sa.Column("own_columns", sa.JSON()))

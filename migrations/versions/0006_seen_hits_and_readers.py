"""Which hits of a saved search were seen, whether a job is being read, and what its rows stored."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("watches", sa.Column("seen", sa.JSON()))
    op.add_column("watches", sa.Column("seen_at", sa.DateTime(timezone=True)))
    op.add_column("jobs", sa.Column("reading_until", sa.Double()))
    # An earlier row's judgment is known only where its id leaves no doubt.
    op.execute(
        "UPDATE job_rows SET key = ("
        "SELECT CASE WHEN min(aliases.key) = max(aliases.key) THEN min(aliases.key) END "
        "FROM aliases WHERE aliases.id = job_rows.id) "
        "WHERE outcome IN ('added', 'updated', 'duplicate') AND id IS NOT NULL "
        "AND NOT EXISTS (SELECT 1 FROM tombstones WHERE tombstones.id = job_rows.id)"
    )

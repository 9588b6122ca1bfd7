"""What statistics count of each judgment, and the cases near a search.

The digests are filled as the judgments are read again by this version's parser.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Key = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "digests",
        sa.Column("key", Key, nullable=False),
        sa.Column("reader", sa.Text(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_digests"),
        sa.ForeignKeyConstraint(["key"], ["judgments.key"], "fk_digests_key", ondelete="CASCADE"),
    )
    op.create_table(
        "pools",
        sa.Column("search_id", Key, nullable=False),
        sa.Column("pool", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("search_id", name="pk_pools"),
        sa.ForeignKeyConstraint(
            ["search_id"], ["searches.id"], "fk_pools_search_id", ondelete="CASCADE"
        ),
    )

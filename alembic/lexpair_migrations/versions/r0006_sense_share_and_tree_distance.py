"""Each pair's sense share, and its distance and links in the dependency tree. Earlier studies have no values here."""

import sqlalchemy as sa
from alembic import op

from lexpair_migrations.pair_columns import add_pair_columns

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    add_pair_columns({"sense_share": sa.Float, "tree_distance": sa.Float})
    op.add_column("pairs", sa.Column("links", sa.JSON))

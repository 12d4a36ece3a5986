"""Each pair's sense share and distance in the dependency tree. The pairs of earlier studies have no values here."""

import sqlalchemy as sa

from lexpair_migrations.pair_columns import add_pair_columns

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    add_pair_columns({"sense_share": sa.Float, "tree_distance": sa.Float})

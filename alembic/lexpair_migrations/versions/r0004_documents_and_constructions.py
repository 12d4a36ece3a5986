"""Each pair by document and by construction. The pairs of earlier studies have no values here."""

import sqlalchemy as sa
from alembic import op

from lexpair_migrations.pair_columns import add_pair_columns

revision = "0004"
down_revision = "0003"

_COLUMNS = {
    "documents": sa.Integer,
    "largest_document_share": sa.Float,
    "w_first_documents": sa.Integer,
    "v_first_documents": sa.Integer,
    "order_p_documents": sa.Float,
}


def upgrade() -> None:
    op.add_column("pairs", sa.Column("constructions", sa.JSON))
    add_pair_columns(_COLUMNS)

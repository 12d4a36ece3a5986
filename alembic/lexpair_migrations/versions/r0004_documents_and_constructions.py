"""Each pair by document and by construction. The pairs of earlier studies have no values here."""

import sqlalchemy as sa
from alembic import op

from lexpair.store import checksums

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
    for name, kind in (_COLUMNS | {"constructions": sa.JSON}).items():
        op.add_column("pairs", sa.Column(name, kind))

    # A column that came with a pair list gives way to a new one of the same name, as it would in a new study.
    connection = op.get_bind()
    studies = sa.table("studies", sa.column("id"), sa.column("details", sa.JSON))
    affected = sa.cast(studies.c.details, sa.Text).regexp_match(rf'"extra_columns": \[.*"({"|".join(_COLUMNS)})"')
    for study, details in connection.execute(sa.select(studies).where(affected)).all():
        names = [f"{name}_list" if name in _COLUMNS else name for name in details["extra_columns"]]
        connection.execute(
            studies.update().where(studies.c.id == study).values(details=details | {"extra_columns": names})
        )
        checksums.renew(connection, study)

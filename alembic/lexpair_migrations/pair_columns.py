"""Adding columns to the pairs, for the migrations that do. The pairs of earlier studies have no values in them."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa
from alembic import op

from lexpair.store import checksums


def add_pair_columns(columns: Mapping[str, Any]) -> None:
    """Add scores by name and SQL type. A pair list's column of the same name gives way, as it would in a new study."""
    for name, kind in columns.items():
        op.add_column("pairs", sa.Column(name, kind))

    connection = op.get_bind()
    studies = sa.table("studies", sa.column("id"), sa.column("details", sa.JSON))
    affected = sa.cast(studies.c.details, sa.Text).regexp_match(rf'"extra_columns": \[.*"({"|".join(columns)})"')
    for study, details in connection.execute(sa.select(studies).where(affected)).all():
        names = [f"{name}_list" if name in columns else name for name in details["extra_columns"]]
        connection.execute(
            studies.update().where(studies.c.id == study).values(details=details | {"extra_columns": names})
        )
        checksums.renew(connection, study)

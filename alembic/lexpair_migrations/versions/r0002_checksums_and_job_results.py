"""A checksum of each study; a job's result, its error as a page words it, and whether that was dismissed."""

import sqlalchemy as sa
from alembic import op

from lexpair.store import checksums

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("studies", sa.Column("checksum", sa.Text))
    op.add_column("jobs", sa.Column("problem", sa.JSON))
    op.add_column("jobs", sa.Column("result", sa.JSON))
    op.add_column("jobs", sa.Column("dismissed", sa.Boolean))
    op.execute("UPDATE jobs SET dismissed = 1")
    connection = op.get_bind()
    for study in connection.exec_driver_sql("SELECT id FROM studies").scalars().all():
        checksums.renew(connection, study)

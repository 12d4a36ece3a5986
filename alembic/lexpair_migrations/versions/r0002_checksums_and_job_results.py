"""A checksum of each study; the results of a corpus; a job's result, its error for a page, and its dismissal."""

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
    columns = [sa.Column(name, sa.Text, nullable=False) for name in ("folder", "name", "rows", "checksum")]
    op.create_table("corpus_results", *columns, sa.PrimaryKeyConstraint("folder", "name"))
    op.execute("UPDATE jobs SET dismissed = 1")
    connection = op.get_bind()
    for study in connection.exec_driver_sql("SELECT id FROM studies").scalars().all():
        checksums.renew(connection, study)

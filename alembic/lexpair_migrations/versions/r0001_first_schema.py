"""Corpora, lexicons, studies with their pairs and tables, jobs and uploads."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(**kinds: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def upgrade() -> None:
    for name in ("corpora", "lexicons"):
        columns = _required(name=sa.Text, folder=sa.Text, fingerprint=sa.Text, details=sa.JSON, created_at=sa.Text)
        op.create_table(name, *columns, sa.PrimaryKeyConstraint("name"))
    op.create_table(
        "studies",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(name=sa.Text, corpus=sa.Text, lexicon=sa.Text, out_of_date=sa.Boolean),
        *_required(settings=sa.JSON, details=sa.JSON, created_at=sa.Text),
        sa.UniqueConstraint("name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "study_tables",
        *_required(study_id=sa.Integer, name=sa.Text, rows=sa.JSON),
        sa.PrimaryKeyConstraint("study_id", "name"),
    )
    op.create_table(
        "pairs",
        *_required(study_id=sa.Integer, rank=sa.Integer),
        *_optional(sa.Boolean, "observed"),
        *_optional(sa.Text, "pos", "relation", "w", "v", "broader"),
        *_optional(sa.Integer, "f_w", "f_v", "n"),
        *_optional(sa.Float, "expected", "g2", "p"),
        *_optional(sa.Boolean, "significant"),
        *_optional(sa.Float, "pmi"),
        *_optional(sa.Integer, "w_first", "v_first"),
        *_optional(
            sa.Float, "order_score", "order_p", "order_share", "distance", "relative_distance", "expected_nearby"
        ),
        *_optional(sa.JSON, "extra"),
        sa.PrimaryKeyConstraint("study_id", "rank"),
        sqlite_with_rowid=False,
    )
    op.create_index("pairs_by_w", "pairs", ["study_id", "w"])
    op.create_index("pairs_by_v", "pairs", ["study_id", "v"])
    op.create_table(
        "jobs",
        *_required(id=sa.Text, kind=sa.Text, arguments=sa.JSON, state=sa.Text),
        *_optional(sa.Text, "stage"),
        *_required(progress=sa.Float),
        *_optional(sa.Text, "error"),
        *_required(server=sa.JSON, created_at=sa.Text),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table("uploads", *_required(id=sa.Text, names=sa.JSON, created_at=sa.Text), sa.PrimaryKeyConstraint("id"))

"""The database's tables. A change here needs a migration in `lexpair_migrations`."""

from importlib.resources import files

from sqlalchemy import JSON, Boolean, Column, Float, Index, Integer, MetaData, Table, Text

from lexpair.analysis.pair_rows import COLUMN_TYPES

REVISION = max(file.name[1:5] for file in files("lexpair_migrations.versions").iterdir() if file.name.startswith("r"))
"""The number of the newest migration, read from its file's name: importing Alembic would slow every command."""

metadata = MetaData()


def _folder_table(name: str) -> Table:
    """A table each of whose rows names a sealed folder."""
    return Table(
        name,
        metadata,
        Column("name", Text, primary_key=True),
        Column("folder", Text, nullable=False),
        Column("fingerprint", Text, nullable=False),
        Column("details", JSON, nullable=False),
        Column("created_at", Text, nullable=False),
    )


corpora, lexicons, probes = _folder_table("corpora"), _folder_table("lexicons"), _folder_table("probes")

studies = Table(
    "studies",
    metadata,
    Column("id", Integer, primary_key=True),  # never used again, so an id stands for one computation
    Column("name", Text, nullable=False, unique=True),
    Column("corpus", Text, nullable=False),
    Column("lexicon", Text, nullable=False),
    Column("out_of_date", Boolean, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("details", JSON, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("checksum", Text),  # see `lexpair.store.checksums`
    sqlite_autoincrement=True,
)

study_tables = Table(
    "study_tables",
    metadata,
    Column("study_id", Integer, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("rows", JSON, nullable=False),
)

_SQL_TYPES = {str: Text, int: Integer, float: Float, bool: Boolean}

pairs = Table(
    "pairs",
    metadata,
    Column("study_id", Integer, primary_key=True),
    Column("rank", Integer, primary_key=True),  # by falling g2, so the usual order needs no sorting
    Column("observed", Boolean),
    *(Column(name, _SQL_TYPES[kind]) for name, kind in COLUMN_TYPES.items()),
    Column("extra", JSON(none_as_null=True)),
    Column("constructions", JSON(none_as_null=True)),  # {name: [sentences, w_first, v_first]}, of those that occur
    Column("links", JSON(none_as_null=True)),  # {name: [sentences, steps]}, likewise
    Index("pairs_by_w", "study_id", "w"),
    Index("pairs_by_v", "study_id", "v"),
    sqlite_with_rowid=False,
)

corpus_results = Table(
    "corpus_results",
    metadata,
    Column("folder", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("rows", Text, nullable=False),
    Column("checksum", Text, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("arguments", JSON, nullable=False),
    Column("state", Text, nullable=False),
    Column("stage", Text),
    Column("progress", Float, nullable=False),
    Column("error", Text),
    Column("server", JSON, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("problem", JSON(none_as_null=True)),  # the error as a page words it
    Column("result", JSON(none_as_null=True)),
    Column("dismissed", Boolean),
)

uploads = Table(
    "uploads",
    metadata,
    Column("id", Text, primary_key=True),
    Column("names", JSON, nullable=False),
    Column("created_at", Text, nullable=False),
)

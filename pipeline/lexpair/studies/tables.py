"""A study's tables as plain rows and columns, for downloads, the workbook and DataFrames."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from lexpair.analysis import construction_rows as constructions
from lexpair.analysis import rows as studies
from lexpair.index.rows import RelationFrame
from lexpair.lexicon.rows import Unscored
from lexpair.lookups.rows import SampledSentence
from lexpair.lookups.tables import sentence_sheet
from lexpair.metrics import METRICS
from lexpair.output.spreadsheets import Sheet, columns_of
from lexpair.studies.paper_tables import DERIVATION_KEYS
from lexpair.studies.rows import GroupPair, RelationGroup, SharedPair

Row = Mapping[str, Any]

_CHECK_COLUMNS = ["check", "pos", "verdict", *columns_of(studies.Comparison)]
STORED = {
    "summary": [*columns_of(studies.SummaryRow), *(f"bold_{metric}" for metric in METRICS)],
    "tests": columns_of(studies.RelationTest),
    "findings": ["claim", "pos", "verdict", "text"],
    "comparisons": ["claim", "pos", "verdict", *columns_of(studies.Comparison)],
    "checks": _CHECK_COLUMNS,
    "distributions": columns_of(studies.Distribution),
    "derivations": [*DERIVATION_KEYS, "pairs", "significant"],
    "derived-pairs": [*DERIVATION_KEYS, *columns_of(studies.DerivedPair)],
    "frames": columns_of(RelationFrame, without=["examples"]),
    "constructions": columns_of(constructions.RelationConstruction),
    "construction-pairs": columns_of(constructions.PairConstruction),
    "construction-checks": _CHECK_COLUMNS,
    "coordination": columns_of(constructions.Coordination),
    "binomials": columns_of(constructions.Binomial),
    "unscored": columns_of(Unscored),
}
"""The columns of each table that comes from the study's stored rows alone."""
COLUMNS = STORED | {
    "groups": columns_of(RelationGroup),
    "group-pairs": columns_of(GroupPair),
    "differing": columns_of(SharedPair),
}
_NESTED = dict.fromkeys(["comparisons", "checks", "construction-checks"], "comparisons") | {"derived-pairs": "examples"}
"""For a table with a row for each item of a list that the stored rows hold, the key of that list."""


def flattened(table: str, rows: Iterable[Row]) -> Iterator[Row]:
    """A row that is flat already stays as it is, and so does one whose list is empty."""
    for row in rows:
        own = dict(row)
        items = own.pop(_NESTED[table], None) if table in _NESTED else None
        for item in items or [{}]:
            yield own | item


def sheet(table: str, rows: Iterable[Row]) -> Sheet:
    return Sheet.of(COLUMNS[table], flattened(table, rows))


def sample_sheet(sample: Iterable[SampledSentence], fields: Sequence[str]) -> Sheet:
    """Each sentence's pair, and then the columns of a concordance."""
    sample, of_pair = list(sample), ["pos", "relation", "w", "v"]
    pairs, sentences = Sheet.of(of_pair, sample), sentence_sheet(sample, fields)
    columns = [f"{name}_field" if name in of_pair else name for name in sentences.columns]
    return Sheet([*of_pair, *columns], ([*pair, *sentence] for pair, sentence in zip(pairs.rows, sentences.rows)))

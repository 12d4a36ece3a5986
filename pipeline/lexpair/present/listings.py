"""A study's tables as plain rows and columns, for downloads, the workbook and DataFrames."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from lexpair.present.spreadsheets import Sheet, columns_of
from lexpair.present.study_tables import DERIVATION_KEYS
from lexpair.results import studies
from lexpair.results.metrics import METRICS

Row = Mapping[str, Any]

COLUMNS = {
    "summary": [*columns_of(studies.SummaryRow), *(f"bold_{metric}" for metric in METRICS)],
    "tests": columns_of(studies.RelationTest),
    "findings": ["claim", "pos", "verdict", "text"],
    "comparisons": ["claim", "pos", "verdict", *columns_of(studies.Comparison)],
    "checks": ["check", "pos", "verdict", *columns_of(studies.Comparison)],
    "distributions": columns_of(studies.Distribution),
    "derivations": [*DERIVATION_KEYS, "pairs", "significant"],
    "derived-pairs": [*DERIVATION_KEYS, *columns_of(studies.DerivedPair)],
    "frames": columns_of(studies.RelationFrame, without=["examples"]),
    "unscored": columns_of(studies.Unscored),
    "groups": columns_of(studies.RelationGroup),
    "group-pairs": columns_of(studies.GroupPair),
    "differing": columns_of(studies.SharedPair),
}
_NESTED = {"comparisons": "comparisons", "checks": "comparisons", "derived-pairs": "examples"}
"""For a table with a row for each item of a list that the stored rows hold, the key of that list."""


def flattened(table: str, rows: Iterable[Row]) -> Iterator[Row]:
    if table not in _NESTED:
        return iter(rows)
    return ({**row, **item} for row in rows for item in row[_NESTED[table]] or [{}])


def sheet(table: str, rows: Iterable[Row]) -> Sheet:
    return Sheet.of(COLUMNS[table], flattened(table, rows))

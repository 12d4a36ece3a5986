"""The table of opposites."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lexpair.opposites.rows import (
    ANTONYMS,
)
from lexpair.output.spreadsheets import Sheet

CANDIDATE = "candidate"


def opposites_sheet(rows: Iterable[Mapping[str, Any]], words: Sequence[str]) -> Sheet:
    """With `word1` and `word2`, it is a pair list whose `relation` says whether the lexicon has them as antonyms."""
    rows = list(rows)
    constructions = list(dict.fromkeys(name for row in rows for name in row["constructions"]))
    own = [*words, "pos", "score", "convincing", "n", "documents", "affixed"]

    def cells(row: Mapping[str, Any]) -> list[Any]:
        relation = ANTONYMS if ANTONYMS in row["links"] else CANDIDATE
        counts = (row["constructions"].get(name, 0) for name in constructions)
        return [*(row[name] for name in own), relation, " ".join(row["links"]), *counts]

    return Sheet([*own, "relation", "links", *(f"n_{name}" for name in constructions)], map(cells, rows))


def word_sheet(rows: Iterable[Mapping[str, Any]]) -> Sheet:
    return opposites_sheet(rows, ["word"])


def list_sheet(rows: Iterable[Mapping[str, Any]]) -> Sheet:
    return opposites_sheet(rows, ["word1", "word2"])

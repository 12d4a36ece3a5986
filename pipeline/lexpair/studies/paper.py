"""The figures printed in the paper, set beside those recomputed from its authors' file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lexpair.analysis.published_rows import PaperResults
from lexpair.analysis.rows import HOLDS
from lexpair.metrics import CLAIMS, MIN_LEAN_VOTES
from lexpair.output.labels import CLASS_WORDS
from lexpair.output.numbers import count, fixed, joined, percent
from lexpair.output.printed import Cell, Table, grid
from lexpair.studies.paper_tables import derivation_kind
from lexpair.words import CLASSES

CITATION = (
    "Zhihan Cao, Hiroaki Yamada and Takenobu Tokunaga (2025), "
    "“On the Distinctive Co-occurrence Characteristics of Antonymy”"
)
PRINTED_RELATIONS = ["ANT", "HOL", "HYP", "SYN", "UNR"]
RELATED_PAIRS = 22_399

# A class a line (NOUN, VERB, ADJ, ADV), and a relation a column.
_PRINTED = {
    "pairs": "97 758 11,664 1,078 7,618 / 74 - 6,853 1,214 869 / 192 - - 309 1,409 / 20 - - 140 104",
    "mean_g2": "11,144 1,819 406 628 19 / 915 - 83 164 7 / 2,309 - - 120 9 / 1,471 - - 128 14",
    "significant_share": "99% 92% 75% 88% 36% / 91% - 52% 72% 24% / 97% - - 76% 36% / 95% - - 71% 33%",
    "mean_order_score": "0.13 0.05 0.02 0.02 0.01 / 0.11 - 0.03 0.02 0.02 / 0.11 - - 0.04 0.00 / 0.29 - - 0.05 0.03",
    "preferred_order_share": "97% 96% 93% 90% 33% / 94% - 88% 81% 40% / 91% - - 61% 21% / 95% - - 87% 29%",
    "mean_distance": "15 22 26 25 30 / 18 - 28 25 50 / 14 - - 17 25 / 11 - - 20 27",
    "pairs_per_w": "1.0 1.9 5.8 1.5 2.3 / 1.1 - 6.9 1.9 1.5 / 1.0 - - 1.4 1.6 / 1.0 - - 1.5 1.2",
}
_PRINTED_TOTALS = "383 758 18,517 2,741 10,000"
_PRINTED_AVERAGES = "1.0 1.9 6.7 1.7 2.2"
_PRINTED_DERIVATIONS: dict[tuple[str, ...], tuple[int, int]] = {
    ("ADJ", "ADV", "ANT", "ANT"): (13, 12),
    ("ADJ", "ADV", "SYN", "SYN"): (8, 7),
    ("ADJ", "NOUN", "ANT", "ANT"): (5, 5),
    ("ADJ", "NOUN", "SYN", "SYN"): (1, 1),
    ("ADJ", "NOUN", "SYN", "HYP"): (8, 7),
    ("ADJ", "VERB", "ANT", "ANT"): (1, 1),
    ("ADJ", "VERB", "SYN", "SYN"): (1, 1),
    ("NOUN", "VERB", "ANT", "ANT"): (2, 2),
    ("NOUN", "VERB", "SYN", "SYN"): (15, 12),
    ("NOUN", "VERB", "HYP", "HYP"): (111, 90),
    ("NOUN", "VERB", "SYN", "HYP"): (46, 44),
}
_WRITTEN_AS: dict[str, Callable[[float], str]] = {
    "pairs": count,
    "mean_g2": count,
    "significant_share": percent,
    "mean_order_score": fixed,
    "preferred_order_share": percent,
    "mean_distance": count,
    "pairs_per_w": fixed,
}


@dataclass(frozen=True)
class PrintedAndRecomputed:
    title: str
    why: str
    """Why the two differ, as far as that is known."""
    printed: Table
    recomputed: Table


def findings_sentence(results: PaperResults) -> str:
    """How many findings hold under the paper's tests, and which of them lexpair's default settings lose."""
    holding = [row for row in results["findings"] if row["paper_verdict"] == HOLDS]
    text = f"Under the tests that the paper describes, {len(holding)} of its {len(results['findings'])} findings hold."
    kept = [(row["claim"], row["pos"]) for row in results["signed_findings"] if row["verdict"] == HOLDS]
    lost = [
        f"“{CLAIMS[row['claim']].title.lower()}” for {CLASS_WORDS[row['pos']]}"
        for row in holding
        if (row["claim"], row["pos"]) not in kept
    ]
    return f"{text} The signed G², which is lexpair’s default, loses {joined(lost)}." if lost else text


def side_by_side(evidence: Mapping[str, Any], results: PaperResults) -> list[PrintedAndRecomputed]:
    """Each printed table beside the one recomputed with unsigned G², as the paper has it."""
    summary = [row | {"pairs_per_w": row["pairs"] / row["distinct_w"]} for row in evidence["summary"] if row["pairs"]]
    totals = [count(sum(row["pairs"] for row in summary if row["relation"] == name)) for name in PRINTED_RELATIONS]
    averages = [fixed(results["pairs_per_w"].get(name)) for name in PRINTED_RELATIONS]
    return [
        PrintedAndRecomputed(
            "Table 1. Pairs",
            "The file lacks some of the related pairs (difference 3). Its control has 10,000 pairs, as printed, but "
            "they fall a little differently into the classes, as another random draw would. The cause is unknown.",
            *_with_last_row(_grids(summary, "pairs"), "Total", _PRINTED_TOTALS.split(), totals),
        ),
        PrintedAndRecomputed(
            "Table 2. Mean G², and the share significant",
            "The cells that differ are those in which the file lacks pairs (difference 3).",
            *_grids(summary, "mean_g2", "significant_share"),
        ),
        PrintedAndRecomputed(
            "Table 3. Mean order score, and the share with a preferred order",
            "The printed table rests on the order test that does not depend on the order (difference 1).",
            *_grids(summary, "mean_order_score", "preferred_order_share"),
        ),
        PrintedAndRecomputed(
            "Table 4. Mean distance",
            "Only the holonyms differ. The file lacks 130 of their 758 pairs (difference 3).",
            *_grids(summary, "mean_distance"),
        ),
        PrintedAndRecomputed(
            "Table 5. Derived pairs, and how many are significant",
            "The rows for adjectives agree to within one pair. From nouns to verbs, lexpair finds more pairs than are "
            "printed, among them hypernyms that become synonyms, for which the paper has no row. The cause is "
            "unknown: the missing pairs would lower the count, and the file does not say which pairs were taken as "
            "derived.",
            *_derivations(evidence),
        ),
        PrintedAndRecomputed(
            "Table 6. Partners of a word",
            "Every cell agrees, to the one decimal that is printed. In the average, a lemma of several classes counts "
            "once.",
            *_with_last_row(_grids(summary, "pairs_per_w"), "Average", _PRINTED_AVERAGES.split(), averages),
        ),
    ]


def _grids(summary: Sequence[Any], *columns: str) -> tuple[Table, Table]:
    def printed(row: Any) -> Cell:
        line, place = CLASSES.index(row["pos"]), PRINTED_RELATIONS.index(row["relation"])
        first, *notes = (_PRINTED[column].split("/")[line].split()[place] for column in columns)
        return Cell(first, notes=notes)

    def recomputed(row: Any) -> Cell:
        first, *notes = (_WRITTEN_AS[column](row[column]) for column in columns)
        return Cell(first, notes=notes)

    return grid("Printed", "", summary, PRINTED_RELATIONS, printed), grid(
        "Recomputed", "", summary, PRINTED_RELATIONS, recomputed
    )


def _with_last_row(tables: tuple[Table, Table], title: str, *rows: list[str]) -> tuple[Table, Table]:
    for table, row in zip(tables, rows):
        table.rows.append([Cell(title), *map(Cell, row)])
    return tables


def share_with_8(evidence: Mapping[str, Any]) -> Table:
    def cell(row: Any) -> Cell:
        return Cell(percent(row["share_with_8"]))

    title = f"Significant pairs that share at least {MIN_LEAN_VOTES} sentences"
    return grid(title, "", evidence["summary"], PRINTED_RELATIONS, cell)


def _derivations(evidence: Mapping[str, Any]) -> tuple[Table, Table]:
    recomputed = {derivation_kind(row): (row["pairs"], row["significant"]) for row in evidence["derivations"]}
    kinds = sorted({*recomputed, *_PRINTED_DERIVATIONS})

    def table(title: str, counts: Mapping[tuple[str, ...], tuple[int, int]]) -> Table:
        rows = []
        for kind in kinds:
            pos, derived_pos, relation, derived_relation = kind
            numbers = map(count, counts.get(kind, (None, None)))
            rows.append([f"{pos} → {derived_pos}", f"{relation} → {derived_relation}", *numbers])
        rows.append(["Total", "", *(count(sum(column)) for column in zip(*counts.values()))])
        cells = [list(map(Cell, row)) for row in rows]
        return Table(title, "", ["Classes", "Relations", "Pairs", "Significant"], cells, labels=2)

    return table("Printed", _PRINTED_DERIVATIONS), table("Recomputed", recomputed)

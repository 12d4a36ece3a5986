"""The figures printed in the paper, set beside those recomputed from its authors' file."""

from collections.abc import Callable, Mapping
from typing import Any

from lexpair.present.numbers import count, fixed, percent
from lexpair.present.study_tables import DERIVATION_KEYS
from lexpair.present.tables import Cell, Table, grid

Row = Any

CITATION = (
    "Zhihan Cao, Hiroaki Yamada and Takenobu Tokunaga (2025), "
    "“On the Distinctive Co-occurrence Characteristics of Antonymy”"
)
RELATIONS = ["ANT", "HOL", "HYP", "SYN", "UNR"]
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
_PRINTED_DERIVATIONS = {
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
_TABLES: dict[str, tuple[str, dict[str, Callable[[Any], str]]]] = {
    "counts": ("Table 1. Pairs", {"pairs": count}),
    "strength": ("Table 2. Mean G², and the share significant", {"mean_g2": count, "significant_share": percent}),
    "order": (
        "Table 3. Mean order score, and the share with a preferred order",
        {"mean_order_score": fixed, "preferred_order_share": percent},
    ),
    "distance": ("Table 4. Mean distance", {"mean_distance": count}),
    "associates": ("Table 6. Partners of a word", {"pairs_per_w": lambda value: fixed(value, 1)}),
}


def side_by_side(evidence: Mapping[str, Any]) -> dict[str, tuple[str, Table, Table]]:
    """For each table: its title, the printed one, and the one recomputed with unsigned G², as the paper has it."""
    summary, tables = evidence["summary"], {}
    for key, (title, columns) in _TABLES.items():

        def printed(row: Row, columns: Mapping[str, Any] = columns) -> Cell:
            place = ["NOUN", "VERB", "ADJ", "ADV"].index(row["pos"])
            first, *notes = (
                _PRINTED[name].split("/")[place].split()[RELATIONS.index(row["relation"])] for name in columns
            )
            return Cell(first, notes=notes)

        def recomputed(row: Row, columns: Mapping[str, Any] = columns) -> Cell:
            first, *notes = (write(row[name]) for name, write in columns.items())
            return Cell(first, notes=notes)

        tables[key] = (
            title,
            grid("Printed", "", summary, RELATIONS, printed),
            grid("Recomputed", "", summary, RELATIONS, recomputed),
        )
    ours = {
        tuple(row[key] for key in DERIVATION_KEYS): (row["pairs"], row["significant"])
        for row in evidence["derivations"]
    }
    kinds = sorted({*ours, *_PRINTED_DERIVATIONS})
    sides = _derivations("Printed", _PRINTED_DERIVATIONS, kinds), _derivations("Recomputed", ours, kinds)
    last = tables.pop("associates")
    return tables | {
        "derivations": ("Table 5. Derived pairs, and how many are significant", *sides),
        "associates": last,
    }


def share_with_8(evidence: Mapping[str, Any]) -> Table:
    title = "Significant pairs that share at least 8 sentences"
    return grid(title, "", evidence["summary"], RELATIONS, lambda row: Cell(percent(row["share_with_8"])))


def _derivations(title: str, counts: Mapping[Any, tuple[int, int]], kinds: list[Any]) -> Table:
    rows = [(f"{a} → {b}", f"{c} → {d}", counts.get((a, b, c, d), (None, None))) for a, b, c, d in kinds]
    rows.append(("Total", "", (sum(n for n, _ in counts.values()), sum(n for _, n in counts.values()))))
    cells = [[Cell(classes), Cell(relations), *(Cell(count(n)) for n in sizes)] for classes, relations, sizes in rows]
    return Table(title, "", ["Classes", "Relations", "Pairs", "Significant"], cells, labels=2)

"""One model of a table, and the study's tables in it. The terminal, the pages, LaTeX and xlsx all draw these."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from lexpair.present import numbers
from lexpair.present.numbers import BLANK, count, fixed, percent, size
from lexpair.words import CLASSES, CONTROL

if TYPE_CHECKING:
    from lexpair.study import Study

Row = Mapping[str, Any]
METRIC_TITLES = {"strength": "G²", "order": "Order score", "lean": "Lean", "distance": "Distance"}


@dataclass
class Cell:
    text: str
    value: float | None = None
    notes: Sequence[str] = ()
    """Further lines, set smaller."""
    bold: bool = False
    pairs: Mapping[str, Any] | None = None
    """The filter that lists the pairs behind the cell."""


@dataclass
class Table:
    title: str
    caption: str
    columns: list[str]
    rows: list[list[Cell]] = field(default_factory=list)
    labels: int = 1
    """How many of the first columns hold words, not numbers."""
    source: str = "summary"
    """The stored table, and the API route, that holds its numbers."""


def grid(
    title: str, caption: str, summary: Iterable[Row], relations: Sequence[str], draw: Callable[[Row], Cell]
) -> Table:
    """A class a row and a relation a column, as in the paper."""
    cells = {(row["pos"], row["relation"]): row for row in summary}
    table = Table(title, caption, ["Class", *relations])
    for pos in CLASSES:
        if any((pos, relation) in cells for relation in relations):
            drawn = [draw(cells[pos, relation]) if (pos, relation) in cells else Cell(BLANK) for relation in relations]
            table.rows.append([Cell(pos), *drawn])
    return table


def paper_tables(study: "Study") -> dict[str, Table]:
    """In the paper's order, with the lean after Table 3."""
    summary, relations, alpha = study.rows("summary"), study.details["relations"], study.settings.alpha
    bold = f"Bold: differs from every other relation of its class at p < {alpha:g}."
    observed = f"pairs that share at least {numbers.plural(study.settings.min_cooccurrences, 'sentence')}"
    tables = {
        "counts": _counts(summary, relations, observed, study.details["has_text"]),
        "strength": grid(
            "Table 2. Strength of co-occurrence",
            "Mean G² of the observed pairs; below it the median, the share that is significant, and how many of those "
            f"rest on one sentence. {bold}",
            summary, relations, _strength,
        ),
        "order": grid(
            "Table 3. Order",
            "Mean order score of the significant pairs, from −1 (the rarer word always first) to +1 (the more frequent "
            "word "
            f"always first), and the share of them with a preferred order. {bold}",
            summary, relations, _order,
        ),
        "lean": grid(
            "Lean",
            "Of the significant pairs with at least 8 votes, how many put the more frequent word first more often than "
            "not, "
            f"against how many do the reverse. Together they can show an order that few show alone. {bold}",
            summary, relations, _lean,
        ),
        "distance": grid(
            "Table 4. Distance",
            f"Mean distance in tokens between the words of the significant pairs; neighbours are 1 apart. {bold}",
            summary, relations, _distance,
        ),
        "derivations": derivations_table(study.rows("derivations")),
        "associates": _associates(summary, [relation for relation in relations if relation != CONTROL]),
    }  # fmt: skip
    if study.details["lexicon_kind"] == "list":
        del tables["derivations"]
    return tables


def _behind(row: Row, **filters: Any) -> dict[str, Any]:
    return {"pos": row["pos"], "relation": row["relation"], **filters}


def _counts(summary: list[dict[str, Any]], relations: list[str], observed: str, has_unobserved: bool) -> Table:
    def cell(pairs: int, listed: int, relation: str, **filters: Any) -> Cell:
        notes = [f"of {listed:,}"] if has_unobserved and (relation != CONTROL or listed > pairs) else []
        return Cell(count(pairs), pairs, notes, pairs={"relation": relation, **filters})

    caption = f"Observed pairs: {observed}." + " Below, how many the lexicon lists." * has_unobserved
    table = grid(
        "Table 1. Pairs", caption, summary, relations, lambda row: cell(row["pairs"], row["listed"], **_behind(row))
    )
    totals = [
        cell(_total(summary, relation, "pairs"), _total(summary, relation, "listed"), relation)
        for relation in relations
    ]
    table.rows.append([Cell("Total"), *totals])
    return table


def _total(summary: Iterable[Row], relation: str, column: str) -> int:
    return sum(row[column] for row in summary if row["relation"] == relation)


def _strength(row: Row) -> Cell:
    notes = [f"median {size(row['median_g2'])}", f"{percent(row['significant_share'])} signif."]
    notes.append(f"{row['significant_on_one_sentence']:,} with n = 1")
    return Cell(size(row["mean_g2"]), row["mean_g2"], notes if row["pairs"] else (), row["bold_strength"], _behind(row))


def _order(row: Row) -> Cell:
    notes = [f"{percent(row['preferred_order_share'])} of {row['significant']:,}"] if row["significant"] else []
    behind = _behind(row, significant="true", sort="-order_score")
    return Cell(fixed(row["mean_order_score"], 3), row["mean_order_score"], notes, row["bold_order"], behind)


def _lean(row: Row) -> Cell:
    behind = _behind(row, significant="true", min_votes=8, sort="-order_share")
    return Cell(f"{row['lean_w_first']:,} : {row['lean_v_first']:,}", bold=row["bold_lean"], pairs=behind)


def _distance(row: Row) -> Cell:
    behind = _behind(row, significant="true", sort="distance")
    return Cell(fixed(row["mean_distance"], 1), row["mean_distance"], (), row["bold_distance"], behind)


def _associates(summary: list[dict[str, Any]], relations: list[str]) -> Table:
    def cell(value: float | None, **filters: Any) -> Cell:
        return Cell(fixed(value), value, pairs={**filters, "sort": "w"})

    caption = "Observed pairs for each distinct more frequent word. Near 1, a word has a single partner."
    table = grid(
        "Table 6. Partners of a word", caption, summary, relations, lambda row: cell(row["pairs_per_w"], **_behind(row))
    )
    words = {relation: _total(summary, relation, "distinct_w") for relation in relations}
    overall = [
        cell(_total(summary, name, "pairs") / size if size else None, relation=name) for name, size in words.items()
    ]
    table.rows.append([Cell("Overall"), *overall])
    return table


DERIVATION_KEYS = ("pos", "derived_pos", "relation", "derived_relation")


def derivations_table(rows: Sequence[Row]) -> Table:
    table = Table(
        "Table 5. Derived pairs",
        "Observed related pairs that are derived from a significant pair, as strongly/weakly is from strong/weak, "
        "and how many of them are significant too.",
        ["Class", "Derived class", "Relation", "Derived relation", "Pairs", "Significant"],
        labels=4,
        source="derivations",
    )
    for row in sorted(rows, key=lambda row: [row[key] for key in DERIVATION_KEYS]):
        behind = {key: row[key] for key in DERIVATION_KEYS}
        counts = [Cell(count(row[key]), row[key], pairs=behind) for key in ("pairs", "significant")]
        table.rows.append([*map(Cell, behind.values()), *counts])
    totals = [sum(row[key] for row in rows) for key in ("pairs", "significant")]
    table.rows.append([*map(Cell, ["Total", "", "", ""]), *(Cell(count(total), total) for total in totals)])
    return table


def tests_table(study: "Study", metric: str) -> Table:
    table = Table(
        f"Tests: {METRIC_TITLES[metric]}",
        "Each two relations of a class, two-sided. Probability: that a pair of A has a higher value than a pair of B, "
        "ties counting one half. Bold: significant.",
        ["Class", "A", "B", "Test", "Pairs of A", "Pairs of B", "Statistic", "Probability", "p"],
        labels=4,
        source="tests",
    )
    for test in study.rows("tests"):
        if test["metric"] == metric:
            words = [Cell(test[key]) for key in ("pos", "relation_a", "relation_b", "test")]
            filters = {"pos": test["pos"], "significant": None if metric == "strength" else "true"}
            filters |= {"min_votes": 8} if metric == "lean" else {}
            sizes = [
                Cell(count(test[f"n_{s}"]), test[f"n_{s}"], pairs=filters | {"relation": test[f"relation_{s}"]})
                for s in "ab"
            ]
            scores = [Cell(fixed(test[key]), test[key]) for key in ("statistic", "probability")]
            table.rows.append(
                [*words, *sizes, *scores, Cell(numbers.p_value(test["p"]), test["p"], bold=test["significant"])]
            )
    return table

"""A study's Tables 1 to 6, and the tests behind their bold cells."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from lexpair.analysis.rows import DerivationCount, RelationTest, SummaryRow
from lexpair.metrics import METRICS, MIN_LEAN_VOTES
from lexpair.output import numbers
from lexpair.output.numbers import count, fixed, percent, size
from lexpair.output.printed import Cell, Link, Table, grid, number_cell
from lexpair.store.details import StudyInfo
from lexpair.studies.results import StudyResults
from lexpair.studies.sources import source_of
from lexpair.studies.wording import Wording, least_observed
from lexpair.words import CONTROL


def paper_tables(results: StudyResults) -> dict[str, Table]:
    """In the paper's order, with the lean after Table 3."""
    tables = {
        "counts": _counts(results),
        "strength": _metric_table(
            results,
            "strength",
            "Table 2. Strength of co-occurrence",
            "Mean G² of the observed pairs; below it the median, the share that is significant, and how many of those "
            "rest on one sentence.",
            _strength,
        ),
        "order": _metric_table(
            results,
            "order",
            "Table 3. Order",
            "Mean order score of the significant pairs, from −1 (the rarer word always first) to +1 (the more frequent "
            "word always first), and the share of them with a preferred order.",
            _order,
        ),
        "lean": _metric_table(
            results,
            "lean",
            "Lean",
            f"Of the significant pairs with an order in at least {MIN_LEAN_VOTES} sentences, how many put the more "
            "frequent word first more often than not, against how many do the reverse. Together they can show an "
            "order that few show alone.",
            _lean,
        ),
        "distance": _metric_table(
            results,
            "distance",
            "Table 4. Distance",
            "Mean distance in tokens between the words of the significant pairs; neighbours are 1 apart.",
            _distance,
        ),
        "derivations": _derivations(results.derivations),
        "associates": _associates(results),
    }
    if not _has_derivations(results.info):
        del tables["derivations"]
    return tables


def _has_derivations(info: StudyInfo) -> bool:
    fit = info.get("fit")
    if fit and fit["wordnet"]:
        return fit["wordnet"]["has_derivations"]
    return info["lexicon_kind"] == "wordnet"


def _behind(metric: str, pos: str, relation: str) -> Link:
    return {"pos": pos, "relation": relation, **METRICS[metric].filters}


def _metric_table(
    results: StudyResults, metric: str, title: str, caption: str, draw: Callable[[SummaryRow], Cell]
) -> Table:
    def cell(row: SummaryRow) -> Cell:
        drawn = draw(row)
        pairs = {**_behind(metric, row["pos"], row["relation"]), **(drawn.link or {})}
        return replace(drawn, bold=bool(row.get(f"bold_{metric}")), link=pairs)

    bold = f"Bold: differs from every other relation of its class at p < {results.settings.alpha:g}."
    return grid(title, f"{caption} {bold}", results.summary, results.info["relations"], cell)


def _strength(row: SummaryRow) -> Cell:
    notes = [
        f"median {size(row['median_g2'])}",
        f"{percent(row['significant_share'])} signif.",
        f"{row['significant_on_one_sentence']:,} with n = 1",
    ]
    return Cell(size(row["mean_g2"]), row["mean_g2"], notes if row["pairs"] else ())


def _order(row: SummaryRow) -> Cell:
    notes = [f"{percent(row['preferred_order_share'])} of {row['significant']:,}"] if row["significant"] else []
    return Cell(fixed(row["mean_order_score"], 3), row["mean_order_score"], notes, link={"sort": "-order_score"})


def _lean(row: SummaryRow) -> Cell:
    return Cell(f"{row['lean_w_first']:,} : {row['lean_v_first']:,}", link={"sort": "-order_share"})


def _distance(row: SummaryRow) -> Cell:
    return Cell(fixed(row["mean_distance"], 1), row["mean_distance"], link={"sort": "distance"})


def _total(results: StudyResults, relation: str, column: Literal["pairs", "listed", "distinct_w"]) -> int:
    return sum(row[column] for row in results.summary if row["relation"] == relation)


def _counts(results: StudyResults) -> Table:
    lists_unobserved, relations = source_of(results.info).lists_unobserved, results.info["relations"]

    def cell(pairs: int, listed: int, relation: str, pos: str | None = None) -> Cell:
        notes = [f"of {listed:,}"] if lists_unobserved and (relation != CONTROL or listed > pairs) else []
        return Cell(count(pairs), pairs, notes, link={"relation": relation, "pos": pos})

    caption = f"Observed pairs: pairs that share at least {least_observed(results.settings)}."
    if lists_unobserved:
        caption += " Below, how many the lexicon lists."
    table = grid(
        "Table 1. Pairs",
        caption,
        results.summary,
        relations,
        lambda row: cell(row["pairs"], row["listed"], row["relation"], row["pos"]),
    )
    totals = [cell(_total(results, name, "pairs"), _total(results, name, "listed"), name) for name in relations]
    table.rows.append([Cell("Total"), *totals])
    return table


def _associates(results: StudyResults) -> Table:
    def cell(value: float | None, relation: str, pos: str | None = None) -> Cell:
        return number_cell(value, fixed, {"pos": pos, "relation": relation, "sort": "w"})

    def overall(relation: str) -> Cell:
        words = _total(results, relation, "distinct_w")
        return cell(_total(results, relation, "pairs") / words if words else None, relation)

    relations = [relation for relation in results.info["relations"] if relation != CONTROL]
    table = grid(
        "Table 6. Partners of a word",
        "Observed pairs for each distinct more frequent word. Near 1, a word has a single partner.",
        results.summary,
        relations,
        lambda row: cell(row["pairs_per_w"], row["relation"], row["pos"]),
    )
    table.query = {"related": True}
    table.rows.append([Cell("Overall"), *map(overall, relations)])
    return table


DERIVATION_KEYS = ("pos", "derived_pos", "relation", "derived_relation")


def derivation_kind(row: DerivationCount) -> tuple[str, ...]:
    """The row's values for `DERIVATION_KEYS`."""
    return row["pos"], row["derived_pos"], row["relation"], row["derived_relation"]


def _derivations(rows: Sequence[DerivationCount]) -> Table:
    table = Table(
        "Table 5. Derived pairs",
        "Observed related pairs that are derived from a significant pair, as strongly/weakly is from strong/weak, "
        "and how many of them are significant too.",
        ["Class", "Derived class", "Relation", "Derived relation", "Pairs", "Significant"],
        labels=len(DERIVATION_KEYS),
        source="derivations",
    )
    for row in sorted(rows, key=derivation_kind):
        behind = dict(zip(DERIVATION_KEYS, derivation_kind(row)))
        significant = {**behind, "derived_significant": True} if row["significant"] else None
        counts = number_cell(row["pairs"], count, behind), number_cell(row["significant"], count, significant)
        table.rows.append([*map(Cell, behind.values()), *counts])
    totals = sum(row["pairs"] for row in rows), sum(row["significant"] for row in rows)
    table.rows.append([*map(Cell, ["Total", "", "", ""]), *(number_cell(total, count) for total in totals)])
    return table


def tests_table(results: StudyResults, metric: str) -> Table:
    interval = f"{Wording(results.info).level} interval"
    return Table(
        f"Tests: {METRICS[metric].title}",
        "Each two relations of a class, two-sided. Probability: that a pair of A has a higher value than a pair of B, "
        "ties counting one half. Bold: significant.",
        ["Class", "A", "B", "Test", "Pairs of A", "Pairs of B", "Statistic", "Probability", interval, "p"],
        [_test_row(test) for test in results.tests if test["metric"] == metric],
        labels=4,
        source="tests",
        query={"metric": metric},
        minor=("Pairs of A", "Pairs of B", "Statistic", interval),
    )


def _test_row(test: RelationTest) -> list[Cell]:
    return [
        *map(Cell, (test["pos"], test["relation_a"], test["relation_b"], test["test"])),
        number_cell(test["n_a"], count, _behind(test["metric"], test["pos"], test["relation_a"])),
        number_cell(test["n_b"], count, _behind(test["metric"], test["pos"], test["relation_b"])),
        number_cell(test["statistic"], fixed),
        number_cell(test["probability"], fixed),
        Cell(numbers.interval(test.get("probability_low"), test.get("probability_high"))),
        Cell(numbers.p_value(test["p"]), test["p"], bold=test["significant"]),
    ]

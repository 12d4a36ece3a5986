"""Relations by group of documents."""

from collections.abc import Sequence

from lexpair.present import plotting
from lexpair.present.numbers import count, fixed
from lexpair.present.plotting import Figure, escaped
from lexpair.present.tables import Cell, Table, number_cell
from lexpair.results.studies import RelationGroup


def group_name(value: str) -> str:
    return value or "(none)"


def groups_table(rows: Sequence[RelationGroup], by: str) -> Table:
    relations = list(dict.fromkeys(row["relation"] for row in rows))
    cells = {(row["group"], row["relation"]): row for row in rows}
    table = Table(
        f"Relations by {by}",
        "PMI of all of a relation's pairs together: log₂ of the sentences that they share over those that chance "
        "gives; below, the sentences shared. G² is not shown, because it grows with a group's size.",
        [by, "Sentences", *relations],
        source="groups",
    )
    for group, sentences in {row["group"]: row["sentences"] for row in rows}.items():
        own = (cells[group, relation] for relation in relations)
        scores = [Cell(fixed(row["pmi"]), row["pmi"], [f"n = {row['n']:,}"]) for row in own]
        table.rows.append([Cell(group_name(group)), number_cell(sentences, count), *scores])
    return table


def groups_figure(rows: Sequence[RelationGroup], by: str, relations: Sequence[str]) -> Figure:
    palette, ordered = plotting.colours(relations), all(row["group"].isdigit() for row in rows)
    traces = []
    for relation in dict.fromkeys(row["relation"] for row in rows):
        own = [row for row in rows if row["relation"] == relation]
        traces.append(
            {
                "type": "scatter",
                "name": escaped(relation),
                "x": [escaped(group_name(row["group"])) for row in own],
                "y": [row["pmi"] for row in own],
                "mode": "lines+markers" if ordered else "markers",
                "marker": {"color": palette[relation], "size": 6 if ordered else 10},
                "hovertext": [
                    escaped(f"{relation}, {row['group']}: PMI {fixed(row['pmi'])}, n = {row['n']:,}") for row in own
                ],
                "hoverinfo": "text",
            }
        )
    return plotting.figure(traces, plotting.titled(by, type="category"), plotting.titled("PMI", rangemode="tozero"))

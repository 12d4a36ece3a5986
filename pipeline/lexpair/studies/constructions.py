"""The constructions that a study's pairs occur in: their shares, and the order of coordinated words."""

import re

from lexpair.analysis.construction_rows import (
    COMPOUND,
    COORDINATED,
    ELSEWHERE,
    KEPT_BINOMIALS,
    OTHER_CONSTRUCTION,
    Coordination,
)
from lexpair.index.patterns import table_of, table_text
from lexpair.metrics import MIN_LEAN_VOTES
from lexpair.output import numbers, plotting
from lexpair.output.labels import ADJACENT, capitalised, of_class
from lexpair.output.numbers import BLANK, count, fine_percent, joined, percent, plural
from lexpair.output.plotting import Figure, escaped
from lexpair.output.printed import ALL_CLASSES, Cell, Table, number_cell
from lexpair.output.spreadsheets import Row
from lexpair.settings import Settings
from lexpair.studies.results import StudyResults
from lexpair.studies.wording import Wording

_NAMED_IN_THE_SENTENCE = 2
_BAR_HEIGHT, _MARGINS = 12, 110
_COMMENT_ABOVE_A_ROW = re.compile(r"^# *(.+)\n([^\s#]+)[ \t]+(?![ \t=])", re.MULTILINE)


def meanings(settings: Settings) -> dict[str, list[str]]:
    """What to show beside a construction's name where the name could mislead: in a user's table, its patterns."""
    if not settings.constructions:
        return {COMPOUND: [ADJACENT]}
    patterns: dict[str, list[str]] = {}
    for row in table_of(settings).rows:
        patterns.setdefault(row.name, []).append(row.text)
    return patterns


def with_meaning(name: str, settings: Settings) -> str:
    """A construction's name for use in a sentence, like: “both” (X and Y)."""
    if not (meaning := meanings(settings).get(name)):
        return f"“{name}”"
    first, *others = meaning
    return f"“{name}” ({first}, and {plural(len(others), 'more pattern')})" if others else f"“{name}” ({first})"


class Constructions:
    """A study's constructions in one class, or with `pos` None in all four, as sentences, tables and a figure."""

    def __init__(self, results: StudyResults, pos: str | None) -> None:
        self._results, self._pos = results, pos
        self._focus, self._wording = results.settings.focus, Wording(results.info)
        self._names = results.info.get("constructions", [])
        rows = [row for row in results.constructions if row["pos"] == pos and row["share"] is not None]
        self._cells = {(row["construction"], row["relation"]): row for row in rows}
        self.relations = list(dict.fromkeys(row["relation"] for row in rows))
        """The relations whose pairs share any sentence."""
        self._order = {(row["relation"], row["place"]): row for row in results.coordination if row["pos"] == pos}

    def _share(self, construction: str, relation: str) -> float:
        return self._cells[construction, relation]["share"] or 0

    def sentence(self) -> str:
        """The focus's commonest constructions, against the most that any other relation has."""
        if self._focus not in self.relations:
            return f"No sentence holds a pair of {self._wording.focus}{' of this class' if self._pos else ''}."
        shares = {name: self._share(name, self._focus) for name in self._names if name != OTHER_CONSTRUCTION}
        commonest = sorted(filter(shares.get, shares), key=lambda name: -shares[name])[:_NAMED_IN_THE_SENTENCE]
        total = sum(self._cells[name, self._focus]["sentences"] for name in self._names)
        start = f"Of the {plural(total, 'sentence')} of {self._wording.focus},"
        if not commonest:
            return f"{start} none has one of the constructions."
        named = (f"{fine_percent(shares[name])} are {with_meaning(name, self._results.settings)}" for name in commonest)
        text = f"{start} {joined(named)}"
        if others := [relation for relation in self.relations if relation != self._focus]:
            highest = (max(self._share(name, relation) for relation in others) for name in commonest)
            text += f"; the other relations reach at most {joined(map(fine_percent, highest))}"
        matched = sum(self._cells[name, self._focus]["sentences"] for name in shares)
        return f"{text}. In all, {fine_percent(matched / total)} have one of the constructions."

    @property
    def patterns(self) -> str:
        """The text of the study's table of constructions."""
        return table_text(self._results.settings)

    def table(self, with_examples: bool = False) -> Table:
        """In the table of constructions, a comment above a row is that row's example."""
        notes = meanings(self._results.settings)
        for comment, name in _COMMENT_ABOVE_A_ROW.findall(self.patterns if with_examples else ""):
            notes.setdefault(name, []).append(comment)
        table = Table(
            f"Constructions by relation, {of_class(self._pos)}",
            "The share of a relation's sentences; below, the sentences and the distinct pairs. A sentence counts once "
            "for each pair in it. Bold: the highest share, which is not a test.",
            ["Construction", *self.relations],
            source="constructions",
            query={"pos": self._pos or ALL_CLASSES},
        )
        for name in self._names if self.relations else ():
            highest = None if name == OTHER_CONSTRUCTION else max(self._share(name, one) for one in self.relations)
            cells = [share_cell(self._cells[name, one], "construction", highest) for one in self.relations]
            table.rows.append([Cell(name, notes=notes.get(name, ())), *cells])
        return table

    def figure(self) -> Figure:
        names = [name for name in self._names if name != OTHER_CONSTRUCTION]
        palette = plotting.colours(self._results.info["relations"])
        traces = [
            {
                "type": "bar",
                "orientation": "h",
                "name": escaped(relation),
                "x": [self._share(name, relation) for name in names],
                "y": list(map(escaped, names)),
                "marker": {"color": palette[relation]},
                "hovertext": [
                    escaped(f"{relation}, {name}: {fine_percent(self._share(name, relation))}") for name in names
                ],
                "hoverinfo": "text",
                "customdata": [{"relation": relation, "construction": name} for name in names],
            }
            for relation in self.relations
        ]
        xaxis = plotting.titled("Share of the relation's sentences", tickformat="~%")
        yaxis = {"type": "category", "autorange": "reversed", "tickson": "boundaries", "showgrid": True}
        return plotting.figure(traces, xaxis, yaxis, height=_MARGINS + _BAR_HEIGHT * len(names) * max(len(traces), 3))

    def order_sentence(self) -> str:
        inside, outside = (self._order.get((self._focus, place)) for place in (COORDINATED, ELSEWHERE))
        if not (inside and outside and inside["pairs"] and outside["pairs"]):
            return (
                f"Too few pairs of {self._wording.focus} have an order in {MIN_LEAN_VOTES} sentences when coordinated, "
                "or elsewhere, to compare the two."
            )
        return (
            f"{capitalised(self._wording.focus)} have a preferred order in {_preferring(inside)} when they are "
            f"coordinated, and in {_preferring(outside)} elsewhere. The difference is not tested."
        )

    def order_table(self) -> Table:
        relations = list(dict.fromkeys(relation for relation, _ in self._order))
        return Table(
            f"Preferred order in coordination and elsewhere, {of_class(self._pos)}",
            f"Of the pairs with an order in at least {MIN_LEAN_VOTES} sentences in that place, the share whose two "
            "orders differ significantly from an even split. Last line: of all the sentences with an order there, "
            "those with the more frequent word first.",
            ["Place", *relations],
            [
                [Cell(place), *(_order_cell(self._order[relation, place]) for relation in relations)]
                for place in (COORDINATED, ELSEWHERE)
                if relations
            ],
            source="constructions/order",
            query={"pos": self._pos or ALL_CLASSES},
        )

    def binomials_table(self) -> Table:
        """The most fixed binomials. A cell leads to its one pair's sentences."""
        rows = []
        for row in self._results.binomials:
            if self._pos in (None, row["pos"]):
                pair = {"a": row["first"], "b": row["second"], "pos": row["pos"], "construction": COORDINATED}
                words = map(Cell, (f"{row['first']} – {row['second']}", row["pos"], row["relation"]))
                scores = number_cell(row["share"], percent), number_cell(row["order_p"], numbers.p_value)
                rows.append([*words, number_cell(row["votes"], count, pair), *scores])
        return Table(
            f"The most fixed binomials, {of_class(self._pos)}",
            f"{plural(len(rows), 'pair')} with a preferred order in at least {MIN_LEAN_VOTES} coordinated sentences, "
            f"written in that order; at most {KEPT_BINOMIALS} of each class and relation.",
            ["Binomial", "Class", "Relation", "Sentences", "In this order", "p"],
            rows,
            labels=3,
            source="constructions/binomials",
            query={"pos": self._pos},
        )


def share_cell(row: Row, column: str, highest: float | None) -> Cell:
    """A relation's share of the construction or link in `column`. It is bold if it is the `highest`."""
    if not row["sentences"]:
        return Cell("0%", 0)
    share, note = row["share"], f"{row['sentences']:,} · {plural(row['pairs'], 'pair')}"
    behind = {name: row[name] for name in ("pos", "relation", column)}
    return Cell(fine_percent(share), share, [note], share == highest, behind)


def _preferring(row: Coordination) -> str:
    return f"{row['preferred_order']:,} of {plural(row['pairs'], 'pair')} ({percent(row['preferred_order_share'])})"


def _order_cell(row: Coordination) -> Cell:
    if not row["votes"]:
        return Cell(BLANK)
    notes = [
        f"{row['preferred_order']:,} of {plural(row['pairs'], 'pair')}",
        f"{percent(row['w_first'] / row['votes'])} of {plural(row['votes'], 'sentence')}",
    ]
    behind = {"pos": row["pos"], "relation": row["relation"], "construction": row["place"], "min_votes": MIN_LEAN_VOTES}
    share = row["preferred_order_share"]
    return Cell(percent(share), share, notes, link=behind if row["pairs"] else None)

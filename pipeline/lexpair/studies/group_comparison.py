"""Relations by group of documents, like for like."""

from collections.abc import Sequence
from statistics import median

from lexpair.index.rows import FieldSummary
from lexpair.metrics import FAINT_BELOW
from lexpair.output import plotting
from lexpair.output.group_figures import GroupPoint, Series, group_figure, group_name, is_timeline
from lexpair.output.labels import of_class
from lexpair.output.numbers import count, fixed
from lexpair.output.plotting import Figure
from lexpair.output.printed import ALL_CLASSES, Cell, Table, number_cell
from lexpair.store.details import CorpusInfo, StudyInfo
from lexpair.studies.rows import RelationGroup
from lexpair.studies.wording import Wording

_LIKELIEST_FIELDS = ("genre", "decade")


def fields_to_group_by(corpus: CorpusInfo) -> list[str]:
    """The likeliest first."""
    fields = [field for field in corpus["fields"] if len(field["values"]) > 1]
    return [field["name"] for field in sorted(fields, key=_unlikeliness)]


def _unlikeliness(field: FieldSummary) -> tuple[bool, bool, bool, int]:
    tells_documents_apart = median(field["values"].values()) == 1
    return field["name"] not in _LIKELIEST_FIELDS, field["name"] == "file", tells_documents_apart, len(field["values"])


class GroupComparison:
    """The rows of one class, or with `pos` None those over all four."""

    def __init__(self, info: StudyInfo, rows: Sequence[RelationGroup], by: str, pos: str | None) -> None:
        self._info, self.every_row, self.by, self.pos = info, rows, by, pos
        self._rows = [row for row in rows if row["pos"] == pos]
        self._relations = list(dict.fromkeys(row["relation"] for row in self._rows))
        self._focus = info["settings"]["focus"]

    def _of(self, relation: str) -> list[RelationGroup]:
        return [row for row in self._rows if row["relation"] == relation]

    def sentence(self) -> str:
        """The focus in the first and last period, or else in the groups where it is highest and lowest."""
        focus = Wording(self._info).focus
        firm = [
            row
            for row in self._of(self._focus)
            if row["group"] and row["n"] >= FAINT_BELOW and row["adjusted_pmi"] is not None
        ]
        if len(firm) < 2:
            return f"Fewer than two groups have {FAINT_BELOW} shared sentences of {focus} that can be compared."
        if is_timeline([row["group"] for row in firm]):
            first, *_, last = sorted(firm, key=lambda row: int(row["group"]))
            course = "goes from {} in {} to {} in {}"
        else:
            last, *_, first = sorted(firm, key=lambda row: row["adjusted_pmi"] or 0)
            course = "is highest, {}, in “{}” and lowest, {}, in “{}”"
            if len(firm) < len(self._of(self._focus)):
                course += f", among the {len(firm)} groups with enough sentences"
        adjusted = course.format(
            fixed(first["adjusted_pmi"]), first["group"], fixed(last["adjusted_pmi"]), last["group"]
        )
        return (
            f"Like for like, the PMI of {focus} {adjusted}. Unadjusted, those two have {fixed(first['pmi'])} and "
            f"{fixed(last['pmi'])}, in sentences of {count(first['mean_length'])} and {count(last['mean_length'])} "
            "words on average."
        )

    def table(self) -> Table:
        table = Table(
            f"Adjusted PMI by {self.by}, {of_class(self.pos)}",
            "Below each, the plain PMI, and n: the sum over the relation's pairs of the sentences that each shares. "
            f"A sentence counts once for every pair in it, so n can exceed the group's sentences. Italic: n is under "
            f"{FAINT_BELOW}. A dash: no sentence, or too few of a kind that another group has too.",
            [self.by, "Sentences", "Mean length", *self._relations],
            source="groups",
            query={"by": self.by, "pos": self.pos or ALL_CLASSES},
            minor=("Sentences", "Mean length"),
        )
        cells = {(row["group"], row["relation"]): self._cell(row) for row in self._rows}
        for group, row in {row["group"]: row for row in self._rows}.items():
            sizes = [number_cell(row["sentences"], count), Cell(fixed(row["mean_length"], 1), row["mean_length"])]
            table.rows.append([Cell(group_name(group)), *sizes, *(cells[group, name] for name in self._relations)])
        return table

    def _cell(self, row: RelationGroup) -> Cell:
        behind = {"by": self.by, "pos": self.pos, **_link(row)}
        return Cell(
            fixed(row["adjusted_pmi"]),
            row["adjusted_pmi"],
            [f"PMI {fixed(row['pmi'])} · n = {row['n']:,}"],
            link=behind if row["n"] else None,
            faint=row["n"] < FAINT_BELOW,
        )

    def figure(self) -> Figure:
        """Every relation adjusted, and the focus also as it is without adjustment."""
        palette, series = plotting.colours(self._info["relations"]), []
        for relation in self._relations:
            rows = self._of(relation)
            series.append(Series(relation, palette[relation], [_point(row, row["adjusted_pmi"]) for row in rows]))
            if relation == self._focus:
                plain = [_point(row, row["pmi"]) for row in rows]
                series.append(Series(f"{relation}, unadjusted", palette[relation], plain, secondary=True))
        return group_figure(series, self.by, "Adjusted PMI")


def _link(row: RelationGroup) -> dict[str, str]:
    return {"relation": row["relation"], "group": row["group"]}


def _point(row: RelationGroup, value: float | None) -> GroupPoint:
    note = (
        f"{row['relation']}, {group_name(row['group'])}: adjusted {fixed(row['adjusted_pmi'])}, "
        f"plain {fixed(row['pmi'])}, n = {row['n']:,}"
    )
    return GroupPoint(row["group"], value, row["n"], note, link=_link(row))

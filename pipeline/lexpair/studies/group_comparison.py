"""Relations by group of documents, like for like."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median

from lexpair.index.rows import FieldSummary
from lexpair.metrics import FAINT_BELOW, MIN_GROUP_DOCUMENTS
from lexpair.output import plotting
from lexpair.output.group_figures import group_figures, group_name
from lexpair.output.group_tables import group_table
from lexpair.output.labels import capitalised, of_class
from lexpair.output.numbers import count, fixed
from lexpair.output.plotting import Figure
from lexpair.output.printed import ALL_CLASSES, Cell, Link, Table, number_cell
from lexpair.output.spreadsheets import Row
from lexpair.store.details import CorpusInfo, StudyInfo
from lexpair.studies.group_wording import relation_sentence
from lexpair.studies.rows import RelationGroup
from lexpair.studies.wording import Wording

_LIKELIEST_FIELDS = ("genre", "decade")


def fields_to_group_by(corpus: CorpusInfo) -> list[str]:
    """The likeliest first."""
    fields = [field for field in corpus["fields"] if len(field["values"]) > 1]
    return [field["name"] for field in sorted(fields, key=_unlikeliness)]


def has_groups_to_test(corpus: CorpusInfo, where: Mapping[str, Sequence[str]]) -> bool:
    """Whether a field that `where` does not fix to one value has two groups with enough documents in the corpus."""
    fixed_fields = {name.casefold() for name, values in where.items() if len(values) == 1 and ".." not in values[0]}
    return any(
        sum(documents >= MIN_GROUP_DOCUMENTS for documents in field["values"].values()) > 1
        for field in corpus["fields"]
        if field["name"].casefold() not in fixed_fields
    )


def _unlikeliness(field: FieldSummary) -> tuple[bool, bool, bool, int]:
    tells_documents_apart = median(field["values"].values()) == 1
    return field["name"] not in _LIKELIEST_FIELDS, field["name"] == "file", tells_documents_apart, len(field["values"])


class GroupComparison:
    """The rows of one class, or with `pos` None those over all four. It leads with one relation, or the focus."""

    def __init__(self, info: StudyInfo, rows: Sequence[RelationGroup], query: Mapping[str, str | None]) -> None:
        """`query` has `by`, and may have `unit`, `pos` and `relation`."""
        self._info, self.by, self.unit, self.pos = info, str(query["by"]), query.get("unit"), query.get("pos")
        self._rows = [row for row in rows if row["pos"] == self.pos]
        self._relations = list(dict.fromkeys(row["relation"] for row in self._rows))
        self.relation = query.get("relation") or info["settings"]["focus"]
        self.own_rows = [row for row in self._rows if row["relation"] == self.relation]
        self._name = Wording(info).relation(self.relation) + (f" among {of_class(self.pos)}" if self.pos else "")
        self.title = f"{capitalised(self._name)} by {self.by}"

    def sentence(self) -> str:
        return relation_sentence(self.own_rows, self._name, self.by, self._info["settings"]["alpha"])

    def figures(self) -> dict[str, Figure]:
        colour = plotting.colours(self._info["relations"])[self.relation]
        return group_figures(self.own_rows, self.by, "the more frequent word", colour, _link) if self.own_rows else {}

    def scores(self) -> Table:
        """The leading relation in each group."""
        table = group_table(self.title, self.own_rows, self.by, "More frequent word", self._behind)
        return replace(table, source="groups", query={**self._query, "relation": self.relation})

    @property
    def _query(self) -> Link:
        return {"by": self.by, "unit": self.unit, "pos": self.pos or ALL_CLASSES}

    def _behind(self, row: Row) -> Link:
        return {"by": self.by, "pos": self.pos, **_link(row)}

    def table(self) -> Table:
        table = Table(
            f"Adjusted PMI by {self.by}, {of_class(self.pos)}",
            "Below each, the plain PMI, and n: the sum over the relation's pairs of the sentences that each shares. "
            f"A sentence counts once for every pair in it, so n can exceed the group's sentences. Italic: n is under "
            f"{FAINT_BELOW}. A dash: no sentence, or too few of a kind that another group has too.",
            [self.by, "Sentences", "Mean length", *self._relations],
            source="groups",
            query=self._query,
            minor=("Sentences", "Mean length"),
        )
        cells = {(row["group"], row["relation"]): self._cell(row) for row in self._rows}
        for group, row in {row["group"]: row for row in self._rows}.items():
            sizes = [number_cell(row["sentences"], count), Cell(fixed(row["mean_length"], 1), row["mean_length"])]
            table.rows.append([Cell(group_name(group)), *sizes, *(cells[group, name] for name in self._relations)])
        return table

    def _cell(self, row: RelationGroup) -> Cell:
        return Cell(
            fixed(row["adjusted_pmi"]),
            row["adjusted_pmi"],
            [f"PMI {fixed(row['pmi'])} · n = {row['n']:,}"],
            link=self._behind(row) if row["n"] else None,
            faint=row["n"] < FAINT_BELOW,
        )


def _link(row: Row) -> dict[str, str]:
    return {"relation": row["relation"], "group": row["group"]}

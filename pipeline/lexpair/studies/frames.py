"""Relations by the wording between their two words, or by the path between them in the dependency tree."""

from collections import Counter
from typing import NamedTuple

from lexpair.output.labels import of_class
from lexpair.output.numbers import BLANK, fine_percent, plural
from lexpair.output.printed import ALL_CLASSES, Cell, Table
from lexpair.output.spreadsheets import Row
from lexpair.studies import pairs
from lexpair.studies.stored import StoredStudy


class FrameKind(NamedTuple):
    column: str
    table: str
    shown: int
    shown_of_focus: int
    caption: str


FRAMES = FrameKind("frame", "frames", 30, 20, "in which its two words stand in the frame")
PATHS = FrameKind("path", "paths", 10, 7, "with a tree that have the path, up (↑) and down (↓) from X to Y")


class Frames:
    """A study's frames or paths in one class, or with `pos` None in all."""

    def __init__(self, study: StoredStudy, kind: FrameKind, pos: str | None) -> None:
        self._study, self.kind, self._pos = study, kind, pos
        self._totals: Counter[str] = Counter()
        totals = pairs.sentences_with_a_tree(study) if kind is PATHS else pairs.shared_sentences(study)
        for (own_pos, relation), sentences in totals.items():
            if pos in (None, own_pos):
                self._totals[relation] += sentences
        self._rows = sorted((row for row in study.load(kind.table) if row["pos"] == pos), key=self._share, reverse=True)

    def _share(self, row: Row) -> float:
        return float(row["sentences"] / self._totals[row["relation"]])

    def leading(self) -> list[str]:
        """The focus's commonest, then those with the highest shares of other relations."""
        of_focus = [row for row in self._rows if row["relation"] == self._study.settings.focus]
        rows = [*of_focus[: self.kind.shown_of_focus], *self._rows]
        return list(dict.fromkeys(row[self.kind.column] for row in rows))[: self.kind.shown]

    def find(self, relation: str, text: str) -> Row | None:
        return next((row for row in self._rows if (row["relation"], row[self.kind.column]) == (relation, text)), None)

    def table(self) -> Table:
        kind, relations = self.kind, [one for one in self._study.details["relations"] if self._totals[one]]
        table = Table(
            f"{kind.table.capitalize()} by relation, {of_class(self._pos)}",
            f"The share of a relation's sentences {kind.caption}; below, the sentences and the distinct pairs. X is "
            "the word that comes first. Bold: the highest share, which is not a test.",
            [kind.column.capitalize(), *relations],
            source=kind.table,
            query={"pos": self._pos or ALL_CLASSES, "leading": True},
        )
        for text in self.leading():
            highest, *others = (row for row in self._rows if row[kind.column] == text)
            cells = {row["relation"]: self._cell(row, bold=row is highest) for row in (highest, *others)}
            table.rows.append([Cell(text), *(cells.get(relation, Cell(BLANK)) for relation in relations)])
        return table

    def _cell(self, row: Row, bold: bool) -> Cell:
        note = f"{row['sentences']:,} · {plural(row['pairs'], 'pair')}"
        behind = {name: row[name] for name in ("pos", "relation", self.kind.column)}
        return Cell(fine_percent(self._share(row)), self._share(row), [note], bold, behind)


def leading_rows(study: StoredStudy, kind: FrameKind) -> list[Row]:
    """The stored rows that the tables of each class, and of all, show."""
    rows = study.load(kind.table)
    shown = {pos: Frames(study, kind, pos).leading() for pos in {row["pos"] for row in rows}}
    return [row for row in rows if row[kind.column] in shown[row["pos"]]]

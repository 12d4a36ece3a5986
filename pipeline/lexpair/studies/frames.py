"""Relations by the wording between their two words."""

from collections import Counter
from collections.abc import Mapping, Sequence

from lexpair.index.rows import RelationFrame
from lexpair.output.labels import of_class
from lexpair.output.numbers import BLANK, fine_percent, plural
from lexpair.output.printed import ALL_CLASSES, Cell, Table
from lexpair.store.details import StudyInfo

FRAMES_SHOWN, FRAMES_OF_FOCUS = 30, 20


class Frames:
    """A study's frames in one class, or with `pos` None in all. `shared` has each class and relation's sentences."""

    def __init__(
        self, info: StudyInfo, rows: Sequence[RelationFrame], shared: Mapping[tuple[str, str], int], pos: str | None
    ) -> None:
        self._info, self._pos = info, pos
        self._totals: Counter[str] = Counter()
        for (own_pos, relation), sentences in shared.items():
            if pos in (None, own_pos):
                self._totals[relation] += sentences
        self._rows = sorted((row for row in rows if row["pos"] == pos), key=self._share, reverse=True)

    def _share(self, row: RelationFrame) -> float:
        return row["sentences"] / self._totals[row["relation"]]

    def leading(self) -> list[str]:
        """The focus's commonest frames, then those with the highest shares of other relations."""
        of_focus = [row for row in self._rows if row["relation"] == self._info["settings"]["focus"]]
        return list(dict.fromkeys(row["frame"] for row in [*of_focus[:FRAMES_OF_FOCUS], *self._rows]))[:FRAMES_SHOWN]

    def find(self, relation: str, frame: str) -> RelationFrame | None:
        return next((row for row in self._rows if (row["relation"], row["frame"]) == (relation, frame)), None)

    def table(self) -> Table:
        relations = [relation for relation in self._info["relations"] if self._totals[relation]]
        table = Table(
            f"Frames by relation, {of_class(self._pos)}",
            "The share of a relation's sentences in which its two words stand in the frame; below, the sentences and "
            "the distinct pairs. X is the word that comes first. Bold: the highest share, which is not a test.",
            ["Frame", *relations],
            source="frames",
            query={"pos": self._pos or ALL_CLASSES, "leading": True},
        )
        for frame in self.leading():
            highest, *others = (row for row in self._rows if row["frame"] == frame)
            cells = {row["relation"]: self._cell(row, bold=row is highest) for row in (highest, *others)}
            table.rows.append([Cell(frame), *(cells.get(relation, Cell(BLANK)) for relation in relations)])
        return table

    def _cell(self, row: RelationFrame, bold: bool) -> Cell:
        note = f"{row['sentences']:,} · {plural(row['pairs'], 'pair')}"
        behind = {"pos": row["pos"], "relation": row["relation"], "frame": row["frame"]}
        return Cell(fine_percent(self._share(row)), self._share(row), [note], bold, behind)

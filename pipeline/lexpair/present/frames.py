"""Relations by the wording between their two words."""

from collections import Counter
from collections.abc import Sequence

from lexpair.present.numbers import BLANK, fine_percent, plural
from lexpair.present.results import StudyResults
from lexpair.present.tables import Cell, Table
from lexpair.results.studies import RelationFrame

FRAMES_SHOWN, FRAMES_OF_FOCUS = 30, 20


def sentences_by_relation(results: StudyResults, pos: str | None) -> Counter[str]:
    """The sentences that each relation's observed pairs share, in one class or in all."""
    totals: Counter[str] = Counter()
    for row in results.summary:
        if pos in (None, row["pos"]):
            totals[row["relation"]] += row["sentences"]
    return totals


def leading_frames(results: StudyResults, frames: Sequence[RelationFrame], pos: str | None) -> list[str]:
    """The focus's commonest frames, then those with the highest shares of other relations."""
    totals = sentences_by_relation(results, pos)
    rows = [row for row in frames if row["pos"] == pos]
    rows.sort(key=lambda row: -row["sentences"] / totals[row["relation"]])
    of_focus = [row for row in rows if row["relation"] == results.settings.focus][:FRAMES_OF_FOCUS]
    return list(dict.fromkeys(row["frame"] for row in [*of_focus, *rows]))[:FRAMES_SHOWN]


def frames_table(results: StudyResults, frames: Sequence[RelationFrame], pos: str | None) -> Table:
    totals = sentences_by_relation(results, pos)
    relations = [relation for relation in results.info["relations"] if totals[relation]]
    table = Table(
        "Frames by relation",
        "The share of a relation's sentences in which its two words stand in the frame; below, the sentences and the "
        "distinct pairs. X is the word that comes first. Bold: the highest share, which is not a test.",
        ["Frame", *relations],
        source="frames",
    )
    for frame in leading_frames(results, frames, pos):
        own = (row for row in frames if (row["pos"], row["frame"]) == (pos, frame))
        cells = {row["relation"]: _cell(row, totals[row["relation"]]) for row in own}
        max(cells.values(), key=lambda cell: cell.value or 0).bold = True
        table.rows.append([Cell(frame), *(cells.get(relation, Cell(BLANK)) for relation in relations)])
    return table


def _cell(row: RelationFrame, total: int) -> Cell:
    share, note = row["sentences"] / total, f"{row['sentences']:,} · {plural(row['pairs'], 'pair')}"
    behind = {"pos": row["pos"], "relation": row["relation"], "frame": row["frame"]}
    return Cell(fine_percent(share), share, [note], pairs=behind)

"""The tables that go beyond the paper: relations by frame, and by group of documents."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexpair.present.numbers import BLANK, count, fixed, plural
from lexpair.present.tables import Cell, Row, Table

if TYPE_CHECKING:
    from lexpair.study import Study

FRAMES_SHOWN, FRAMES_OF_FOCUS = 30, 20


def frames_table(study: "Study", pos: str | None) -> Table:
    """The focus's commonest frames first, then the other relations'."""
    totals: Counter[str] = Counter()
    for row in study.rows("summary"):
        totals[row["relation"]] += row["sentences"] * (pos in (None, row["pos"]))
    rows = [
        row | {"share": row["sentences"] / totals[row["relation"]]} for row in study.rows("frames") if row["pos"] == pos
    ]
    rows.sort(key=lambda row: -row["share"])
    by_frame: dict[str, dict[str, Row]] = {}
    for row in rows:
        by_frame.setdefault(row["frame"], {})[row["relation"]] = row
    own = [row["frame"] for row in rows if row["relation"] == study.settings.focus][:FRAMES_OF_FOCUS]
    relations = [relation for relation in study.details["relations"] if totals[relation]]
    table = Table(
        "Frames by relation",
        "The share of a relation's sentences in which its two words stand in the frame; below, the sentences and the "
        "distinct pairs. X is the word that comes first. Bold: the highest share, which is not a test.",
        ["Frame", *relations],
        source="frames",
    )
    for frame in list(dict.fromkeys([*own, *by_frame]))[:FRAMES_SHOWN]:
        found, highest = by_frame[frame], next(iter(by_frame[frame]))
        cells = [_frame_cell(found[name], name == highest) if name in found else Cell(BLANK) for name in relations]
        table.rows.append([Cell(frame), *cells])
    return table


def _frame_cell(row: Row, bold: bool) -> Cell:
    text = f"{row['share']:.1%}" if row["share"] >= 0.0005 else "<0.1%"
    behind = {key: row[key] for key in ("pos", "relation", "frame")}
    return Cell(text, row["share"], [f"{row['sentences']:,} · {plural(row['pairs'], 'pair')}"], bold, behind)


def groups_table(rows: Sequence[Row], by: str) -> Table:
    relations = list(dict.fromkeys(row["relation"] for row in rows))
    cells = {(row["group"], row["relation"]): row for row in rows}
    table = Table(
        f"Relations by {by}",
        "PMI of all of a relation's pairs together: log₂ of the sentences that they share over those that chance "
        "gives; "
        "below, the sentences shared. G² is not shown, because it grows with a group's size.",
        [by, "Sentences", *relations],
        source="groups",
    )
    for group, sentences in {row["group"]: row["sentences"] for row in rows}.items():
        own = (cells[group, relation] for relation in relations)
        scores = [Cell(fixed(row["pmi"]), row["pmi"], [f"n = {row['n']:,}"]) for row in own]
        table.rows.append([Cell(group or "(none)"), Cell(count(sentences), sentences), *scores])
    return table

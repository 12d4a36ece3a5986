"""What the Compare page and `lexpair compare` show of one question: the tests that suit it, and their tables."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from pydantic import Field

from lexpair.errors import LexpairError
from lexpair.metrics import RATE_PER
from lexpair.output.numbers import BLANK, p_value, plural, size, small
from lexpair.output.printed import Cell, Link, Table, number_cell
from lexpair.output.queries import ClassFilter, Filters, choose
from lexpair.output.spreadsheets import Row
from lexpair.parts.rows import ComparedPart
from lexpair.parts.tables import KEY_PAIRS, TRENDS, GroupValues
from lexpair.parts.wording import part_title
from lexpair.settings import spell_value
from lexpair.studies.group_comparison import GroupComparison
from lexpair.studies.rows import RelationGroup
from lexpair.studies.stored import StoredStudy
from lexpair.studies.tables import GROUPS, StudyTable, Unit, pair_link
from lexpair.words import CONTROL

_ROWS_SHOWN = 12


class PartQuestion(Filters):
    by: str = Field(description="A metadata field.")
    group: GroupValues | None = None
    against: GroupValues | None = None
    unit: Unit = None
    pos: ClassFilter = None
    relation: str | None = None


class SurePairs:
    """The key pairs or the trends that a test has found, for each side."""

    def __init__(self, study: StoredStudy, spec: StudyTable, filters: Row) -> None:
        self.spec, self.filters = spec, spec.query.of(filters).filters()
        self._answer = spec.select(study, self.filters).page()
        self.text, self.parts = self._answer["text"], cast(list[ComparedPart], self._answer["parts"])

    def sizes(self) -> str:
        unit = self._answer["unit"]
        sizes = (
            f"{part_title(part)}: {plural(part['documents'], 'value' if unit else 'document')}"
            f"{f' of {unit}' if unit else ''}, {plural(part['sentences'], 'sentence')}"
            for part in self.parts
        )
        times = " “Times” compares sentences of the same lengths." if self.spec is KEY_PAIRS else ""
        return f"{self._answer['by']} {'; '.join(sizes)}. A rate is shared sentences in {RATE_PER:,}.{times}"

    def tables(self) -> list[tuple[Table, int]]:
        """The surest rows of each side that has any, and how many it has."""
        if self.spec is KEY_PAIRS:
            sides = [
                (f"Commoner in {part_title(part)}", {"key": True, "commoner_in": side})
                for part, side in zip(self.parts, ("group", "against"))
            ]
        else:
            sides = [(way.capitalize(), {"significant": True, "direction": way}) for way in ("rising", "falling")]
        tables = []
        for title, wanted in sides:
            if rows := [row for row in self._answer["data"] if wanted.items() <= row.items()]:
                tables.append((self._table(title, rows[:_ROWS_SHOWN], wanted), len(rows)))
        return tables

    def _table(self, title: str, rows: Sequence[Row], wanted: Row) -> Table:
        is_key = self.spec is KEY_PAIRS
        columns = ["Pair", *(f"Rate, {part_title(part)}" for part in self.parts), *(["Times"] if is_key else []), "q"]
        table = Table(title, "", columns, source=self.spec.route, query={**self.filters, **wanted}, minor=["q"])
        for row in rows:
            pair = Cell(f"{row['w']} – {row['v']}", notes=[f"{row['pos']} · {row['relation']}"], link=pair_link(row))
            names = ("group", "against") if is_key else ("early", "late")
            rates = (self._rate(row, name, part) for name, part in zip(names, self.parts))
            table.rows.append([pair, *rates, *([_times(row)] if is_key else []), number_cell(row["q"], p_value)])
        return table

    def _rate(self, row: Row, side: str, part: ComparedPart) -> Cell:
        """It leads to its sentences."""
        values = part["values"] or self.parts[0]["values"]
        condition = {"within" if part["values"] else "outside": f"{self._answer['by']}={spell_value(values)}"}
        link: Link | None = pair_link(row, **condition) if row[f"n_{side}"] else None
        return Cell(small(row[f"rate_{side}"]), row[f"rate_{side}"], [f"n = {row[f'n_{side}']:,}"], link=link)


def _times(row: Row) -> Cell:
    """How many times as common the pair is on its side, like for like. If the other lacks it, only the bound shows."""
    sign = 1 if row["commoner_in"] == "group" else -1
    logs = (row[f"log_ratio{end}"] for end in ("", *("_low", "_high")[::sign]))
    times, low, high = (None if log is None else 2 ** (sign * log) for log in logs)
    if times is None:
        return Cell(BLANK if low is None else f"over {size(low)}")
    return Cell(size(times), times, [] if None in (low, high) else [f"{size(low)} to {size(high)}"])


class PartComparison:
    """A group gets key pairs. A field alone gets its relations by group, with trends if it has numbers or dates, or
    with key pairs if it has two values.
    """

    def __init__(self, study: StoredStudy, asked: PartQuestion) -> None:
        if asked.against and not asked.group:
            raise LexpairError("Name the group to compare against that one.")
        related = [label for label in study.relations if label != CONTROL]
        relation = choose("relation", asked.relation, related) if asked.relation else None
        filters: dict[str, Any] = {**asked.model_dump(), "relation": relation}
        self.pairs: SurePairs | None = None
        self.relations: GroupComparison | None = None
        if asked.group:
            self.pairs = SurePairs(study, KEY_PAIRS, filters)
            return
        if _has_a_scale(study, asked.by):
            self.pairs = SurePairs(study, TRENDS, filters)
        try:
            rows = cast(list[RelationGroup], GROUPS.select(study, {"by": asked.by, "unit": asked.unit}).fetched.rows)
        except LexpairError:
            if self.pairs:  # the field has too many values for groups, as dates do
                return
            raise
        self.relations = GroupComparison(study.info(), rows, filters)
        values = list(dict.fromkeys(row["group"] for row in rows if row["group"]))
        if len(values) == 2:
            with suppress(LexpairError):  # too few documents, as the relations' sentence says
                self.pairs = SurePairs(study, KEY_PAIRS, filters | {"group": values[:1], "against": values[1:]})


def _has_a_scale(study: StoredStudy, by: str) -> bool:
    from lexpair.parts.choosing import two_halves

    try:
        two_halves(study.view(), by, None)
    except LexpairError:
        return False
    return True

"""What Python is handed when it asks for a table."""

import pickle
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from lexpair.output.notebook import html_table, paragraphs
from lexpair.output.queries import choose
from lexpair.output.tables import Selection, TableSpec

if TYPE_CHECKING:
    import pandas as pd

Value = TypeVar("Value")
_ROWS_SHOWN = 20


def own_copy(value: Value) -> Value:
    """A deep copy, for a caller who may change it. Pickling is several times as fast as `copy.deepcopy`."""
    copy: Value = pickle.loads(pickle.dumps(value))
    return copy


class Answer(list[Any]):
    """A table's rows, as a list of dictionaries that are the caller's own."""

    def __init__(self, selection: Selection) -> None:
        rows, self.about = own_copy((list(selection.fetched.rows), selection.fetched.about))
        super().__init__(rows)
        self.total = selection.fetched.count
        """How many rows match the filters, whatever the `limit`."""
        self._selection = selection

    def __reduce__(self) -> tuple[Any, ...]:
        """It is pickled as a plain list, since its table belongs to an open workspace."""
        return list, (list(self),)

    def _with_rows(self, rows: list[Any]) -> Selection:
        return replace(self._selection, fetched=replace(self._selection.fetched, rows=rows, flat=None))

    def to_pandas(self) -> "pd.DataFrame":
        return self._with_rows(self).to_pandas()

    def write(self, path: str | Path) -> None:
        """Write the file that the suffix names: .csv, .parquet, .xlsx or .tex."""
        self._with_rows(self).write(path)

    def as_page(self) -> "AnswerPage":
        return AnswerPage(data=self, count=self.total, **self.about)

    def _repr_html_(self) -> str:
        sheet, notes = self._with_rows(self[:_ROWS_SHOWN]).sheet(), []
        if len(self) < self.total:
            notes.append(f"This answer holds {len(self):,} of {self.total:,} rows; limit=None gives them all.")
        if len(self) > _ROWS_SHOWN:
            notes.append(f"The first {_ROWS_SHOWN} of {len(self):,} rows.")
        return paragraphs(self._selection.fetched.note) + html_table(sheet.columns, sheet.rows) + paragraphs(*notes)


class AnswerPage(dict[str, Any]):
    """An `Answer` in the shape that the API gives it: the rows are `data`, beside their `count` and further keys."""

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    def to_pandas(self) -> "pd.DataFrame":
        return self._answer.to_pandas()

    def write(self, path: str | Path) -> None:
        self._answer.write(path)

    def _repr_html_(self) -> str:
        return self._answer._repr_html_()

    @property
    def _answer(self) -> Answer:
        answer: Answer = self["data"]
        return answer


def by_name(*features: Iterable[TableSpec[Any, Any]]) -> dict[str, TableSpec[Any, Any]]:
    """The tables of several features. A later one takes the place of an earlier one of its name."""
    return {spec.name: spec for tables in features for spec in tables}


class HasTables:
    """The verbs that a study, a corpus and a probe have for their declared tables."""

    tables: ClassVar[Mapping[str, TableSpec[Any, Any]]]
    stored: Any
    """The owner that the tables fetch from."""

    @classmethod
    def spec(cls, name: str) -> TableSpec[Any, Any]:
        return cls.tables[choose("table", name, cls.tables)]

    def select(self, name: str, filters: Mapping[str, object]) -> Selection:
        return self.spec(name).select(self.stored, filters)

    def rows(self, name: str, /, **filters: object) -> Answer:
        """Any of `tables`, as a list."""
        return Answer(self.select(name, filters))

    def table(self, name: str, /, **filters: object) -> "pd.DataFrame":
        """Any of `tables`, with the columns of its download."""
        return self.select(name, filters).to_pandas()

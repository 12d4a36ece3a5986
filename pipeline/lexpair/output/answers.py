"""What Python is handed: plain lists and dictionaries that also turn into DataFrames and show well in Jupyter."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, cast

from lexpair.lookups import wording as lookups
from lexpair.output.notebook import html_table, paragraphs
from lexpair.output.spreadsheets import MakeSheet

if TYPE_CHECKING:
    import pandas as pd

import pickle
from typing import TypeVar

_ROWS_SHOWN = 20
Value = TypeVar("Value")


class Rows(list[Any]):
    def __init__(self, rows: Iterable[Any], make_sheet: MakeSheet) -> None:
        super().__init__(own_copy(list(rows)))
        self._make_sheet = make_sheet

    def to_pandas(self) -> "pd.DataFrame":
        from lexpair.output.dataframes import data_frame

        return data_frame(self._make_sheet(self))

    def _repr_html_(self) -> str:
        sheet = self._make_sheet(self[:_ROWS_SHOWN])
        rest = f"The first {_ROWS_SHOWN} of {len(self):,} rows." if len(self) > _ROWS_SHOWN else ""
        return html_table(sheet.columns, sheet.rows) + paragraphs(rest)


class PagedRows(dict[str, Any]):
    """Some rows as `data`, and the `count` of all that there are."""

    def __init__(self, page: Mapping[str, Any], make_sheet: MakeSheet) -> None:
        super().__init__(page, data=Rows(page["data"], make_sheet))

    def to_pandas(self) -> "pd.DataFrame":
        """The rows of `data`. Ask with `limit=None` to have all that there are."""
        return cast(Rows, self["data"]).to_pandas()

    def _repr_html_(self) -> str:
        readings = [self["reading"]] if "reading" in self else self.get("readings", [])
        held = f"This answer holds {len(self['data']):,} of {self['count']:,} rows; limit=None gives them all."
        notes = paragraphs(lookups.reading_sentence(readings), held if len(self["data"]) < self["count"] else "")
        return notes + cast(Rows, self["data"])._repr_html_()


def own_copy(value: Value) -> Value:
    """A deep copy, for a caller who may change it. Pickling is several times as fast as `copy.deepcopy`."""
    copy: Value = pickle.loads(pickle.dumps(value))
    return copy

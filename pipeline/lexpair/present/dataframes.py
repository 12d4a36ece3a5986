"""Tables as pandas DataFrames."""

from itertools import islice

import pandas as pd

from lexpair.present.spreadsheets import Sheet
from lexpair.results.pairs import COLUMN_TYPES

_DTYPES = {str: "str", int: "Int64", float: "float64", bool: "bool"}
_TYPES = COLUMN_TYPES | {"out_of_date": bool}
_ROWS_AT_ONCE = 100_000


def data_frame(sheet: Sheet) -> pd.DataFrame:
    return pd.DataFrame(sheet.rows, columns=sheet.columns)


def pairs_frame(sheet: Sheet) -> pd.DataFrame:
    """Each column has its own type, also when it is empty. The columns that came with a pair list are text."""
    types = {**_TYPES, **sheet.types}
    dtypes = {column: _DTYPES[types.get(column, str)] for column in sheet.columns}
    rows = iter(sheet.rows)
    parts = [pd.DataFrame(columns=sheet.columns).astype(dtypes)]
    while part := list(islice(rows, _ROWS_AT_ONCE)):
        parts.append(pd.DataFrame(part, columns=sheet.columns).astype(dtypes))
    frame = pd.concat(parts, ignore_index=True)
    whole = [column for column, dtype in dtypes.items() if dtype == "Int64" and not frame[column].hasnans]
    return frame.astype(dict.fromkeys(whole, "int64"))

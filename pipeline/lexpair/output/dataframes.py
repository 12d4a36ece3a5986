"""Tables as pandas DataFrames."""

from itertools import islice

import pandas as pd
import pyarrow as pa

from lexpair.analysis.pair_rows import COLUMN_TYPES
from lexpair.output.spreadsheets import Sheet

_ARROW_TYPES = {str: pa.large_string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
_TYPES = COLUMN_TYPES | {"out_of_date": bool}
_ROWS_AT_ONCE = 2000


def data_frame(sheet: Sheet) -> pd.DataFrame:
    return pd.DataFrame(sheet.rows, columns=sheet.columns)


def pairs_frame(sheet: Sheet) -> pd.DataFrame:
    """Each column has its own type, also when it is empty. The columns that came with a pair list are text."""
    types = {**_TYPES, **sheet.types}
    schema = pa.schema([(column, _ARROW_TYPES[types.get(column, str)]) for column in sheet.columns])
    rows, parts = iter(sheet.rows), []
    while part := list(islice(rows, _ROWS_AT_ONCE)):
        parts.append(pa.record_batch(list(zip(*part)), schema=schema))
    frame = pa.Table.from_batches(parts, schema).to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
    whole = [column for column, values in frame.select_dtypes("Int64").items() if not values.hasnans]
    return frame.astype(dict.fromkeys(whole, "int64"))

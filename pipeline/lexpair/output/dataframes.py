"""Tables as pandas DataFrames."""

from itertools import islice

import pandas as pd
import pyarrow as pa

from lexpair.output.spreadsheets import Sheet

_ARROW_TYPES = {str: pa.large_string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
_ROWS_AT_ONCE = 2000


def data_frame(sheet: Sheet) -> pd.DataFrame:
    """A sheet with `types` keeps them also in columns that are empty, and is read a few rows at a time."""
    if not sheet.types:
        return pd.DataFrame(sheet.rows, columns=sheet.columns)
    schema = pa.schema([(column, _ARROW_TYPES[sheet.types.get(column, str)]) for column in sheet.columns])
    rows, parts = iter(sheet.rows), []
    while part := list(islice(rows, _ROWS_AT_ONCE)):
        parts.append(pa.record_batch(list(zip(*part)), schema=schema))
    frame = pa.Table.from_batches(parts, schema).to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
    whole = [column for column, values in frame.select_dtypes("Int64").items() if not values.hasnans]
    return frame.astype(dict.fromkeys(whole, "int64"))

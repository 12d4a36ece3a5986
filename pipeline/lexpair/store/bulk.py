"""Inserting many rows, which SQLAlchemy would take a dictionary each for."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, Table

NULL = float("nan")
"""SQLite stores NaN as NULL."""
_ROWS_A_STATEMENT = 100


def insert_columns(connection: Connection, table: Table, columns: Mapping[str, Any]) -> None:
    """Insert rows that are given by column, each column as a list or an array."""
    width = len(table.columns)
    cells: list[Any] = [None] * (width * len(columns[table.columns[0].name]))
    for place, column in enumerate(table.columns):
        cells[place::width] = _quick_to_bind(columns[column.name])
    names, row = ", ".join(f'"{column.name}"' for column in table.columns), f"({', '.join('?' * width)})"
    whole = len(cells) - len(cells) % (width * _ROWS_A_STATEMENT)
    for start, end, rows in ((0, whole, _ROWS_A_STATEMENT), (whole, len(cells), 1)):
        if values := [tuple(cells[at : at + rows * width]) for at in range(start, end, rows * width)]:
            # With OR FAIL, SQLite keeps no journal for each statement. The transaction is undone as a whole.
            statement = f"INSERT OR FAIL INTO {table.name} ({names}) VALUES {', '.join([row] * rows)}"
            connection.exec_driver_sql(statement, values)


def _quick_to_bind(values: Any) -> list[Any]:
    """A column without None and bool, for each of which sqlite3 would search for an adapter."""
    if isinstance(values, list):
        return values
    if values.dtype == object:
        return [NULL if value is None else value for value in values.tolist()]
    return list((values.astype(int) if values.dtype == bool else values).tolist())

"""A study's checksum. SQLite keeps none of its own, so a flipped bit in a score would pass for a result.

Stored checksums must stay valid, so what is summed here never changes. Each column of the pairs is summed alone, and
one without any value is left out: a migration may add columns. One that changes stored values calls `renew`.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import xxhash
from sqlalchemy import JSON, Connection, Text, select, update
from sqlalchemy.exc import OperationalError

from lexpair.errors import DamagedError
from lexpair.store.schema import pairs, studies, study_tables

_ROWS_AT_ONCE = 50_000


class Checksum:
    def __init__(self) -> None:
        self._columns: defaultdict[str, xxhash.xxh3_128] = defaultdict(xxhash.xxh3_128)
        self._with_values: set[str] = set()

    def add_pairs(self, columns: Mapping[str, Sequence[Any]]) -> None:
        """The next pairs in order of rank, by column. None and NaN both stand for no value."""
        for name, values in columns.items():
            is_text = isinstance(pairs.c[name].type, Text | JSON)
            data, has_values = _text_bytes(values) if is_text else _number_bytes(values)
            self._columns[name].update(data)
            if has_values:
                self._with_values.add(name)

    def finish(self, connection: Connection, study: int) -> str:
        """The sum of the pairs that were added, and of the study's stored settings, details and tables."""
        described = select(studies.c.corpus, studies.c.lexicon, studies.c.settings, studies.c.details)
        corpus, lexicon, settings, details = connection.execute(described.where(studies.c.id == study)).one()
        details.pop("shareable", None)  # it may be changed afterwards
        tables = select(study_tables.c.name, study_tables.c.rows).where(study_tables.c.study_id == study)
        rows = [tuple(row) for row in connection.execute(tables.order_by(study_tables.c.name))]
        columns = {name: self._columns[name].hexdigest() for name in self._with_values}
        whole = [corpus, lexicon, settings, details, rows, sorted(columns.items())]
        return xxhash.xxh3_128_hexdigest(json.dumps(whole).encode())

    def store(self, connection: Connection, study: int) -> None:
        connection.execute(update(studies).where(studies.c.id == study).values(checksum=self.finish(connection, study)))


def renew(connection: Connection, study: int) -> None:
    """Take a study as it is stored to be right. One that cannot even be read is left for `check` to name."""
    with suppress(*_UNREADABLE):
        _of_stored_pairs(connection, study).store(connection, study)


def is_as_written(connection: Connection, study: int) -> bool:
    stored = connection.scalar(select(studies.c.checksum).where(studies.c.id == study))
    try:
        return bool(stored == _of_stored_pairs(connection, study).finish(connection, study))
    except _UNREADABLE:
        return False


_UNREADABLE = (DamagedError, OperationalError, ValueError)
"""What reading raises where damage has left no JSON, no UTF-8 or no number."""


def _of_stored_pairs(connection: Connection, study: int) -> Checksum:
    checksum = Checksum()
    # In the middle of a migration, the table has fewer columns than the schema.
    found = connection.exec_driver_sql("SELECT * FROM pairs WHERE study_id = ? ORDER BY rank", (study,))
    for rows in found.partitions(_ROWS_AT_ONCE):
        checksum.add_pairs({name: values for name, values in zip(found.keys(), zip(*rows)) if name != "study_id"})
    return checksum


def _text_bytes(values: Sequence[Any]) -> tuple[bytes, bool]:
    texts = [value if isinstance(value, str) else "" for value in values]
    return "\0".join([*texts, ""]).encode(), any(texts)


def _number_bytes(values: Sequence[Any]) -> tuple[bytes, bool]:
    import numpy as np

    numbers = np.array(values, np.float64)
    is_missing = np.isnan(numbers)
    numbers[is_missing] = np.nan  # NaN has many bit patterns
    numbers[numbers == 0] = 0.0  # SQLite does not keep the sign of -0.0
    return numbers.astype("<f8").tobytes(), not is_missing.all()

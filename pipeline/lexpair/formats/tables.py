"""Tables of texts: CSV, workbooks and Parquet."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from lexpair.errors import LexpairError
from lexpair.files import sheets
from lexpair.files.sources import suffix_of
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.rows import MAX_WHOLE_BYTES, Row, RowFormat, Run

_ROWS_JUDGED = 50
_AS_METADATA = "If the table describes the other files, give it a column called file or id that holds their names."


def has_text_column(header: list[str], field: str) -> bool:
    return any(_has_column(name, header) for name in _names_for(field))


def _names_for(field: str) -> list[str]:
    """Exports of posts and mails call their text `body`."""
    return [field, "body"] if field == ReadOptions.text_field else [field]


def _has_column(name: str, header: list[str]) -> bool:
    return sheets.column_name(name) in map(sheets.column_name, header)


@dataclass(frozen=True)
class Csv(RowFormat):
    name = "csv"

    separator: str
    above: int

    @classmethod
    def recognises(cls, file: File) -> bool:
        if suffix_of(file.name) in (".csv", ".tsv"):
            return True
        cells = re.split("[,;\t]", file.head[: file.head.find("\n")])
        return len(cells) > 1 and not any(" " in cell for cell in cells) and "text" in map(sheets.column_name, cells)

    @classmethod
    def has_prose_under(cls, file: File, field: str) -> bool:
        """Whether it is a tab-separated table of texts, however much its columns look like those of tokens."""
        if "\t" not in file.head[: file.head.find("\n")]:
            return False
        header, *rows = (line.split("\t") for line in file.sample[:_ROWS_JUDGED] or [""])
        columns = [at for at, name in enumerate(header) if sheets.column_name(name) == sheets.column_name(field)]
        return any(" " in row[at].strip() for at in columns for row in rows if len(row) > at)

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Csv":
        for field in _names_for(options.text_field):
            if found := sheets.find_header(file.head, partial(_has_column, field)):
                return cls(options.annotator, field, *found, lines=options.lines, keep_labels=options.keep_labels)
        raise LexpairError(
            f"{file.name}, line 1: no column is called “{options.text_field}” (the first row is: "
            f"{''.join(file.sample[:1])[:80] or 'empty'}). Name the text's column with --text-field. {_AS_METADATA}"
        )

    def runs(self, file: File) -> Iterator[Run]:
        rows = sheets.delimited_rows(file.lines(), self.separator, file.head, file.name)
        _, header = next(islice(rows, self.above, None))
        return self.in_runs(_under_header(header, rows))


@dataclass(frozen=True)
class Workbook(RowFormat):
    """A spreadsheet. Row numbers continue from one sheet to the next."""

    name = "xlsx"
    is_binary = True

    @classmethod
    def recognises(cls, file: File) -> bool:
        return suffix_of(file.name) in sheets.SPREADSHEETS

    def runs(self, file: File) -> Iterator[Run]:
        return self.in_runs(self._rows(file))

    def _rows(self, file: File) -> Iterator[Row]:
        data, name = file.member.whole(MAX_WHOLE_BYTES), file.name
        every = sheets.sheets_in(data, name, partial(_has_column, self.field), text_column=self.field)
        found = [(title, list(rows)) for title, rows in every]
        tables = [(title, rows) for title, rows in found if rows]
        reason = f"no column is called “{self.field}”"
        hidden = [title for title, _ in found if title.endswith(sheets.HIDDEN)]
        if not tables:
            unhide = ", or unhide its sheet" if hidden else ""
            raise LexpairError(f"{file.name}: {reason}. Name the text's with --text-field{unhide}. {_AS_METADATA}")
        file.parts_left_out += [
            (f"sheet {title}", "a hidden sheet" if title in hidden else reason) for title, rows in found if not rows
        ]
        above = 0
        for title, ((_, header), *rows) in tables:
            own = {"sheet": title} if len(tables) > 1 else {}
            for line, row in _under_header(header, rows):
                yield above + line, row if isinstance(row, str) else {**own, **row}
            above += rows[-1][0] if rows else 0


@dataclass(frozen=True)
class Parquet(RowFormat):
    name = "parquet"
    is_binary = True

    @classmethod
    def recognises(cls, file: File) -> bool:
        return file.member.head.startswith(b"PAR1\x15")

    def runs(self, file: File) -> Iterator[Run]:
        import pyarrow as pa
        import pyarrow.parquet as pq

        # Parquet is read from its end, so inside an archive, or from a server without ranges, it is held whole.
        member = file.member
        source = member.rest if member.has_ranges else member.path or pa.BufferReader(member.whole(MAX_WHOLE_BYTES))
        try:
            with pq.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False) as table:
                leaves = (table.schema.column(number) for number in range(len(table.schema)))
                names = [leaf.path for leaf in leaves if not leaf.max_repetition_level and not _holds_bytes(leaf)]
                if self._key(names) is None:
                    raise LexpairError(f"{file.name}, row 1: {self._lacking(names)}.")
                batches = table.iter_batches(256, columns=names, use_threads=False)
                yield from self.in_runs(enumerate((row for batch in batches for row in batch.to_pylist()), 1))
        except pa.ArrowException as error:
            raise LexpairError(f"{file.name} is not Parquet that can be read ({error}). Copy it again.") from None


def _holds_bytes(column: Any) -> bool:
    """Whether a Parquet column holds raw bytes, such as pictures or sounds."""
    return bool(column.physical_type == "BYTE_ARRAY" and column.logical_type.type == "NONE")


def _under_header(header: list[str], rows: Iterable[sheets.Row]) -> Iterator[Row]:
    header = [name.strip() for name in header]
    for line, cells in rows:
        if len(cells) > len(header) and any(map(str.strip, cells[len(header) :])):
            yield line, f"{len(cells)} cells under a header of {len(header)}; put the text in double quotes"
        elif any(map(str.strip, cells)) and cells != header:
            yield line, dict(zip(header, cells))

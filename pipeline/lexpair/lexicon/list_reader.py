"""A list of pairs as its author saved it: with a header or without, and with any other columns."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice, product
from pathlib import Path

import pandas as pd

from lexpair.errors import LexpairError, listing, printable
from lexpair.files import sheets
from lexpair.files.encoding import has_strays
from lexpair.lexicon import list_columns
from lexpair.lexicon.list_columns import Roles
from lexpair.lexicon.options import ListOptions

MAX_PAIRS = 5_000_000
MAX_COLUMNS = 1000
_SPACE = " "
_OMW_TAB = re.compile(rb"(?m)^[0-9]{8}-[nvasr]\t([\w-]+:)?lemma\t")
_HEAD_BYTES = 1 << 16
_OTHER_FORMATS = (".gz", ".bz2", ".xz", ".zst", ".zip", ".tar", ".tgz", ".json", ".jsonl", ".parquet", ".pdf", ".docx")


@dataclass
class ListTable:
    cells: pd.DataFrame
    """The user's columns. If read from a file, they hold text, have distinct titles, and are indexed by row number."""
    roles: Roles
    notes: list[str]
    """What was assumed or left out in reading."""
    label: str | None = None
    """The relation that a header like Word,Antonym gives to every pair."""


def list_of(pairs: pd.DataFrame | str | Path, options: Mapping[str, object]) -> ListTable:
    if isinstance(pairs, pd.DataFrame):
        return _list_of_frame(pairs, ListOptions.of(options))
    if not isinstance(pairs, str | Path):
        raise LexpairError(f"Give the pairs as a DataFrame or as the path of a file, not as a {type(pairs).__name__}.")
    return read_list(Path(pairs).expanduser(), printable(Path(pairs).name), ListOptions.of(options))


def _list_of_frame(frame: pd.DataFrame, options: ListOptions) -> ListTable:
    name, titles = "The list", [str(title) for title in frame.columns]
    if options.columns:
        titles = list_columns.named_columns(options.columns, len(titles), name)
    return ListTable(frame, list_columns.roles_of(titles, name), [])


def read_list(path: Path, name: str, options: ListOptions) -> ListTable:
    if name.lower().endswith(_OTHER_FORMATS):
        raise LexpairError(f"{name} cannot be read as a list of pairs. Give it unpacked, as CSV, TSV or xlsx.")
    cells, notes = _read_cells(path, name, options.encoding)
    named = list_columns.named_columns(options.columns, cells.shape[1], name) if options.columns else []
    label = None
    if list_columns.starts_with_header(cells, named):
        titles = cells.iloc[0].tolist()
        if not list_columns.names_both_words(titles):
            notes.append(f"Row {cells.index[0]} was taken for a header: {listing(filter(None, titles))}.")
        if not named and (places := list_columns.headword_places(cells)):
            named, label = list_columns.headword_columns(titles, places, name), titles[places[1]]
        named, cells = named or titles, cells.iloc[1:]
    elif named:
        titles = named
    else:
        titles = named = list_columns.usual_columns(cells)
        notes.append(_assumed(cells, titles, name))
    used = [place for place, title in enumerate(titles) if title or named[place] or (cells[place] != "").any()]
    cells = cells[used].set_axis(_distinct(titles[place] or f"column{place + 1}" for place in used), axis=1)
    return ListTable(cells, list_columns.roles_of([named[place] for place in used], name), notes, label)


def with_labels(table: ListTable, name: str) -> ListTable:
    """Find the relations in a list whose header has no title for them, or else note the columns that may hold them."""
    if "relation" in table.roles or table.label:
        return table
    titles = list(table.cells)
    others = [title for place, title in enumerate(titles) if place not in table.roles.values()]
    possible = [title for title in others if list_columns.may_hold_labels(table.cells[title])]
    certain = [title for title in possible if list_columns.names_relations(table.cells[title])]
    if len(certain) > 1:
        raise LexpairError(f"{name} has relations in the columns {listing(certain)}. Rename one of them relation.")
    if certain:
        note = f"The relations were read from the column “{certain[0]}”. If that is wrong, set --columns."
        return replace(table, roles=table.roles | {"relation": titles.index(certain[0])}, notes=[*table.notes, note])
    if possible:
        note = (
            "No column is called relation, so all pairs are studied as one group. If one of these columns holds the "
            f"relations, rename it or set --columns: {listing(possible)}."
        )
        return replace(table, notes=[*table.notes, note])
    return table


def _assumed(cells: pd.DataFrame, titles: list[str], name: str) -> str:
    """A note on how a headerless list was read. Raises unless most rows hold two words, since prose has commas too."""
    words = cells[[place for place, title in enumerate(titles) if title in ("word1", "word2")]]
    are_words = words.apply(lambda column: column.str.fullmatch(r"\S+")).all(axis=1)
    if "word2" not in titles or are_words.mean() < 0.5:
        raise LexpairError(
            f"{name} has no header, and most of its rows do not start with two single words. If it is a list of pairs, "
            "add the header word1,word2 or set --columns."
        )
    first = ", ".join(f"{title} “{cell}”" for title, cell in zip(titles, cells.iloc[0]) if title)
    return f"The list has no header, so row {cells.index[0]} was read as {first}. If that is wrong, set --columns."


def _distinct(titles: Iterable[str]) -> list[str]:
    """Make titles distinct by adding underscores to those that repeat."""
    found: dict[str, None] = {}
    for title in titles:
        while title in found:
            title += "_"
        found[title] = None
    return list(found)


def _read_cells(path: Path, name: str, encoding: str | None) -> tuple[pd.DataFrame, list[str]]:
    """The cells of the first sheet with a header, or else with pairs, and notes. Spaces separate as a last resort."""
    data = sheets.table_bytes(path, name)
    if _OMW_TAB.search(data[:_HEAD_BYTES]):
        raise LexpairError(
            f"{name} is a wordnet in the Open Multilingual Wordnet's tab format, which lexpair does not read. "
            "Give add-lexicon that wordnet's release in WN-LMF, such as omw-pt-2.0.tar.xz."
        )
    first_rows: tuple[sheets.IsHeader, ...] = (list_columns.names_both_words, sheets.has_two_cells)
    for is_first_row, separators in product(first_rows, (sheets.SEPARATORS, _SPACE)):
        every = dict(sheets.sheets_in(data, name, is_first_row, encoding, separators))
        for title, rows in every.items():
            if first := next(rows, None):
                rows = chain([first], rows)
                cells = _as_frame(_of_equal_length(rows, name) if separators == _SPACE else rows, name)
                return cells, _sheet_notes(title, list(every)) if title else _encoding_notes(data, encoding)
    if hidden := [title for title in every if title.endswith(sheets.HIDDEN)]:
        raise LexpairError(f"{name} has no pairs in a visible sheet. Unhide the one with the list: {listing(hidden)}.")
    raise LexpairError(f"{name} has no row with two words. Give a pair a row, in two columns.")


def _of_equal_length(rows: Iterator[sheets.Row], name: str) -> Iterator[sheets.Row]:
    """Require space-separated rows to be equally long. An empty cell or a two-word entry would shift columns unseen."""
    width = None
    for number, cells in rows:
        cells = [cell for cell in cells if cell]
        width = width or len(cells)
        if len(cells) != width:
            raise LexpairError(
                f"{name} is no list of pairs: line {number} has {len(cells)} parts, where the lines above have "
                f"{width}. Separate the columns with tabs or commas."
            )
        yield number, cells


def _as_frame(rows: Iterator[sheets.Row], name: str) -> pd.DataFrame:
    numbers: list[int] = []
    columns: list[list[str]] = []
    for number, cells in islice(rows, MAX_PAIRS + 1):
        if len(cells) != len(columns):
            if any(cells[MAX_COLUMNS:]):
                raise LexpairError(f"{name}, row {number}, has more than {MAX_COLUMNS:,} columns, which is the limit.")
            columns += [[""] * len(numbers) for _ in cells[len(columns) : MAX_COLUMNS]]
            cells = cells + [""] * (len(columns) - len(cells))
        numbers.append(number)
        for column, cell in zip(columns, cells):
            column.append(cell)
    if next(rows, None):
        raise LexpairError(f"{name} has more than {MAX_PAIRS:,} rows, which is the limit. Split it.")
    return pd.DataFrame({place: pd.array(column, "str") for place, column in enumerate(columns)}, index=numbers)


def _sheet_notes(read: str, every: list[str]) -> list[str]:
    others = [f"“{title}”" for title in every if title != read]
    return [f"Only the sheet “{read}” was read. Left out: {listing(others)}."] if others else []


def _encoding_notes(data: bytes, encoding: str | None) -> list[str]:
    if not has_strays(data, encoding):
        return []
    if encoding:
        return [f"Some of the list's bytes are not {encoding}. If words are garbled, change --encoding."]
    return ["The list is not UTF-8, and was read as Western European text. If words are garbled, set --encoding."]

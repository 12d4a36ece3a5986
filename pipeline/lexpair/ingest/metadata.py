"""A table of document ids and their fields: given with `--metadata`, or found among the texts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import chain, groupby, islice
from pathlib import Path
from unicodedata import normalize

from lexpair.errors import LexpairError, listing
from lexpair.files import sheets
from lexpair.files.members import HEAD_BYTES, Member, Wanted, opened
from lexpair.files.sources import stem_of, suffix_of
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.tables import has_text_column
from lexpair.ingest.inventory import Inventory, is_archive
from lexpair.tokens.batch import short_fields
from lexpair.tokens.documents import DocumentTable, as_columns

_COCA_SOURCES = ["id", "year", "genre", "subgenre", "source", "title"]
_NOW_SOURCES = ["id", "words", "date", "country", "source", "url", "title"]
_SHORT_DATE = re.compile(r"\d\d-\d\d-\d\d")
_ID_NAME = re.compile(r"(doc(ument)?|text|file)?(id|name)?")
_FILE_NAME = re.compile(r"file(name|path)?|path")
_SUFFIX = re.compile(r"\.[A-Za-z]{2,6}$")

_TABLE = re.compile(r".*\.(csv|tsv|xlsx|xlsm|xls|ods)", re.IGNORECASE)
_CALLED_METADATA = re.compile(r"(.*[/_ -])?(meta(data)?|sources)([_ -][^/]*)?\.(csv|tsv|txt|xlsx|xls|ods)", re.I)
_MOST_CANDIDATES, _ROWS_JUDGED = 20, 5000
_LONG_CELL = 200


@dataclass
class MetadataTable:
    name: str
    cells: list[sheets.Row]
    path: Path | None
    """The table's path on disk, or None if it is inside an archive."""
    is_given: bool = True
    """Whether the user named the table. If so, it is an error that it matches no document."""

    rows: dict[str, dict[str, str]] = field(default_factory=dict)
    """The fields by a document's id or file name. It is filled by `keyed_by`."""
    any_case: dict[str, dict[str, str]] = field(default_factory=dict)
    """The same by the keys in lower case, where that is not ambiguous."""

    def keyed_by(self, files: list[str]) -> "MetadataTable":
        """The table ready for use. Its key is a column of ids, or the column that names these files."""
        rows = _by_id(self.cells, self.name, {key.lower() for file in files for key in _keys_of(file)})
        spellings = Counter(map(str.lower, rows))
        any_case = {key.lower(): fields for key, fields in rows.items() if spellings[key.lower()] == 1}
        return replace(self, cells=[], rows=rows, any_case=any_case)

    def is_in(self, member: Member) -> bool:
        return member.path == self.path if self.path else member.name == self.name

    def fields_of(self, document: str, file: str) -> dict[str, str] | None:
        """The row for a document, matched by its id or else by its file."""
        if document != stem_of(file) and document in self.rows:
            return self.rows[document]
        keys = _keys_of(file)
        exact = (self.rows[key] for key in keys if key in self.rows)
        loose = (self.any_case[key] for key in map(str.lower, keys) if key in self.any_case)
        return next(chain(exact, loose), None)

    def applied_to(self, documents: DocumentTable) -> tuple[DocumentTable, int]:
        """The documents with the table's values in place of their own, and how many it has a row for."""
        rows = list(map(self.fields_of, documents.ids, documents.files))
        fields = dict(documents.fields)
        for title, values in as_columns([row or {} for row in rows]).items():
            for name in [name for name in documents.fields if name.lower() == title] or [title]:
                fields[name] = [given or own for given, own in zip(values, documents.field(name))]
        return replace(documents, fields=fields), len(rows) - rows.count(None)

    def no_match(self, documents: Iterable[str]) -> LexpairError:
        return LexpairError(
            f"{self.name}: none of its ids ({listing(self.rows, 3)}) is that of a document ({listing(documents, 3)}). "
            "Put the documents' ids or file names in a column called id or file."
        )


@lru_cache(maxsize=64)  # a file may hold many documents
def _keys_of(file: str) -> list[str]:
    """What a table may call a file: any tail of its path, with or without the suffix, the longest first."""
    parts = normalize("NFC", file).split("/")
    tails = ["/".join(parts[start:]) for start in range(len(parts))]
    return [*(key for tail in tails for key in (tail, _SUFFIX.sub("", tail))), stem_of(file)]


def read_metadata(path: Path, encoding: str | None = None) -> MetadataTable:
    path = path.expanduser()
    return MetadataTable(path.name, _rows(sheets.table_bytes(path, path.name), path.name, encoding), path.resolve())


def find_table(inventory: Inventory, may_be_table: Wanted, options: ReadOptions) -> MetadataTable | None:
    """Look among the input for a metadata table: one that lists the other files, or that has ids and no texts."""
    names = [name for name in inventory.all_names() if not is_archive(name)]
    if len(names) < 2:
        return None
    for member in islice(_candidates(inventory, may_be_table), _MOST_CANDIDATES):
        try:
            table = _as_metadata(member, [name for name in names if name != member.name], options)
        except LexpairError:
            if _CALLED_METADATA.fullmatch(member.name) and suffix_of(member.name) != ".txt":
                raise
        else:
            if table:
                return table
    return None


def _candidates(inventory: Inventory, may_be_table: Wanted) -> Iterator[Member]:
    """Yield the files that may be a metadata table, first those that are called so."""
    tables = [
        (source, name)
        for source, names in inventory.names.items()
        for name in names
        if (_TABLE.fullmatch(name) or _CALLED_METADATA.fullmatch(name)) and may_be_table(name)
    ]
    tables.sort(key=lambda table: not _CALLED_METADATA.fullmatch(table[1]))
    for (source, _), group in groupby(tables, lambda table: (table[0], bool(_CALLED_METADATA.fullmatch(table[1])))):
        wanted = {name for _, name in group}
        with opened(source, partial(_leads_to, wanted)) as (members, _):
            yield from islice(members, len(wanted))


def _leads_to(files: set[str], name: str) -> bool:
    return name in files or (is_archive(name) and any(file.startswith(f"{name}/") for file in files))


def _as_metadata(member: Member, files: list[str], options: ReadOptions) -> MetadataTable | None:
    def is_text(cells: list[str]) -> bool:
        return has_text_column(cells, options.text_field)

    is_workbook = suffix_of(member.name) in sheets.SPREADSHEETS
    if not is_workbook and len(member.head) >= HEAD_BYTES and sheets.find_header(File(member).head, is_text):
        return None
    rows = _rows(member.whole(sheets.MAX_BYTES), member.name, options.encoding)
    has_text, has_ids = is_text(rows[0][1]), _names_an_id(rows[0][1]) or "id" in map(sheets.column_name, rows[0][1])
    if suffix_of(member.name) == ".txt" and not has_ids:
        return None
    table = MetadataTable(member.name, rows, member.path, is_given=False).keyed_by(files)
    listed = sum(table.fields_of("", name) is not None for name in files)
    if has_text:  # then that column holds ids or titles, if the rows stand for the files
        return table if listed > (len(rows) - 1) / 2 else None
    is_prose = sum(max(map(len, cells)) > _LONG_CELL for _, cells in rows) > len(rows) / 2
    return table if listed or (has_ids and not is_prose) else None


def _rows(data: bytes, name: str, encoding: str | None) -> list[sheets.Row]:
    # A row that names an id column is certainly the header. Failing that, the first row with two cells is.
    for is_header in (_names_an_id, sheets.has_two_cells):
        for _, sheet in sheets.sheets_in(data, name, is_header, encoding):
            if rows := list(sheet):
                return rows
    raise LexpairError(f"{name} is not a table of a document id and further columns. Check its separator.")


def _by_id(rows: list[sheets.Row], name: str, file_keys: set[str]) -> dict[str, dict[str, str]]:
    header = rows[0][1]
    if _is_now_row(header):
        header = _NOW_SOURCES
    elif _is_coca_row(header):
        header = _COCA_SOURCES
    elif header[0].isdigit():
        raise LexpairError(f"{name} has no header row. Add one that names its columns, such as id,year,genre.")
    else:
        rows = rows[1:]
    first, *files = _key_columns(header, [cells for _, cells in rows], file_keys)
    names = ["" if column in (first, *files) else title.lower() for column, title in enumerate(header)]
    table: dict[str, dict[str, str]] = {}
    aliases = []
    for number, cells in rows:
        key, *paths = (_key(cells[column]) if column < len(cells) else "" for column in (first, *files))
        fields = short_fields(zip(names, cells))
        if header is _NOW_SOURCES and _SHORT_DATE.fullmatch(fields.get("date", "")):
            fields["date"] = f"20{fields['date']}"  # the corpus starts in 2010
        if key and table.setdefault(key, fields) != fields:
            raise LexpairError(f"{name}, row {number}: the id {key} is listed before with other values. Keep one.")
        # A row for novel.pdf also serves novel.docx.
        aliases += [(alias, fields) for alias in {*paths, *(_SUFFIX.sub("", path) for path in (key, *paths))} - {key}]
    uses = Counter(alias for alias, _ in aliases)
    return table | {alias: fields for alias, fields in aliases if alias and uses[alias] == 1 and alias not in table}


def _key_columns(header: list[str], rows: list[list[str]], file_keys: set[str]) -> list[int]:
    """The column of ids, and then those that name files. A table without ids is keyed by its file names."""
    titles = [sheets.column_name(title) for title in header]
    files = [column for column, title in enumerate(titles) if _FILE_NAME.fullmatch(title)]
    titled = [column for column, title in enumerate(header) if title]
    ids = [column for column, title in enumerate(titles) if title == "id"]
    ids = ids or [column for column in titled[:1] if _ID_NAME.fullmatch(titles[column])]

    if ids:  # then another key is rarely needed, and the table may be long
        rows = rows[:_ROWS_JUDGED]

    def files_named(column: int) -> int:
        keys = {_key(cells[column]).lower() for cells in rows if column < len(cells)}
        return sum(key in file_keys or _SUFFIX.sub("", key) in file_keys for key in keys)

    usual = [*ids[:1], *files] or titled[:1]
    best = max([*usual, *titled], key=files_named)
    if best in usual or not _names_files([cells[best] for cells in rows if best < len(cells)], files_named(best)):
        return usual
    return [*ids[:1], best, *files]


def _names_files(cells: list[str], named: int) -> bool:
    """A column may match a few files by chance, as years do 1990.txt. One of file names has suffixes, or no repeats."""
    cells = list(filter(None, cells))
    return all(map(_SUFFIX.search, cells)) or (len(set(cells)) == len(cells) and named > len(cells) / 2)


def _key(cell: str) -> str:
    return normalize("NFC", re.sub(r"^(##|@@|\./)", "", cell.replace("\\", "/")))


def _is_coca_row(cells: list[str]) -> bool:
    return re.match(r"\d+\t(18|19|20)\d\d\t[A-Za-z]", "\t".join(map(str.strip, cells))) is not None


def _is_now_row(cells: list[str]) -> bool:
    return re.match(r"\d+\t\d+\t(\d\d)?\d\d-\d\d-\d\d\t", "\t".join(map(str.strip, cells))) is not None


def _names_an_id(cells: list[str]) -> bool:
    first = sheets.column_name(next((cell for cell in cells if cell.strip()), ""))
    return sheets.has_two_cells(cells) and (
        _is_coca_row(cells) or _is_now_row(cells) or bool(first and _ID_NAME.fullmatch(first))
    )

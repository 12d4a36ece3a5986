"""A table of document ids and their fields: given with `--metadata`, or found among the texts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from lexpair.errors import LexpairError, listing
from lexpair.files import sheets
from lexpair.files.sources import HEAD_BYTES, Member, Source, opened, stem_of, suffix_of
from lexpair.formats.base import File, ReadOptions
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
_MOST_CANDIDATES = 20
_LONG_CELL = 200
_SEARCHED_TAR_BYTES = 64 << 20  # a tar has to be read through to learn its names


@dataclass
class MetadataTable:
    name: str
    rows: dict[str, dict[str, str]]
    path: Path | None
    """The table's path on disk, or None if it is inside an archive."""
    is_given: bool = True
    """Whether the user named the table. If so, it is an error that it matches no document."""

    def is_in(self, member: Member) -> bool:
        return member.path == self.path if self.path else member.name == self.name

    def fields_of(self, document: str, file: str) -> dict[str, str] | None:
        """The row for a document, matched by its id or by any tail of its file's path, with or without the suffix."""
        if document != stem_of(file) and document in self.rows:
            return self.rows[document]
        parts = normalize("NFC", file).split("/")
        for start in range(len(parts)):
            path = "/".join(parts[start:])
            for key in (path, _SUFFIX.sub("", path)):
                if key in self.rows:
                    return self.rows[key]
        return self.rows.get(stem_of(file))

    def applied_to(self, documents: DocumentTable) -> tuple[DocumentTable, int]:
        """The documents with the table's values in place of their own, and how many it has a row for."""
        rows = list(map(self.fields_of, documents.ids, documents.files))
        fields = {
            name: [given or own for given, own in zip(values, documents.field(name))]
            for name, values in as_columns([row or {} for row in rows]).items()
        }
        return replace(documents, fields=documents.fields | fields), len(rows) - rows.count(None)

    def no_match(self, documents: list[str]) -> LexpairError:
        return LexpairError(
            f"{self.name}: none of its ids ({listing(self.rows, 3)}) is that of a document ({listing(documents, 3)}). "
            "Put the documents' ids or file names in its first column."
        )


def read_metadata(path: Path, encoding: str | None = None) -> MetadataTable:
    path = path.expanduser()
    rows = _rows(sheets.table_bytes(path, path.name), path.name, encoding)
    return MetadataTable(path.name, _by_id(rows, path.name), path.resolve())


def find_table(sources: Sequence[Source], options: ReadOptions) -> MetadataTable | None:
    """Look among the input for a metadata table: one that lists the other files, or that has ids and no texts."""
    names = [source.name for source in sources]
    for member in islice(_candidates(sources, names), _MOST_CANDIDATES):
        try:
            table = _as_metadata(member, names, options)
        except LexpairError:
            if _CALLED_METADATA.fullmatch(member.name) and suffix_of(member.name) != ".txt":
                raise
        else:
            if table:
                return table
    return None


def _candidates(sources: Sequence[Source], names: list[str]) -> Iterator[Member]:
    """Yield the files that may be a metadata table. The names in any archive that is searched are added to `names`."""

    def is_candidate(name: str) -> bool:
        return bool(_TABLE.fullmatch(name) or _CALLED_METADATA.fullmatch(name)) and not re.search(r"/\.|~\$", name)

    def note(name: str) -> bool:
        names.append(name)
        return False

    for source in sorted(sources, key=lambda source: not _CALLED_METADATA.fullmatch(source.name)):
        suffix = suffix_of(source.name)
        is_archive = suffix == ".zip" or (suffix in (".tar", ".tgz") and source.size < _SEARCHED_TAR_BYTES)
        if is_archive:
            listed = len(names)
            with opened(source, note) as (members, _):
                next(members, None)
            if len(names) - listed + len(sources) < 3 or not any(map(is_candidate, names[listed:])):
                continue
        if is_archive or (len(sources) > 1 and is_candidate(source.name)):
            with opened(source, is_candidate) as (members, _):
                yield from members


def _as_metadata(member: Member, names: list[str], options: ReadOptions) -> MetadataTable | None:
    def is_text(cells: list[str]) -> bool:
        return sheets.column_name(options.text_field) in map(sheets.column_name, cells)

    is_workbook = suffix_of(member.name) in sheets.SPREADSHEETS
    if not is_workbook and len(member.head) >= HEAD_BYTES and sheets.find_header(File(member).head, is_text):
        return None
    rows = _rows(member.whole(sheets.MAX_BYTES), member.name, options.encoding)
    has_text, has_ids = is_text(rows[0][1]), _names_an_id(rows[0][1]) or "id" in map(sheets.column_name, rows[0][1])
    if suffix_of(member.name) == ".txt" and not has_ids:
        return None
    table = MetadataTable(member.name, _by_id(rows, member.name), member.path, is_given=False)
    listed = sum(table.fields_of("", name) is not None for name in names if not member.name.endswith(name))
    if has_text:  # then that column holds ids or titles, if the rows stand for the files
        return table if listed > (len(rows) - 1) / 2 else None
    is_prose = sum(max(map(len, cells)) > _LONG_CELL for _, cells in rows) > len(rows) / 2
    return table if listed or (has_ids and not is_prose) else None


def _rows(data: bytes, name: str, encoding: str | None) -> list[sheets.Row]:
    # A row that names an id column is certainly the header. Failing that, the first row with two cells is.
    for is_header in (_names_an_id, _has_two_cells):
        for _, sheet in sheets.sheets_in(data, name, is_header, encoding):
            if rows := list(sheet):
                return rows
    raise LexpairError(f"{name} is not a table of a document id and further columns. Check its separator.")


def _by_id(rows: list[sheets.Row], name: str) -> dict[str, dict[str, str]]:
    header = rows[0][1]
    if _is_now_row(header):
        header = _NOW_SOURCES
    elif _is_coca_row(header):
        header = _COCA_SOURCES
    elif header[0].isdigit():
        raise LexpairError(f"{name} has no header row. Add one that names its columns, such as id,year,genre.")
    else:
        rows = rows[1:]
    titles = [sheets.column_name(title) for title in header]
    files = [column for column, title in enumerate(titles) if _FILE_NAME.fullmatch(title)]
    ids = [column for column, title in enumerate(titles) if title == "id"]
    titled = [column for column, title in enumerate(header) if title]
    first = (ids or [column for column in titled[:1] if _ID_NAME.fullmatch(titles[column])] or files or titled)[0]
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


def _key(cell: str) -> str:
    return normalize("NFC", re.sub(r"^(##|@@|\./)", "", cell.replace("\\", "/")))


def _is_coca_row(cells: list[str]) -> bool:
    return re.match(r"\d+\t(18|19|20)\d\d\t[A-Za-z]", "\t".join(map(str.strip, cells))) is not None


def _is_now_row(cells: list[str]) -> bool:
    return re.match(r"\d+\t\d+\t(\d\d)?\d\d-\d\d-\d\d\t", "\t".join(map(str.strip, cells))) is not None


def _has_two_cells(cells: list[str]) -> bool:
    return sum(bool(cell.strip()) for cell in cells) >= 2


def _names_an_id(cells: list[str]) -> bool:
    first = sheets.column_name(next((cell for cell in cells if cell.strip()), ""))
    return _has_two_cells(cells) and (
        _is_coca_row(cells) or _is_now_row(cells) or bool(first and _ID_NAME.fullmatch(first))
    )

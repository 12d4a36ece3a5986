"""Which files to read, and as what."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lexpair.errors import LexpairError, listing
from lexpair.files.encoding import is_another_encoding
from lexpair.files.sources import (
    Given,
    InputError,
    Member,
    Source,
    UnreadableError,
    is_clutter,
    opened,
    sources_of,
    suffix_of,
)
from lexpair.formats.base import SAMPLE_BYTES, File, Format, ReadOptions
from lexpair.formats.bnc import Bnc
from lexpair.formats.conllu import Conllu
from lexpair.formats.documents.kinds import DOCUMENTS, foreign_format
from lexpair.formats.json_rows import Json, JsonLines
from lexpair.formats.markup import is_plainly_prose
from lexpair.formats.raw import PlainText
from lexpair.formats.tables import Csv, Parquet, Workbook
from lexpair.formats.tagged import Tagged
from lexpair.formats.token_xml import TokenXml
from lexpair.formats.vrt import Vertical
from lexpair.formats.wlp import Wlp, refuse_other_downloads
from lexpair.ingest.metadata import MetadataTable, find_table

# In the order in which they are tried.
_BINARY: list[type[Format]] = [Parquet, Workbook, *DOCUMENTS]
_TEXTUAL: list[type[Format]] = [Json, JsonLines, Conllu, Bnc, TokenXml, Wlp, Vertical, Csv, Tagged, PlainText]
FORMATS = {kind.name: kind for kind in _BINARY + _TEXTUAL}
_SURVEY_FILES, _SURVEY_BYTES = 100, 16 << 20
_FEW_LINES = 50
_PDF_ZIP_OR_PARQUET = (b"%PDF-", b"PK\x03\x04", b"PAR1")
_CONTROLS = bytes([*range(0, 9), *range(14, 26), *range(28, 32)])
_JUDGED_CHARS, _MOST_CONTROLS = 8192, 0.02
_TWO_WORDS = re.compile(r"""\s*["“‘'(]?[^\s,;"{\[#]+[,;]? [^\t\n]{0,80}+(?!\t)""")
_PICTURE = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!DOCTYPE )?<?svg\b")


class Skip(Exception):
    """A file that is no part of the corpus. The argument says why."""


@dataclass(frozen=True)
class Plan:
    """How to read the files under one path, as a look at its first few suggests."""

    options: ReadOptions
    kind: type[Format]
    is_seen: bool
    """Whether any surveyed file looks like `kind`. If none does, --format applies to all files."""
    example: Format | None
    """The layout of the largest file seen. It serves for files too short to show their own."""
    table: MetadataTable | None

    def layout_of(self, member: Member) -> tuple[File, Format]:
        """Raises `Skip` for what is no part of the corpus, and a `LexpairError` for a part that cannot be read."""
        file, kind = _identify(member, self.options, self.table)
        if self.options.format and (member.named or kind is self.kind or not self.is_seen):
            kind = self.kind
        elif self.options.format or (kind.is_raw and not self.kind.is_raw):
            raise Skip(f"looks like {kind.name}, not {self.kind.name}")
        elif kind is not self.kind and not (kind.is_raw and self.kind.is_raw):
            raise _mixed({self.kind: "the first files", kind: file.name})
        elif kind.is_raw and member.twin:
            raise Skip(f"taken for the same text as {member.twin}")
        try:
            return file, _layout(file, kind, self.options)
        except LexpairError:
            if isinstance(self.example, kind) and not kind.is_raw and len(file.sample) < _FEW_LINES:
                return file, self.example
            raise


Planned = Sequence[tuple[Source, Plan]]


def plan(paths: Given | Iterable[Given], options: ReadOptions, table: MetadataTable | None = None) -> Planned:
    """Every file under the paths, once. Unless a metadata table is given, one is looked for among them."""
    if options.format and options.format not in FORMATS:
        raise LexpairError(f"There is no --format {options.format}. The formats are: {listing(sorted(FORMATS), 30)}.")
    found = sources_of(paths)
    table = table or find_table([source for sources in found for source in sources], options)
    planned: dict[Path, tuple[Source, Plan]] = {}
    for sources in found:
        surveyed = _survey(sources, options, table)
        for source in sources:
            planned.setdefault(source.path, (source, surveyed))
    return list(planned.values())


def table_of(planned: Planned) -> MetadataTable | None:
    return planned[0][1].table


def _survey(sources: list[Source], options: ReadOptions, table: MetadataTable | None) -> Plan:
    files = _first_files(sources, options, table)
    sizes: Counter[type[Format]] = Counter()
    for file, kind in files:
        sizes[kind] += len(file.member.head)
    annotated = [kind for kind in sizes if not kind.is_raw]
    if options.format:
        chosen = FORMATS[options.format]
    elif len(annotated) > 1 or (annotated and sizes[annotated[0]] < sizes.total() / 4):
        raise _mixed({kind: file.name for file, kind in reversed(files)})
    elif annotated:
        chosen = annotated[0]
    else:
        chosen = max(sizes, key=lambda kind: sizes[kind], default=PlainText)
    candidates, example = [file for file, kind in files if kind is chosen], None
    if candidates and not chosen.is_raw:
        with suppress(LexpairError):  # it is raised again when that file is read
            example = _layout(max(candidates, key=lambda file: len(file.member.head)), chosen, options)
    return Plan(options, chosen, bool(candidates), example, table)


def _first_files(
    sources: list[Source], options: ReadOptions, table: MetadataTable | None
) -> list[tuple[File, type[Format]]]:
    files: list[tuple[File, type[Format]]] = []
    size = 0
    for source in sources:
        with opened(source) as (members, position):
            for member in members:
                try:
                    files.append(_identify(member, options, table))
                except (Skip, LexpairError):
                    continue
                size += len(member.head)
                if len(files) >= _SURVEY_FILES or max(size, position()) > _SURVEY_BYTES:
                    return files
    return files


def _identify(member: Member, options: ReadOptions, table: MetadataTable | None) -> tuple[File, type[Format]]:
    if table and table.is_in(member):
        raise Skip("the metadata table")
    if not member.named and is_clutter(member.name):
        raise Skip("not corpus text, by its name")
    file = File(member, options.encoding)
    if _is_empty(file):
        raise UnreadableError("empty. Check that it was saved whole") if member.named else Skip("empty")
    for kind in _BINARY:
        if kind.recognises(file):
            return file, kind
    if foreign := foreign_format(member.name):
        raise UnreadableError(". ".join(foreign))
    if _is_binary(file):
        if member.named or suffix_of(member.name) in (".txt", ".csv", ".tsv"):  # it may be UTF-16 without its mark
            raise UnreadableError("binary, not text. Save it as plain text, or name its --encoding")
        raise Skip("binary, not text")
    if file.starts_with_strays and file.read_as == "utf-8" and is_another_encoding(member.head, options.encoding):
        raise LexpairError(
            f"{member.name}: over a quarter of its tokens are not UTF-8. "
            "Name its encoding, e.g. --encoding cp1251 or --encoding latin-1"
        )
    if suffix_of(member.name) == ".txt" and _TWO_WORDS.match(file.head) and is_plainly_prose(file.head):
        return file, PlainText  # asking every format would take longer than tagging a short text
    if Csv.has_prose_under(file, options.text_field):
        return file, Csv
    return file, next(kind for kind in _TEXTUAL if kind.recognises(file))


def _is_empty(file: File) -> bool:
    head = file.member.head
    if head.startswith(_PDF_ZIP_OR_PARQUET):  # decoding such a file would take several times as long as reading it
        return False
    return (not file.head or file.head.isspace()) and not head[SAMPLE_BYTES:].strip()


def _is_binary(file: File) -> bool:
    start = file.head[:_JUDGED_CHARS].encode(errors="replace")
    controls = len(start) - len(start.translate(None, _CONTROLS))
    if controls > _MOST_CONTROLS * len(start):
        return not Wlp.recognises(file)  # its files have runs of NULs
    return _PICTURE.match(file.head) is not None


def _layout(file: File, kind: type[Format], options: ReadOptions) -> Format:
    if kind is Wlp or (kind is PlainText and not file.head[:1].isupper()):
        refuse_other_downloads(file)
    return kind.of(file, options)


def _mixed(examples: dict[type[Format], str]) -> InputError:
    annotated = [kind for kind in examples if not kind.is_raw]
    if len(annotated) == 1:
        (odd,) = annotated
        return InputError(
            f"{examples[odd]} is annotated ({odd.name}), but lies among raw texts, which may hold the same text. "
            f"Move it out to read the raw texts, or read only such files with --format {odd.name}."
        )
    found = listing(f"{kind.name} ({examples[kind]})" for kind in annotated)
    return InputError(
        f"These files are in more than one format, and may hold the same texts twice: {found}. "
        "Choose one with --format, and the others are skipped."
    )

"""The format of a file, by its content."""

import re
from dataclasses import replace

from lexpair.errors import LexpairError
from lexpair.files.encoding import is_another_encoding
from lexpair.files.faults import UnreadableError
from lexpair.files.members import Member
from lexpair.files.sources import suffix_of
from lexpair.formats.base import SAMPLE_BYTES, File, Format, ReadOptions
from lexpair.formats.bnc import Bnc
from lexpair.formats.conllu import Conllu
from lexpair.formats.documents.kinds import DOCUMENTS, foreign_format
from lexpair.formats.json_rows import Json, JsonLines
from lexpair.formats.markup import is_plainly_prose
from lexpair.formats.news.text import NewsText
from lexpair.formats.raw import PlainText, Raw
from lexpair.formats.tables import Csv, Parquet, Workbook
from lexpair.formats.tagged import Tagged
from lexpair.formats.token_xml import TokenXml
from lexpair.formats.vrt import Vertical
from lexpair.formats.wiki import Wiki
from lexpair.formats.wlp import Wlp, refuse_other_downloads
from lexpair.ingest.names import may_be_a_table
from lexpair.ingest.notes import Skip

# In the order in which they are tried.
_BINARY: list[type[Format]] = [Parquet, Workbook, *DOCUMENTS]
_TEXTUAL: list[type[Format]] = [Json, JsonLines, Wiki, Conllu, Bnc, TokenXml, Wlp, Vertical, Csv, Tagged, PlainText]
FORMATS = {kind.name: kind for kind in _BINARY + _TEXTUAL} | {NewsText.name: NewsText}
_OF_ROWS = (".csv", ".tsv")  # a cell may hold an article with all its fields
_PDF_ZIP_OR_PARQUET = (b"%PDF-", b"PK\x03\x04", b"PAR1")
_CONTROLS = bytes([*range(0, 9), *range(14, 26), *range(28, 32)])
_JUDGED_CHARS, _MOST_CONTROLS = 8192, 0.02
_TWO_WORDS = re.compile(r"""\s*["“‘'(]?[^\s,;"{\[#]+[,;]? [^\t\n]{0,80}+(?!\t)""")
_PICTURE = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!DOCTYPE )?<?svg\b")
_WORDS_IN_A_ROW = re.compile(r"(?<!\S)[^\W\d]+[,;:]? [^\W\d]+[,;:]? [^\W\d]|[\u2e80-\ud7ff]{8}")


def identify(member: Member, options: ReadOptions) -> tuple[File, type[Format]]:
    """Raises `Skip` for a file that holds no text, and a `LexpairError` for one that cannot be read."""
    file = File(member, options.encoding)
    if _is_empty(file):
        raise UnreadableError("empty. Check that it was saved whole") if member.named else Skip("empty")
    if not member.named and may_be_a_table(member.name) and not holds_prose(file.head):
        raise Skip("a table that comes with the corpus")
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
    if NewsText.recognises(file) and suffix_of(member.name) not in _OF_ROWS:
        return file, NewsText
    if suffix_of(member.name) == ".txt" and _TWO_WORDS.match(file.head) and is_plainly_prose(file.head):
        return file, PlainText  # asking every format would take longer than tagging a short text
    if Csv.has_prose_under(file, options.text_field):
        return file, Csv
    return file, next(kind for kind in _TEXTUAL if kind.recognises(file))


def holds_prose(text: str) -> bool:
    """Whether most of a text's start is in lines that have words in a row, and no columns."""
    lines = [line.strip() for line in text[:_JUDGED_CHARS].split("\n")]
    prose = [line for line in lines if "\t" not in line and _WORDS_IN_A_ROW.search(line)]
    return sum(map(len, prose)) > sum(map(len, lines)) / 2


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


def layout_as(file: File, kind: type[Format], options: ReadOptions) -> Format:
    if kind is Wlp or (kind is PlainText and not file.head[:1].isupper()):
        refuse_other_downloads(file)
    layout = kind.of(file, options)
    return replace(layout, parse=True) if options.parse and isinstance(layout, Raw) else layout

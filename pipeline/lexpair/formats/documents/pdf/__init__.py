"""PDF. Its positioned letters are grouped into lines, headers and footers are dropped, and paragraphs are found."""

from lexpair.errors import listing
from lexpair.files.faults import UnreadableError
from lexpair.formats.documents.pdf.flow import joined
from lexpair.formats.documents.pdf.furniture import without_furniture
from lexpair.formats.documents.pdf.ligatures import with_ligatures
from lexpair.formats.documents.pdf.lines import Line, lines_by_page, with_pictures
from lexpair.formats.documents.pdf.news import articles_on
from lexpair.formats.documents.pdf.paragraphs import paragraphs_of
from lexpair.formats.documents.running_text import RunningText
from lexpair.output.numbers import plural

_TEXT_PAGE_SHARE = 1 / 3
"""With text on fewer of its pages, a file is a scan that has a cover sheet."""
_LETTER_SHARE = 0.4
_OCR = "To read them, run OCR on the file first, e.g. with OCRmyPDF"


def read(data: bytes) -> RunningText:
    printed = lines_by_page(data)
    pages = without_furniture(printed)
    _refuse_scan(pages)
    lines = [line for page in pages for line in page]
    paragraphs, unreadable = with_ligatures([paragraph.text() for paragraph in joined(paragraphs_of(lines))])
    text = "".join(paragraphs)
    if sum(map(str.isalpha, text)) < _LETTER_SHARE * len(text):
        raise UnreadableError("a PDF that gives mostly symbols or numbers. If it shows words, run OCR on it first")
    left_out = []
    if scanned := with_pictures(data, [number for number, page in enumerate(pages) if not page]):
        numbers = listing([str(number + 1) for number in scanned])
        left_out.append(
            (f"{plural(len(scanned), 'page')} ({numbers})", f"scans or pictures, with no text layer. {_OCR}")
        )
    if unreadable:
        left_out.append((plural(unreadable, "word"), f"the font does not say what all the letters are. {_OCR}"))
    return RunningText(paragraphs, parts_left_out=left_out, articles=articles_on(printed, pages))


def _refuse_scan(pages: list[list[Line]]) -> None:
    with_text = sum(map(bool, pages))
    if not with_text:
        raise UnreadableError("a scan, with no text layer. Run OCR on it first, e.g. with OCRmyPDF")
    if with_text < _TEXT_PAGE_SHARE * len(pages):
        raise UnreadableError(
            f"mostly a scan, with text on {with_text} of {len(pages)} pages. Run OCR on it first, e.g. with OCRmyPDF"
        )

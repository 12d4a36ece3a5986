"""Cutting a file of lines into pieces: between documents where possible, else between sentences."""

import re
from collections.abc import Iterator

from lexpair.errors import LexpairError
from lexpair.files.byte_ranges import ByteRange
from lexpair.files.members import HEAD_BYTES
from lexpair.formats.base import File
from lexpair.tokens.pieces import Piece

MAX_SENTENCE_BYTES = 16 << 20
_WINDOW, _LONGEST_MATCH = 1 << 18, 1024
_MOST_GROWTH = 3  # a byte of another encoding takes at most so many in UTF-8

Pattern = re.Pattern[bytes]


def cut_lines(file: File, size: int, document: Pattern | None, sentence: Pattern) -> Iterator[Piece]:
    """Pieces of about `size` bytes, whose content is a `ByteRange` of whole lines.

    A piece may start just after the newline with which `document` begins, or at the end of a match of `sentence`.
    """
    if len(file.member.head) < HEAD_BYTES:  # the head is the whole file, which needs no larger buffer
        size = min(size, _MOST_GROWTH * len(file.member.head) + 1)
    supply, left = file.supply(), 0
    first, continues = True, False
    while True:
        room = max(size, 2 * left)
        ahead = supply.ahead(room)
        is_last = len(ahead) < room
        cut, inside_document = (len(ahead), True) if is_last else _place_to_cut(ahead, document, sentence, continues)
        left = len(ahead) - cut
        if inside_document and left > MAX_SENTENCE_BYTES:
            raise LexpairError(
                f"{file.name} has a line or a sentence of more than {MAX_SENTENCE_BYTES >> 20} MB, which is the limit. "
                "Check --format, and that its sentences are marked."
            )
        supply.take(cut)
        if cut:
            yield Piece(file.name, ahead[:cut], cut, first, continues)
            first, continues = False, inside_document
        if is_last:
            return


def _place_to_cut(ahead: ByteRange, document: Pattern | None, sentence: Pattern, continues: bool) -> tuple[int, bool]:
    """The offset of the last possible cut, or 0 if there is none, and whether it lies inside a document."""
    # A file that has shown no document for a whole piece is searched for one only near the end.
    start = max(0, len(ahead) - _WINDOW) if continues else 0
    if document and (found := _last(document, ahead, start)):
        return found.start + 1, False
    found = _last(sentence, ahead, 0)
    return found.stop if found else 0, True


def _last(pattern: Pattern, ahead: ByteRange, start: int) -> range | None:
    for stop in range(len(ahead), start, -_WINDOW):
        begin = max(start, stop - _WINDOW)
        seen = max(0, begin - 1)  # a pattern may look behind
        if matches := list(pattern.finditer(ahead[seen : stop + _LONGEST_MATCH].read(), begin - seen)):
            return range(seen + matches[-1].start(), seen + matches[-1].end())
    return None

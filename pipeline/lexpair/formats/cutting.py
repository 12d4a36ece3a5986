"""Cutting a file of lines into pieces: between documents where possible, else between sentences."""

import re
from collections.abc import Iterator

import numpy as np

from lexpair.errors import LexpairError
from lexpair.files.encoding import HEAD_BYTES
from lexpair.files.streams import fill
from lexpair.formats.base import File
from lexpair.native.arrays import Array
from lexpair.native.kernels import PADDING
from lexpair.tokens.pieces import Piece

MAX_SENTENCE_BYTES = 16 << 20
_WINDOW = 1 << 18

Pattern = re.Pattern[bytes]


def cut_lines(file: File, size: int, document: Pattern | None, sentence: Pattern) -> Iterator[Piece]:
    """Pieces of about `size` bytes, each ending in a newline and padded for the scanner.

    A piece may start just after the newline with which `document` begins, or at the end of a match of `sentence`.
    """
    stream, carried = file.utf8(), np.empty(0, np.uint8)
    first, continues = True, False
    small = len(file.member.head) < HEAD_BYTES
    while True:
        room = max(min(size, 3 * len(file.member.head) + 1) if small else size, 2 * len(carried))
        buffer = np.empty(room + PADDING + 1, np.uint8)
        buffer[: len(carried)] = carried
        end = len(carried) + fill(stream, buffer.data[len(carried) : room])
        between_documents = None
        if end < room:
            cut = end
        else:
            # A file that has shown no document for a whole piece is searched for one only near the end.
            between_documents = document and _last(document, buffer, max(0, end - _WINDOW) * continues, end)
            between_sentences = None if between_documents else _last(sentence, buffer, 0, end)
            cut = (
                between_documents.start() + 1
                if between_documents
                else between_sentences.end()
                if between_sentences
                else 0
            )
        if end - cut > MAX_SENTENCE_BYTES and not between_documents:
            raise LexpairError(
                f"{file.name} has a line or a sentence of more than {MAX_SENTENCE_BYTES >> 20} MB, which is the limit. "
                "Check --format, and that its sentences are marked."
            )
        carried = buffer[cut:end].copy()
        if cut:
            buffer[cut] = 10
            cut += int(buffer[cut - 1] != 10)
            buffer[cut : cut + PADDING] = 0
            yield Piece(file.name, buffer[: cut + PADDING], cut, first, continues)
            first, continues = False, not between_documents
        if end < room:
            return


def _last(pattern: Pattern, buffer: Array, start: int, end: int) -> re.Match[bytes] | None:
    for stop in range(end, start, -_WINDOW):
        if matches := list(pattern.finditer(buffer.data, max(start, stop - _WINDOW), min(end, stop + 1024))):
            return matches[-1]
    return None

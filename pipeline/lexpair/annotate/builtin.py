"""The built-in annotator. All but sentencex and a little bookkeeping runs without the GIL."""

from collections.abc import Sequence

import numpy as np

from lexpair.annotate import tagger
from lexpair.annotate.evidence import evidence_of
from lexpair.annotate.model import built_in_model
from lexpair.annotate.sentences import sentence_a_line
from lexpair.annotate.tables import ChunkTable, FormTable, TypeTable
from lexpair.annotate.web_rows import judge_rows
from lexpair.native.arrays import Array, distinct, offsets_of
from lexpair.native.kernels import kernel
from lexpair.tokens.batch import Batch
from lexpair.tokens.chunks import find_chunks
from lexpair.tokens.pieces import Piece, Reader, Texts
from lexpair.version import __version__

_CHUNK_BYTES_A_TYPE = 64  # so many bytes of chunks count as one type


class Annotator(Reader):
    name = f"lexpair {__version__} built-in"
    serves_threads = True

    def __init__(self) -> None:
        self._chunks, self._forms, self._types = ChunkTable(), FormTable(), TypeTable()

    def remembered(self) -> int:
        """The cache's size in types. Chunks count too, since a table of numbers has many chunks and few types."""
        return max(len(self._types.types), self._chunks.bytes // _CHUNK_BYTES_A_TYPE)

    def read(self, pieces: Sequence[Piece]) -> Batch:
        documents, texts, _, are_rows = Texts.join([piece.content for piece in pieces])
        prose = sentence_a_line(texts)
        starts, lengths, line_starts = find_chunks(prose.data, prose.size)
        line_starts = distinct(line_starts)
        first_sentences = line_starts.searchsorted(starts.searchsorted(prose.starts))
        chunks, parts, spellings = self._chunks.look_up(prose.data, starts, lengths)

        forms, spaces = np.empty(prose.size, np.int32), np.empty(prose.size, np.uint8)
        _expand(chunks, *parts, line_starts, forms, spaces)
        forms, spaces = forms[: line_starts[-1]], spaces[: line_starts[-1]]
        features, votes, descriptions = self._forms.look_up(spellings)

        if any(are_rows):
            bounds = np.append(first_sentences, len(line_starts) - 1)
            is_kept = judge_rows(pieces, texts, prose, evidence_of(forms, spaces, line_starts[bounds], descriptions))
            if not is_kept.all():
                kept_tokens, line_starts, first_sentences = _only(is_kept, bounds, line_starts)
                forms, spaces = forms[kept_tokens], spaces[kept_tokens]
                documents = documents.take(np.flatnonzero(is_kept).tolist())
        documents = documents.starting_at(first_sentences.tolist())

        labels = np.empty(len(forms), np.uint8)
        tagger.decode(forms, line_starts, features, votes, built_in_model().context, labels)
        return Batch(*self._types.look_up(spellings, forms, labels), spaces, line_starts, documents)


def _only(is_kept: Array, bounds: Array, line_starts: Array) -> tuple[Array, Array, Array]:
    """A mask of the kept texts' tokens, and their new `line_starts` and first sentences. `bounds` counts sentences."""
    sentences, lengths = np.diff(bounds), np.diff(line_starts)
    kept_lines = np.repeat(is_kept, sentences)
    new_starts = offsets_of(lengths[kept_lines]).astype(line_starts.dtype)
    return np.repeat(kept_lines, lengths), new_starts, offsets_of(sentences[is_kept])[:-1]


@kernel
def _expand(chunks: Array, offsets: Array, chunk_forms: Array, line_starts: Array, forms: Array, spaces: Array) -> None:
    """Replace each chunk by its forms, and make `line_starts` count forms instead of chunks."""
    count = first = 0
    for line in range(1, len(line_starts)):
        for chunk in chunks[first : line_starts[line]]:
            for place in range(offsets[chunk], offsets[chunk + 1]):
                forms[count], spaces[count] = chunk_forms[place], 0
                count += 1
            spaces[count - 1] = 1
        first, line_starts[line] = line_starts[line], count

"""`lexpair annotate`: raw text to CoNLL-U that `add` reads to the same study."""

import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import xopen

from lexpair.errors import LexpairError
from lexpair.files.sources import Given
from lexpair.formats.base import ReadOptions
from lexpair.ingest.planning import plan
from lexpair.ingest.reading import read_all
from lexpair.ingest.report import make_report
from lexpair.ingest.rows import Report
from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel, step
from lexpair.native.strings import Strings
from lexpair.parallel import Compute
from lexpair.progress import Progress, silent
from lexpair.tokens.batch import NO_HEAD, Arcs, Batch

_TEXT, _NO_ARC, _SPACED, _GLUED = (
    np.frombuffer(text, np.uint8) for text in (b"# text = ", b"_\t_\t_\t", b"_\n", b"SpaceAfter=No\n")
)
_NEWLINE, _SPACE, _ZERO = b"\n 0"
_MAX_DIGITS = 10


def annotate(
    paths: Sequence[Given], output: Path, options: ReadOptions, compute: Compute, progress: Progress = silent
) -> Report:
    """Write the file whole or not at all, and return the report."""
    planned = plan(paths, options)
    for source, how in planned:
        if not how.kind.is_raw:
            raise LexpairError(f"{source.name} is already annotated ({how.kind.name}). Give it to `lexpair add`.")
        if source.path == output.resolve():
            raise LexpairError(f"{output} is also an input, and would be overwritten. Choose another name after -o.")
    if not output.parent.is_dir():
        raise LexpairError(f"The folder {output.parent} does not exist. Create it, or choose another name after -o.")
    with tempfile.TemporaryDirectory(prefix=".lexpair-", dir=output.resolve().parent) as name:
        folder = Path(name)
        parts, notes = read_all(planned, partial(_write_part, folder), folder, compute, progress)
        report = make_report(notes)
        with xopen.xopen(folder / f"whole-{output.name}", "wb", threads=0) as whole:
            numbers = count(1)
            for part in parts:
                whole.write(_with_ids(part.read_bytes(), numbers))
                part.unlink()
        (folder / f"whole-{output.name}").replace(output)
    return report


def _with_ids(part: bytes, numbers: Iterator[int]) -> bytes:
    """Add `# sent_id` lines to a part. Parts are written in parallel, so they can be numbered only when joined."""
    before, *sentences = (b"\n" + part).split(b"\n# text = ")
    numbered = (b"\n# sent_id = %d\n# text = %b" % (next(numbers), sentence) for sentence in sentences)
    return b"".join([before, *numbered]).removeprefix(b"\n")


def _write_part(folder: Path, batch: Batch, name: str) -> Path:
    text, starts = _spelt(batch)
    ends = [*batch.documents.first_sentences[1:], -1]
    with (folder / name).open("wb") as file:
        for document, end in zip(batch.documents, ends):
            if not document.continued:
                fields = "".join(f"# meta::{key} = {value}\n" for key, value in document.metadata.items())
                file.write(f"# newdoc id = {' '.join(document.id.split())}\n{fields}".encode())
            file.write(text[starts[document.first_sentence] : starts[end]].data)
    return folder / name


def _spelt(batch: Batch) -> tuple[Array, Array]:
    """The batch as CoNLL-U bytes, and the offset of each sentence and of the end. Each type's row is formatted once."""
    types = batch.types
    is_used = np.zeros(len(types), bool)
    is_used[batch.tokens] = True
    used, tokens = np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[batch.tokens]
    forms = types.forms.strings.take(types.form.values[used])
    lemmas, tags = types.lemmas().take(used), types.tags.strings.take(types.tag.values[used])
    cells = zip(forms.to_list(), lemmas.to_list(), tags.to_list())
    rows = Strings.of([f"\t{form}\t{lemma}\t{tag}\t_\t" for form, lemma, tag in cells])
    arcs = batch.arcs or Arcs.none(len(tokens))
    label_cells = Strings.of([f"\t{name}\t_\t" for name in arcs.names])
    arc_room = _MAX_DIGITS + label_cells.lengths.max() if arcs.names else len(_NO_ARC)
    token_room = np.diff(rows.offsets) + np.diff(forms.offsets) + _MAX_DIGITS + arc_room + len(_GLUED)
    room = token_room[tokens].sum() + len(batch.sentences) * (len(_TEXT) + len("\n"))
    text, starts = np.empty(room, np.uint8), np.zeros(len(batch.sentences), np.int64)
    _spell(tokens, batch.spaces, batch.sentences, *forms, *rows, arcs.heads, arcs.labels, *label_cells, text, starts)
    return text, starts


@step
def _put(text: Array, at: int, source: Array, start: int, end: int) -> int:
    for place in range(end - start):
        text[at + place] = source[start + place]
    return at + end - start


@step
def _put_number(text: Array, at: int, number: int) -> int:
    unit = 1
    while unit * 10 <= number:
        unit *= 10
    while unit:
        text[at] = _ZERO + number // unit % 10
        at, unit = at + 1, unit // 10
    return at


@kernel
def _spell(
    tokens: Array, spaces: Array, sentences: Array, forms: Array, form_offsets: Array, rows: Array, row_offsets: Array,
    heads: Array, labels: Array, label_cells: Array, label_offsets: Array, text: Array, starts: Array,
) -> None:  # fmt: skip
    """Write each sentence's `# text` line and rows, and note where each sentence starts."""
    at = 0
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        at = _put(text, at, _TEXT, 0, len(_TEXT))
        for place in range(start, end):
            at = _put(text, at, forms, form_offsets[tokens[place]], form_offsets[tokens[place] + 1] - 1)
            if spaces[place] and place + 1 < end:
                text[at] = _SPACE
                at += 1
        text[at] = _NEWLINE
        at += 1
        for place in range(start, end):
            at = _put_number(text, at, place - start + 1)
            at = _put(text, at, rows, row_offsets[tokens[place]], row_offsets[tokens[place] + 1] - 1)
            if heads[place] == NO_HEAD:
                at = _put(text, at, _NO_ARC, 0, len(_NO_ARC))
            else:
                at = _put_number(text, at, heads[place])
                at = _put(text, at, label_cells, label_offsets[labels[place]], label_offsets[labels[place] + 1] - 1)
            at = _put(text, at, _SPACED, 0, len(_SPACED)) if spaces[place] else _put(text, at, _GLUED, 0, len(_GLUED))
        text[at] = _NEWLINE
        at += 1
        starts[sentence + 1] = at

"""How the input would be read, from the start of each of its first files."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple, cast

from lexpair.errors import LexpairError
from lexpair.files.sources import Given
from lexpair.formats.base import SAMPLE_BYTES, ReadOptions
from lexpair.formats.vrt_columns import UnclearColumnsError
from lexpair.index.document_columns import DocumentColumns, columns_of
from lexpair.index.documents import Documents
from lexpair.ingest.appending import Earlier
from lexpair.ingest.blocks import Readers, begin, blocks, read_block
from lexpair.ingest.folders import with_folders
from lexpair.ingest.metadata import MetadataTable
from lexpair.ingest.notes import Notes, PieceNote, Skipped
from lexpair.ingest.planning import Planned, plan, table_of
from lexpair.ingest.report import make_report, planned_files
from lexpair.ingest.rows import Preview, PreviewToken
from lexpair.tokens.batch import Batch, Lines
from lexpair.tokens.documents import DocumentTable
from lexpair.words import CLASS_NAMES, OTHER

SENTENCES, TOKENS = 5, 80
MOST_FILES = 100
MOST_BYTES = 8 << 20
"""The most bytes that a preview reads, counting whole documents and the first piece of any other file."""
_KNOWN = "the corpus has it already"


class _Seen(NamedTuple):
    documents: DocumentTable
    sentences: list[list[PreviewToken]]


def preview(paths: Given | Iterable[Given], options: ReadOptions, metadata: MetadataTable | None = None) -> Preview:
    planned = plan(paths, options, metadata)
    whole, seen, is_whole = _sample(planned)
    unopened = [] if is_whole else _plan_the_rest(planned, whole)
    return _described(planned, whole, seen, is_whole, unopened, whole.skipped)


def preview_batch(
    earlier: Earlier, paths: Given | Iterable[Given], options: ReadOptions, metadata: MetadataTable | None
) -> Preview | None:
    """Of the files that a corpus lacks. None if it has all that can be read of them."""
    planned = earlier.plan_of(paths, options, metadata)
    whole, seen, is_whole = _sample(planned)
    unopened, skipped = _plan_the_rest(planned, whole), whole.skipped
    if whole.pieces or whole.counts["known_files"]:
        reported = {(file["file"], file["outcome"]) for file in earlier.plan if file["outcome"] != "partly read"}
        skipped = [file for file in skipped if file.reason != _KNOWN and (file.file, file.outcome) not in reported]
        if not whole.pieces and not any(file.error for file in skipped):
            return None
    return _described(planned, whole, seen, is_whole, unopened, skipped)


def _described(
    planned: Planned, whole: Notes, seen: list[_Seen], is_whole: bool, unopened: list[PieceNote], skipped: list[Skipped]
) -> Preview:
    """The plan lists every file. Of the skipped ones, the report counts only those in `skipped`."""
    table, reported = table_of(planned), replace(whole, skipped=skipped)
    if not whole.pieces:
        _show_unclear_columns(reported)
    report = make_report(reported, unopened)
    first = next(piece for piece in whole.pieces if piece.file in whole.files_with_text)

    documents = DocumentTable.join([found.documents for found in seen])
    if table:
        documents, listed = table.applied_to(documents)
        report["metadata_table"], report["documents_without_metadata"] = table.name, len(documents) - listed
    columns = DocumentColumns()
    columns.extend(len(documents), *with_folders([columns_of(documents)]))
    described = Documents(columns.arrays())
    start = {
        "file": first.file,
        "format": first.layout.name,
        "layout": first.layout.describe(),
        "encoding": first.encoding,
        "metadata": described.describe(0)["metadata"],
        "fields": described.summary(),
        "sentences": seen[0].sentences,
        "plan": planned_files(whole, unopened),
        "is_whole": is_whole,
    }
    return cast(Preview, {**report, **start})


def _sample(planned: Planned) -> tuple[Notes, list[_Seen], bool]:
    """Read each file up to its first text. Returns the notes, what was seen, and whether that was all."""
    readers, whole, is_whole = Readers(), Notes(), True
    seen: list[_Seen] = []
    for entry in planned:
        with closing(blocks(0, [entry], SAMPLE_BYTES)) as stream:
            for block in stream:
                if seen and _is_enough(whole):
                    return whole, seen, False
                starts = [cut for cut in block.cuts if cut.piece.first or cut.piece.file not in whole.files_with_text]
                goes_on, block.cuts = len(starts) < len(block.cuts), starts
                _, notes, found = read_block(block, _look, readers)
                whole.extend(notes)
                if found:
                    seen.append(found)
                if goes_on:  # the next file of an archive lies beyond all of this one
                    is_whole = False
                    break
    return whole, seen, is_whole


def _plan_the_rest(planned: Planned, sample: Notes) -> list[PieceNote]:
    """The files beyond the sample that would be read, by their starts. The others are noted in the `sample`."""
    sampled = Counter(piece.file for piece in sample.pieces if piece.first)
    sampled.update(file.file for file in sample.skipped if not file.part)
    files = []
    for source, how in planned:
        with how.screen.opened(source) as (members, _):
            for member in members:
                known = sample.counts["known_files"]
                if sampled[member.name]:
                    sampled[member.name] -= 1
                elif begun := begin(source, member, how, SAMPLE_BYTES, sample):
                    files.append(PieceNote(member.name, True, begun[1], None, len(member.head), Lines()))
                elif sample.counts["known_files"] > known:
                    sample.skipped.append(Skipped(member.name, _KNOWN))
    return files


def _show_unclear_columns(sample: Notes) -> None:
    for file in sample.skipped:
        if isinstance(file.error, UnclearColumnsError):
            raise LexpairError(f"{file.error}\n{file.error.overview}")


def _is_enough(sample: Notes) -> bool:
    tried = sum(piece.first for piece in sample.pieces) + sum(file.error is not None for file in sample.skipped)
    return tried >= MOST_FILES or sum(piece.size for piece in sample.pieces) >= MOST_BYTES


def _look(batch: Batch, name: str) -> _Seen:
    types, lemmas = batch.types, batch.types.lemmas()

    def token(number: int) -> PreviewToken:
        return {
            "form": types.forms.strings.get(types.form.values[number]),
            "lemma": lemmas.get(number),
            "pos": CLASS_NAMES[min(types.pos.values[number], OTHER)],
        }

    spans = zip(batch.sentences[:SENTENCES], batch.sentences[1:])
    return _Seen(batch.documents, [[token(n) for n in batch.tokens[start:end][:TOKENS]] for start, end in spans])

"""How the input would be read, from its first block alone."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import Any

from lexpair.files.sources import Given
from lexpair.formats.base import ReadOptions
from lexpair.ingest.blocks import Readers, blocks, read_block
from lexpair.ingest.metadata import MetadataTable
from lexpair.ingest.recognise import plan
from lexpair.ingest.report import make_report
from lexpair.tokens.batch import Batch
from lexpair.words import CLASS_NAMES, OTHER

SAMPLE_BYTES = 1 << 18
SENTENCES = 5
TOKENS = 80


def preview(paths: Sequence[Given], options: ReadOptions, metadata: MetadataTable | None = None) -> dict[str, Any]:
    with closing(blocks(0, plan(paths, options), SAMPLE_BYTES)) as stream:
        _, notes, sentences = read_block(next(stream), partial(_first_sentences, metadata), Readers())
    report, first = make_report([notes]), notes.pieces[0]
    shown = ("annotator", "classes", "unknown_tags", "skipped_files", "skipped_lines")
    read_as = {"file": first.file, "format": first.format, "layout": first.layout, "encoding": first.encoding}
    return read_as | {name: report[name] for name in shown} | sentences


def _first_sentences(metadata: MetadataTable | None, batch: Batch, name: str) -> dict[str, Any]:
    types, first = batch.types, batch.documents[0]

    def token(number: int) -> dict[str, str]:
        return {
            "form": types.forms.strings.get(types.form.values[number]),
            "lemma": types.lemmas.strings.get(types.lemma.values[number]),
            "pos": CLASS_NAMES[min(types.pos.values[number], OTHER)],
        }

    spans = zip(batch.sentences[:SENTENCES], batch.sentences[1:])
    return {
        "metadata": first.metadata | ((metadata and metadata.fields_of(first.id, first.file)) or {}),
        "sentences": [[token(number) for number in batch.tokens[start:end][:TOKENS]] for start, end in spans],
    }

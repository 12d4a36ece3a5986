"""`lexpair add`: shards from every worker, then the word list, the documents and one map a shard."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from lexpair.files import bundle, sealed
from lexpair.files.sealed import Sealed, Stamp
from lexpair.files.sources import Given
from lexpair.formats.base import ReadOptions
from lexpair.index.documents import DocumentColumns, Documents, columns_of
from lexpair.index.forms import FORMS, FormTally
from lexpair.index.reader import DOCUMENTS, WORDS, Index, Rule
from lexpair.index.repeats import repeated_share
from lexpair.index.shard import MAX_TYPES, write_shards
from lexpair.index.vocabulary import vocabulary_arrays
from lexpair.ingest.folders import with_folders
from lexpair.ingest.metadata import MetadataTable
from lexpair.ingest.reading import read_all
from lexpair.ingest.recognise import plan, table_of
from lexpair.lexicon import wordnet
from lexpair.native.arrays import Array, Growing
from lexpair.native.interner import ABSENT, Interner
from lexpair.native.strings import Strings
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.results.imports import Field, Report
from lexpair.settings import Settings
from lexpair.tokens.batch import Batch

_OWN_BITS = MAX_TYPES.bit_length()


@dataclass
class Built:
    fingerprint: str
    report: Report
    fields: list[Field]


@dataclass
class _Part:
    """What a worker says about a shard that it wrote."""

    name: str
    stamp: Stamp
    continues: bool
    new_documents: int
    columns: dict[str, Strings]
    described: int
    """How many of the new documents the metadata table has a row for."""


def build_index(
    folder: Path, paths: Given | Iterable[Given], options: ReadOptions, metadata: MetadataTable | None,
    compute: Compute, progress: Progress,
) -> Built:  # fmt: skip
    planned = plan(paths, options, metadata)
    table = table_of(planned)
    blocks, report = read_all(planned, partial(_index_batch, folder, table), folder, compute, progress)
    parts = [part for block in blocks for part in block]
    files = {f"{part.name}.shard": part.stamp for part in parts}
    words, frequency = Interner(), Growing(np.int64)
    files |= _merge_words(folder, parts, words, frequency, compute, progress)
    known = words.find_strings(_english_words())
    report["known_share"] = int(frequency.values[known[known != ABSENT]].sum()) / int(frequency.values.sum())

    columns, shards = DocumentColumns(), []
    for part, own in zip(parts, with_folders([part.columns for part in parts])):
        shards.append({"name": part.name, "first_document": columns.size - int(part.continues)})
        columns.extend(part.new_documents, own)
    arrays = columns.arrays()
    documents = Documents(arrays)
    if table:
        described = sum(part.described for part in parts)
        if table.is_given and not described:
            raise table.no_match([documents.describe(n)["document"] for n in range(min(documents.size, 4))])
        report["metadata_table"], report["documents_without_metadata"] = table.name, documents.size - described
    files[DOCUMENTS] = sealed.write(folder, DOCUMENTS, bundle.pack(arrays))
    fingerprint = sealed.seal(folder, files, {"shards": shards})

    progress("Finding repeated sentences", 0.0)
    index = Index(Sealed(folder, fingerprint, "corpus", folder.name))
    report["repeated_share"] = repeated_share(index.parts(Rule.of(Settings())), compute)
    return Built(fingerprint, report, documents.summary())


@cache
def _english_words() -> Strings:
    return Strings.of(wordnet.built_in().graph.words)


def _index_batch(folder: Path, metadata: MetadataTable | None, batch: Batch, name: str) -> list[_Part]:
    parts = []
    for shard in write_shards(folder, batch, name):
        new, described = metadata.applied_to(shard.new_documents) if metadata else (shard.new_documents, 0)
        parts.append(_Part(shard.name, shard.stamp, shard.continues, len(new), columns_of(new), described))
    return parts


def _merge_words(
    folder: Path, parts: list[_Part], words: Interner, frequency: Growing, compute: Compute, progress: Progress
) -> dict[str, Stamp]:
    """Number the words in the order of the shards. Other threads meanwhile write the maps and flush the shards."""
    forms = FormTally()

    def numbered() -> Iterator[tuple[Path, str, Array]]:
        for done, part in enumerate(parts):
            progress("Listing words", done / len(parts))
            own = bundle.unpack(pa.py_buffer((folder / f"{part.name}.words").read_bytes()))
            numbers = words.add_strings(Strings(own["heap"].copy(), own["offsets"]))
            frequency.new_rows(words.size - frequency.size)
            frequency.values[numbers] += own["frequency"]
            forms.add(own, numbers)
            yield folder, part.name, numbers

    with Compute(compute.workers).pool([]) as pool:
        maps = {f"{part.name}.map": stamp for stamp, part in zip(pool.in_order(_finish_shard, numbered()), parts)}
    lists = {WORDS: vocabulary_arrays(words.strings, frequency.values), FORMS: forms.arrays()}
    return maps | {name: sealed.write(folder, name, bundle.pack(arrays)) for name, arrays in lists.items()}


def _finish_shard(folder: Path, name: str, numbers: Array) -> Stamp:
    (folder / f"{name}.words").unlink()
    sealed.flush(folder / f"{name}.shard")
    # Sorting the corpus's numbers with the shard's own in their low bits is quicker than an argsort.
    both = np.sort(numbers.astype(np.int64) << _OWN_BITS | np.arange(len(numbers)))
    arrays = {"corpus_words": (both >> _OWN_BITS).astype(np.int32), "own_words": both.astype(np.uint16)}
    return sealed.write(folder, f"{name}.map", bundle.pack(arrays))

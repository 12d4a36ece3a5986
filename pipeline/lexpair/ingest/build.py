"""`lexpair add`: shards from every worker, then the word list, the documents and one map a shard."""

import ctypes
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from lexpair.files import bundle, sealed
from lexpair.files.sealed import Sealed, Stamp
from lexpair.files.sources import Given
from lexpair.formats.base import ReadOptions
from lexpair.index.coverage import coverage
from lexpair.index.documents import DocumentColumns, Documents, columns_of
from lexpair.index.reader import DOCUMENTS, Index, Part, Rule
from lexpair.index.repeats import repeated_share
from lexpair.index.rows import FieldSummary
from lexpair.index.shard import Shard, write_shards
from lexpair.ingest.folders import with_folders
from lexpair.ingest.merging import merge_words
from lexpair.ingest.metadata import MetadataTable
from lexpair.ingest.planning import plan, table_of
from lexpair.ingest.reading import read_all
from lexpair.ingest.report import make_report, planned_files
from lexpair.ingest.rows import Report
from lexpair.ingest.stored_plan import save_plan
from lexpair.lexicon import wordnet
from lexpair.native.strings import Strings
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.settings import Settings
from lexpair.tokens.batch import Batch

_FEW_SHARDS = 32  # with no more than this, merging their words takes little memory


@dataclass
class Built:
    fingerprint: str
    report: Report
    fields: list[FieldSummary]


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
    blocks, notes = read_all(planned, partial(_index_batch, folder, table), folder, compute, progress)
    report = make_report(notes)
    parts = [part for block in blocks for part in block]
    files = {f"{part.name}.shard": part.stamp for part in parts}
    if len(parts) > _FEW_SHARDS:
        _return_freed_memory()
    with ThreadPoolExecutor() as background:  # words are numbered by one thread, which leaves the other cores free
        flushed = background.submit(sealed.flush, [folder / name for name in files])
        repeated = background.submit(_repeated_share, folder, parts, compute)
        listed = background.submit(_write_documents, folder, parts)
        english = background.submit(wordnet.built_in)
        merged = merge_words(folder, [part.name for part in parts], compute, progress)
    flushed.result()
    report["repeated_share"] = repeated.result()
    documents, merged[DOCUMENTS], shards = listed.result()
    if table:
        described = sum(part.described for part in parts)
        if table.is_given and not described:
            raise table.no_match([documents.describe(n)["document"] for n in range(min(documents.size, 4))])
        report["metadata_table"], report["documents_without_metadata"] = table.name, documents.size - described
    trees = {"has_trees": True} if report.get("tree_sentences") else {}
    fingerprint = sealed.seal(folder, files | merged, {"shards": shards, **trees})
    save_plan(folder, planned_files(notes))
    index = Index(Sealed(folder, fingerprint, "corpus", folder.name))
    report["known_share"] = coverage(index.vocabulary, english.result())
    return Built(fingerprint, report, documents.summary())


def _return_freed_memory() -> None:
    """Ask glibc to release freed memory. Otherwise it keeps what the readers' threads freed for those threads alone."""
    with suppress(OSError, AttributeError):
        ctypes.CDLL("libc.so.6").malloc_trim(0)


def _index_batch(folder: Path, metadata: MetadataTable | None, batch: Batch, name: str) -> list[_Part]:
    parts = []
    for shard in write_shards(folder, batch, name):
        new, described = metadata.applied_to(shard.new_documents) if metadata else (shard.new_documents, 0)
        parts.append(_Part(shard.name, shard.stamp, shard.continues, len(new), columns_of(new), described))
    return parts


def _write_documents(folder: Path, parts: list[_Part]) -> tuple[Documents, Stamp, list[dict[str, str | int]]]:
    """The documents, their file's stamp, and the manifest's entry for each shard."""
    columns = DocumentColumns()
    shards: list[dict[str, str | int]] = []
    for part, own in zip(parts, with_folders([part.columns for part in parts])):
        shards.append({"name": part.name, "first_document": columns.size - int(part.continues)})
        columns.extend(part.new_documents, own)
    arrays = columns.arrays()
    return Documents(arrays), sealed.write_arrays(folder, DOCUMENTS, arrays), shards


class _NewShard(Part):
    """A shard that has just been written. It has no map yet, and its folder no manifest."""

    def open(self) -> Shard:
        arrays, no_map = bundle.unpack(bundle.mapped(self.folder.folder / f"{self.name}.shard")), np.empty(0)
        return Shard.of(arrays | {"corpus_words": no_map, "own_words": no_map})


def _repeated_share(folder: Path, parts: list[_Part], compute: Compute) -> float:
    unsealed, rule = Sealed(folder, "", "corpus", folder.name), Rule.of(Settings())
    shards = [_NewShard(unsealed, part.name, number, 0, rule, None) for number, part in enumerate(parts)]
    return repeated_share(shards, compute)

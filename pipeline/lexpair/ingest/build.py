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
from lexpair.index.document_columns import DocumentColumns, columns_of
from lexpair.index.documents import Documents
from lexpair.index.reader import DOCUMENTS, Index, Part, Rule
from lexpair.index.repeats import repeated_share
from lexpair.index.rows import FieldSummary
from lexpair.index.shard import Shard, write_shards
from lexpair.ingest.appending import Earlier
from lexpair.ingest.copies import find_copies
from lexpair.ingest.folders import with_folders, without_folders
from lexpair.ingest.merged_report import merged
from lexpair.ingest.merging import merge_words
from lexpair.ingest.metadata import MetadataTable
from lexpair.ingest.notes import Notes
from lexpair.ingest.planning import Planned, plan, table_of
from lexpair.ingest.reading import read_all
from lexpair.ingest.report import make_report, planned_files
from lexpair.ingest.rows import READ, PlannedFile, Report
from lexpair.ingest.stored_plan import Batches, save_plan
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
    compute: Compute, progress: Progress, earlier: Earlier | None = None,
) -> Built | None:  # fmt: skip
    """Index some files, after the shards of an `earlier` corpus. None if that has all of them already."""
    planned = earlier.plan_of(paths, options, metadata) if earlier else plan(paths, options, metadata)
    return _build(folder, planned, options, compute, progress, earlier)


def _build(
    folder: Path, planned: Planned, options: ReadOptions, compute: Compute, progress: Progress, earlier: Earlier | None
) -> Built | None:
    table, stored = table_of(planned), earlier.index if earlier else None
    prefix = f"{stored.shard_count:06}+" if stored else ""
    blocks, notes = read_all(planned, partial(_index_batch, folder, prefix, table), folder, compute, progress)
    if earlier and (notes.pieces or notes.counts["known_files"]):  # otherwise the batch fails, and must say why
        reported = {(file["file"], file["outcome"]) for file in earlier.plan if file["outcome"] != "partly read"}
        notes.skipped = [file for file in notes.skipped if (file.file, file.outcome) not in reported]
        if not notes.pieces and not any(file.error for file in notes.skipped):
            return None
    report, files_read = make_report(notes, is_appended=bool(earlier)), planned_files(notes)
    parts = [part for block in blocks for part in block]
    if table:
        described = sum(part.described for part in parts)
        if table.is_given and parts and not described:
            raise table.no_match(name for part in parts for name in part.columns["id"].to_list())
        report["metadata_table"], report["documents_without_metadata"] = table.name, report["documents"] - described
    batches = _batches(options, notes, files_read, earlier)
    if earlier:
        report, files_read = merged(earlier.report, earlier.plan, report, files_read)
        report["known_file_count"] = notes.counts["known_files"]
    built = _finish(folder, parts, report, earlier, compute, progress)
    if earlier:
        index = Index(Sealed(folder, built.fingerprint, "corpus", folder.name))
        if copies := find_copies(index, earlier.index, notes.marks, set(earlier.batches["unmarked"])):
            for file in list(folder.iterdir()):  # files share shards, so the others are read again
                file.unlink()
            return _build(folder, earlier.with_copies(planned, copies), options, compute, progress, earlier)
    save_plan(folder, files_read, batches)
    return built


def _batches(options: ReadOptions, notes: Notes, files: list[PlannedFile], earlier: Earlier | None) -> Batches:
    """Later batches get the options of the first, and the globs of all."""
    read = {file["file"] for file in files if file["outcome"] in READ}
    marks = [mark for mark, name in notes.marks.items() if name in read]
    if not earlier:
        return Batches(options=options.changed(), marks=marks, unmarked=[])
    before, globs = earlier.batches, ReadOptions(include=options.include, exclude=options.exclude).changed()
    return Batches(options=before["options"] | globs, marks=before["marks"] + marks, unmarked=before["unmarked"])


def _finish(
    folder: Path, parts: list[_Part], report: Report, earlier: Earlier | None, compute: Compute, progress: Progress
) -> Built:
    """Tie the shards together, seal the index, and add to the report what needs all of it."""
    stored, files = earlier.index if earlier else None, {f"{part.name}.shard": part.stamp for part in parts}
    if len(parts) > _FEW_SHARDS:
        _return_freed_memory()
    with ThreadPoolExecutor() as background:  # words are numbered by one thread, which leaves the other cores free
        flushed = background.submit(sealed.flush, [folder / name for name in files])
        repeated = background.submit(_repeated_share, folder, parts, stored, compute)
        listed = background.submit(_write_documents, folder, parts, stored)
        english = background.submit(wordnet.built_in)
        tied = merge_words(folder, [part.name for part in parts], stored, compute, progress)
    flushed.result()
    report["repeated_share"] = repeated.result()
    documents, tied[DOCUMENTS], shards = listed.result()
    linked = earlier.link_shards(folder) if earlier else {}
    trees = {"has_trees": True} if report.get("tree_sentences") else {}
    fingerprint = sealed.seal(folder, linked | files | tied, {"shards": shards, **trees})
    index = Index(Sealed(folder, fingerprint, "corpus", folder.name))
    report["known_share"] = coverage(index.vocabulary, english.result())
    return Built(fingerprint, report, documents.summary())


def _return_freed_memory() -> None:
    """Ask glibc to release freed memory. Otherwise it keeps what the readers' threads freed for those threads alone."""
    with suppress(OSError, AttributeError):
        ctypes.CDLL("libc.so.6").malloc_trim(0)


def _index_batch(folder: Path, prefix: str, metadata: MetadataTable | None, batch: Batch, name: str) -> list[_Part]:
    parts = []
    for shard in write_shards(folder, batch, prefix + name):
        new, described = metadata.applied_to(shard.new_documents) if metadata else (shard.new_documents, 0)
        parts.append(_Part(shard.name, shard.stamp, shard.continues, len(new), columns_of(new), described))
    return parts


def _write_documents(
    folder: Path, parts: list[_Part], earlier: Index | None
) -> tuple[Documents, Stamp, list[dict[str, str | int]]]:
    """The documents, their file's stamp, and the manifest's entry for each shard."""
    columns = DocumentColumns()
    shards: list[dict[str, str | int]] = []
    stored = [without_folders(earlier.documents.columns())] if earlier else []
    all_columns = iter(with_folders([*stored, *(part.columns for part in parts)]))
    if earlier:
        columns.extend(earlier.documents.size, next(all_columns))
        shards += earlier.folder.manifest["shards"]
    for part, own in zip(parts, all_columns):
        shards.append({"name": part.name, "first_document": columns.size - int(part.continues)})
        columns.extend(part.new_documents, own)
    arrays = columns.arrays()
    return Documents(arrays), sealed.write_arrays(folder, DOCUMENTS, arrays), shards


class _NewShard(Part):
    """A shard that has just been written. It has no map yet, and its folder no manifest."""

    def open(self) -> Shard:
        arrays, no_map = bundle.unpack(bundle.mapped(self.folder.folder / f"{self.name}.shard")), np.empty(0)
        return Shard.of(arrays | {"corpus_words": no_map, "own_words": no_map})


def _repeated_share(folder: Path, parts: list[_Part], earlier: Index | None, compute: Compute) -> float:
    unsealed, rule = Sealed(folder, "", "corpus", folder.name), Rule.of(Settings())
    shards = [_NewShard(unsealed, part.name, number, 0, rule, None) for number, part in enumerate(parts)]
    return repeated_share([*(earlier.parts(rule) if earlier else ()), *shards], compute)

"""`add --append`: what a batch takes over from the corpus that it is added to."""

import shutil
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexpair.annotate.annotators import annotator
from lexpair.errors import LexpairError
from lexpair.files.sealed import Stamp
from lexpair.files.sources import Given
from lexpair.formats.base import ReadOptions
from lexpair.formats.sample import Sample
from lexpair.index.reader import Index
from lexpair.index.shard import files_of
from lexpair.ingest.known_files import FileMark, KnownFiles
from lexpair.ingest.metadata import MetadataTable
from lexpair.ingest.planning import Planned, plan
from lexpair.ingest.recognise import FORMATS
from lexpair.ingest.rows import Report
from lexpair.ingest.stored_plan import Batches, load_batches, load_plan, plan_from_report

_GLOBS = ("include", "exclude")
_OF_A_SAMPLE = ("sample", "seed")


class Earlier:
    """A stored corpus, as all the batches before the next."""

    def __init__(self, name: str, index: Index, report: Report) -> None:
        self.name, self.index, self.report = name, index, report
        folder = index.folder.folder
        self.batches = load_batches(folder, name) or Batches(options={}, marks=[], unmarked=index.documents.files())
        self.plan = load_plan(folder, name) or plan_from_report(report, index.documents.files())

    def options_with(self, given: Mapping[str, Any]) -> ReadOptions:
        """The corpus's options, with those that are given for this batch in their place. Globs add up."""
        own = self.batches["options"]
        globs = {name: [*own.get(name, ()), *_listed(given.get(name, ()))] for name in _GLOBS}
        given = {name: value for name, value in given.items() if value is not None or name not in _OF_A_SAMPLE}
        options = ReadOptions.of({**own, **given, **{name: list(dict.fromkeys(both)) for name, both in globs.items()}})
        self._require_same_sample(options.sampling)
        return options

    def _require_same_sample(self, ours: Sample | None) -> None:
        """Otherwise some batches would weigh more than others, and no one share would describe the corpus."""
        theirs = Sample.of(*map(self.batches["options"].get, _OF_A_SAMPLE))
        if ours and ours != theirs:
            raise LexpairError(
                f"The corpus {self.name} was read {f'with {theirs.as_options()}' if theirs else 'whole'}, so a batch "
                f"cannot be read with {ours.as_options()}. Leave out --sample and --seed, or add all the texts again "
                "with --replace."
            )

    def plan_of(self, paths: Given | Iterable[Given], options: ReadOptions, metadata: MetadataTable | None) -> Planned:
        """The plan of the next batch."""
        globs = [glob for name in _GLOBS for glob in self.batches["options"].get(name, ())]
        planned = plan(paths, options, metadata, self._known(), globs)
        self._require_same_annotator(planned, options)
        return planned

    def with_copies(self, planned: Planned, copies: list[FileMark]) -> Planned:
        """The plan without some files whose text the corpus has. Later batches know them too."""
        self.batches["marks"] += copies
        known = self._known()
        return [(source, replace(how, known=known)) for source, how in planned]

    def _known(self) -> KnownFiles:
        return KnownFiles(map(FileMark._make, self.batches["marks"]))

    def _require_same_annotator(self, planned: Planned, options: ReadOptions) -> None:
        """Annotators differ in their sentences, classes and lemmas, so a corpus's parts could not be compared."""
        theirs = self.report["annotator"]
        has_own = any(not FORMATS[name].is_raw for name in self.report["formats"] if name in FORMATS)
        for is_raw in {how.kind.is_raw for _, how in planned if how.is_seen or options.format}:
            ours = getattr(annotator(options.annotator, options.parse), "name", None) if is_raw else None
            if ours != theirs and (is_raw or not has_own):
                raise LexpairError(
                    f"The corpus {self.name} {_annotated(theirs, 'was')}, and these files "
                    f"{_annotated(ours, 'would be')}. A corpus has one annotator: add them as another corpus, "
                    "or add all the texts again with --replace."
                )

    def link_shards(self, folder: Path) -> dict[str, Stamp]:
        """Give its shards a second name in the new index's folder, and return their stamps."""
        manifest = self.index.folder.manifest
        names = [file for shard in manifest["shards"] for file in files_of(shard["name"])]
        for name in names:
            try:
                (folder / name).hardlink_to(self.index.folder.folder / name)
            except OSError:  # a file system without hard links
                shutil.copyfile(self.index.folder.folder / name, folder / name)
        return {name: Stamp(*manifest["files"][name]) for name in names}


def _listed(globs: str | list[str]) -> list[str]:
    return [globs] if isinstance(globs, str) else list(globs)


def _annotated(name: str | None, verb: str) -> str:
    return f"{verb} annotated by {name}" if name else "came with annotations"

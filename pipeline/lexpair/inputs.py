"""Reading a user's files without storing anything. Each function loads only the readers that it needs."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexpair.ingest.rows import Preview, Report
from lexpair.lexicon.options import LexiconOptions
from lexpair.lexicon.rows import LexiconPreview
from lexpair.parallel import Compute
from lexpair.progress import Progress, silent

if TYPE_CHECKING:
    from lexpair.files.sources import Given, Source


def preview_corpus(paths: "Given | Iterable[Given]", *, metadata: str | Path | None = None, **options: Any) -> Preview:
    """How `Workspace.add_corpus` would read these files, judged from the start of each."""
    from lexpair.formats.base import ReadOptions
    from lexpair.ingest.metadata import read_metadata
    from lexpair.ingest.preview import preview

    reading = ReadOptions.of(options)
    return preview(paths, reading, read_metadata(Path(metadata), reading.encoding) if metadata else None)


def preview_lexicon(sources: "list[Source]", **options: str | None) -> LexiconPreview:
    """How `Workspace.add_lexicon` would read these files."""
    from lexpair.lexicon import importing

    return importing.preview_lexicon(sources, LexiconOptions.of(options))


def annotate(
    paths: Sequence[Path | str], output: Path, compute: Compute, progress: Progress = silent, **options: Any
) -> Report:
    """Write raw text as CoNLL-U."""
    from lexpair.formats.base import ReadOptions
    from lexpair.ingest import annotating

    return annotating.annotate(paths, output, ReadOptions.of(options), compute, progress)


def format_names() -> list[str]:
    """What the option `format` can be."""
    from lexpair.ingest.recognise import FORMATS

    return sorted(FORMATS)


def read_settings(config: Path | None, assignments: list[str], constructions: Path | None) -> dict[str, Any]:
    """The settings in a TOML file, overridden by KEY=VALUE assignments and by a file with a table of constructions."""
    from lexpair.files.config import read_changes
    from lexpair.files.encoding import decode

    changes = read_changes(config, assignments)
    return changes | {"constructions": decode(constructions.read_bytes())} if constructions else changes

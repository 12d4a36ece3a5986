"""What is kept beside an index of how it was read. It is not sealed, so a stray file changes no fingerprint."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any, cast

from typing_extensions import TypedDict

from lexpair.errors import AddAgain, DamagedError
from lexpair.files import sealed
from lexpair.ingest.rows import PlannedFile, Report

_PLAN, _BATCHES = "plan.json.gz", "batches.json.gz"


class Batches(TypedDict):
    """What the next batch needs to know of the earlier ones."""

    options: dict[str, Any]
    marks: list[Any]
    """A `FileMark` for each file that was read."""
    unmarked: list[str]
    """The names of the files that were read before marks were kept."""


def save_plan(folder: Path, files: list[PlannedFile], batches: Batches) -> None:
    for name, content in ((_PLAN, files), (_BATCHES, batches)):
        sealed.write(folder, name, gzip.compress(json.dumps(content).encode(), compresslevel=1, mtime=0))
    sealed.flush([folder / _PLAN, folder / _BATCHES])


def load_plan(folder: Path, corpus: str) -> list[PlannedFile] | None:
    """What became of each file; None for a corpus that was added without a plan."""
    return cast(list[PlannedFile] | None, _load(folder, _PLAN, corpus))


def plan_from_report(report: Report, read: list[str]) -> list[PlannedFile]:
    """For a corpus of 0.2.0 or before. Its report lists the first hundred skipped files, the unreadable ones first."""
    unread = report.get("unreadable_file_count", 0)
    skipped = [
        PlannedFile(file=file["file"], outcome="unread" if place < unread else "skipped", reason=file["reason"])
        for place, file in enumerate(report["skipped_files"])
    ]
    return skipped + [PlannedFile(file=file, outcome="read", reason="") for file in read]


def load_batches(folder: Path, corpus: str) -> Batches | None:
    return cast(Batches | None, _load(folder, _BATCHES, corpus))


def _load(folder: Path, name: str, corpus: str) -> object:
    try:
        return json.loads(gzip.decompress((folder / name).read_bytes()))
    except FileNotFoundError:
        return None
    except (OSError, EOFError, ValueError, zlib.error):
        problem = f"The corpus {corpus} is damaged: its file {name} is not as it was written."
        raise DamagedError(problem, AddAgain("corpus")) from None

"""What became of each file, kept beside the index. It is not sealed, so a stray file changes no fingerprint."""

import gzip
import json
import zlib
from pathlib import Path

from lexpair.errors import AddAgain, DamagedError
from lexpair.files import sealed
from lexpair.ingest.rows import PlannedFile

_NAME = "plan.json.gz"


def save_plan(folder: Path, files: list[PlannedFile]) -> None:
    sealed.write(folder, _NAME, gzip.compress(json.dumps(files).encode(), compresslevel=1, mtime=0))
    sealed.flush([folder / _NAME])


def load_plan(folder: Path, corpus: str) -> list[PlannedFile] | None:
    """None for a corpus that was added without one."""
    try:
        files: list[PlannedFile] = json.loads(gzip.decompress((folder / _NAME).read_bytes()))
    except FileNotFoundError:
        return None
    except (OSError, EOFError, ValueError, zlib.error):
        problem = f"The corpus {corpus} is damaged: its file {_NAME} is not as it was written."
        raise DamagedError(problem, AddAgain("corpus")) from None
    return files

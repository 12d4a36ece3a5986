"""Paths and addresses to the files under them, and what a file's name says."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from lexpair.errors import LexpairError, printable
from lexpair.files import archives
from lexpair.files.addresses import Address, RemoteFile, is_address, refuse_address
from lexpair.files.faults import InputError

_COMPRESSED_NAME = re.compile(r"(\.(gz|bz2|xz|zst))+$", re.IGNORECASE)
_LEFT_BY_A_PROGRAM = re.compile(r"/(__MACOSX/|\.(?!\.?/))|(^|/)(~\$[^/]*|(?i:thumbs\.db|desktop\.ini))$")


@dataclass(frozen=True)
class Source:
    """A file on disk or at an address. Its name is what reports show, without the folders above what was given."""

    path: Path | RemoteFile
    name: str
    size: int
    named: bool
    """Whether the user named this file itself, rather than its folder. If so, it is never skipped for its name."""

    def on_disk(self) -> Path:
        if isinstance(self.path, RemoteFile):
            raise LexpairError(f"Only a corpus is read from an address. Download {self.path} first.")
        return self.path


Given = Path | str | Source


@lru_cache(maxsize=64)  # every format asks about each file
def _stem_and_suffix(name: str) -> tuple[str, str]:
    base = _COMPRESSED_NAME.sub("", name.rpartition("/")[2])
    stem, dot, suffix = base.rpartition(".")
    return (stem, dot + suffix) if stem and suffix else (base, "")


def stem_of(name: str) -> str:
    return _stem_and_suffix(name)[0]


@lru_cache(maxsize=64)
def suffix_of(name: str) -> str:
    return _stem_and_suffix(name)[1].lower()


def is_hidden(name: str) -> bool:
    """A hidden file, or what an operating system or an office program leaves behind."""
    return _LEFT_BY_A_PROGRAM.search(name) is not None


def is_in_git(name: str) -> bool:
    return "/.git/" in f"/{name}"


def sources_of(paths: Given | Iterable[Given]) -> list[list[Source]]:
    """The files under each path. Uploaded files, which are sources already, count as one folder."""
    given = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    if not given:
        raise LexpairError("No files were given. Name at least one file or folder.")
    if others := [path for path in given if not isinstance(path, str | os.PathLike | Source)]:
        raise LexpairError(f"A path is needed, not a {type(others[0]).__name__}. Save the texts to files first.")
    uploaded = [path for path in given if isinstance(path, Source) and not is_in_git(path.name)]
    found = [sorted(uploaded, key=lambda source: archives.reading_order(source.name))] if uploaded else []
    places = [path for path in given if not isinstance(path, Source)]
    return found + [_fetched(str(place)) if is_address(place) else _sources_at(Path(place)) for place in places]


def _fetched(address: str) -> list[Source]:
    with needing_the_extra():
        from lexpair.files.remote.finding import files_at

    return [Source(file, name, file.size, named) for file, name, named in files_at(Address.of(address))]


@contextmanager
def needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise InputError(
            "An address needs the extra `remote`, on each Dask worker too. "
            'In the checkout, run: pip install ".[remote]"'
        ) from None


def _sources_at(path: Path) -> list[Source]:
    """The file at a path, or those below it in a fixed order."""
    refuse_address(path)
    path = path.expanduser()
    if path.is_file():
        return [Source(path.resolve(), printable(path.name), path.stat().st_size, True)]
    if not path.is_dir():
        reason = (
            "is not a regular file. Save the stream to a file first"
            if path.exists()
            else "does not exist. Check the path"
        )
        raise LexpairError(f"{path} {reason}.")
    root, found, seen = path.resolve(), [], set()
    for folder, folders, names in os.walk(root, onerror=_raise, followlinks=True):
        real, shown = Path(folder).resolve(), Path(folder).relative_to(root.parent).as_posix()
        seen.add(real)
        folders[:] = sorted(name for name in folders if name != ".git" and Path(folder, name).resolve() not in seen)
        for name in sorted(names):
            file = real / name
            status = file.lstat()
            if stat.S_ISLNK(status.st_mode) and file.exists():
                file, status = file.resolve(), file.stat()
            if stat.S_ISREG(status.st_mode):
                found.append(Source(file, printable(f"{shown}/{name}"), status.st_size, False))
    if not found:
        raise LexpairError(f"The folder {path} holds no files. Check the path.")
    return found


def _raise(error: OSError) -> None:
    raise error

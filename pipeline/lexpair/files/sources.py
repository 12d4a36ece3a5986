"""Paths to the files in them: folders walked, archives and compression read as streams."""

import errno
import io
import lzma
import os
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

import xopen

from lexpair.errors import LexpairError, printable
from lexpair.files.streams import Chunks, Decompressed

HEAD_BYTES = 2 << 20
"""How much of a file is read to recognise it. Most files are no larger, and so are read at once."""
MAX_NESTING = 6
"""Layers of archive and compression, one inside another."""
MAX_EXPANSION = 200  # real corpora stay under 30
FREE_EXPANSION_BYTES = 256 << 20
"""Beyond this many bytes, a file may grow to MAX_EXPANSION times what has been read of it."""

_COMPRESSED = re.compile(
    rb"(?P<gz>\x1f\x8b\x08)|(?P<bz2>BZh[1-9](1AY&SY|\x17rE8P\x90))|(?P<xz>\xfd7zXZ\0)"
    rb"|(?P<zst>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)"
)
_COMPRESSED_NAME = re.compile(r"(\.(gz|bz2|xz|zst))+$", re.IGNORECASE)
_ZIPPED_DOCUMENT = re.compile(r"\.(do[ct][xm]|xls[xmb]|pptx|od[tsp]|ott|epub|pages|numbers|npz|jar)$", re.IGNORECASE)
_ABOUT_THE_CORPUS = re.compile(
    r"(?i:(read_?me.*|licen[sc]e|copying|contributing|changelog|citation|notice)(\.(txt|md|rst|cff|bib|html))?"
    r"|(cats|categories|(co[ch]a[-_])?(lexicon|sources))\.txt|thumbs\.db|desktop\.ini)|CONTENTS|MANIFEST|~\$.*"
)
_BROKEN = (EOFError, OSError, tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class Source:
    """A file on disk. Its name is what reports show, and never holds the folders above what the user gave."""

    path: Path
    name: str
    size: int
    named: bool
    """The user named this very file, so it is read or refused, never skipped."""


Given = Path | str | Source


@dataclass
class Member:
    """A plain file, on disk or inside an archive. It can be read once, and only until the next is asked for."""

    name: str
    named: bool
    head: bytes
    rest: IO[bytes]
    meter: Callable[[int], None]
    path: Path | None

    def content(self) -> io.RawIOBase:
        return Chunks([self.head], self.rest, self.meter)

    def whole(self, limit: int) -> bytes:
        """All of the content, for a format that cannot be read as a stream."""
        content, parts, size = self.content(), [], 0
        while part := content.read(HEAD_BYTES):
            parts.append(part)
            size += len(part)
            if size > limit:
                raise UnreadableError(f"over the limit of {limit >> 20} MB for its format. Split it")
        return b"".join(parts)


class UnreadableError(LexpairError):
    """A file that cannot be read. Among others it is skipped and listed. The message does not name the file."""


def check_expansion(data: bytes) -> None:
    """Hold a zipped document to the limit for archives. No entry is ever unpacked beyond the size that it declares."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(entry.file_size for entry in archive.infolist())
    except (*_BROKEN, RuntimeError, ValueError, OverflowError):
        raise UnreadableError("truncated or damaged. Download or copy it again") from None
    if size > FREE_EXPANSION_BYTES + MAX_EXPANSION * len(data):
        raise UnreadableError(f"it expands to more than {MAX_EXPANSION} times its size, which is the limit")


def stem_of(name: str) -> str:
    return PurePosixPath(_COMPRESSED_NAME.sub("", name)).stem


@lru_cache(maxsize=64)  # every format asks about each file
def suffix_of(name: str) -> str:
    return PurePosixPath(_COMPRESSED_NAME.sub("", name)).suffix.lower()


def is_clutter(name: str) -> bool:
    """A README, a licence, or what an operating system leaves behind."""
    parts = PurePosixPath(name).parts
    hidden = any(part == "__MACOSX" or (part.startswith(".") and part != "..") for part in parts[1:])
    return hidden or _ABOUT_THE_CORPUS.fullmatch(_COMPRESSED_NAME.sub("", parts[-1])) is not None


def sources_of(paths: Given | Iterable[Given]) -> list[list[Source]]:
    """The files under each path. Uploaded files, which are sources already, count as one folder."""
    given = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    if not given:
        raise LexpairError("No files were given. Name at least one file or folder.")
    if others := [path for path in given if not isinstance(path, str | os.PathLike | Source)]:
        raise LexpairError(f"A path is needed, not a {type(others[0]).__name__}. Save the texts to files first.")
    found = [_sources_at(Path(path)) for path in given if not isinstance(path, Source)]
    uploaded = [path for path in given if isinstance(path, Source)]
    return [uploaded, *found] if uploaded else found


def _sources_at(path: Path) -> list[Source]:
    """The file at a path, or those below it in a fixed order."""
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
        for file in filter(Path.is_file, (real / name for name in sorted(names))):
            target = file.resolve() if file.is_symlink() else file
            found.append(Source(target, printable(f"{shown}/{file.name}"), file.stat().st_size, False))
    if not found:
        raise LexpairError(f"The folder {path} holds no files. Check the path.")
    return found


def _raise(error: OSError) -> None:
    raise error


@contextmanager
def opened(source: Source) -> Iterator[tuple[Iterator[Member], Callable[[], int]]]:
    """A source's plain files, and how much of it has been read. Damage found inside the block is explained."""
    with source.path.open("rb") as file:
        unpacked = 0

        def meter(size: int) -> None:
            nonlocal unpacked
            unpacked += size
            if unpacked > FREE_EXPANSION_BYTES + MAX_EXPANSION * file.tell():
                raise LexpairError(
                    f"{source.name} expands to more than {MAX_EXPANSION} times its size, which is the limit. "
                    "If it really is a corpus, unpack it first."
                )

        try:
            yield _members(file, source.name, source.named, meter, 0, source.path), file.tell
        except _BROKEN as error:
            if getattr(error, "errno", None) == errno.ENOSPC:
                raise
            raise _damaged(source.name, error) from None


def _damaged(name: str, error: Exception) -> LexpairError:
    return LexpairError(f"{name} is truncated or damaged ({error or type(error).__name__}). Download or copy it again.")


def _members(
    stream: IO[bytes], name: str, named: bool, meter: Callable[[int], None], depth: int, path: Path | None = None
) -> Iterator[Member]:
    if depth > MAX_NESTING:
        raise LexpairError(f"{name} lies under more than {MAX_NESTING} layers of archives. Unpack the outer ones.")
    head = stream.read(HEAD_BYTES)
    member = Member(name, named, head, stream, meter, path)
    compressed = _COMPRESSED.match(head)
    is_zip = head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not _ZIPPED_DOCUMENT.search(
        _COMPRESSED_NAME.sub("", name)
    )
    if (not named and is_clutter(name)) or not (compressed or is_zip or head[257:262] == b"ustar"):
        yield member
        return
    # A file on disk, and a file in a plain tar on disk, can be read in any order.
    seekable = bool(path) or (depth == 1 and isinstance(stream, tarfile.ExFileObject))
    if seekable:
        stream.seek(0)
    else:
        stream = io.BufferedReader(Chunks([head], stream, meter if is_zip else None), 1 << 16)
    if compressed:
        with xopen.xopen(stream, "rb", threads=0, format=compressed.lastgroup) as plain:
            yield from _members(io.BufferedReader(Decompressed(plain)), name, named, meter, depth + 1)
        return
    for inner, content in _zip(stream, name, seekable) if is_zip else _tar(stream, seekable):
        meter(512)
        yield from _members(content, f"{name}/{printable(inner).removeprefix('./')}", False, meter, depth + 1)


def _zip(stream: IO[bytes], name: str, seekable: bool) -> Iterator[tuple[str, IO[bytes]]]:
    with tempfile.SpooledTemporaryFile(64 << 20) as copy:
        if not seekable:  # a zip is read from its end, so inside a stream it is set aside, still packed
            shutil.copyfileobj(stream, copy, 1 << 20)
        try:
            with zipfile.ZipFile(stream if seekable else copy) as archive:
                for entry in archive.infolist():
                    if not entry.filename.endswith("/"):
                        with archive.open(entry) as content:
                            yield entry.filename, content
        except (RuntimeError, ValueError, OverflowError) as error:  # a password, or an unknown method or version
            raise LexpairError(f"{name} cannot be read ({error}). Unpack it first.") from None


class _WholeTarInfo(tarfile.TarInfo):
    """tarfile takes a missing or broken header for the end of the archive, and so would lose files silently."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Any:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise EOFError("the archive ends early") from None


def _tar(stream: IO[bytes], seekable: bool) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(fileobj=stream, mode="r:" if seekable else "r|", tarinfo=_WholeTarInfo) as archive:
        while entry := archive.next():
            if entry.isfile():
                yield entry.name, cast(IO[bytes], archive.extractfile(entry))
            archive.members.clear()  # type: ignore[attr-defined]
    stream.read(1 << 20)  # past the padding, so that a compressor checks its sum

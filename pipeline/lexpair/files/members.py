"""The plain files in a source: archives and compression, read as streams within limits."""

import errno
import io
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from lexpair.errors import printable
from lexpair.files import archives
from lexpair.files.addresses import RemoteFile
from lexpair.files.faults import InputError, UnreadableError
from lexpair.files.sources import Source, is_hidden, is_in_git, needing_the_extra, suffix_of
from lexpair.files.streams import Chunks

HEAD_BYTES = 2 << 20
"""How much of a file is read to recognise it. Most files are no larger, and so are read at once."""
MAX_NESTING = 6
"""Layers of archive and compression, one inside another."""
MAX_EXPANSION = 200  # real corpora stay under 30
FREE_EXPANSION_BYTES = 256 << 20
"""Beyond this many bytes, a file may grow to MAX_EXPANSION times what has been read of it."""

_ZIPPED_DOCUMENT = re.compile(r"\.(do[ct][xm]|xls[xmb]|pptx|od[tsp]|ott|epub|pages|numbers|key|npz|jar)")

Wanted = Callable[[str], bool]


@dataclass
class Member:
    """A plain file, on disk or inside an archive. It can be read once, and only until the next is asked for."""

    name: str
    named: bool
    head: bytes
    rest: IO[bytes]
    meter: Callable[[int], None]
    path: Path | None
    has_ranges: bool = False
    """Whether it is a file at an address whose `rest` can be read in any order."""
    size: int = 0
    """What it takes on a disk, before any compression of its own is undone."""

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


def check_expansion(data: bytes) -> None:
    """Refuse a zipped document that declares too large an unpacked size. No entry is unpacked beyond that size."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(entry.file_size for entry in archive.infolist())
    except archives.DAMAGE + archives.UNKNOWN_ZIP:
        raise UnreadableError("truncated or damaged. Download or copy it again") from None
    if size > FREE_EXPANSION_BYTES + MAX_EXPANSION * len(data):
        raise UnreadableError(f"a file that expands to over {MAX_EXPANSION} times its size, which is the limit")


@contextmanager
def opened(
    source: Source, wanted: Wanted | None = None, stays_packed: Wanted = is_hidden
) -> Iterator[tuple[Iterator[Member], Callable[[], int]]]:
    """Yield a source's members, and a function that tells how many bytes were read. Damage raises `InputError`.

    Of an archive's files, only those whose names are `wanted` are opened. An archive that `stays_packed` is
    yielded as it is.
    """
    place = source.path
    # A buffer's size spares asking for a terminal.
    with place.open("rb", io.DEFAULT_BUFFER_SIZE) if isinstance(place, Path) else _streamed(place) as file:
        unpacked = 0

        def meter(size: int) -> None:
            nonlocal unpacked
            unpacked += size
            if unpacked > FREE_EXPANSION_BYTES and unpacked > FREE_EXPANSION_BYTES + MAX_EXPANSION * file.tell():
                raise InputError(
                    f"{source.name} expands to more than {MAX_EXPANSION} times its size, which is the limit. "
                    "If it really is a corpus, unpack it first."
                )

        try:
            head = file.read(min(source.size + 1, HEAD_BYTES))
            path, has_ranges = (place, False) if isinstance(place, Path) else (None, place.has_ranges)
            whole = Member(source.name, source.named, head, file, meter, path, has_ranges, source.size)
            yield _members(whole, 0, wanted, stays_packed), file.tell
        except archives.DAMAGE as error:
            if getattr(error, "errno", None) == errno.ENOSPC:
                raise
            raise InputError(
                f"{source.name} is truncated or damaged ({error or type(error).__name__}). Download or copy it again."
            ) from None


@contextmanager
def _streamed(file: RemoteFile) -> Iterator[IO[bytes]]:
    """A failure of the network is raised on leaving, even if a reader took it for damage or a reason to skip."""
    with needing_the_extra():
        from lexpair.files.remote.stream import RemoteStream

    stream = RemoteStream(file)
    with io.BufferedReader(stream) as buffered:
        try:
            yield buffered
        except Exception:
            stream.confirm()
            raise
        stream.confirm()


def _members(
    member: Member, depth: int, wanted: Wanted | None, stays_packed: Wanted, in_place: bool = False
) -> Iterator[Member]:
    """Yield the member itself or the plain files inside it. It is `in_place` in a tar that can be read in any order."""
    name, meter = member.name, member.meter
    if depth > MAX_NESTING:
        raise InputError(f"{name} lies under more than {MAX_NESTING} layers of archives. Unpack the outer ones.")
    packing = archives.packing_of(member.head)
    is_document = packing == "zip" and _ZIPPED_DOCUMENT.fullmatch(suffix_of(name))
    if not packing or is_document or stays_packed(name):
        yield member
        return
    # A file on disk or with ranges, and a file in such a plain tar, can be read in any order.
    stream = member.rest
    seekable = bool(member.path) or member.has_ranges or (depth == 1 and in_place)
    if seekable:
        stream.seek(0)
    else:
        stream = io.BufferedReader(Chunks([member.head], stream, meter if packing == "zip" else None))
    if packing not in ("zip", "tar"):
        with archives.decompressed(stream, packing) as plain:
            unpacked = replace(member, head=plain.read(HEAD_BYTES), rest=plain, path=None, has_ranges=False)
            yield from _members(unpacked, depth + 1, wanted, stays_packed)
        return
    entries = archives.in_zip(stream, name, seekable) if packing == "zip" else archives.in_tar(stream, seekable)
    for entry, size, content in entries:
        meter(tarfile.BLOCKSIZE)  # so that there is a limit on the number of empty files too
        inner = f"{name}/{printable(entry).removeprefix('./')}"
        if not is_in_git(entry) and (wanted is None or wanted(inner)):
            file = Member(inner, False, content.read(HEAD_BYTES), content, meter, None, size=size)
            yield from _members(file, depth + 1, wanted, stays_packed, seekable and packing == "tar")

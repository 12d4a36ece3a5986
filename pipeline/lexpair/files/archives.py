"""Compression, zip and tar, each known by its first bytes and read as a stream."""

import io
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast

import xopen

from lexpair.errors import LexpairError
from lexpair.files.streams import Decompressed

DAMAGE = (EOFError, OSError, tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
UNKNOWN_ZIP = (RuntimeError, ValueError, OverflowError)
"""What zipfile raises for a password, or for an unknown method or version."""

_PACKINGS = re.compile(
    rb"(?P<gz>\x1f\x8b\x08)|(?P<bz2>BZh[1-9](?:1AY&SY|\x17rE8P\x90))|(?P<xz>\xfd7zXZ\0)"
    rb"|(?P<zst>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)|(?P<zip>PK\x03\x04|PK\x05\x06)|(?P<tar>.{257}ustar)",
    re.DOTALL,
)
_IN_MEMORY_BYTES = 64 << 20

Entry = tuple[str, int, IO[bytes]]
"""A file's name, size and content."""


def reading_order(name: str) -> tuple[list[str], str]:
    """A key that sorts a folder's files by name, and before its subfolders."""
    *folders, base = name.split("/")
    return folders, base


def packing_of(head: bytes) -> str | None:
    found = _PACKINGS.match(head)
    return found.lastgroup if found else None


@contextmanager
def decompressed(stream: IO[bytes], packing: str) -> Iterator[IO[bytes]]:
    with xopen.xopen(stream, "rb", threads=0, format=packing) as plain:
        yield io.BufferedReader(Decompressed(plain))


def in_zip(stream: IO[bytes], name: str, seekable: bool) -> Iterator[Entry]:
    with tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES) as copy:
        if not seekable:  # a zip is read from its end, so inside a stream it is set aside, still packed
            shutil.copyfileobj(stream, copy, 1 << 20)
        try:
            with zipfile.ZipFile(stream if seekable else copy) as archive:
                entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
                for entry in sorted(entries, key=lambda entry: reading_order(entry.filename)):
                    with archive.open(entry) as content:
                        yield entry.filename, entry.file_size, content
        except UNKNOWN_ZIP as error:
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


def in_tar(stream: IO[bytes], seekable: bool) -> Iterator[Entry]:
    with tarfile.open(fileobj=stream, mode="r:" if seekable else "r|", tarinfo=_WholeTarInfo) as archive:
        while entry := archive.next():
            if entry.isfile():
                yield entry.name, entry.size, cast(IO[bytes], archive.extractfile(entry))
            archive.members.clear()  # type: ignore[attr-defined]
    stream.read(1 << 20)  # past the padding, so that a compressor checks its sum

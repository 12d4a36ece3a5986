"""The files at an address, under the names that they would have on disk."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import NamedTuple

from lexpair.errors import LexpairError, printable
from lexpair.files.addresses import Address, RemoteFile
from lexpair.files.archives import reading_order
from lexpair.files.remote.attempts import MISSING, persist
from lexpair.files.remote.stream import RemoteStream, server_of

_GLOB = re.compile(r"\*|\[.+\]")
_BRACES = re.compile(r"\{.+\}")
_NO_FILES = "There are no files at"
_REQUESTS_AT_ONCE = 8
_MAX_DEPTH = 32


class NamedFile(NamedTuple):
    file: RemoteFile
    name: str
    named: bool


def files_at(address: Address) -> list[NamedFile]:
    """The file at an address, or those of a folder or a glob in the order of a folder on disk."""
    try:
        return _files_at(address)
    except LexpairError as error:
        if not _BRACES.search(address.path) or not (MISSING in str(error) or str(error).startswith(_NO_FILES)):
            raise
    raise LexpairError(f"{_NO_FILES} {address}. Braces are not expanded: write a glob with * or [0-9].")


def _files_at(address: Address) -> list[NamedFile]:
    names, written = address.names, [part for part in address.path.split("/") if part]
    fixed = next((place for place, part in enumerate(written) if _GLOB.search(part)), len(names))
    top = [address.host.partition(":")[0], *names][fixed]
    if fixed == len(names) and (file := _described(address)):
        return [NamedFile(file, printable(top), True)]
    matches = _matches(address.with_names(names[:fixed]), names[fixed:] or ["**"], _MAX_DEPTH)
    found = {"/".join([top, *match.names[fixed:]]): match for match in matches}
    if not found:
        raise LexpairError(f"{_NO_FILES} {address}. Check the address.")
    ordered, threads = sorted(found, key=reading_order), ThreadPoolExecutor(_REQUESTS_AT_ONCE)
    try:
        files = list(threads.map(_listed_file, map(found.__getitem__, ordered)))
    finally:
        threads.shutdown(cancel_futures=True)
    return [NamedFile(file, printable(name), False) for name, file in zip(ordered, files)]


def _matches(folder: Address, pattern: list[str], depth: int) -> Iterator[Address]:
    """Unlike fsspec's `glob`, this fails for a folder that cannot be listed, rather than leave its files out."""
    if not depth:
        raise LexpairError(f"{folder} lies under {_MAX_DEPTH} folders, which may be a loop. Give a glob without **.")
    for name, is_folder in persist(folder, lambda: server_of(folder).children(folder)):
        child = folder.with_names([*folder.names, name])
        for rest in _left_after(name, pattern) if name != ".git" else ():
            if is_folder and rest:
                yield from _matches(child, rest, depth - 1)
            elif not is_folder and not rest:
                yield child


def _left_after(name: str, pattern: list[str]) -> list[list[str]]:
    """What may be left of a pattern once a name has matched its start."""
    first, *rest = pattern
    if first == "**":
        return [pattern, *(_left_after(name, rest) if rest else [[]])]
    return [rest] if fnmatchcase(name, first) else []


def _listed_file(address: Address) -> RemoteFile:
    if file := _described(address):
        return file
    raise LexpairError(f"{address} is listed as a file, but is none. Give a glob that leaves it out.")


def _described(address: Address) -> RemoteFile | None:
    """A file whose size is not told is read through to learn it, since a later batch knows a file by its size."""
    file = persist(address, lambda: server_of(address).describe(address))
    if not file or file.size >= 0:
        return file
    with RemoteStream(replace(file, has_ranges=False)) as stream:
        while stream.read(1 << 20):
            pass
        return replace(file, size=stream.tell())

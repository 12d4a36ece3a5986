"""Folders that are written once and never changed. A manifest holds each file's size and checksum."""

import json
import os
import uuid
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import xxhash

from lexpair.errors import AddAgain, ConflictError, DamagedError
from lexpair.files import bundle

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
_FLUSHES_AT_ONCE = 8  # a file system serves them together


class Stamp(NamedTuple):
    size: int
    checksum: str


def stamp_of(*parts: Any) -> Stamp:
    checksum = xxhash.xxh3_128()
    for part in parts:
        checksum.update(part)
    return Stamp(sum(map(len, parts)), checksum.hexdigest())


def write(folder: Path, name: str, *parts: Any) -> Stamp:
    """Write a file whole. A cluster may run a task twice, so the file appears only when it is complete."""
    partial = folder / f"{uuid.uuid4().hex}.part"
    with partial.open("wb") as file:
        file.writelines(parts)
    partial.replace(folder / name)
    return stamp_of(*parts)


def write_arrays(folder: Path, name: str, arrays: Mapping[str, Any]) -> Stamp:
    return write(folder, name, *bundle.parts_of(arrays))


def flush(paths: Iterable[Path]) -> None:
    with ThreadPoolExecutor(_FLUSHES_AT_ONCE) as threads:
        list(threads.map(_flush, paths))


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def seal(folder: Path, files: Mapping[str, Stamp], details: Mapping[str, Any]) -> str:
    """Write the manifest and force everything to disk. The manifest's checksum is the folder's fingerprint."""
    manifest = json.dumps({"format": FORMAT_VERSION, "files": files, **details}).encode()
    stamp = write(folder, MANIFEST, manifest)
    kept = {folder / name for name in (*files, MANIFEST)}
    for path in set(folder.iterdir()) - kept:
        path.unlink()
    flush(kept)
    for directory in (folder, folder.parent):
        with suppress(OSError):  # Windows cannot open a directory, and has no need to
            descriptor = os.open(directory, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
    return stamp.checksum


class Sealed:
    """A sealed folder, open for reading. Each file's checksum is verified before use, so kernels can trust it."""

    def __init__(self, folder: Path, fingerprint: str, kind: str, name: str) -> None:
        self.folder, self.fingerprint, self._kind, self._name = folder, fingerprint, kind, name
        self.owner = f"{kind} {name}"
        self._verified: dict[str, tuple[int, int]] = {}

    @cached_property
    def manifest(self) -> dict[str, Any]:
        manifest: dict[str, Any] = json.loads(self._read(MANIFEST, self.fingerprint).to_pybytes())
        if manifest["format"] > FORMAT_VERSION:
            raise ConflictError(f"The {self.owner} was stored by a newer lexpair. Upgrade lexpair to open it.")
        return manifest

    def read(self, name: str) -> pa.Buffer:
        return self._read(name, self.manifest["files"][name][1])

    def only(self, names: list[str]) -> "Sealed":
        """A light copy that can read just these files, to send to a worker."""
        part = Sealed(self.folder, self.fingerprint, self._kind, self._name)
        part.manifest = {"files": {name: self.manifest["files"][name] for name in names}}
        return part

    def is_as_verified(self) -> bool:
        """Whether every file read so far still has the size and modification time at which it was verified."""
        folder = f"{self.folder}{os.sep}"
        try:
            return all(_state(folder + name) == state for name, state in list(self._verified.items()))
        except OSError:
            return False

    def _read(self, name: str, checksum: str) -> pa.Buffer:
        try:
            state, data = _state(str(self.folder / name)), bundle.mapped(self.folder / name)
        except OSError:
            raise self._damage(name, "is missing") from None
        if self._verified.get(name) != state and stamp_of(data).checksum != checksum:
            raise self._damage(name, "is not as it was written")
        self._verified[name] = state
        return data

    def _damage(self, name: str, what: str) -> DamagedError:
        return DamagedError(f"The {self.owner} is damaged: its file {name} {what}.", AddAgain(self._kind))


def _state(path: str) -> tuple[int, int]:
    status = os.stat(path)  # noqa: PTH116 - this runs for every shard in every lookup
    return status.st_size, status.st_mtime_ns

"""The files that a corpus has read, so that a later batch reads none of them again."""

from collections.abc import Iterable
from typing import NamedTuple

import xxhash

from lexpair.files.addresses import RemoteFile
from lexpair.files.faults import InputError
from lexpair.files.members import HEAD_BYTES, Member
from lexpair.files.sources import Source


class FileMark(NamedTuple):
    """What a file is known by. It holds no path."""

    name: str
    """Without its folders, since a file may be given by itself or through any folder above it."""
    checksum: str
    """Of its first HEAD_BYTES."""
    size: int | None
    """None if the checksum covers all of it."""
    place: str
    """A hash of where it lay. Empty for an address with a query, which may name the file or only sign it."""

    @classmethod
    def of(cls, source: Source, member: Member) -> "FileMark":
        inside = member.name.removeprefix(source.name)
        has_query = isinstance(source.path, RemoteFile) and source.path.address.query
        return cls(
            name=member.name.rpartition("/")[2],
            checksum=xxhash.xxh3_64_hexdigest(member.head),
            size=None if len(member.head) < HEAD_BYTES else member.size,
            place="" if has_query else xxhash.xxh3_64_hexdigest(f"{source.path}{inside}".encode(errors="replace")),
        )


class KnownFiles:
    def __init__(self, marks: Iterable[FileMark] = ()) -> None:
        marks = list(marks)
        self._sizes: dict[tuple[str, str], set[int | None]] = {}
        for mark in marks:
            self._sizes.setdefault((mark.name, mark.checksum), set()).add(mark.size)
        self._places = {mark.place for mark in marks if mark.place}

    def has(self, name: str, mark: FileMark) -> bool:
        """Raises for one that has changed, since reading it would count its old text twice."""
        sizes = self._sizes.get((mark.name, mark.checksum), ())
        if mark.size in sizes:
            return True
        if sizes or mark.place in self._places:
            raise changed(name, name)
        return False


def changed(name: str, added_as: str) -> InputError:
    other_name = f" as {added_as}" if added_as != name else ""
    return InputError(
        f"{name} has changed since it was added to the corpus{other_name}. If it holds only new texts, rename it. "
        "Otherwise leave it out with --exclude, or add all the files again with --replace."
    )

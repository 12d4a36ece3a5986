"""The files that a corpus has read, so that a later batch reads none of them again."""

from collections.abc import Iterable
from typing import NamedTuple

import xxhash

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
    """A hash of where it lay."""

    @classmethod
    def of(cls, source: Source, member: Member) -> "FileMark":
        inside = member.name.removeprefix(source.name)
        return cls(
            name=member.name.rpartition("/")[2],
            checksum=xxhash.xxh3_64_hexdigest(member.head),
            size=None if len(member.head) < HEAD_BYTES else member.size,
            place=xxhash.xxh3_64_hexdigest(f"{source.path}{inside}".encode(errors="replace")),
        )


class KnownFiles:
    def __init__(self, marks: Iterable[FileMark] = (), unmarked: Iterable[str] = ()) -> None:
        """`unmarked` are the names of the files that a release before 0.3 read. Nothing else is known of those."""
        marks = list(marks)
        self._sizes: dict[tuple[str, str], set[int | None]] = {}
        for mark in marks:
            self._sizes.setdefault((mark.name, mark.checksum), set()).add(mark.size)
        self._places = {mark.place for mark in marks}
        self._unmarked = set(unmarked)
        self._ends_of_unmarked = {end for name in self._unmarked for end in _ends_of(name)}

    def has(self, name: str, mark: FileMark) -> bool:
        """Raises for one that has changed, since reading it would count its old text twice."""
        sizes = self._sizes.get((mark.name, mark.checksum), ())
        if mark.size in sizes:
            return True
        if sizes or mark.place in self._places:
            raise InputError(
                f"{name} has changed since it was added to the corpus. If it holds only new texts, rename it. "
                "Otherwise leave it out with --exclude, or add all the files again with --replace."
            )
        return name in self._ends_of_unmarked or not self._unmarked.isdisjoint(_ends_of(name))


def _ends_of(name: str) -> list[str]:
    """The name as it would be if the file were given through each of its folders, or by itself."""
    parts = name.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]

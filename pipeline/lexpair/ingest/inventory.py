"""The names of an input's files, those in its archives too. Some files can be judged only by their neighbours."""

from collections.abc import Callable
from typing import NamedTuple

from lexpair.files.members import Wanted, opened
from lexpair.files.sources import Source, suffix_of

_ARCHIVES = (".zip", ".tar", ".tgz", ".tbz2", ".txz")
_LISTED_BYTES = 64 << 20


class Inventory(NamedTuple):
    names: dict[Source, list[str]]
    is_whole: bool

    def all_names(self) -> list[str]:
        return [name for names in self.names.values() for name in names]


def is_archive(name: str) -> bool:
    return suffix_of(name) in _ARCHIVES


def take_inventory(sources: list[Source], stays_packed: Wanted, go_on: Callable[[list[str]], bool]) -> Inventory:
    """A compressed tar has to be read through to learn its names. Past its start, that is done only if `go_on`."""
    names, is_whole = {}, True
    for source in sources:
        names[source] = [source.name]
        if is_archive(source.name):
            try:
                _list_archive(source, names[source], stays_packed, go_on)
            except _SeenEnoughError:
                is_whole = False
    return Inventory(names, is_whole)


class _SeenEnoughError(Exception):
    pass


def _list_archive(source: Source, names: list[str], stays_packed: Wanted, go_on: Callable[[list[str]], bool]) -> None:
    reads_on = source.name.lower().endswith((".zip", ".tar"))

    def note(name: str) -> bool:
        nonlocal reads_on
        if not reads_on and position() > _LISTED_BYTES:
            if not go_on(names):
                raise _SeenEnoughError
            reads_on = True
        names.append(name)
        return is_archive(name)

    with opened(source, note, stays_packed) as (members, position):
        for _ in members:
            pass

"""One text saved in several formats, such as novel.docx and novel.pdf, of which only one may be counted."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from lexpair.files.faults import InputError
from lexpair.files.isolation import Children
from lexpair.files.members import Member, Wanted, opened
from lexpair.files.sources import Source
from lexpair.ingest.inventory import is_archive
from lexpair.native.arrays import Array
from lexpair.parallel import Compute

# Each family from the format that keeps the text best to the one that keeps it worst.
_FAMILIES = {
    "document": ["docx", "odt", "epub", "xml", "xhtml", "html", "htm", "rtf", "md", "txt", "pdf", "srt", "vtt"],
    "table": ["parquet", "jsonl", "json", "xlsx", "ods", "tsv", "csv"],
}
_RANKS = {suffix: (family, rank) for family, suffixes in _FAMILIES.items() for rank, suffix in enumerate(suffixes)}
_NAME = re.compile(rf"(.*)\.({'|'.join(_RANKS)})(?:\.(?:gz|bz2|xz|zst))?", re.IGNORECASE | re.ASCII)
_COMPARED_CHARS = 200_000
SAME = 0.8
"""The share of a text that another has to hold. Formats differ in front matter, notes and broken words."""

Place = tuple[Source, str]
"""A file on disk, and the name of the file itself or of one inside it."""
TextsOf = Callable[[Source, Member], Iterable[str]]
"""The texts that a file would add to the corpus."""
IsKnown = Callable[[Source, Member], bool]
"""Whether an earlier batch has read a file."""


class _Sketch(NamedTuple):
    phrases: Array
    """The hashes of the three-word phrases at the start of a text."""
    chars: int

    @classmethod
    def of(cls, texts: Iterable[str]) -> "_Sketch":
        start, chars = [], 0
        for text in texts:
            if chars < _COMPARED_CHARS:
                start.append(text[: _COMPARED_CHARS - chars])
            chars += len(text)
        words = re.findall(r"\w+", " ".join(start).casefold())
        phrases = zip(words, words[1:], words[2:]) if len(words) > 2 else [tuple(words)]
        return cls(np.unique(np.fromiter(map(hash, phrases), np.int64)), chars)

    def lies_in(self, other: "_Sketch") -> bool:
        goes_on = self.chars > _COMPARED_CHARS and SAME * self.chars > other.chars
        return not goes_on and bool(np.isin(self.phrases, other.phrases).mean() >= SAME)


def namesakes(names: Iterable[str]) -> list[list[str]]:
    """The groups of names that differ only in their format, each with the best format first."""
    groups: dict[tuple[str, str], set[tuple[int, str]]] = defaultdict(set)
    for found in filter(None, map(_NAME.fullmatch, names)):
        family, rank = _RANKS[found[2].lower()]
        groups[found[1], family].add((rank, found[0]))
    return [[name for _, name in sorted(group)] for group in groups.values() if len(group) > 1]


def find_twins(
    names: Mapping[Source, list[str]], texts_of: TextsOf, is_known: IsKnown, stays_packed: Wanted
) -> dict[Source, dict[str, str]]:
    """Each source's files whose text is also in a namesake that is read, each with the name of that."""
    groups = namesakes(name for own in names.values() for name in own)
    if not groups:
        return {}
    compared = {name for group in groups for name in group}
    sources = [source for source, own in names.items() if not compared.isdisjoint(own)]

    def sketches_in(source: Source) -> list[tuple[Place, _Sketch, bool]]:
        with opened(source, lambda name: name in compared or is_archive(name), stays_packed) as (members, _):
            files = (member for member in members if member.name in compared)
            sketches = ((member, _Sketch.of(texts_of(source, member))) for member in files)
            return [((source, file.name), sketch, is_known(source, file)) for file, sketch in sketches if sketch.chars]

    by_name: dict[str, list[tuple[Place, _Sketch]]] = defaultdict(list)
    known: set[Place] = set()
    children = Children()
    with ThreadPoolExecutor(Compute().cores, initializer=children.adopt) as threads:
        try:
            for found in threads.map(sketches_in, sources):
                for place, sketch, was_read in found:
                    by_name[place[1]].append((place, sketch))
                    if was_read:
                        known.add(place)
        finally:
            children.end()
    twins: dict[Source, dict[str, str]] = defaultdict(dict)
    for group in groups:
        files = [file for namesake in group for file in by_name[namesake]]
        for (source, name), holder in _twins_among(files, known).items():
            twins[source][name] = holder
    return twins


def _twins_among(files: list[tuple[Place, _Sketch]], known: Collection[Place]) -> dict[Place, str]:
    """From the worst format to the best, a file is left out if one that is still in holds its text.

    The `known` files are in the corpus already and cannot be left out, so they are judged last.
    """
    twins: dict[Place, str] = {}
    known_first = sorted(files, key=lambda file: file[0] not in known)
    for place, sketch in reversed(known_first):
        others = (other for other in files if other[0][1] != place[1] and other[0] not in twins)
        holders = [other for other, text in others if sketch.lies_in(text)]
        if holders and place not in known:
            twins[place] = holders[0][1].rpartition("/")[2]
        elif new := [name for source, name in holders if (source, name) not in known]:
            raise InputError(
                f"{new[0]} holds the text of {place[1]}, which the corpus has, and more. "
                "Leave it out with --exclude, or add all the files again with --replace."
            )
    return twins

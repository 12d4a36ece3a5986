"""A batch's files whose text the corpus has already: edited copies, twins, and files that an old release read.

Only files with the same stem are compared, by their stored tokens. So an import without such files pays nothing,
and the formats do not matter.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from lexpair.files.sources import stem_of, suffix_of
from lexpair.index.reader import Index
from lexpair.index.shard import Shard
from lexpair.ingest.known_files import FileMark, changed
from lexpair.ingest.twins import SAME
from lexpair.native.arrays import Array
from lexpair.native.interner import hashes
from lexpair.native.strings import Strings

_COMPARED_TOKENS = 50_000
_NO_LETTERS = re.compile(r"[^\w\n]+")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass
class _StoredFile:
    name: str
    is_new: bool
    last_document: int = -1
    documents: int = 0
    tokens: int = 0
    start: list[Array] = field(default_factory=list)
    """The hashes of the words among its first tokens, a shard at a time."""

    def extend(self, shard: Shard, first_document: int, begin: int, end: int) -> None:
        """Add the shard's documents from `begin` to `end`."""
        tokens = shard.tokens[slice(*shard.sentences[shard.documents[[begin, end]]])]
        if self.tokens < _COMPARED_TOKENS:
            self.start.append(_words(shard, tokens[: _COMPARED_TOKENS - self.tokens]))
        self.tokens += len(tokens)
        self.documents += end - begin - (first_document + begin == self.last_document)
        self.last_document = first_document + end - 1

    @cached_property
    def phrases(self) -> Array:
        """The distinct hashes of the three-word phrases at its start. A shorter text is one phrase."""
        words = np.concatenate(self.start)
        words = np.pad(words, (0, max(0, 3 - len(words))))
        return np.unique((words[:-2] * _MULTIPLIER + words[1:-1]) * _MULTIPLIER + words[2:])


def find_copies(
    index: Index, earlier: Index, marks: Mapping[FileMark, str], unmarked: Collection[str]
) -> list[FileMark]:
    """Of the files that `index` adds to `earlier`, those that hold nothing new. Raises for one that has changed.

    `marks` are those of the added files, and `unmarked` the names of the files that a release before 0.3 read.
    """
    stems = set(map(stem_of, marks.values())).intersection(map(stem_of, earlier.documents.files()))
    if not stems:
        return []
    namesakes: dict[str, list[_StoredFile]] = defaultdict(list)
    for file in _stored_files(index, earlier.shard_count, stems):
        namesakes[stem_of(file.name)].append(file)
    marks_of: dict[str, list[FileMark]] = defaultdict(list)
    for mark, name in marks.items():
        marks_of[name].append(mark)
    copies = []
    for files in namesakes.values():
        for new, alike in _overlaps(files):
            if len(marks_of[new.name]) != 1 or not any(_is_copy(new, *match, unmarked) for match in alike):
                raise changed(new.name, alike[0][0].name)
            copies += marks_of[new.name]
    return copies


def _is_copy(new: _StoredFile, old: _StoredFile, shared: int, unmarked: Collection[str]) -> bool:
    """Another format gives nearly the same words. The same format has to give the very same."""
    phrases = max(len(new.phrases), len(old.phrases))
    if new.documents != old.documents:
        return False
    if suffix_of(new.name) != suffix_of(old.name):
        return shared >= SAME * phrases and SAME * new.tokens <= old.tokens
    # A mark of the same name would have known this file unless its bytes differ, as when only metadata was edited.
    has_mark = old.name not in unmarked and old.name.rpartition("/")[2] == new.name.rpartition("/")[2]
    return not has_mark and (shared, new.tokens) == (phrases, old.tokens)


def _overlaps(files: list[_StoredFile]) -> Iterator[tuple[_StoredFile, list[tuple[_StoredFile, int]]]]:
    """Each new file that holds an old one's text or lies in it, with those and how many phrases they share.

    The old files' phrases are searched as one list, since thousands of folders may each have a text.txt.
    """
    old = [file for file in files if not file.is_new]
    if not old:
        return
    sizes, phrases = np.array([len(file.phrases) for file in old]), np.concatenate([file.phrases for file in old])
    order = np.argsort(phrases)
    phrases, owners = phrases[order], np.repeat(np.arange(len(old)), sizes)[order]
    for new in (file for file in files if file.is_new):
        starts = np.searchsorted(phrases, new.phrases)
        counts = np.searchsorted(phrases, new.phrases, "right") - starts
        places = np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
        shared = np.bincount(owners[places], minlength=len(old))
        if alike := np.flatnonzero(shared >= SAME * np.minimum(sizes, len(new.phrases))).tolist():
            yield new, [(old[number], int(shared[number])) for number in alike]


def _stored_files(index: Index, old_shards: int, stems: set[str]) -> list[_StoredFile]:
    """The files with these stems. Neighbours of one name are told apart by the group of sources that read them."""
    names, numbers = ["", *index.documents.files()], index.documents.file_numbers()
    is_wanted = np.array([stem_of(name) in stems for name in names])
    entries = index.folder.manifest["shards"]
    ends = [*(entry["first_document"] + 1 for entry in entries[1:]), len(numbers)]
    files: list[_StoredFile] = []
    latest = None
    for place, (entry, end) in enumerate(zip(entries, ends)):
        first = entry["first_document"]
        if not is_wanted[numbers[first:end]].any():
            latest = None
            continue
        shard = index.shard(place)
        own = numbers[first : first + len(shard.documents) - 1]
        for begin, stop in pairwise([0, *(np.flatnonzero(own[1:] != own[:-1]) + 1).tolist(), len(own)]):
            key = entry["name"].partition("-")[0], own[begin]
            if is_wanted[own[begin]]:
                if key != latest:
                    files.append(_StoredFile(names[own[begin]], is_new=place >= old_shards))
                files[-1].extend(shard, first, begin, stop)
            latest = key
    return files


def _words(shard: Shard, tokens: Array) -> Array:
    """A hash of each token that is a word, whatever its case and its apostrophes."""
    types, places = np.unique(tokens, return_inverse=True)
    forms = Strings(shard.form_heap, shard.form_offsets).take(types.astype(np.int32))
    words = forms.map(lambda text: _NO_LETTERS.sub("", text.casefold()))
    return np.asarray(hashes(words)[places[words.lengths[places] > 0]])

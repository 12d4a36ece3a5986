"""What every format yields: tokens as numbers, with their sentences and documents."""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexpair.errors import LexpairError
from lexpair.native.arrays import Array, Growing
from lexpair.native.interner import Interner, hashes
from lexpair.native.numbering import Numbering
from lexpair.native.strings import Strings
from lexpair.tokens.documents import DocumentTable
from lexpair.words import OTHER, fold

UNKNOWN = OTHER + 1
"""The class of a tag that its tag set lacks. It is reported, and counts as other."""
MAX_SENTENCE_TOKENS = 60_000
"""A longer sentence is stored in parts, and has no tree."""
NO_HEAD = 0xFFFF
MAX_VALUE_CHARS = 100
MAX_FIELDS = 50
MAX_BAD_SHARE = 0.01
"""The largest share of a file's lines that may be bad before its import fails."""
LEFT_OUT_REASONS = ("foreign", "code", "placeholder")
"""Why a row of a table may be no English prose."""

_has_letter = re.compile(r"[^\W_]").search
_IS_ALPHANUMERIC = np.array([bytes([byte]).isalnum() for byte in range(256)])


class Types:
    """The distinct tokens that a reader has met. Each is described once; after that it is a number."""

    def __init__(self) -> None:
        self.forms, self.tags, self.words = Interner(), Interner(), Interner()
        self._entries = Numbering()
        self._lemmas: list[Strings] = []
        self.form, self.tag = Growing(np.int32), Growing(np.int32)
        self.pos = Growing(np.int8)
        self.word = Growing(np.int32)  # the number in `words`, or -1 for what is no content word
        self.entry = Growing(np.int32)  # equal for types that the index need not tell apart: same form, same word
        self.form_is_word = Growing(np.uint8)
        self.form_key = Growing(np.uint64)  # a hash of the lower-cased form, by which frames are compared
        self.masked: list[int] = []  # forms such as "____"

    def __len__(self) -> int:
        return self.form.size

    def lemmas(self) -> Strings:
        """The lemma of each type as the reader gave it, before folding. An index needs only the word keys."""
        return Strings.join(self._lemmas)

    def snapshot(self) -> "Types":
        """The types so far, to be read while another thread adds more. No array is copied."""
        frozen = copy(self)
        vars(frozen).update({name: copy(table) for name, table in vars(self).items()})
        return frozen

    def extend(self, forms: Strings, lemmas: Strings, tags: Strings, classes: Array) -> None:
        known = self.forms.size
        form = self.forms.add_strings(forms)
        self._describe_forms(known)
        content, word = np.flatnonzero(classes < OTHER), np.full(len(classes), -1, np.int32)
        word[content] = self.words.add_strings(_word_keys(lemmas.take(content).map(fold), classes[content]))
        self.entry.extend(self._entries.add(np.stack([form, word], axis=1).view(np.int64).ravel()))
        self.form.extend(form)
        self.word.extend(word)
        self.pos.extend(classes)
        self._lemmas.append(lemmas)
        self.tag.extend(self.tags.add_strings(tags))

    def _describe_forms(self, first: int) -> None:
        new = self.forms.strings.since(first)
        self.form_key.extend(hashes(new.map(fold)))
        is_word = self.form_is_word.new_rows(new.size)
        is_word[:] = _IS_ALPHANUMERIC[new.heap[new.offsets[:-1]]]
        doubtful = np.flatnonzero(is_word == 0)
        forms = new.take(doubtful).to_list()
        is_word[doubtful] = [_has_letter(form) is not None for form in forms]
        self.masked += [first + n for n, form in zip(doubtful.tolist(), forms) if form and not form.strip("_")]


def _word_keys(lemmas: Strings, classes: Array) -> Strings:
    """`words.word_key` for many lemmas and classes at once."""
    keys = Strings.of_spans(lemmas.heap, lemmas.offsets[:-1], lemmas.lengths + len("\t0"))
    ends = keys.offsets[1:] - len("\n")
    keys.heap[ends - 2], keys.heap[ends - 1] = ord("\t"), classes + ord("0")
    return keys


class Problem(NamedTuple):
    line: int
    reason: str


@dataclass
class Lines:
    """A count of the lines (or rows) read from a piece, with the bad ones. Line numbers start at the piece."""

    KEPT = 20

    read: int = 0
    bad: int = 0
    problems: list[Problem] = field(default_factory=list)
    left_out: dict[str, int] = field(default_factory=dict)
    """How many rows are no English prose, by reason. They are not bad, so any share of a file may be such."""
    first_left_out: int = 0
    """The line of the first such row, or 0."""
    passed_over: int = 0
    """How many documents are not in the sample."""

    def leave_out(self, line: int, reason: str) -> None:
        self.left_out[reason] = self.left_out.get(reason, 0) + 1
        self.first_left_out = min(self.first_left_out or line, line)

    def reject(self, line: int, reason: str) -> None:
        self.bad += 1
        if len(self.problems) < self.KEPT:
            self.problems.append(Problem(line, reason))

    def extend(self, later: "Lines") -> None:
        self.problems += [Problem(self.read + line, reason) for line, reason in sorted(later.problems)]
        self.read += later.read
        self.bad += later.bad

    def too_many_bad(self, file: str) -> LexpairError:
        line, reason = self.problems[0]
        return LexpairError(
            f"{file}, line {line}: {reason}. That makes {self.bad:,} bad of {self.read:,} lines, and more than "
            f"{MAX_BAD_SHARE:.0%} is too many. Mend or remove them, or check --format."
        )


class Arcs(NamedTuple):
    """The dependency trees of a batch, all of them valid."""

    heads: Array
    """For each token, its head's number in the sentence: from 1, 0 for the root, and NO_HEAD if there is no tree."""
    labels: Array
    """For each token that has a head, a place in `names`."""
    names: list[str]
    """The labels that the reader has met so far. Some may be the same, as they have lost their subtypes."""
    trees: int
    broken: int
    """How many sentences had a tree that was not valid, and so have none."""

    @classmethod
    def none(cls, tokens: int) -> "Arcs":
        return cls(np.full(tokens, NO_HEAD, np.uint16), np.zeros(tokens, np.int32), [], 0, 0)

    @classmethod
    def join(cls, parts: Sequence["Arcs"]) -> "Arcs":
        """Join the arcs of one reader."""
        heads, labels, names, trees, broken = zip(*parts)
        return cls(np.concatenate(heads), np.concatenate(labels), max(names, key=len), sum(trees), sum(broken))


@dataclass
class Batch:
    types: Types
    tokens: Array
    spaces: Array
    """Whether a space follows each token."""
    sentences: Array
    """The offset in `tokens` of each sentence, and then the end of the last. No sentence is empty."""
    documents: DocumentTable
    arcs: Arcs | None = None

    def __post_init__(self) -> None:
        """Merge each document that continues inside the batch with its start, and drop the empty documents."""
        is_entered = ~np.array(self.documents.continued, bool)
        is_entered[:1] = True
        begun = np.flatnonzero(is_entered)
        bounds = np.append(np.array(self.documents.first_sentences, np.int64)[begun], len(self.sentences) - 1)
        self.documents = self.documents.take(begun[np.diff(bounds) > 0].tolist())

    @classmethod
    def join(cls, batches: Sequence["Batch"]) -> "Batch":
        if len(batches) == 1:
            return batches[0]
        first_sentences: list[int] = []
        starts, tokens, sentences = [], 0, 0
        for batch in batches:
            starts.append(batch.sentences[:-1] + tokens)
            first_sentences += [first + sentences for first in batch.documents.first_sentences]
            tokens, sentences = tokens + len(batch.tokens), sentences + len(batch.sentences) - 1
        has_arcs = any(batch.arcs for batch in batches)
        return cls(
            batches[0].types,
            np.concatenate([batch.tokens for batch in batches]),
            np.concatenate([batch.spaces for batch in batches]),
            np.concatenate([*starts, [tokens]]).astype(np.int32),
            DocumentTable.join([batch.documents for batch in batches]).starting_at(first_sentences),
            Arcs.join([batch.arcs or Arcs.none(len(batch.tokens)) for batch in batches]) if has_arcs else None,
        )


def one_line(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())


def short_fields(fields: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The fields that can serve as metadata: short values, not summaries."""
    kept: dict[str, str] = {}
    for name, value in fields:
        if len(value) <= MAX_VALUE_CHARS and len(name) <= MAX_VALUE_CHARS and len(kept) < MAX_FIELDS:
            name, value = _field_name(name), one_line(value)
            if name and value:
                kept[name] = value
    return kept


def one_line_each(texts: list[str]) -> list[str]:
    """`one_line` for many texts. Most need no change, which one scan of the joined texts shows quickly."""
    joined = f"|{'|'.join(texts)}|"
    if joined.isprintable() and not any(spaces in joined for spaces in ("  ", " |", "| ")):
        return texts
    return list(map(one_line, texts))


def short_columns(columns: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """`short_fields` for many documents, whose fields are given as columns."""
    kept: dict[str, list[str]] = {}
    for name, values in columns.items():
        if max(map(len, values)) > MAX_VALUE_CHARS:
            values = [value if len(value) <= MAX_VALUE_CHARS else "" for value in values]
        if len(name) <= MAX_VALUE_CHARS and _field_name(name) and len(kept) < MAX_FIELDS and any(values):
            kept[_field_name(name)] = one_line_each(values)
    return kept


@lru_cache(maxsize=1024)
def _field_name(name: str) -> str:
    name = one_line(name).replace("=", "_")
    return "" if name.lower().startswith("summary") else name

"""Batches from readers that meet one token at a time."""

from array import array
from collections.abc import Callable, Sequence

import numpy as np

from lexpair.native.strings import Strings
from lexpair.tokens.arcs import checked_arcs
from lexpair.tokens.batch import Batch, Types
from lexpair.tokens.documents import DocumentTable
from lexpair.tokens.pieces import PieceReader


class Collector(PieceReader):
    """Call `add` and `end_sentence` for a piece's tokens, and then `finish`. For trees, give each its `add_arc`."""

    def __init__(self, class_of: Callable[[str], int]) -> None:
        self.types = Types()
        self._class_of = class_of
        self._numbers: dict[tuple[str, str, str], int] = {}
        self._label_numbers: dict[str, int] = {}
        self._start()

    def _start(self) -> None:
        self._new: list[tuple[str, str, str]] = []
        self._tokens, self._spaces, self._sentences = array("i"), array("B"), array("i", [0])
        self._heads, self._labels = array("H"), array("i")

    @property
    def sentence_count(self) -> int:
        return len(self._sentences) - 1

    def add(self, form: str, lemma: str, tag: str, space: bool) -> None:
        number = self._numbers.get(key := (form, lemma, tag))
        if number is None:
            number = self._numbers[key] = len(self._numbers)
            self._new.append(key)
        self._tokens.append(number)
        self._spaces.append(space)

    def add_arc(self, head: int, label: str) -> None:
        """`head` is a token's number in the sentence, counting from 1, or 0 for the root."""
        self._heads.append(head)
        self._labels.append(self._label_numbers.setdefault(label, len(self._label_numbers)))

    def end_sentence(self) -> None:
        if len(self._tokens) > self._sentences[-1]:
            self._sentences.append(len(self._tokens))

    def finish(self, documents: DocumentTable) -> Batch:
        if self._new:
            forms, lemmas, tags = zip(*self._new)
            tags = tuple(tag.replace("\n", " ") for tag in tags)
            classes = np.array([self._class_of(tag) for tag in tags])
            self.types.extend(_one_line_each(forms), _one_line_each(lemmas), Strings.of(tags), classes)
        batch = Batch(self.types, np.array(self._tokens), np.array(self._spaces), np.array(self._sentences), documents)
        if self._heads:
            heads, labels = np.array(self._heads), np.array(self._labels)
            batch.arcs = checked_arcs(heads, labels, list(self._label_numbers), batch.sentences)
        self._start()
        return batch


def _one_line_each(texts: Sequence[str]) -> Strings:
    return Strings.of([" ".join(text.split()) or "_" for text in texts])

"""What the annotator remembers of each distinct chunk, form and labelled form.

Threads share the tables and only append to them, so what a method returns stays true while others add more.
"""

import numpy as np

from lexpair.annotate import evidence, tagger, tokens
from lexpair.annotate.commits import OrderedCommits
from lexpair.annotate.features import EDGE, REACH, features_of
from lexpair.annotate.lemmas import built_in_lemmatiser
from lexpair.annotate.model import built_in_model
from lexpair.annotate.tagger import LABELS, OFFSETS
from lexpair.native.arrays import Array, Growing, Links
from lexpair.native.interner import Interner
from lexpair.native.kernels import kernel
from lexpair.native.strings import Strings
from lexpair.tokens.batch import Types

_EXPECTED_FORMS = 1 << 18
_FORM, _LABEL, _NEXT = range(3)  # the columns of a link in a chain of types
_END = -1  # of a chain


class ChunkTable:
    """A chunk is a run of characters between spaces. It holds one form or several."""

    def __init__(self) -> None:
        self._commits, self._chunks, self._forms = OrderedCommits(), Interner(), Interner()
        self._offsets, self._parts = Growing(np.int32), Growing(np.int32)
        self._offsets.extend([0])
        self._forms.add([EDGE])

    @property
    def bytes(self) -> int:
        return len(self._chunks.strings.data)

    def look_up(self, data: Array, starts: Array, lengths: Array) -> tuple[Array, Links, Strings]:
        """Add these chunks. Returns their numbers, the forms of every known chunk, and every known form."""
        with self._commits.begin() as describing:
            known, numbers = self._chunks.size, self._chunks.add_spans(data, starts, lengths)
            new = self._chunks.strings.since(known)
            with describing():
                parts, offsets = tokens.split(new)
            self._offsets.extend(offsets[1:] + self._parts.size)
            self._parts.extend(self._forms.add_strings(parts))
            return numbers, Links(self._offsets.values, self._parts.values), self._forms.strings


class FormTable:
    """The tagger's features and votes for each distinct form (a token's spelling), and its description as evidence."""

    def __init__(self) -> None:
        self._commits = OrderedCommits()
        self._claimed = 0  # how many forms some thread has undertaken to describe
        self._features = Growing(np.int32, len(REACH))
        self._votes = Growing(np.int16, OFFSETS, LABELS, room=_EXPECTED_FORMS)
        self._descriptions = Growing(np.uint8, 2)

    def look_up(self, spellings: Strings) -> tuple[Array, Array, Array]:
        """Compute the rows for any new forms in `spellings`. Returns all forms' features, votes and descriptions."""
        model, morphology = built_in_model(), built_in_lemmatiser().morphology
        with self._commits.begin() as describing:
            new = spellings.since(min(self._claimed, spellings.size))
            self._claimed += new.size
            with describing():
                features = model.numbers_of(features_of(new, morphology))
                descriptions = evidence.describe_forms(new, features)
            self._features.extend(features)
            self._descriptions.extend(descriptions)
            tagger.sum_votes(features, model.weights, self._votes.new_rows(new.size))
            return self._features.values, self._votes.values, self._descriptions.values


class TypeTable:
    """A type is a form with a label. A form has few types, so they are kept as a linked chain."""

    def __init__(self) -> None:
        self.types = Types()
        self._commits, self._firsts, self._chains = OrderedCommits(), Growing(np.int32), Growing(np.int32, 3)

    def look_up(self, spellings: Strings, forms: Array, labels: Array) -> tuple[Types, Array]:
        """Add the tokens' types. Returns a snapshot of all types, and each token's number among them."""
        model, numbers, chains = built_in_model(), np.empty(len(forms), np.int32), self._chains
        with self._commits.begin() as describing:
            known = chains.size
            self._firsts.new_rows(max(spellings.size - self._firsts.size, 0)).fill(_END)
            chains.new_rows(len(forms))
            chains.size = _number_types(forms, labels, self._firsts.values, chains.values, known, numbers)
            new = chains.values[known:]
            with describing():
                texts, own = spellings.take(new[:, _FORM]), new[:, _LABEL]
                lemmas = built_in_lemmatiser().lemmas(texts, model.lemma_classes[own], model.inflections[own])
            self.types.extend(texts, lemmas, model.tags.take(own), model.classes[own])
            return self.types.snapshot(), numbers


@kernel
def _number_types(forms: Array, labels: Array, firsts: Array, chains: Array, count: int, numbers: Array) -> int:
    """Find each token's type in its form's chain, or add it there. Returns how many types there are then."""
    for at in range(len(forms)):
        last, number = _END, firsts[forms[at]]
        while number >= 0 and chains[number, _LABEL] != labels[at]:
            last, number = number, chains[number, _NEXT]
        if number == _END:
            number, count = count, count + 1
            chains[number, _FORM], chains[number, _LABEL], chains[number, _NEXT] = forms[at], labels[at], _END
            if last == _END:
                firsts[forms[at]] = number
            else:
                chains[last, _NEXT] = number
        numbers[at] = number
    return count

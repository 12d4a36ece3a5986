"""The built-in annotator. Each distinct chunk, form and labelled form is described once, nearly all without the GIL."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexpair import __version__, bundle
from lexpair.annotate import english, perceptron, tokens
from lexpair.annotate.features import EDGE, REACH, WORD, features_of
from lexpair.annotate.lemmas import MODEL, built_in_lemmatiser, inflection_of
from lexpair.annotate.perceptron import LABELS, OFFSETS
from lexpair.annotate.sentences import Prose
from lexpair.arrays import Array, Growing, distinct
from lexpair.formats.base import Piece, Reader
from lexpair.formats.batch import Batch, Types
from lexpair.formats.chunks import split_chunks
from lexpair.formats.tagsets import class_of_both
from lexpair.interner import Interner
from lexpair.kernels import kernel
from lexpair.parallel import once
from lexpair.strings import Strings

_EXPECTED_FORMS = 1 << 18


class Model(NamedTuple):
    features: Interner
    weights: Array
    context: Array
    tags: Strings
    """Each label's UPOS and Penn tag, with a tab between."""
    classes: Array
    inflections: Array

    def numbers_of(self, features: Array) -> Array:
        """The rows of the weights. Row 0 is for any feature that training never saw."""
        return self.features.find_numbers(features.ravel()).reshape(features.shape) + 1


@once
def built_in_model() -> Model:
    stored, features = bundle.unpack(bundle.mapped(MODEL)), Interner()
    features.add_numbers(stored["features"])
    tags = stored["tags"].to_pylist()
    return Model(
        features,
        stored["weights"].reshape(-1, OFFSETS, LABELS),
        stored["context"].reshape(-1, LABELS),
        Strings.of(tags),
        np.array([class_of_both(tag) for tag in tags]),
        np.array([inflection_of(tag.split("\t")[1]) for tag in tags]),
    )


class Annotator(Reader):
    name = f"lexpair {__version__} built-in"

    def __init__(self) -> None:
        self.types = Types()
        self._model, self._lemmatiser = built_in_model(), built_in_lemmatiser()
        self._chunks, self._forms, self._labelled = Interner(), Interner(), Interner()
        self._chunk_offsets, self._chunk_forms = Growing(np.int32), Growing(np.int32)
        self._features = Growing(np.int32, len(REACH))
        self._votes = Growing(np.int16, OFFSETS, LABELS, room=_EXPECTED_FORMS)
        self._chunk_offsets.extend([0])
        self._forms.add([EDGE])

    def read(self, pieces: Sequence[Piece]) -> Batch:
        texts = english.english_texts(pieces, self._are_known)
        prose = Prose.of([text.text for text in texts])
        prose.end_sentences()
        chunks, line_starts = split_chunks(prose.data, prose.size, self._chunks)
        self._split_new_chunks()
        self._describe_new_forms()

        forms, spaces = np.empty(prose.size, np.int32), np.empty(prose.size, np.uint8)
        _expand(chunks, self._chunk_offsets.values, self._chunk_forms.values, line_starts, forms, spaces)
        forms, spaces, starts = forms[: line_starts[-1]], spaces[: line_starts[-1]], distinct(line_starts)
        firsts = starts.searchsorted(line_starts[prose.first_lines()]).tolist()
        documents = [
            text.document._replace(first_sentence=first)
            for place, (text, first) in enumerate(zip(texts, firsts))
            if not (place and text.document.continued)
        ]

        labels = np.empty(len(forms), np.uint8)
        perceptron.decode(forms, starts, self._features.values, self._votes.values, self._model.context, labels)
        return Batch(self.types, self._types_of(forms, labels), spaces, starts, documents)

    def _are_known(self, words: Strings) -> Array:
        morphology = self._lemmatiser.morphology
        is_trained = self._model.numbers_of(features_of(words, morphology))[:, WORD] > 0
        return is_trained | morphology.readings(words).is_listed

    def _split_new_chunks(self) -> None:
        new = tokens.split(self._chunks.strings.since(self._chunk_offsets.size - 1), self._forms)
        self._chunk_offsets.extend(new.offsets[1:] + self._chunk_forms.size)
        self._chunk_forms.extend(new.targets)

    def _describe_new_forms(self) -> None:
        forms = self._forms.strings.since(self._features.size)
        features = self._model.numbers_of(features_of(forms, self._lemmatiser.morphology))
        self._features.extend(features)
        perceptron.sum_votes(features, self._model.weights, self._votes.new_rows(forms.size))

    def _types_of(self, forms: Array, labels: Array) -> Array:
        numbers = self._labelled.add_numbers(forms * np.int32(LABELS) + labels)
        new_forms, new_labels = np.divmod(self._labelled.numbers(len(self.types), np.int32), LABELS)
        texts, model = self._forms.strings.take(new_forms), self._model
        lemmas = self._lemmatiser.lemmas(texts, model.classes[new_labels], model.inflections[new_labels])
        self.types.extend(texts, lemmas, model.tags.take(new_labels), model.classes[new_labels])
        return numbers


@kernel
def _expand(chunks: Array, offsets: Array, chunk_forms: Array, line_starts: Array, forms: Array, spaces: Array) -> None:
    """Put its forms for each chunk, and make `line_starts` count in forms."""
    count = first = 0
    for line in range(1, len(line_starts)):
        for chunk in chunks[first : line_starts[line]]:
            for place in range(offsets[chunk], offsets[chunk + 1]):
                forms[count], spaces[count] = chunk_forms[place], 0
                count += 1
            spaces[count - 1] = 1
        first, line_starts[line] = line_starts[line], count

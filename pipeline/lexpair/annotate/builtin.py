"""The built-in annotator. Python sees each distinct chunk, form and labelled form once; Numba sees every token."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lexpair import __version__, bundle
from lexpair.annotate import english, perceptron, sentences, tokens
from lexpair.annotate.features import EDGE, REACH, features_of
from lexpair.annotate.lemmas import MODEL, built_in_lemmatiser
from lexpair.annotate.perceptron import LABELS, OFFSETS
from lexpair.arrays import Array, Growing, distinct, offsets_of, spread
from lexpair.errors import LexpairError
from lexpair.formats.base import Piece
from lexpair.formats.batch import Batch, Document, Types
from lexpair.formats.chunks import split_chunks
from lexpair.formats.tagsets import class_of_both
from lexpair.interner import Interner, lines
from lexpair.kernels import padded
from lexpair.words import OTHER


class Model(NamedTuple):
    features: dict[str, int]
    weights: Array
    context: Array
    tags: list[str]
    """Each label's UPOS and Penn tag, with a tab between."""


@cache
def built_in_model() -> Model:
    stored = bundle.unpack(bundle.mapped(MODEL))
    names = stored["features"].to_pylist()
    return Model(
        dict(zip(names, range(len(names)))),
        stored["weights"].reshape(-1, OFFSETS, LABELS),
        stored["context"].reshape(-1, LABELS),
        stored["tags"].to_pylist(),
    )


class Annotator:
    name = f"lexpair {__version__} built-in"

    def __init__(self) -> None:
        self.types = Types()
        self._model, self._lemmatiser = built_in_model(), built_in_lemmatiser()
        self._labels = [(tag, class_of_both(tag), tag.split("\t")[1]) for tag in self._model.tags]
        self._chunks, self._forms, self._labelled = Interner(), Interner(), Interner()
        self._chunk_sizes, self._chunk_forms = Growing(np.int32), Growing(np.int32)
        self._features, self._votes = Growing(np.int32, len(REACH)), Growing(np.int16, OFFSETS, LABELS)
        self._forms.add([EDGE])

    def read(self, piece: Piece) -> Batch:
        found, documents = self._sentences(piece)
        data = lines(found).encode()
        chunks, line_starts = split_chunks(padded(data), len(data), self._chunks)
        self._split_new_chunks()
        self._describe_new_forms()

        sizes = self._chunk_sizes.values[chunks]
        forms = self._chunk_forms.values[spread(offsets_of(self._chunk_sizes.values)[chunks], sizes)]
        chunk_starts = offsets_of(sizes)
        spaces = np.zeros(len(forms), np.uint8)
        spaces[chunk_starts[1:] - 1] = True
        starts = distinct(chunk_starts[line_starts]).astype(np.int32)  # a line of control characters is no sentence
        firsts = np.searchsorted(starts, chunk_starts[line_starts[[document.first_sentence for document in documents]]])
        documents = [document._replace(first_sentence=first) for document, first in zip(documents, firsts.tolist())]

        labels = np.empty(len(forms), np.uint8)
        perceptron.decode(forms, starts, self._features.values, self._votes.values, self._model.context, labels)
        return Batch(self.types, self._types_of(forms, labels), spaces, starts, documents)

    def _sentences(self, piece: Piece) -> tuple[list[str], list[Document]]:
        if piece.first and self._is_foreign(" ".join(english.sample_of(text.text) for text in piece.content[:50]), 40):
            raise LexpairError(f"{piece.file}, line {piece.content[0].line}: {english.ADVICE}.")
        found: list[str] = []
        documents = []
        for document, line, text in piece.content:
            if len(piece.content) > 1 and self._is_foreign(text, 200):
                piece.lines.reject(line, english.ADVICE)
                continue
            documents.append(document._replace(first_sentence=len(found)))
            for paragraph in sentences.paragraphs(text):
                found += sentences.sentences(paragraph)
        return found, documents

    def _is_foreign(self, text: str, min_letters: int) -> bool:
        def is_known(word: str) -> bool:
            return "w" + word in self._model.features or bool(self._lemmatiser.readings(word)[1])

        return english.is_foreign(text, is_known, min_letters)

    def _split_new_chunks(self) -> None:
        parts = [tokens.split(chunk) for chunk in self._chunks.strings.to_list(self._chunk_sizes.size)]
        self._chunk_sizes.extend([len(forms) for forms in parts])
        self._chunk_forms.extend(self._forms.add([form for forms in parts for form in forms]))

    def _describe_new_forms(self) -> None:
        forms, number = self._forms.strings.to_list(self._features.size), self._model.features.get
        numbers = [number(feature, 0) for form in forms for feature in features_of(form, self._lemmatiser)]
        features = np.array(numbers, np.int32).reshape(len(forms), len(REACH))
        votes = np.empty((len(forms), OFFSETS, LABELS), np.int16)
        perceptron.sum_votes(features, self._model.weights, votes)
        self._features.extend(features)
        self._votes.extend(votes)

    def _types_of(self, forms: Array, labels: Array) -> Array:
        pairs = forms * np.int32(LABELS) + labels
        known = self._labelled.size
        numbers = self._labelled.add_numbers(pairs)
        new = np.empty(self._labelled.size - known, np.int32)
        new[numbers[numbers >= known] - known] = pairs[numbers >= known]
        texts = self._forms.strings.take(new // LABELS).to_list()
        described = []
        for form, label in zip(texts, (new % LABELS).tolist()):
            tag, pos, penn = self._labels[label]
            described.append((form, self._lemmatiser.lemma(form, pos, penn) if pos < OTHER else form, tag, pos))
        if described:
            self.types.extend(*zip(*described))
        return numbers

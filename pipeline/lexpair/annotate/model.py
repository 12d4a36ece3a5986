"""The tagger's weights, as `scripts/train_tagger.py` stored them."""

from typing import NamedTuple

import numpy as np

from lexpair.annotate.lemmas import MODEL, inflection_of, lemma_class
from lexpair.annotate.tagger import LABELS, OFFSETS
from lexpair.files import bundle
from lexpair.native.arrays import Array
from lexpair.native.numbering import Numbering
from lexpair.native.strings import Strings
from lexpair.parallel import once
from lexpair.tokens.tagsets import class_of_both


class Model(NamedTuple):
    features: Numbering
    weights: Array
    context: Array
    tags: Strings
    """Each label's UPOS and Penn tag, with a tab between."""
    classes: Array
    lemma_classes: Array
    inflections: Array

    def numbers_of(self, features: Array) -> Array:
        """The row of `weights` for each feature. Row 0 is for any feature that training never saw."""
        return self.features.find(features.ravel()).reshape(features.shape) + 1


@once
def built_in_model() -> Model:
    stored = bundle.unpack(bundle.mapped(MODEL))
    tags = stored["tags"].to_pylist()
    return Model(
        Numbering.of(stored["features"]),
        stored["weights"].reshape(-1, OFFSETS, LABELS),
        stored["context"].reshape(-1, LABELS),
        Strings.of(tags),
        np.array([class_of_both(tag) for tag in tags]),
        np.array([lemma_class(*tag.split("\t")) for tag in tags]),
        np.array([inflection_of(tag.split("\t")[1]) for tag in tags]),
    )

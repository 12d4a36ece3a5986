"""A lexicon with its words spelt as one corpus spells them."""

from weakref import WeakKeyDictionary

import numpy as np

from lexpair.index.vocabulary import Vocabulary
from lexpair.lexicon.base import Lexicon
from lexpair.lexicon.languages import is_arabic
from lexpair.lexicon.vowel_marks import spelt_like
from lexpair.lexicon.wordnet import Wordnet
from lexpair.words import word_key

_respelt: WeakKeyDictionary[Vocabulary, WeakKeyDictionary[Wordnet, Wordnet]] = WeakKeyDictionary()


def spelt_for(vocabulary: Vocabulary, lexicon: Lexicon) -> Lexicon:
    """An Arabic wordnet with the corpus's vowel marks; any other lexicon as it is."""
    if not isinstance(lexicon, Wordnet) or not is_arabic(lexicon.details["language"] or ""):
        return lexicon
    cached = _respelt.setdefault(vocabulary, WeakKeyDictionary())
    if lexicon not in cached:
        known = (word_key(*word) for word in vocabulary.spell(np.flatnonzero(vocabulary.shown)))
        cached[lexicon] = lexicon.respelt(spelt_like(lexicon.graph.words, known))
    return cached[lexicon]

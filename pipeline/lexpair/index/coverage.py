"""How much of a corpus a wordnet knows, which tells whether the two are of one language."""

from weakref import WeakKeyDictionary

import numpy as np

from lexpair.files import bundle
from lexpair.index.vocabulary import ABSENT, Vocabulary
from lexpair.lexicon import wordnet
from lexpair.native.arrays import Array
from lexpair.native.strings import Strings

OTHER_LANGUAGE = 0.3
"""Below this coverage, a corpus is taken to be in another language than the wordnet.

A wordnet has 90% or more of a corpus in its language, about half if it is small, and under 25% of any other.
"""

_is_english: WeakKeyDictionary[Vocabulary, bool] = WeakKeyDictionary()


def coverage(vocabulary: Vocabulary, lexicon: wordnet.Wordnet, frequency: Array | None = None) -> float:
    """The share of the content words that the wordnet has in their class, each counted once a sentence.

    `frequency` is that of the vocabulary's words in a part of the corpus. Without content words, nothing is lacking.
    """
    frequency = vocabulary.frequency if frequency is None else frequency
    data, offsets = bundle.bytes_of(lexicon.table["words"])
    known = vocabulary.find_strings(Strings.of_spans(data, offsets[:-1], np.diff(offsets)))
    total = int(frequency.sum())
    return int(frequency[known[known != ABSENT]].sum()) / total if total else 1.0


def looks_english(vocabulary: Vocabulary) -> bool:
    if vocabulary not in _is_english:
        _is_english[vocabulary] = coverage(vocabulary, wordnet.built_in()) >= OTHER_LANGUAGE
    return _is_english[vocabulary]

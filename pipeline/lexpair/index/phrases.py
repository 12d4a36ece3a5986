"""The parts of a phrase, as one corpus cuts its tokens."""

from functools import lru_cache

import numpy as np

from lexpair.annotate.tokens import FUSED_WORDS, split
from lexpair.index.forms import form_keys
from lexpair.index.reader import Index
from lexpair.native.arrays import Array
from lexpair.native.strings import Strings
from lexpair.words import CLASSES, Term, fold, split_parts


def parts_of(index: Index, text: str) -> tuple[str, ...]:
    """The folded text, split at its spaces and hyphens. A part such as "women's" or "cannot" is cut as raw text is,
    unless the corpus has it as one token.
    """
    parts: list[str] = []
    for part in split_parts(text):
        is_whole = (part.isalnum() and part not in FUSED_WORDS) or index.forms.is_written(part)
        parts += [part] if is_whole else _tokens_of(part)
    return tuple(parts)


@lru_cache(1024)
def _tokens_of(part: str) -> list[str]:
    return [fold(token) for token in split(Strings.of([part]))[0].to_list()]


def own_words(index: Index, term: Term) -> Array:
    """The numbers of the content words that a token of a term can be."""
    if term.is_phrase:
        return _words_inside(index, term)
    return index.vocabulary.numbers_of(list(index.forms.uses(term.word).lemmas) if term.is_form else [term])


def _words_inside(index: Index, phrase: Term) -> Array:
    """The numbers of the content words that a token of the phrase can be."""
    vocabulary, parts = index.vocabulary, parts_of(index, phrase.word)
    lemmas = [Term(part, pos) for part in parts for pos in CLASSES]
    lemmas += [lemma for part in parts for lemma in index.forms.uses(part).lemmas]
    compounds = vocabulary.compounds
    sharing_a_part = compounds.numbers[compounds.holding(np.isin(compounds.keys, form_keys(parts)))]
    return np.concatenate([vocabulary.numbers_of(lemmas), sharing_a_part])

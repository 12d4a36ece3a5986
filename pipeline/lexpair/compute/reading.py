"""What a typed word means in a corpus."""

from collections.abc import Sequence

from lexpair.errors import NotFoundError, listing
from lexpair.index.reader import Index
from lexpair.words import fold, named_class


def read_words(index: Index, typed: Sequence[str], pos: str | None) -> tuple[list[str], str]:
    """One or two lemmas, and their class."""
    vocabulary, lemmas = index.vocabulary, [fold(word.strip()) for word in typed]
    for lemma, frequency in zip(lemmas, vocabulary.by_class(lemmas)):
        if not frequency.any():
            index.disclosure.require_common(sentences=0, documents=0)
            near = vocabulary.near(lemma)
            way_out = f"Near spellings: {listing(near)}." if near else "Give the lemma, as a dictionary lists it."
            raise NotFoundError(f"The {index.folder.owner} has no noun, verb, adjective or adverb “{lemma}”. {way_out}")
    return lemmas, named_class(pos) or str(vocabulary.choose_class(lemmas[:1], lemmas[-1:])[0])

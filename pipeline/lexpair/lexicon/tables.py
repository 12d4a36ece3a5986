"""What the readers of wordnets share: the names of classes and files, and the words of a table."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from lexpair.errors import LexpairError, listing
from lexpair.lexicon.graph import Table
from lexpair.lexicon.languages import is_plain, without_particle
from lexpair.words import ADJ, ADV, CLASSES, NOUN, VERB, fold, word_key

MAX_MEMBERS = 500
"""The most words of a synset. Each two of them are a pair, so memory grows with the square."""
CLASS_OF_LETTER = {"n": NOUN, "v": VERB, "a": ADJ, "s": ADJ, "r": ADV}
CLASS_OF_FILE = {"noun": NOUN, "verb": VERB, "adj": ADJ, "adv": ADV}
_REQUIRED_FILES = [f"{kind}.{part}" for kind in ("data", "index") for part in CLASS_OF_FILE]
DATABASE_FILES = [*_REQUIRED_FILES, "cntlist.rev", "lexnames", *(f"{part}.exc" for part in CLASS_OF_FILE)]


def require_database_files(names: Collection[str]) -> None:
    missing = [name for name in _REQUIRED_FILES if name not in names]
    if missing == _REQUIRED_FILES:
        raise LexpairError(
            "This is neither one pair list nor a wordnet. Give one unpacked table, a file in WN-LMF, or the folder "
            "with data.noun."
        )
    if missing:
        raise LexpairError(f"This is not a wordnet: it lacks {listing(missing)}. Give the folder with data.noun.")


def require_small_synsets(spellings: Sequence[str], synsets: Sequence[int]) -> None:
    for synset, size in Counter(synsets).most_common(1):
        if size > MAX_MEMBERS:
            raise LexpairError(
                f"The synset of “{spellings[synsets.index(synset)]}” has {size:,} words, and the limit is "
                f"{MAX_MEMBERS}, since each two of them are a pair. Split that synset, or remove it."
            )


def word_arrays(spellings: Sequence[str], classes: Sequence[int], language: str | None) -> Table:
    """From each sense's spelling and class: the sorted words, each sense's word, and how the sense is spelt."""
    spellings = [without_particle(spelling) for spelling in spellings]
    keys = [word_key(fold(spelling), CLASSES[pos]) for spelling, pos in zip(spellings, classes)]
    words = sorted(set(keys))
    number = {key: place for place, key in enumerate(words)}
    plain = [is_plain(spelling, pos, language) for spelling, pos in zip(spellings, classes)]
    return {
        "words": words,
        "sense_word": np.array([number[key] for key in keys], np.int32),
        "sense_is_plain": np.array(plain, np.uint8),
        "sense_is_capitalised": np.array([spelling != spelling.lower() for spelling in spellings], np.uint8),
    }

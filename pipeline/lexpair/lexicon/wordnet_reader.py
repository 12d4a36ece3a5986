"""A folder in WordNet's database format, read through NLTK into the arrays of `Network`."""

import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nltk.data
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from lexpair.errors import LexpairError, listing
from lexpair.words import ADJ, ADV, CLASSES, NOUN, VERB, fold, word_key

_PARTS = {"noun": NOUN, "verb": VERB, "adj": ADJ, "adv": ADV}
_CLASS_OF = {"n": NOUN, "v": VERB, "a": ADJ, "s": ADJ, "r": ADV}
_REQUIRED = [f"{kind}.{part}" for kind in ("data", "index") for part in _PARTS]
FILES = [*_REQUIRED, "cntlist.rev", "lexnames", *(f"{part}.exc" for part in _PARTS)]


class _Reader(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK maps every wordnet onto its own download of 3.0, which serves only its multilingual data."""


def read_wordnet(folder: Path) -> dict[str, Any]:
    """Every sense with its count, every pointer, and the inflection exceptions."""
    if missing := [name for name in _REQUIRED if not (folder / name).is_file()]:
        raise LexpairError(f"This is not a wordnet: it lacks {listing(missing)}. Give the folder with data.noun.")
    try:
        with _open(folder) as reader:
            return _arrays(reader)
    except (WordNetError, ValueError, LookupError, AssertionError, AttributeError, StopIteration) as error:
        raise LexpairError(
            f"NLTK cannot read this wordnet ({error}). It must be in WordNet's database format."
        ) from None


@contextmanager
def _open(folder: Path) -> Iterator[Any]:
    """NLTK reads only private files, under its data path, and wants files that other wordnets leave out."""
    with tempfile.TemporaryDirectory() as private, warnings.catch_warnings(action="ignore"):
        for name in FILES:
            if (folder / name).is_file():
                shutil.copyfile(folder / name, Path(private, name))
            else:
                Path(private, name).write_text("".join(f"{n} x 0\n" for n in range(100)) * (name == "lexnames"))
        nltk.data.path.append(private)
        try:
            reader = _Reader(private, None)
            try:
                yield reader
            finally:
                for file in filter(None, [*reader._data_file_map.values(), reader._key_count_file]):
                    file.close()
        finally:
            nltk.data.path.remove(private)


def _arrays(reader: Any) -> dict[str, Any]:
    synsets = list(reader.all_synsets())
    number = {(_CLASS_OF[synset.pos()], synset.offset()): place for place, synset in enumerate(synsets)}
    first_sense = np.cumsum([0] + [len(synset.lemmas()) for synset in synsets])
    senses = [(lemma, place) for place, synset in enumerate(synsets) for lemma in synset.lemmas()]
    # Lemma.count() searches the file anew for each sense, so ask only for the senses that it lists.
    counted = {line.split(" ", 1)[0] for line in reader.raw("cntlist.rev").splitlines()}

    pointers = []  # symbol, source and target synset, source and target sense (-1 between whole synsets)
    for place, synset in enumerate(synsets):
        for symbol, targets in synset._pointers.items():
            pointers += [(symbol, place, number[_CLASS_OF[pos], offset], -1, -1) for pos, offset in targets]
        for (name, symbol), targets in synset._lemma_pointers.items():
            sense = first_sense[place] + synset.lemma_names().index(name)
            for pos, offset, lemma in targets:
                target = number[_CLASS_OF[pos], offset]
                pointers.append((symbol, place, target, sense, first_sense[target] + lemma))
    pointers.sort()
    symbols = sorted({pointer[0] for pointer in pointers})
    ends = np.array([pointer[1:] for pointer in pointers], np.int32).reshape(-1, 4)
    return {
        "synset_class": np.array([_CLASS_OF[synset.pos()] for synset in synsets], np.int8),
        **_words([lemma.name() for lemma, _ in senses], [_CLASS_OF[synsets[place].pos()] for _, place in senses]),
        "sense_synset": np.array([place for _, place in senses], np.int32),
        "sense_count": np.array([lemma.count() if lemma.key() in counted else 0 for lemma, _ in senses], np.int32),
        "symbols": symbols,
        "pointer_symbol": np.array([symbols.index(pointer[0]) for pointer in pointers], np.int8),
        **dict(zip(("pointer_source", "pointer_target", "pointer_source_sense", "pointer_target_sense"), ends.T)),
        "exceptions": [
            f"{pos} {line.strip()}" for part, pos in _PARTS.items() for line in reader.raw(f"{part}.exc").splitlines()
        ],
    }


def _words(spellings: list[str], classes: list[int]) -> dict[str, Any]:
    """Word types in sorted order, each sense's word, and how the sense is spelt."""
    keys = [word_key(fold(spelling), CLASSES[pos]) for spelling, pos in zip(spellings, classes)]
    words = sorted(set(keys))
    number = {key: place for place, key in enumerate(words)}
    plain = [spelling.isalpha() and spelling == spelling.lower() and len(spelling) >= 3 for spelling in spellings]
    return {
        "words": words,
        "sense_word": np.array([number[key] for key in keys], np.int32),
        "sense_is_plain": np.array(plain, np.uint8),
        "sense_is_capitalised": np.array([spelling != spelling.lower() for spelling in spellings], np.uint8),
    }

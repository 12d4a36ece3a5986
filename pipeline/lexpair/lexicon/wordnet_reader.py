"""A folder in WordNet's database format, read through NLTK into a wordnet's table."""

import re
import shutil
import tempfile
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nltk.data
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from lexpair.errors import LexpairError
from lexpair.lexicon.graph import DEFINITIONS, WHOLE_SYNSET, Table
from lexpair.lexicon.tables import CLASS_OF_FILE, CLASS_OF_LETTER, DATABASE_FILES, require_database_files, word_arrays

_ONLY_THE_OWNER = 0o600
_STAND_INS = {"lexnames": "".join(f"{number} x 0\n" for number in range(100))}
"""Contents for files that NLTK requires and other wordnets lack. Any other missing file is created empty."""
_FIRST_EXAMPLE = re.compile(r'(^|[;:])\s*"')
_NLTK_LOCK = threading.Lock()
"""One thread uses NLTK at a time: warning filters are global, so overlapping uses would restore the wrong ones."""


class _Reader(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """Do nothing. NLTK would map the wordnet onto its own copy of 3.0, which only its multilingual data needs."""

    def _synset_from_pos_and_line(self, pos: str, data_file_line: str) -> Any:
        """End the definition at the first example. NLTK takes out only the quotations, and leaves their authors."""
        synset = super()._synset_from_pos_and_line(pos, data_file_line)
        synset._definition = _FIRST_EXAMPLE.split(data_file_line.partition("|")[2])[0].strip().rstrip("; ")
        return synset


def read_wordnet(folder: Path, language: str | None = None) -> Table:
    """Every sense with its count, every pointer, the definitions, and the inflection exceptions."""
    require_database_files([path.name for path in folder.iterdir()])
    try:
        with _open(folder) as reader:
            return _arrays(reader, language)
    except (WordNetError, ValueError, LookupError, AssertionError, AttributeError, StopIteration) as error:
        raise LexpairError(
            f"NLTK cannot read this wordnet ({error}). It must be in WordNet's database format."
        ) from None


@contextmanager
def _open(folder: Path) -> Iterator[Any]:
    """Open a private copy of the folder with NLTK, which reads only owner-only files under its data path."""
    with _NLTK_LOCK, tempfile.TemporaryDirectory() as private, warnings.catch_warnings(action="ignore"):
        for name in DATABASE_FILES:
            if (folder / name).is_file():
                shutil.copyfile(folder / name, Path(private, name))
            else:
                Path(private, name).write_text(_STAND_INS.get(name, ""))
            Path(private, name).chmod(_ONLY_THE_OWNER)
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


def _arrays(reader: Any, language: str | None) -> Table:
    synsets = list(reader.all_synsets())
    classes = [CLASS_OF_LETTER[synset.pos()] for synset in synsets]
    number = {(CLASS_OF_LETTER[synset.pos()], synset.offset()): place for place, synset in enumerate(synsets)}
    first_sense = np.cumsum([0] + [len(synset.lemmas()) for synset in synsets])
    senses = [(lemma, place) for place, synset in enumerate(synsets) for lemma in synset.lemmas()]
    # Lemma.count() searches the file anew for each sense, so ask only for the senses that it lists.
    counted = {line.split(" ", 1)[0] for line in reader.raw("cntlist.rev").splitlines()}

    pointers = []  # symbol, source and target synset, source and target sense
    for place, synset in enumerate(synsets):
        for symbol, targets in synset._pointers.items():
            pointers += [
                (symbol, place, number[CLASS_OF_LETTER[pos], offset], WHOLE_SYNSET, WHOLE_SYNSET)
                for pos, offset in targets
            ]
        for (name, symbol), targets in synset._lemma_pointers.items():
            sense = first_sense[place] + synset.lemma_names().index(name)
            for pos, offset, lemma in targets:
                target = number[CLASS_OF_LETTER[pos], offset]
                pointers.append((symbol, place, target, sense, first_sense[target] + lemma))
    pointers.sort()
    symbols = sorted({pointer[0] for pointer in pointers})
    ends = np.array([pointer[1:] for pointer in pointers], np.int32).reshape(-1, 4)
    return {
        "synset_class": np.array(classes, np.int8),
        **word_arrays([lemma.name() for lemma, _ in senses], [classes[place] for _, place in senses], language),
        "sense_synset": np.array([place for _, place in senses], np.int32),
        "sense_count": np.array([lemma.count() if lemma.key() in counted else 0 for lemma, _ in senses], np.int32),
        "symbols": symbols,
        "pointer_symbol": np.array([symbols.index(pointer[0]) for pointer in pointers], np.int8),
        **dict(zip(("pointer_source", "pointer_target", "pointer_source_sense", "pointer_target_sense"), ends.T)),
        DEFINITIONS: [synset.definition() for synset in synsets],
        "exceptions": [
            f"{pos} {line.strip()}"
            for part, pos in CLASS_OF_FILE.items()
            for line in reader.raw(f"{part}.exc").splitlines()
        ],
    }

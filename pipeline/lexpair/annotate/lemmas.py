"""Lemmas, and what WordNet allows a form to be."""

import re
from functools import cache, lru_cache

import numpy as np

from lexpair import bundle
from lexpair.lexicon import wordnet
from lexpair.words import ADJ, ADV, NOUN, OTHER, VERB, fold

MODEL = bundle.PACKAGE_DATA / "tagger.arrow"

# An ending, what stood there before it was added, and the class that takes it. Earlier rules win a tie.
_RULES = {
    "s": [("s", "", NOUN), ("s", "", VERB), ("ies", "y", NOUN), ("ies", "y", VERB), ("es", "", NOUN), ("es", "", VERB)],
    "n": [("men", "man", NOUN)],
    "d": [("ed", "e", VERB), ("ed", "", VERB), ("ied", "y", VERB)],
    "g": [("ing", "e", VERB), ("ing", "", VERB)],
    "r": [("er", "e", ADJ), ("er", "", ADJ), ("ier", "y", ADJ), ("er", "", ADV), ("er", "e", ADV)],
    "t": [("est", "e", ADJ), ("est", "", ADJ), ("iest", "y", ADJ), ("est", "", ADV), ("est", "e", ADV)],
}
# For words that WordNet lacks.
_GUESSES = {
    NOUN: [(r"(?<=..)ies$", "y"), (r"(ss|sh|ch|x)es$", r"\1"), (r"(?<=.[^s])s$", "")],
    VERB: [
        (r"(?<=..)ie[sd]$", "y"),
        (r"(ss|sh|ch|x)es$", r"\1"),
        (r"(?<=.[^s])s$", ""),
        (r"([bdgmnpt])\1(ed|ing)$", r"\1"),
        (r"(at|[iy][sz]|[cguv]|[^aeiou]l|ur|[^aeiou][aio][dkmb])(?<!ll)(?<!ng)(ed|ing)$", r"\1e"),
        (r"(?<=..)(ed|ing)$", ""),
    ],
}
_DOUBLES = re.compile(r"[^aeiou][aeiou][^aeiouwxy]$")
_BASE_TAG = re.compile(r"NN[01]?|NR|V[BV][PBI0]?|JJ|AJ0|W?RB|AV0|QL", re.IGNORECASE)
_UNIVERSAL_TAG = re.compile(r"NOUN|VERB|ADJ|ADV")


class Lemmatiser:
    def __init__(self, learnt: dict[str, str]) -> None:
        """`learnt` holds the training data's lemmas where they differ from the rules', under `key`."""
        self.learnt = learnt
        table = wordnet.built_in().table
        words = len(table["words"])
        common = table["sense_is_capitalised"] == 0
        uses = np.bincount(table["sense_word"][common], table["sense_count"][common] + 1, words).astype(int).tolist()
        self._uses: list[dict[str, int]] = [{} for _ in range(OTHER)]
        self._names = set()
        for key, count in zip(table["words"].to_pylist(), uses):
            if "_" in key:
                continue
            if count:
                self._uses[int(key[-1])][key[:-2]] = count
            else:
                self._names.add(key[:-2])
        self._irregular: dict[str, list[tuple[str, int]]] = {}
        for pos, form, *bases in filter(lambda parts: len(parts) > 2, map(str.split, table["exceptions"].to_pylist())):
            self._irregular.setdefault(form, []).extend((base, int(pos)) for base in bases)

    def bases(self, word: str) -> list[tuple[str, int]]:
        """The lemmas, with their classes, of which a word could be an inflection."""
        found = list(self._irregular.get(word, ()))
        irregular = {pos for _, pos in found}
        for ending, stem_end, pos in _RULES.get(word[-1:], ()):
            if pos not in irregular and word.endswith(ending):
                base = word[: -len(ending)] + stem_end
                if base in self._uses[pos] and (stem_end or _takes(base, ending, base + "e" in self._uses[pos])):
                    found.append((base, pos))
        return found

    def readings(self, word: str) -> tuple[str, str]:
        """The classes that WordNet allows (capitals: only when inflected), and how its uses divide between them."""
        uses = [table.get(word, 0) for table in self._uses]
        allowed = "".join(letter for letter, count in zip("nvar", uses) if count)
        for base, pos in self.bases(word):
            uses[pos] += self._uses[pos].get(base, 1)
            allowed += "" if "NVAR"[pos] in allowed else "NVAR"[pos]
        total = sum(uses)
        shares = "".join(str(-(-3 * count // total)) for count in uses) if total else ""
        return allowed + "!" * (word in self._names), shares

    @staticmethod
    def key(word: str, pos: int, inflected: bool) -> str:
        return f"{word} {pos}{'+' * inflected}"

    def lemma(self, form: str, pos: int, tag: str) -> str:
        word = fold(form)
        inflected = is_inflected(tag)
        if _UNIVERSAL_TAG.fullmatch(tag):  # it does not say, so the commoner reading decides
            others = [self._uses[pos].get(base, 0) for base, kind in self.bases(word) if kind == pos]
            inflected = max(others, default=0) > self._uses[pos].get(word, 0)
        return self.learnt.get(self.key(word, pos, inflected)) or self.by_rule(word, pos, inflected)

    def by_rule(self, word: str, pos: int, inflected: bool) -> str:
        """WordNet's rules, for inflected tags only: it lists "men" and "years" as lemmas too."""
        if not inflected and (pos != VERB or word in self._uses[pos]):
            return word
        if bases := [base for base, kind in self.bases(word) if kind == pos]:
            return max(bases, key=lambda base: self._uses[pos].get(base, 0))
        if inflected and word not in self._uses[pos]:
            for ending, stem_end in _GUESSES.get(pos, ()):
                base, changed = re.subn(ending, stem_end, word)
                if changed:
                    return base
        return word


def _takes(base: str, ending: str, has_twin: bool) -> bool:
    """Whether spelling lets the ending go straight onto the base. Its twin is the word with an e: hop and hope."""
    if ending == "es":
        return base.endswith(("s", "x", "z", "ch", "sh", "o"))
    return ending == "s" or not (has_twin and _DOUBLES.search(base))


@lru_cache(maxsize=1024)
def is_inflected(tag: str) -> bool:
    return not _BASE_TAG.fullmatch(tag)


@cache
def built_in_lemmatiser() -> Lemmatiser:
    model = bundle.unpack(bundle.mapped(MODEL))
    return Lemmatiser(dict(zip(model["lemma_keys"].to_pylist(), model["lemmas"].to_pylist())))

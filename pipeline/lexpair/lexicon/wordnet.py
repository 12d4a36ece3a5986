"""A wordnet's table, and the paper's rules for drawing pairs from it (Section 3)."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from lexpair.errors import LexpairError
from lexpair.files import bundle
from lexpair.files.sealed import stamp_of
from lexpair.lexicon.listing import NEITHER, ChooseClass, Listing, pair_keys, pair_words
from lexpair.native.arrays import Array, Links, among, distinct
from lexpair.settings import Settings
from lexpair.words import ADJ, ADV, NOUN, VERB, word_key

LABELS = ["ANT", "HOL", "HYP", "SYN", "COH"]
ANT, HOL, HYP, SYN, COH = range(5)
_DERIVATION_ORDER = np.argsort([ADJ, NOUN, VERB, ADV])
BUILT_IN = bundle.PACKAGE_DATA / "wordnet.arrow"


@cache
def built_in() -> "Network":
    return Network(bundle.unpack(bundle.mapped(BUILT_IN)))


def built_in_fingerprint() -> str:
    return stamp_of(bundle.mapped(BUILT_IN)).checksum


class Network:
    def __init__(self, table: dict[str, Any]) -> None:
        self.table = table
        self._word, self._synset = table["sense_word"], table["sense_synset"]
        self._synsets = len(table["synset_class"])

    def labels(self, settings: Settings) -> list[str]:
        return LABELS if settings.cohyponyms else LABELS[:COH]

    def listing(self, settings: Settings, choose_class: ChooseClass | None = None) -> Listing:
        eligible = self._eligible(settings)
        if not eligible.any():
            raise LexpairError(
                f"No sense of this wordnet has a count of {settings.min_sense_count} or more "
                f"(the highest is {self.table['sense_count'].max(initial=0)}). Lower min_sense_count, to 0 if need be."
            )
        words = distinct(self._word[eligible])
        number = np.full(len(self.table["words"]), NEITHER)
        number[words] = np.arange(len(words))
        keys, relation, broader = self._pairs(eligible, settings)
        return Listing(
            words=self.table["words"].take(words).to_pylist(),
            keys=pair_keys(*(number[side] for side in pair_words(keys))),
            labels=self.labels(settings),
            relation=relation,
            broader=np.where(broader == NEITHER, NEITHER, number[broader]),
            linked=lambda: pair_keys(*(number[side] for side in pair_words(self._linked(number[self._word] >= 0)))),
            derivations=self._derivations(number),
        )

    def _eligible(self, settings: Settings) -> Array:
        excluded = [self._find(verb, "VERB") for verb in settings.excluded_verbs]
        counted = self.table["sense_count"] >= settings.min_sense_count
        return self.table["sense_is_plain"].view(bool) & counted & ~np.isin(self._word, excluded)

    def _pairs(self, senses: Array, settings: Settings) -> tuple[Array, Array, Array]:
        """The pairs that have exactly one relation through these senses: keys, relations and broader words."""
        found = dict(self._relations(senses, settings))
        keys = {label: distinct(pair_keys(*ends)) for label, ends in found.items()}
        every = np.sort(np.concatenate([keys[label] for label in (ANT, HOL, HYP, SYN)]))
        several = every[1:][every[1:] == every[:-1]]
        keys = {label: own[~among(own, every if label == COH else several)] for label, own in keys.items()}
        broader = [
            _broader(own, *found[label]) if label in (HOL, HYP) else own * 0 + NEITHER for label, own in keys.items()
        ]
        order = np.argsort(joined := np.concatenate(list(keys.values())))
        relation = np.repeat(list(keys), [len(own) for own in keys.values()])
        return joined[order], relation[order], np.concatenate(broader)[order]

    def _relations(self, senses: Array, settings: Settings) -> Iterator[tuple[int, tuple[Array, Array]]]:
        """Each relation's links between different words through these senses, the narrower word first."""
        words, synsets = self._word[senses], self._synset[senses]
        members = Links.between(synsets, words, self._synsets)
        source, target = self._sense_pointers("!")
        both = senses[source] & senses[target]
        yield ANT, self._comparable(self._word[source[both]], self._word[target[both]])
        yield HOL, self._comparable(*members.follow(*self._holonyms.follow(words, synsets)))
        above = _ancestors(self._hypernyms, words, synsets, settings.hypernym_depth)
        yield HYP, self._comparable(*members.follow(*above))
        yield SYN, self._comparable(*members.follow(words, synsets))
        if settings.cohyponyms:
            children, parents = self._hypernyms.follow(words, synsets)
            yield COH, self._comparable(*Links.between(parents, children, self._synsets).follow(children, parents))

    def _linked(self, senses: Array) -> Array:
        """Keys of the words that these senses link in any way: a shared synset, any pointer, or ancestry."""
        words, synsets = self._word[senses], self._synset[senses]
        members = Links.between(synsets, words, self._synsets)
        reached = [
            (words, synsets),
            self._neighbours.follow(words, synsets),
            _ancestors(self._kinds, words, synsets, 40),
        ]
        return distinct(np.concatenate([pair_keys(*self._comparable(*members.follow(*ends))) for ends in reached]))

    def _comparable(self, a: Array, b: Array) -> tuple[Array, Array]:
        kept = (a != b) & (self._class[a] == self._class[b])
        return a[kept], b[kept]

    def derivations_among(self, words: Sequence[str]) -> tuple[Array, Array]:
        places = {word: place for place, word in enumerate(words)}
        return self._derivations(np.array([places.get(word, NEITHER) for word in self.table["words"].to_pylist()]))

    def _derivations(self, number: Array) -> tuple[Array, Array]:
        """Derivation links between numbered words, from the earlier class to the later."""
        a, b = (self._word[senses] for senses in self._sense_pointers("+"))
        adverb, adjective = (self._word[senses] for senses in self._sense_pointers("\\"))
        manner = (self._class[adverb] == ADV) & (self._class[adjective] == ADJ)
        a, b = np.concatenate([a, b, adjective[manner]]), np.concatenate([b, a, adverb[manner]])
        kept = (
            (_DERIVATION_ORDER[self._class[a]] < _DERIVATION_ORDER[self._class[b]])
            & (number[a] >= 0)
            & (number[b] >= 0)
        )
        return pair_words(distinct(number[a[kept]] << 32 | number[b[kept]]))

    def explain(self, lemma: str, others: Sequence[str], pos: str, settings: Settings) -> list[dict[str, Any]]:
        word, partners = self._find(lemma, pos), [self._find(other, pos) for other in others]
        senses = np.isin(self._word, [word, *partners])
        eligible = senses & self._eligible(settings)
        listed = {key: rest for key, *rest in zip(*(part.tolist() for part in self._pairs(eligible, settings)))}
        through_any, through_eligible = self._labels(senses, settings), self._labels(eligible, settings)
        linked = set(self._linked(senses).tolist())

        def verdict(other: str, partner: int) -> dict[str, Any]:
            key = min(word, partner) << 32 | max(word, partner)
            if key in listed:
                relation, broader = listed[key]
                return {"relation": LABELS[relation], "broader": {word: lemma, partner: other}.get(broader)}
            links = through_any.get(key, ["other"] * (key in linked))
            if reason := self._barred(lemma, word, pos, settings) or self._barred(other, partner, pos, settings):
                rule = reason
            elif key in through_eligible:
                rule = "the pair has more than one relation"
            elif key in through_any:
                rule = f"no link joins two plain senses that reach min_sense_count ({settings.min_sense_count})"
            elif key in linked:
                rule = "the words are linked, but by none of the relations studied"
            else:
                rule = "the words are not linked"
            return {"left_out": {"links": links, "rule": rule}}

        return [verdict(other, partner) for other, partner in zip(others, partners)]

    def _labels(self, senses: Array, settings: Settings) -> dict[int, list[str]]:
        labels: dict[int, list[str]] = {}
        for relation, ends in self._relations(senses, settings):
            for key in distinct(pair_keys(*ends)).tolist():
                labels.setdefault(key, []).append(LABELS[relation])
        return labels

    def _barred(self, lemma: str, word: int, pos: str, settings: Settings) -> str | None:
        """Why a word has no eligible sense, if so."""
        if word == NEITHER:
            return f"the lexicon lacks “{lemma}” in this class"
        if pos == "VERB" and lemma in settings.excluded_verbs:
            return f"“{lemma}” is one of the excluded_verbs"
        plain = (self._word == word) & self.table["sense_is_plain"].view(bool)
        if not plain.any():
            return f"“{lemma}” is spelt as a name, an abbreviation or a compound"
        if self.table["sense_count"][plain].max() < settings.min_sense_count:
            return f"no sense of “{lemma}” has a count of {settings.min_sense_count} or more (min_sense_count)"
        return None

    def _find(self, lemma: str, pos: str) -> int:
        words, key = self.table["words"], word_key(lemma, pos)
        place = bisect_left(words, key, key=lambda word: word.as_py())
        return place if place < len(words) and words[place].as_py() == key else NEITHER

    def _of_kind(self, *symbols: str) -> Array:
        wanted = np.array([symbol in symbols for symbol in self.table["symbols"].to_pylist()], bool)
        return wanted[self.table["pointer_symbol"]]

    def _sense_pointers(self, symbol: str) -> tuple[Array, Array]:
        chosen = self._of_kind(symbol) & (self.table["pointer_source_sense"] >= 0)
        return self.table["pointer_source_sense"][chosen], self.table["pointer_target_sense"][chosen]

    def _links(self, chosen: Array | slice) -> Links:
        return Links.between(self.table["pointer_source"][chosen], self.table["pointer_target"][chosen], self._synsets)

    @cached_property
    def _class(self) -> Array:
        classes = np.zeros(len(self.table["words"]), np.int8)
        classes[self._word] = self.table["synset_class"][self._synset]
        return classes

    @cached_property
    def _hypernyms(self) -> Links:
        return self._links(self._of_kind("@"))

    @cached_property
    def _kinds(self) -> Links:
        return self._links(self._of_kind("@", "@i"))

    @cached_property
    def _holonyms(self) -> Links:
        return self._links(self._of_kind("#m", "#p", "#s"))

    @cached_property
    def _neighbours(self) -> Links:
        return self._links(slice(None))


def _ancestors(parents: Links, words: Array, synsets: Array, depth: int) -> tuple[Array, Array]:
    levels = [parents.follow(words, synsets)]
    while len(levels) < depth and len(levels[-1][0]):
        owners, reached = parents.follow(*levels[-1])
        levels.append(pair_words(distinct(owners.astype(np.int64) << 32 | reached)))
    return np.concatenate([level[0] for level in levels]), np.concatenate([level[1] for level in levels])


def _broader(keys: Array, narrower: Array, broader: Array) -> Array:
    """Each pair's broader word; NEITHER where the two are linked in both directions."""
    low, high = pair_words(keys)
    links = pair_keys(narrower, broader)
    up, down = among(keys, np.sort(links[narrower < broader])), among(keys, np.sort(links[narrower > broader]))
    return np.select([up & down, up], [NEITHER, high], low)

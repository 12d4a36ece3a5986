"""The paper's rules for drawing pairs from a wordnet (Section 3)."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexpair.errors import LexpairError
from lexpair.files import bundle
from lexpair.files.sealed import stamp_of
from lexpair.lexicon.base import ChooseClass, Closeness, WordnetPairs, left_out
from lexpair.lexicon.graph import DEFINITIONS, Ends, Graph, Table
from lexpair.lexicon.keys import NEITHER, pair_keys, pair_words
from lexpair.lexicon.languages import is_english, spelling_fault
from lexpair.lexicon.rows import (
    BUILT_IN_DETAILS,
    NOT_LINKED,
    OTHER_LINK,
    OTHERWISE_LINKED,
    Control,
    LinkedSense,
    Relative,
    Standing,
    WordnetDetails,
)
from lexpair.lexicon.sense_shares import SenseShares
from lexpair.lexicon.wording import share_rule
from lexpair.native.arrays import Array, among, distinct
from lexpair.settings import LIGHT_VERBS, Settings
from lexpair.words import CLASSES, split_key, word_key

LABELS = ["ANT", "HOL", "HYP", "SYN", "COH"]
ANT, HOL, HYP, SYN, COH = range(5)
BUILT_IN = bundle.PACKAGE_DATA / "wordnet.arrow"
BUILT_IN_DEFINITIONS = bundle.PACKAGE_DATA / "wordnet-definitions.arrow"


@cache
def built_in() -> "Wordnet":
    return _BuiltIn(bundle.unpack(bundle.mapped(BUILT_IN)), BUILT_IN_DETAILS)


def built_in_fingerprint() -> str:
    return stamp_of(bundle.mapped(BUILT_IN)).checksum


def default_closeness(first: Sequence[str], second: Sequence[str]) -> Array:
    """The `closeness` by which words get their class outside any study: WordNet's, under the default settings."""
    return built_in().closeness(first, second, Settings())


class _Pairs(NamedTuple):
    """Pairs as columns, sorted by key. Words have the wordnet's own numbers."""

    keys: Array
    relation: Array
    broader: Array
    share: Array

    def only(self, chosen: Array) -> "_Pairs":
        return _Pairs(*(column[chosen] for column in self))


class Wordnet:
    def __init__(self, table: Table, details: WordnetDetails) -> None:
        self.table, self.graph, self.details = table, Graph(table), details
        self._word = self.graph.sense_word
        self._is_plain, self._count = table["sense_is_plain"].view(bool), table["sense_count"]
        self._shares = SenseShares(table)

    @cached_property
    def _definitions(self) -> pa.Array | None:
        return self.table.get(DEFINITIONS)

    def respelt(self, keys: Sequence[str]) -> "Wordnet":
        """This wordnet with a new key for each of its words. Words that get the same key become one."""
        words, number = np.unique(np.array(keys, object), return_inverse=True)
        changed = {
            "words": pa.array(words, self.table["words"].type),
            "sense_word": number.astype(np.int32)[self._word],
        }
        return Wordnet(self.table | changed, self.details)

    def labels(self, settings: Settings) -> list[str]:
        return LABELS if settings.cohyponyms else LABELS[:COH]

    def pairs(self, settings: Settings, choose_class: ChooseClass | None = None) -> WordnetPairs:
        eligible = self._eligible(np.arange(len(self._word)), settings)
        if not self._is_plain.any():
            raise LexpairError("This wordnet has only names, abbreviations and compounds. Choose another lexicon.")
        if not len(eligible):
            raise LexpairError(
                f"No sense of this wordnet has a count of {settings.min_sense_count} or more "
                f"(the highest is {self._count.max(initial=0)}). Lower min_sense_count, to 0 if need be."
            )
        words = distinct(self._word[eligible])
        number = np.full(len(self.table["words"]), NEITHER)
        number[words] = np.arange(len(words))

        def renumbered(keys: Array) -> Array:
            a, b = pair_words(keys)
            return pair_keys(number[a], number[b])

        def linked() -> Array:
            """A co-hyponym is not linked in the graph, and must stay out of the control when its share drops it."""
            return renumbered(distinct(np.concatenate([self.graph.linked(self.graph.senses_of(words)), related.keys])))

        related = self._related(eligible, settings)
        found = related.only(self.reaches_share(related.share, settings))
        return WordnetPairs(
            words=[self.graph.words[word] for word in words.tolist()],
            keys=renumbered(found.keys),
            labels=self.labels(settings),
            relation=found.relation,
            broader=np.where(found.broader == NEITHER, NEITHER, number[found.broader]),
            control=Control.UNRELATED,
            linked=linked,
            derivations=self.graph.derivations(number),
            sense_share=found.share if self.details["has_counts"] else None,
        )

    def sense_shares(self, first: Sequence[str], second: Sequence[str], labels: Array, settings: Settings) -> Array:
        """The share of each pair of word keys under the relation in `labels`; NaN if that does not link them."""
        a, b = self.graph.find(first), self.graph.find(second)
        keys, shares = pair_keys(a, b), np.full(len(a), np.nan)
        senses = self._eligible(self.graph.senses_of(np.concatenate([a, b])), settings)
        for relation, links in self._sense_links(senses, settings).items():
            linked = distinct(pair_keys(*self.graph.words_of(links)))
            own = (labels == LABELS[relation]) & among(keys, linked)
            shares[own] = self._shares.of_pairs(linked, links)[linked.searchsorted(keys[own])]
        return shares

    def sense_share(self, lemmas: Sequence[str], pos: str, label: str, settings: Settings) -> float | None:
        first, second = ([word_key(lemma, pos)] for lemma in lemmas)
        return _or_none(self.sense_shares(first, second, np.array([label]), settings)[0])

    def reaches_share(self, shares: Array, settings: Settings) -> Array:
        """A mask of the shares that `min_sense_share` keeps. An unknown share passes only if nothing is asked."""
        least = settings.min_sense_share if self.details["has_counts"] else 0
        return np.asarray(np.nan_to_num(shares) >= least)

    def linked_senses(self, lemmas: Sequence[str], pos: str, label: str, settings: Settings) -> list[LinkedSense]:
        if label not in self.labels(settings):
            return []
        words = self._find(lemmas, pos)
        links = self._sense_links(self._eligible(self.graph.senses_of(words), settings), settings)
        senses = distinct(np.concatenate(links[LABELS.index(label)]))
        senses = senses[np.lexsort([-self._count[senses], self._word[senses] != words[0]])]
        return [self._described(sense, label) for sense in senses.tolist()]

    def _described(self, sense: int, label: str) -> LinkedSense:
        definitions, synset = self._definitions, int(self.table["sense_synset"][sense])
        synonyms = [split_key(key)[0].replace("_", " ") for key in self.graph.synonyms_of(sense)]
        return LinkedSense(
            word=split_key(self.graph.words[self._word[sense]])[0],
            relation=label,
            definition=None if definitions is None else definitions[synset].as_py() or None,
            synonyms=", ".join(synonyms) or None,
            tag_count=int(self._count[sense]) if self.details["has_counts"] else None,
            share=_or_none(self._shares.of_senses(np.array([sense]))[0]),
        )

    def derivations_among(self, words: Sequence[str]) -> Ends:
        places = {word: place for place, word in enumerate(words)}
        return self.graph.derivations(np.array([places.get(word, NEITHER) for word in self.graph.words]))

    def excluded_verbs(self, settings: Settings) -> list[str]:
        """The verbs to leave out. The English default is not used for other languages: Danish has "give" too."""
        language = self.details["language"]
        if settings.excluded_verbs == LIGHT_VERBS and language and not is_english(language):
            return []
        return settings.excluded_verbs

    def has_ordinary_word(self, lemma: str, pos: str) -> bool:
        """Whether it has the word, and not only as a name or an abbreviation."""
        return bool(self._is_plain[self.graph.senses_of(self._find([lemma], pos))].any())

    def _least_count(self, settings: Settings) -> int:
        return settings.min_sense_count if self.details["has_counts"] else 0

    def _eligible(self, senses: Array, settings: Settings) -> Array:
        is_excluded = among(self._word[senses], np.sort(self._find(self.excluded_verbs(settings), "VERB")))
        is_attested = self._count[senses] >= self._least_count(settings)
        return np.asarray(senses[self._is_plain[senses] & is_attested & ~is_excluded])

    def _relations(self, senses: Array, settings: Settings) -> dict[int, Ends]:
        return {relation: self.graph.words_of(ends) for relation, ends in self._sense_links(senses, settings).items()}

    def _sense_links(self, senses: Array, settings: Settings) -> dict[int, Ends]:
        links = {
            ANT: self.graph.antonyms(senses),
            HOL: self.graph.holonyms(senses),
            HYP: self.graph.hypernyms(senses, settings.hypernym_depth),
            SYN: self.graph.synonyms(senses),
        }
        if settings.cohyponyms:
            links[COH] = self.graph.cohyponyms(senses)
        return links

    def _pairs(self, senses: Array, settings: Settings) -> _Pairs:
        """The pairs that a study takes."""
        related = self._related(senses, settings)
        return related.only(self.reaches_share(related.share, settings))

    def _related(self, senses: Array, settings: Settings) -> _Pairs:
        """The pairs with exactly one of the paper's four relations, and the co-hyponyms that have none."""
        sense_links = self._sense_links(senses, settings)
        links = {relation: self.graph.words_of(ends) for relation, ends in sense_links.items()}
        related = {relation: distinct(pair_keys(*ends)) for relation, ends in links.items()}
        with_any = np.sort(np.concatenate([related[relation] for relation in (ANT, HOL, HYP, SYN)]))
        with_several = with_any[1:][with_any[1:] == with_any[:-1]]
        parts = []
        for relation, keys in related.items():
            keys = keys[~among(keys, with_any if relation == COH else with_several)]
            broader = _broader(keys, *links[relation]) if relation in (HOL, HYP) else np.full(len(keys), NEITHER)
            share = self._shares.of_pairs(keys, sense_links[relation])
            parts.append(_Pairs(keys, np.full(len(keys), relation), broader, share))
        joined = _Pairs(*map(np.concatenate, zip(*parts)))
        return joined.only(np.argsort(joined.keys))

    def closeness(self, first: Sequence[str], second: Sequence[str], settings: Settings) -> Array:
        a, b = (self._find_in_each_class(lemmas) for lemmas in (first, second))
        senses = self.graph.senses_of(np.concatenate([a, b]))
        related = np.concatenate([pair_keys(*ends) for ends in self._relations(senses, settings).values()])
        found = self._pairs(self._eligible(senses, settings), settings)
        is_focus = np.array(LABELS)[found.relation] == settings.focus
        keys = pair_keys(a, b)
        conditions = [among(keys, found.keys[is_focus]), among(keys, found.keys), among(keys, distinct(related))]
        return np.select(conditions, [Closeness.FOCUS, Closeness.PAIR, Closeness.LEFT_OUT], Closeness.NONE)

    def relatives(self, lemma: str, pos: str, settings: Settings) -> list[Relative]:
        word = self._find([lemma], pos)[0]
        near = self.graph.near(word, settings.hypernym_depth)
        related = self._labels(self.graph.senses_of(near), settings)
        partners = near[[key in related for key in pair_keys(near, word).tolist()]]
        others = [split_key(self.graph.words[partner])[0] for partner in partners]
        return [
            Relative(word=other, **found) for other, found in zip(others, self.explain(lemma, others, pos, settings))
        ]

    def explain(self, lemma: str, others: Sequence[str], pos: str, settings: Settings) -> list[Standing]:
        words = self._find([lemma, *others], pos)
        lemmas, keys = dict(zip(words.tolist(), [lemma, *others])), pair_keys(words[:1], words[1:]).tolist()
        senses = self.graph.senses_of(words)
        standings = {
            key: Standing(
                relation=LABELS[relation], broader=None if broader == NEITHER else lemmas[broader], left_out=None
            )
            for key, relation, broader, _ in zip(*self._pairs(self._eligible(senses, settings), settings))
        }
        if standings.keys() >= set(keys):
            return [standings[key] for key in keys]

        failures, own_bar = self._failures(senses, settings), self._barred(lemma, words[0], pos, senses, settings)

        def left_out_with(other: str, word: int, key: int) -> Standing:
            links, rule = failures.get(key, ([], f"the words are {NOT_LINKED}"))
            return left_out(links, own_bar or self._barred(other, word, pos, senses, settings) or rule)

        return [
            standings.get(key) or left_out_with(other, word, key) for other, word, key in zip(others, words[1:], keys)
        ]

    def _failures(self, senses: Array, settings: Settings) -> dict[int, tuple[list[str], str]]:
        """For the key of each linked pair: its links, and the rule that it fails if a study does not take it."""
        not_studied = f"the words are {OTHERWISE_LINKED}, which is not studied"
        not_eligible = f"the link is through {'a rare sense or ' if self._least_count(settings) else ''}a name"
        failures = {key: ([OTHER_LINK], not_studied) for key in self.graph.linked(senses).tolist()}
        eligible = self._eligible(senses, settings)
        through_eligible = self._labels(eligible, settings)
        for key, labels in self._labels(senses, settings).items():
            failures[key] = labels, "the pair has more than one relation" if key in through_eligible else not_eligible
        if settings.min_sense_share:
            for key, relation, _, share in zip(*self._related(eligible, settings)):
                failures[key] = [LABELS[relation]], share_rule(_or_none(share), settings)
        return failures

    def _labels(self, senses: Array, settings: Settings) -> dict[int, list[str]]:
        """The relations of each pair that has any, by its key."""
        labels: dict[int, list[str]] = {}
        for relation, ends in self._relations(senses, settings).items():
            for key in distinct(pair_keys(*ends)).tolist():
                labels.setdefault(key, []).append(LABELS[relation])
        return labels

    def _barred(self, lemma: str, word: int, pos: str, senses: Array, settings: Settings) -> str | None:
        """Why a word has no eligible sense, or None if it has one. `senses` must include the word's own."""
        if word == NEITHER:
            return f"the lexicon lacks “{lemma}” in this class"
        if pos == "VERB" and lemma in self.excluded_verbs(settings):
            return f"“{lemma}” is one of the verbs that the study leaves out"
        plain = senses[(self._word[senses] == word) & self._is_plain[senses]]
        if not len(plain):
            return f"“{lemma}” {spelling_fault(lemma) or 'is listed only with a capital, as a name or an abbreviation'}"
        if self._count[plain].max() < self._least_count(settings):
            return f"“{lemma}” has only rare senses"
        return None

    def _find(self, lemmas: Sequence[str], pos: str) -> Array:
        return self.graph.find([word_key(lemma, pos) for lemma in lemmas])

    def _find_in_each_class(self, lemmas: Sequence[str]) -> Array:
        places = {lemma: place for place, lemma in enumerate(dict.fromkeys(lemmas))}
        words = np.stack([self._find(list(places), pos) for pos in CLASSES], axis=1)
        return words[[places[lemma] for lemma in lemmas]]


class _BuiltIn(Wordnet):
    @cached_property
    def _definitions(self) -> pa.Array | None:
        """They ship apart: the table's checksum is the lexicon's fingerprint, and no study needs them."""
        return bundle.unpack(bundle.mapped(BUILT_IN_DEFINITIONS))[DEFINITIONS]


def _or_none(share: float) -> float | None:
    return None if np.isnan(share) else float(share)


def _broader(keys: Array, narrower: Array, broader: Array) -> Array:
    """Each pair's broader word; NEITHER where the two are linked in both directions."""
    low, high = pair_words(keys)
    links = pair_keys(narrower, broader)
    up, down = among(keys, np.sort(links[narrower < broader])), among(keys, np.sort(links[narrower > broader]))
    return np.select([up & down, up], [NEITHER, high], low)

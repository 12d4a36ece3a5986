"""A word's likeliest opposites, and a corpus's."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from lexpair.errors import LexpairError, NotFoundError, listing
from lexpair.index.coverage import looks_english
from lexpair.index.vocabulary import ABSENT, Vocabulary
from lexpair.lookups.any_pairs import CONSTRUCTION_PREFIX, CountedPairs
from lexpair.lookups.contexts import contexts_of
from lexpair.lookups.live import LivePair
from lexpair.lookups.rows import ContextWord
from lexpair.lookups.scope import Scope
from lexpair.lookups.word import WordLookup
from lexpair.lookups.wording import described
from lexpair.native.arrays import Array
from lexpair.opposites.candidates import candidates_among, candidates_of
from lexpair.opposites.model import OppositeCandidates, Signal, differ_by_affix, rank_scores
from lexpair.opposites.rows import (
    ANTONYMS,
    COMMONEST_WORDS,
    CONTEXTS_SHOWN,
    KEPT_PAIRS,
    LEAST_SCORE,
    MIN_DOCUMENTS,
    CorpusOpposites,
    Evidence,
    Opposite,
    OppositePair,
    OtherClass,
    WordOpposites,
)
from lexpair.parallel import Compute
from lexpair.progress import Progress, silent
from lexpair.words import CLASSES, Term

_LOOKED_UP_SINGLY = 30
"""For more pairs than this, one pass over the corpus is quicker."""
_SCORE_DIGITS = 4
_LEAST_SHARE = 0.01
"""A class that holds less of a word is not searched for its opposites."""

TermPair = tuple[Term, Term]


def word_opposites(lookup: WordLookup, page: slice) -> WordOpposites:
    scope, term, vocabulary = lookup.scope, lookup.term, lookup.scope.index.vocabulary
    others = other_classes(lookup)
    if not term.is_lemma:
        lemmas = [str(Term(other["word"], other["pos"])) for other in others]
        raise LexpairError(
            f"Opposites are found only for lemmas, and this is read as {described(lookup.reading)}. "
            + (f"These have some: {listing(lemmas)}." if lemmas else "Give one, like light/ADJ.")
        )
    (word,) = vocabulary.numbers_of([term]).tolist()
    if word == ABSENT:
        raise NotFoundError(f"The corpus {scope.corpus} has no {term.pos} “{term.word}”. Leave the class out.")
    found, scores, ranked = _ranked(scope, word)
    best = found.take(ranked[page])
    pairs = [(term, Term(*partner)) for partner in vocabulary.spell(best.partner)]
    evidence = _evidence(scope, pairs, best, scores[ranked[page]])
    return WordOpposites(
        data=[
            Opposite(word=partner.word, pos=partner.pos, **own, contexts=_contexts(scope, term, partner))
            for (_, partner), own in zip(pairs, evidence)
        ],
        count=len(ranked),
        word=term.word,
        pos=term.pos,
        reading=lookup.reading,
        other_classes=others,
        is_english=looks_english(vocabulary),
    )


def _contexts(scope: Scope, a: Term, b: Term) -> list[ContextWord]:
    if not scope.index.disclosure.may_quote:
        return []
    return contexts_of(LivePair(scope.finder, a, b, scope.settings))[:CONTEXTS_SHOWN]


def other_classes(lookup: WordLookup) -> list[OtherClass]:
    """A word that was given a class has none."""
    spelling, vocabulary, others = lookup.spelling, lookup.scope.index.vocabulary, []
    for lemma, share in spelling.lemmas.items():
        if lemma != lookup.term and share >= _LEAST_SHARE and not spelling.typed.pos:
            found, scores, ranked = _ranked(lookup.scope, int(vocabulary.numbers_of([lemma])[0]))
            if len(ranked) and found.convince(scores)[ranked[0]]:
                ((opposite, _),) = vocabulary.spell(found.partner[ranked[:1]])
                others.append(OtherClass(word=lemma.word, pos=lemma.pos, opposite=opposite))
    return others


def _ranked(scope: Scope, word: int) -> tuple[OppositeCandidates, Array, Array]:
    """A word's candidates, their scores, and the places of those to show, the best first."""
    found, vocabulary = candidates_of(scope.finder.view, word), scope.index.vocabulary
    scores = rank_scores(found, partial(_lemmas, vocabulary))
    is_shown = scope.index.disclosure.is_common(found.signals[:, Signal.SENTENCES], found.signals[:, Signal.DOCUMENTS])
    ranked = _best_first(found, scores)[: max(1, np.count_nonzero(scores >= LEAST_SCORE))]
    return found, scores, ranked[(is_shown & vocabulary.shown[found.partner])[ranked]]


def corpus_opposites(scope: Scope, progress: Progress) -> CorpusOpposites:
    """The best pairs of each class among the commonest words. A pair's score is the mean of its two directions."""
    view, vocabulary = scope.finder.view, scope.index.vocabulary
    commonest = np.argsort(-view.frequency, kind="stable")[:COMMONEST_WORDS]
    found = candidates_among(view, commonest, progress)
    progress("Ranking", 0.0)
    scores = rank_scores(found, partial(_lemmas, vocabulary), both_ways=True)
    ranked = _best_first(found, scores)
    ranked = ranked[((scores >= LEAST_SCORE) & (found.signals[:, Signal.DOCUMENTS] >= MIN_DOCUMENTS))[ranked]]
    classes = vocabulary.classes[found.word[ranked]]
    places = [np.flatnonzero(classes == number)[:KEPT_PAIRS] for number in range(len(CLASSES))]
    ranked = ranked[np.sort(np.concatenate(places))]
    best = found.take(ranked)
    word_leads = best.f_word > best.f_partner
    firsts = vocabulary.spell(np.where(word_leads, best.word, best.partner))
    seconds = vocabulary.spell(np.where(word_leads, best.partner, best.word))
    pairs = [(Term(*first), Term(*second)) for first, second in zip(firsts, seconds)]
    evidence = _evidence(scope, pairs, best, scores[ranked])
    rows = [OppositePair(word1=a.word, word2=b.word, pos=a.pos, **own) for (a, b), own in zip(pairs, evidence)]
    return CorpusOpposites(data=rows, count=len(rows), pos=None, is_english=looks_english(vocabulary))


def _lemmas(vocabulary: Vocabulary, numbers: Array) -> list[str]:
    """A word that may not be shown needs no spelling, since its own score is never given."""
    is_shown = vocabulary.shown[numbers]
    spelt = iter(vocabulary.spell(numbers[is_shown]))
    return [next(spelt)[0] if shown else "" for shown in is_shown]


def _best_first(found: OppositeCandidates, scores: Array) -> Array:
    return np.lexsort((found.partner, found.word, -scores))


def _evidence(scope: Scope, pairs: Sequence[TermPair], found: OppositeCandidates, scores: Array) -> list[Evidence]:
    columns = scores.tolist(), found.convince(scores).tolist(), found.signals.tolist()
    return [
        Evidence(
            score=round(score, _SCORE_DIGITS),
            convincing=convincing,
            n=signals[Signal.SENTENCES],
            documents=signals[Signal.DOCUMENTS],
            affixed=ANTONYMS in links and differ_by_affix(a.word, b.word),
            links=links,
            constructions={name: n for name, n in constructions.items() if n},
        )
        for (a, b), score, convincing, signals, links, constructions in zip(
            pairs, *columns, _links(scope, pairs), _constructions(scope, pairs)
        )
    ]


def _links(scope: Scope, pairs: Sequence[TermPair]) -> list[list[str]]:
    """What the lexicon has for each pair, also if a study leaves it out."""
    partners: dict[Term, list[str]] = {}
    for a, b in pairs:
        partners.setdefault(a, []).append(b.word)
    links = {
        (a, other): standing["left_out"]["links"] if standing["left_out"] else [str(standing["relation"])]
        for a, others in partners.items()
        for other, standing in zip(others, scope.lexicon.explain(a.word, others, a.pos, scope.settings))
    }
    return [links[a, b.word] for a, b in pairs]


def _constructions(scope: Scope, pairs: Sequence[TermPair]) -> list[dict[str, int]]:
    """As the concordance counts them, so that each number leads to that many sentences."""
    if not scope.index.disclosure.may_quote:
        return [{} for _ in pairs]
    if len(pairs) <= _LOOKED_UP_SINGLY:
        scope.finder.load(term for pair in pairs for term in pair)
        counted = (LivePair(scope.finder, a, b, scope.settings).constructions() for a, b in pairs)
        return [{row["construction"]: row["sentences"] for row in rows} for rows in counted]
    terms, numbers = [term for pair in pairs for term in pair], np.arange(2 * len(pairs)).reshape(-1, 2)
    columns = CountedPairs(scope.index, terms, numbers, scope.settings, Compute(), silent).scores(numbers)
    names = [name for name in columns if name.startswith(CONSTRUCTION_PREFIX)]
    return [
        {name.removeprefix(CONSTRUCTION_PREFIX): int(columns[name][row]) for name in names} for row in range(len(pairs))
    ]

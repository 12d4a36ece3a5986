"""A word's partners of its own class that share at least two sentences with it, and more than chance gives."""

import numpy as np

from lexpair.analysis import scores
from lexpair.index.reader import View
from lexpair.native.arrays import Array
from lexpair.opposites.counting import Pairing, count_signals
from lexpair.opposites.model import MIN_SENTENCES, OppositeCandidates, Signal
from lexpair.progress import Progress, silent


def candidates_of(view: View, word: int) -> OppositeCandidates:
    """The candidates for one word. `word` and the words in the result are the corpus's word numbers."""
    usable = np.flatnonzero(view.frequency >= MIN_SENTENCES)
    classes = view.index.vocabulary.classes
    others = usable[(classes[usable] == classes[word]) & (usable != word)]
    return _candidates(view, Pairing.with_first(np.append(word, others)), silent)


def candidates_among(view: View, words: Array, progress: Progress = silent) -> OppositeCandidates:
    """The candidate pairs among some words. Each is given once, in one of its two directions."""
    classes = view.index.vocabulary.classes[words]
    by_class = np.argsort(classes, kind="stable")
    return _candidates(view, Pairing.within_classes(words[by_class], classes[by_class]), progress)


def _candidates(view: View, pairing: Pairing, progress: Progress) -> OppositeCandidates:
    signals = count_signals(view, pairing, progress)
    rows = np.flatnonzero(signals[:, Signal.SENTENCES] >= MIN_SENTENCES)
    word, partner = (pairing.words[places] for places in pairing.ends_of(rows))
    n, f_word, f_partner = (
        signals[rows, Signal.SENTENCES].astype(np.int64),
        view.frequency[word],
        view.frequency[partner],
    )
    above_chance = n * view.sentences > f_word * f_partner
    rows, word, partner, n, f_word, f_partner = (
        column[above_chance] for column in (rows, word, partner, n, f_word, f_partner)
    )
    g2 = scores.log_likelihood(n, f_word, f_partner, view.sentences)
    pmi = scores.pmi(n, scores.expected_sentences(f_word, f_partner, view.sentences))
    return OppositeCandidates(word, partner, signals[rows], f_word, f_partner, g2, pmi)

"""What a pair is said of: the content words that stand near it more often than their frequency explains."""

import numpy as np
from scipy import special

from lexpair.analysis.keyness import false_discovery_rates
from lexpair.analysis.scores import log_likelihood
from lexpair.index.contexts import context_counts, with_context
from lexpair.index.phrases import own_words
from lexpair.lookups.live import LivePair
from lexpair.lookups.rows import MIN_CONTEXT_DOCUMENTS, ContextWord
from lexpair.native.arrays import Array
from lexpair.words import CLASSES, Term, Typed


def contexts_of(pair: LivePair) -> list[ContextWord]:
    """The strongest first. The pair's own words are not among them."""
    view = pair.view
    sentences, documents = context_counts(pair.hits)
    if documents.max(initial=0) < MIN_CONTEXT_DOCUMENTS:  # which spares counting every word's sentences
        return []
    words = np.flatnonzero(sentences)
    words = words[~np.isin(words, np.concatenate([own_words(view.index, term) for term in (pair.w, pair.v)]))]
    n, f = sentences[words], view.frequency[words]
    g2 = log_likelihood(n, f, np.array(len(pair.hits)), view.sentences)
    q = false_discovery_rates(special.chdtrc(1, np.maximum(g2, 0)))
    listed = np.flatnonzero((q < pair.settings.alpha) & (documents[words] >= MIN_CONTEXT_DOCUMENTS))
    numbers = zip(*(column[listed].tolist() for column in (n, documents[words], f, g2)))
    rows = [
        ContextWord(word=word, pos=pos, sentences=own, documents=spread, f=frequency, g2=strength)
        for (word, pos), (own, spread, frequency, strength) in zip(view.index.vocabulary.spell(words[listed]), numbers)
    ]
    return sorted(rows, key=lambda row: (-row["g2"], row["word"], row["pos"]))


def near(pair: LivePair, typed: str) -> Array:
    """A mask of the pair's hits in which a lemma stands near. One without a class is that of any."""
    word, pos = Typed.of(typed, None)[:2]
    lemmas = [Term(word, own) for own in CLASSES if pos in (None, own)]
    return with_context(pair.hits, pair.view.index.vocabulary.numbers_of(lemmas))

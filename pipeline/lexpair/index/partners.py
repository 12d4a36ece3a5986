"""The sentences that every word of the corpus shares with one term."""

import numpy as np

from lexpair.index.reader import View
from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel

_COLUMNS = 4
_SENTENCES, _DOCUMENTS, _LAST_SENTENCE, _LAST_DOCUMENT = range(_COLUMNS)
_NONE_YET = -1


def partner_counts(view: View, sentences: Array) -> Array:
    """For every word of the corpus, how many of these sentences hold it; 0 if that may not be shown."""
    vocabulary, sources = view.index.vocabulary, view.documents_of(sentences)
    totals, documents = np.zeros((2, len(vocabulary.frequency)), np.int64)
    last_document = np.full(len(totals), _NONE_YET)  # a document may go on in the next shard
    for shard, found, places in view.split(sentences):
        counts = np.zeros((len(shard.own_words) + 1, _COLUMNS), np.int32)
        counts[:, _LAST_SENTENCE] = _NONE_YET
        counts[shard.own_words, _LAST_DOCUMENT] = last_document[shard.corpus_words]
        _count_partners(shard.tokens, shard.sentences, shard.type_words, found, sources[places], counts)
        counts = counts[shard.own_words]
        totals[shard.corpus_words] += counts[:, _SENTENCES]
        documents[shard.corpus_words] += counts[:, _DOCUMENTS]
        last_document[shard.corpus_words] = counts[:, _LAST_DOCUMENT]
    return np.where(view.index.disclosure.is_common(totals, documents) & vocabulary.shown, totals, 0)


@kernel
def _count_partners(
    tokens: Array, sentences: Array, type_words: Array, found: Array, documents: Array, counts: Array
) -> None:
    for hit in range(len(found)):
        sentence, document = found[hit], documents[hit]
        for token in tokens[sentences[sentence] : sentences[sentence + 1]]:
            row = counts[type_words[token]]
            row[_SENTENCES] += row[_LAST_SENTENCE] != sentence  # a branch here would be mispredicted often
            row[_DOCUMENTS] += row[_LAST_DOCUMENT] != document
            row[_LAST_SENTENCE], row[_LAST_DOCUMENT] = sentence, document

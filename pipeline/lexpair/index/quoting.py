"""A view's sentences as text, and their order by the words in them."""

from itertools import pairwise

import numpy as np

from lexpair.index.reader import View
from lexpair.index.rows import SentenceSource
from lexpair.index.shard import Shard
from lexpair.native.arrays import Array
from lexpair.words import fold

MAX_QUOTED_TOKENS = 400
"""The most tokens that a quotation shows on each side of what was looked up, and of a neighbouring sentence."""
NO_TOKEN = -1


class Quoted:
    """One sentence, by the view's number."""

    def __init__(self, view: View, sentence: int) -> None:
        self._view, self._sentence = view, sentence
        self._shard, own = view.locate(sentence)
        self._start, self._end = self._shard.sentences[own : own + 2].tolist()
        self._document = int(view.documents_of(np.array(sentence)))

    @property
    def id(self) -> str:
        """Such as d3s12, for document and sentence. The letters stop spreadsheets from reading it as a number."""
        return f"d{self._document + 1}s{self._sentence - self._view.document_starts[self._document] + 1}"

    @property
    def source(self) -> SentenceSource:
        return self._view.index.documents.describe(self._document)

    def around(self, *spans: tuple[int, int]) -> list[str]:
        """Its text with the original spacing: what comes before the first span, that span, what follows it, and so on.

        A span is its first and its last token.
        """
        start = max(self._start, spans[0][0] - MAX_QUOTED_TOKENS)
        end = min(self._end, spans[-1][1] + MAX_QUOTED_TOKENS)
        pieces = _forms_and_spaces(self._shard, start, end)
        cuts = [cut for first, last in spans for cut in (2 * (first - start), 2 * (last - start) + 1)]
        return ["".join(pieces[left:right]) for left, right in pairwise([0, *cuts, len(pieces)])]

    def neighbours(self, count: int) -> tuple[str, str]:
        """Up to so many sentences of its document before it, and after it, whether they are kept or not."""
        first, end = self._view.document_starts[self._document : self._document + 2].tolist()
        before = range(max(first, self._sentence - count), self._sentence)
        after = range(self._sentence + 1, min(end, self._sentence + count + 1))
        return self._text_of(before), self._text_of(after)

    def _text_of(self, sentences: range) -> str:
        texts = []
        for shard, own in map(self._view.locate, sentences):
            start, end = shard.sentences[own : own + 2].tolist()
            texts.append("".join(_forms_and_spaces(shard, start, min(end, start + MAX_QUOTED_TOKENS))))
        return " ".join(texts)


def _forms_and_spaces(shard: Shard, start: int, end: int) -> list[str]:
    """Each token, and between every two a space or an empty string."""
    spaces = [" " if is_spaced else "" for is_spaced in shard.spaces_after(start, end)]
    return [piece for both in zip(shard.forms(start, end), spaces) for piece in both][:-1]


def alphabetical_ranks(view: View, sentences: Array, tokens: Array) -> Array:
    """For one token of each ascending sentence, the rank of its lower-cased form.

    Words come first, then numbers and marks, and last the places that lie outside their sentence, such as NO_TOKEN.
    """
    spellings: dict[int, str] = {}

    def keys_in(shard: Shard, own: Array, places: slice) -> Array:
        at = tokens[places]
        is_inside = (at >= shard.sentences[own]) & (at < shard.sentences[own + 1])
        keys = np.zeros(len(own), np.uint64)
        keys[is_inside] = shard.form_keys[shard.tokens[at[is_inside]]]
        found, firsts = np.unique(keys[is_inside], return_index=True)
        for key, token in zip(found.tolist(), at[is_inside][firsts].tolist()):
            if key not in spellings:
                spellings[key] = fold(shard.forms(token, token + 1)[0])
        return keys

    keys, places = np.unique(view.fill(np.empty(len(tokens), np.uint64), sentences, keys_in), return_inverse=True)
    forms = [spellings.get(key, "") for key in keys.tolist()]
    order = sorted(range(len(forms)), key=lambda n: (not forms[n], not forms[n][:1].isalpha(), forms[n]))
    return np.argsort(order)[places]

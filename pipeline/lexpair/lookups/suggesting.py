"""What to try in place of words that a corpus lacks."""

from collections.abc import Mapping, Sequence
from itertools import product

from lexpair.errors import NotFoundError, listing
from lexpair.index.reader import Index
from lexpair.words import FORM, Term, Typed

MAX_SUGGESTIONS = 8


class UnknownWordError(NotFoundError):
    def __init__(self, message: str, suggestions: Sequence[tuple[str, ...]] = ()) -> None:
        super().__init__(message)
        self.suggestions = list(suggestions)
        """Lookups that work, the likeliest first: each is one word or two, as they would be typed."""


def unknown_words(index: Index, typed: Sequence[Typed], unknown: Mapping[Typed, list[Term]]) -> UnknownWordError:
    """`unknown` has, for each word that the corpus lacks as typed, the lemmas of which it is a form."""
    messages, choices = [], {word: [str(word)] for word in typed}
    for word, lemmas in unknown.items():
        if len(parts := word.word.split()) > 1:
            message = f"“{word.word}” is {len(parts)} words. Give one word in each box or argument."
            is_pair = len(parts) == 2 and parts[0] != parts[1] and all(_has(index, part) for part in parts)
            return UnknownWordError(message, [tuple(parts)] if is_pair else [])
        message, choices[word] = _advice(index, word, lemmas)
        messages.append(message)
    ranked = sorted(product(*map(enumerate, choices.values())), key=lambda chosen: sum(rank for rank, _ in chosen))
    lookups = [tuple(text for _, text in chosen) for chosen in ranked]
    different = [words for words in lookups if len(set(words)) == len(words)]
    return UnknownWordError(" ".join(messages), different[:MAX_SUGGESTIONS])


def _advice(index: Index, word: Typed, lemmas: list[Term]) -> tuple[str, list[str]]:
    lacks = f"The {index.folder.owner} has no"
    if word.pos == FORM and lemmas:
        return f"{lacks} written form “{word.word}”, only other forms of that lemma.", [word.word]
    if _is_written(index, word.word):
        readings = [str(term) for term in [*lemmas, Term(word.word, FORM)]]
        return f"{lacks} lemma “{word.word}”. Give it without a class, or as: {listing(readings)}.", readings
    near = index.vocabulary.near(word.word)
    advice = f"Near spellings: {listing(near)}." if near else "Check its spelling."
    return f"{lacks} word “{word.word}”. {advice}", near


def _is_written(index: Index, word: str) -> bool:
    return bool(index.forms.occurrences(Term(word, FORM)))


def _has(index: Index, word: str) -> bool:
    return _is_written(index, word) or bool(index.vocabulary.by_class([word]).any())

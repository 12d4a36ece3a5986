"""What to try in place of words that a corpus lacks."""

import re
from collections.abc import Sequence
from itertools import product

from lexpair.errors import NotFoundError, listing
from lexpair.index.reader import Index
from lexpair.index.terms import Finder
from lexpair.lookups.spelling import Spelling, spellings_of
from lexpair.words import FORM, PHRASE, Term, Typed, split_parts

MAX_SUGGESTIONS = 8
_TWO_WORDS = re.compile(r"([^\s,;/]+)(?: ?[,;/] ?| (?:and|or|vs\.?|versus|[&–—-]) )([^\s,;/]+)")


class UnknownWordError(NotFoundError):
    def __init__(self, message: str, suggestions: Sequence[tuple[str, ...]] = ()) -> None:
        super().__init__(message)
        self.suggestions = list(suggestions)
        """Lookups that work, the likeliest first: each is one word or two, as they would be typed."""


def pair_within(index: Index, text: str) -> tuple[str, str] | None:
    """The two words of "war and peace" or "war/peace", if the corpus has both."""
    found = _TWO_WORDS.fullmatch(text)
    if not found or found[1] == found[2]:
        return None
    spellings = spellings_of(index, [Typed(word, None) for word in found.groups()])
    return (found[1], found[2]) if all(one.is_known for one in spellings) else None


def unknown_words(finder: Finder, spellings: Sequence[Spelling], unknown: Sequence[Spelling]) -> UnknownWordError:
    """`unknown` has those of the `spellings` that the corpus lacks."""
    index, text = finder.view.index, spellings[0].word
    if len(spellings) == 1 and (pair := pair_within(index, text) or pair_within(index, text.replace(" ", "/"))):
        message = f"The {index.folder.owner} does not have “{text}”. For the pair, give each word apart."
        return UnknownWordError(message, [pair])
    messages, choices = [], {one.typed: [str(one.typed)] for one in spellings}
    for one in unknown:
        message, choices[one.typed] = _phrase_advice(finder, one.word) if one.is_phrase else _advice(index, one)
        messages.append(message)
    ranked = sorted(product(*map(enumerate, choices.values())), key=lambda chosen: sum(rank for rank, _ in chosen))
    lookups = [tuple(text for _, text in chosen) for chosen in ranked]
    different = [words for words in lookups if len(set(words)) == len(words)]
    return UnknownWordError(" ".join(messages), different[:MAX_SUGGESTIONS])


def _advice(index: Index, one: Spelling) -> tuple[str, list[str]]:
    lacks = f"The {index.folder.owner} has no"
    if one.typed.pos == FORM and one.lemmas:
        return f"{lacks} written form “{one.word}”, only other forms of that lemma.", [one.word]
    if one.uses.tokens:
        readings = [str(term) for term in [*one.lemmas, Term(one.word, FORM)]]
        return f"{lacks} lemma “{one.word}”. Give it without a class, or as: {listing(readings)}.", readings
    near = index.suggestions.near(one.word)
    return f"{lacks} word “{one.word}”. {_near_spellings(near)}", near


def _phrase_advice(finder: Finder, phrase: str) -> tuple[str, list[str]]:
    """Its first word that the corpus lacks is mended in each way that gives a phrase of the corpus."""
    index, parts = finder.view.index, split_parts(phrase)
    message = f"No kept sentence of the {index.folder.owner} has the phrase “{phrase}”."
    known = [part.is_known for part in spellings_of(index, [Typed(part, None) for part in parts])]
    if all(known):
        return message, []
    place = known.index(False)
    mended = (" ".join([*parts[:place], word, *parts[place + 1 :]]) for word in index.suggestions.near(parts[place]))
    terms = [Term(text, PHRASE) for text in mended]
    finder.load(terms)
    near = [term.word for term in terms if len(finder.sentences([term])[0])]
    return f"{message} {_near_spellings(near)}", near


def _near_spellings(near: Sequence[str]) -> str:
    return f"Near spellings: {listing(near)}." if near else "Check its spelling."

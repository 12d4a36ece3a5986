"""All that one typed word can be in a corpus: a lemma in a class, a written form, or a phrase."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lexpair.annotate.tokens import FUSED_WORDS
from lexpair.index.classes import LEAST_SHARE
from lexpair.index.forms import FormUses
from lexpair.index.reader import Index
from lexpair.lexicon.wordnet import built_in
from lexpair.words import CLASSES, FORM, PHRASE, Term, Typed, split_parts

_NEARLY_ALWAYS = 0.9


@dataclass(frozen=True)
class Spelling:
    typed: Typed
    uses: FormUses
    """Those of the form that it spells."""
    as_lemma: list[int]
    """The sentences of the lemma that it spells, in each class."""
    may_quote: bool
    is_lemma: bool = False
    """Whether it is known to be the lemma that it spells, and only its class is open."""

    @property
    def word(self) -> str:
        return self.typed.word

    @property
    def is_known(self) -> bool:
        """Whether the corpus has it as typed. Only a search can tell that of a phrase."""
        if self.is_phrase:
            return True
        if self.typed.pos == FORM:
            return bool(self.uses.tokens)
        return bool(any(self.as_lemma) or (self.inflected if self.typed.pos else self.uses.tokens))

    # As one token, or as several

    @cached_property
    def has_parts(self) -> bool:
        """A word such as "don't" or "cannot" has some too, if the corpus does not have it as one token."""
        is_cut = not (self.uses.tokens or any(self.as_lemma)) and ("'" in self.word[1:] or self.word in FUSED_WORDS)
        return is_cut or len(split_parts(self.word)) > 1

    @cached_property
    def is_phrase(self) -> bool:
        """Several words are a phrase, unless the corpus has them as one lemma, or as the form that was asked for."""
        if self.typed.pos == PHRASE or not self.has_parts:
            return self.typed.pos == PHRASE
        if self.typed.pos == FORM:
            return not self.uses.tokens
        if self.typed.pos:
            return not (self.as_lemma[CLASSES.index(self.typed.pos)] or self.inflected)
        return sum(self.uses.lemmas.values()) + sum(self.as_lemma) <= LEAST_SHARE * self.uses.tokens

    @property
    def is_form(self) -> bool:
        return not self.is_phrase and (self.typed.pos == FORM if self.typed.pos else self.usual_lemma is None)

    @property
    def written(self) -> Term:
        """It as it is written, whatever its lemmas."""
        return Term(self.word, PHRASE if self.has_parts or self.is_phrase else FORM)

    @property
    def may_be_written(self) -> bool:
        return self.may_quote and not self.is_lemma and bool(self.uses.tokens or self.has_parts)

    @property
    def is_one_lemma(self) -> bool:
        """Whether it nearly always is, so that a count of it as it is written would add nothing."""
        usual, tokens = self.uses.usual_lemma(self.word)
        return usual is not None and not self.has_parts and tokens >= _NEARLY_ALWAYS * self.uses.tokens

    # As a lemma

    @cached_property
    def usual_lemma(self) -> str | None:
        """A hyphenated word that is a lemma at all is that first, even if it is more often a name."""
        if self.is_lemma:
            return self.word
        uses = self.uses._replace(other_tokens=0) if self.has_parts else self.uses
        return None if self.is_phrase else uses.usual_lemma(self.word)[0]

    @property
    def lemma(self) -> str:
        """What it is taken for if it is taken for a lemma."""
        return self.word if self.typed.pos else self.usual_lemma or self.word

    @property
    def spells_a_lemma(self) -> bool:
        """Whether the corpus has that lemma, and not only by the annotator's slips."""
        if self.is_phrase or self.typed.pos == FORM:
            return False
        is_common = sum(self.as_lemma) > LEAST_SHARE * self.uses.tokens
        return is_common or (not self.is_form and any(map(self._is_rare_lemma, CLASSES)))

    def _is_rare_lemma(self, pos: str) -> bool:
        """The verb "saw" is no slip for "see", however rare it is: WordNet has it."""
        return bool(self.as_lemma[CLASSES.index(pos)]) and built_in().has_ordinary_word(self.word, pos)

    def only_as_lemma(self) -> "Spelling":
        return self if self.typed.pos else replace(self, is_lemma=True)

    @cached_property
    def inflected(self) -> Term | None:
        """The lemma of which it is a form in its given class, if it is hardly ever a lemma there itself."""
        own = {lemma: tokens for lemma, tokens in self.uses.lemmas.items() if lemma.pos == self.typed.pos}
        if not own or self.as_lemma[CLASSES.index(self.typed.pos)] >= LEAST_SHARE * sum(own.values()):
            return None
        lemma = max(own, key=own.__getitem__)
        return None if lemma.word == self.word or self._is_rare_lemma(lemma.pos) else lemma

    def weights(self, lemma: str) -> list[int]:
        """How likely each class of a lemma is."""
        return [int(pos == self.typed.pos) for pos in CLASSES] if self.typed.pos else self._frequencies(lemma)

    def _frequencies(self, lemma: str) -> list[int]:
        """An inflected form rules classes out: "increased" is never the noun "increase"."""
        return self.as_lemma if lemma == self.word else [self.uses.lemmas.get(Term(lemma, pos), 0) for pos in CLASSES]

    @cached_property
    def lemmas(self) -> dict[Term, float]:
        """Each lemma that it can be, the likeliest first, with its share of the form's or the lemma's uses."""
        shares = {lemma: count / self.uses.tokens for lemma, count in self.uses.lemmas.items()}
        for pos, sentences in zip(CLASSES, self.as_lemma):
            if sentences:
                lemma = Term(self.word, pos)
                shares[lemma] = max(shares.get(lemma, 0), sentences / sum(self.as_lemma))
        possible = (entry for entry in shares.items() if entry[0].word == self.word or not self.is_lemma)
        return dict(sorted(possible, key=lambda entry: -entry[1]))

    # Without another word

    @property
    def usual(self) -> Term:
        """What it mostly is."""
        if self.usual_lemma is None:
            return self.written
        frequencies = self._frequencies(self.usual_lemma)
        return Term(self.usual_lemma, CLASSES[frequencies.index(max(frequencies))])

    @property
    def as_typed(self) -> Term:
        """With its given class, or else what it mostly is."""
        if self.is_phrase:
            return self.written
        return Term(self.word, self.typed.pos) if self.typed.pos else self.usual

    @property
    def alone(self) -> Term:
        """What it is when no other word has a say."""
        if self.inflected and not self.as_lemma[CLASSES.index(self.inflected.pos)]:
            return self.inflected
        return self.as_typed


def spellings_of(index: Index, typed: Sequence[Typed]) -> list[Spelling]:
    words = [one.word for one in typed]
    found = zip(typed, index.forms.uses_of(words), index.vocabulary.by_class(words).tolist())
    return [Spelling(one, uses, as_lemma, index.disclosure.may_quote) for one, uses, as_lemma in found]

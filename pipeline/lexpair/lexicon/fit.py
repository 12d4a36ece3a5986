"""How a study's corpus and its lexicon go together."""

from typing_extensions import TypedDict

POOR_FIT = 0.7
"""The coverage below which a study warns that the wordnet fits the corpus poorly."""


class WordnetSource(TypedDict):
    """A wordnet's own metadata. A value is None if its files do not give it."""

    title: str | None
    version: str | None
    language: str | None
    """A BCP 47 tag, such as pt or pt-BR."""
    licence: str | None


class WordnetFit(WordnetSource):
    coverage: float
    """The share of the corpus's content words that the wordnet has."""
    borrowed: list[str]
    """The relations that were taken from the English WordNet."""
    has_counts: bool
    has_derivations: bool
    excluded_verbs: list[str]
    """The verbs that were left out."""


class Fit(TypedDict):
    english: bool
    """Whether the corpus is in English, for which the frames' openers and the constructions are made."""
    wordnet: WordnetFit | None
    """How the wordnet fits, or None if the lexicon is a pair list."""

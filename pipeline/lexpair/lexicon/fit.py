"""How a study's corpus and its lexicon go together."""

from typing_extensions import TypedDict

POOR_FIT = 0.7
"""Under this coverage a study warns."""


class WordnetSource(TypedDict):
    """What a wordnet says of itself. None where it does not say."""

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
    """None for a pair list."""

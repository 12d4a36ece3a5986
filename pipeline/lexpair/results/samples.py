"""Sentences drawn across many pairs."""

from lexpair.results.lookups import Sentence
from lexpair.results.studies import Cell

MAX_SAMPLE = 1000


class _NamedPair(Cell):
    w: str
    v: str


class SampledSentence(_NamedPair, Sentence):
    """A sentence, and the pair for which it was drawn."""

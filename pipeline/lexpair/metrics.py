"""What relations are compared by, what is claimed of the focus, and how the claims are checked.

The analysis, the API, the pages and the exports all go by these tables.
"""

from dataclasses import dataclass

NO_DIFFERENCE = 0.5
"""The probability of one relation outscoring another that it equals."""
MIN_PAIRS = 10
"""A rank test needs this many pairs on each side, and this many whose values differ from the commonest."""
MIN_LEAN_VOTES = 8
MIN_VOTING_DOCUMENTS = 8
MIN_INTERVAL_DOCUMENTS = 5
"""A pair has intervals, and in a group an adjusted PMI, when this many documents hold it."""
PASSAGE_SENTENCES = 100
MIN_COMPARED_SENTENCES = 5
"""Two studies are compared over the pairs that have this many sentences in each."""
COMPARED_POINTS = 1500
BOX_POINTS = 120
"""A box of more pairs shows its extremes, and pairs at even steps of rank between them."""
SMALLEST_P = 1e-300
"""A smaller p-value is given as this bound, so that none is ever 0."""
MANY_REPEATS = 0.1
"""A study says so when more than this share of its corpus's sentences are repeats."""
MIN_KEY_DOCUMENTS = 5
"""The documents that must hold a pair for its rate to be tested."""
MIN_TREND_VALUES = 3
MIN_GROUP_DOCUMENTS = 10
MIN_GROUP_SENTENCES = 20
"""What a group needs for its strength to be tested: documents of any kind, and shared sentences."""
RATE_PER = 10_000
"""A rate is in so many sentences."""
FAINT_BELOW = 20
"""A group's value is drawn faintly when it rests on fewer sentences."""


@dataclass(frozen=True)
class Metric:
    title: str
    score: str
    """A column of a pair."""
    only_significant: bool = True
    min_votes: int = 0

    @property
    def filters(self) -> dict[str, bool | int]:
        """The observed pairs that take part, as the pair table's filters."""
        filters = {"significant": self.only_significant, "min_votes": self.min_votes}
        return {name: value for name, value in filters.items() if value}


METRICS = {
    "strength": Metric("G²", "g2", only_significant=False),
    "order": Metric("Order score", "order_score"),
    "lean": Metric("Lean", "order_share", min_votes=MIN_LEAN_VOTES),
    "distance": Metric("Distance", "distance"),
}


@dataclass(frozen=True)
class Claim:
    title: str
    metric: str
    if_holds: str
    """What the focus does, compared with another relation."""
    if_reversed: str
    lower_is_better: bool = False
    confirmed_by: str | None = None
    """A check that must agree before the claim holds or is reversed."""


CLAIMS = {
    # In a small corpus, G² over observed pairs favours rare words.
    "stronger": Claim(
        "Stronger", "strength", "co-occur more strongly", "co-occur less strongly", confirmed_by="frequency"
    ),
    "first": Claim(
        "More frequent word first",
        "order",
        "put the more frequent word first more consistently",
        "put the more frequent word first less consistently",
    ),
    "closer": Claim("Closer", "distance", "stand closer together", "stand farther apart", lower_is_better=True),
}


@dataclass(frozen=True)
class Check:
    """A check of a claim. Its procedure is entered under the same name in `analysis.checks`."""

    title: str
    claim: str
    question: str


CHECKS = {
    "frequency": Check(
        "Stronger, at equal word frequency",
        claim="stronger",
        question="G² depends on how common the words are. This sets each pair only against pairs of about equally "
        "common words, and counts pairs that never meet as well.",
    ),
    "senses": Check(
        "Stronger, at equal word frequency and sense share",
        claim="stronger",
        question="Words are counted in all their senses, which favours pairs that are related in their usual ones. "
        "This sets each pair only against pairs of about equally common words whose linked senses have about the same "
        "share of the wordnet's tag counts.",
    ),
    "topic": Check(
        "Stronger than a shared topic explains",
        claim="stronger",
        question="Words of one topic meet because they occur in the same stretch of text. This asks whether a pair "
        f"shares sentences more often than sharing passages of {PASSAGE_SENTENCES} sentences would explain.",
    ),
    "length": Check(
        "Closer, allowing for sentence length",
        claim="closer",
        question="Words in short sentences cannot be far apart. This measures each distance against the one that "
        "shuffling the same sentence would give.",
    ),
    "tree": Check(
        "Closer in the dependency tree",
        claim="closer",
        question="Words can be far apart in a sentence and yet close in its structure. This measures the steps between "
        "the two in the tree against those between any two words of their class in the same sentence.",
    ),
    "documents": Check(
        "More frequent word first, counting each document once",
        claim="first",
        question="One author can repeat one order many times. This lets each document speak once, and compares the "
        f"significant pairs that have an order in at least {MIN_VOTING_DOCUMENTS} documents.",
    ),
}

WITHOUT_COORDINATION = Check(
    "Stronger, without compound and coordinated sentences",
    claim="stronger",
    question="A relation might owe its strength to fixed phrases such as “rich and poor”. This takes each pair's "
    "sentences in the constructions “compound” and “coordinated” out, and sets it against pairs of about equally "
    "common words.",
)

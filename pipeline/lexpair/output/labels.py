"""What classes and relations are called in a sentence."""

RELATIONS = {"ANT": "antonyms", "HOL": "holonyms", "HYP": "hypernyms", "SYN": "synonyms", "COH": "co-hyponyms"}
CLASS_WORDS = {"NOUN": "nouns", "VERB": "verbs", "ADJ": "adjectives", "ADV": "adverbs"}
ADJACENT = "adjacent or hyphenated"
"""What the built-in construction `compound` matches."""


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def of_class(pos: str | None) -> str:
    """A class as a title names it, like "nouns" or "all classes"."""
    return CLASS_WORDS[pos] if pos else "all classes"

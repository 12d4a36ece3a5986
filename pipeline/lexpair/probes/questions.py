"""What a probe asks: a seeded draw of a study's pairs, each as a cue and an answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lexpair.lexicon.base import LexiconPairs
from lexpair.lexicon.keys import NEITHER, pair_words
from lexpair.probes.asking import ClassQuestions, Question
from lexpair.probes.lots import lot
from lexpair.probes.prompts import templates_for
from lexpair.probes.rows import NEUTRAL, Prompt
from lexpair.probes.stored import ways
from lexpair.store.pairs import RelatedPair
from lexpair.words import CLASSES, Pos, split_key

_Link = tuple[Pos, str, str, str, str | None]
"""A class, a relation, two words, and the broader of them."""


def draw_questions(
    pairs: Sequence[RelatedPair], lexicon: LexiconPairs, prompts: Sequence[Prompt], most: int, seed: int
) -> list[ClassQuestions]:
    """The authors' counts hold some pairs that our rules would not, so the study's pairs count with the lexicon's."""
    words: defaultdict[Pos, set[str]] = defaultdict(set)
    for lemma, pos in map(split_key, lexicon.words):
        words[pos].add(lemma)
    right: defaultdict[Pos, defaultdict[tuple[str, str], set[str]]] = defaultdict(lambda: defaultdict(set))
    for pos, relation, w, v, broader in [*_links(lexicon), *(pair[:5] for pair in pairs)]:
        words[pos].update((w, v))
        for cue, answer in ways(w, v, broader):
            right[pos][relation, cue].add(answer)

    classes = []
    for pos in CLASSES:
        own = [pair for pair in pairs if pair.pos == pos]
        labels = [*sorted({pair.relation for pair in own}), NEUTRAL]
        templates = {label: found for label in labels if (found := templates_for(prompts, label, pos))}
        questions = [
            Question(relation, cue, answer)
            for relation in templates
            for pair in _drawn([pair for pair in own if pair.relation == relation], most, seed)
            for cue, answer in ways(pair.w, pair.v, pair.broader)
        ]
        if questions:
            classes.append(ClassQuestions(pos, sorted(words[pos]), questions, right[pos], templates))
    return classes


def _drawn(pairs: list[RelatedPair], most: int, seed: int) -> list[RelatedPair]:
    return sorted(pairs, key=lambda pair: lot(seed, "asked", pair.pos, pair.w, pair.v))[:most]


def _links(lexicon: LexiconPairs) -> Iterator[_Link]:
    words = [split_key(word) for word in lexicon.words]
    columns = (*pair_words(lexicon.keys), lexicon.relation, lexicon.broader)
    for a, b, relation, broader in zip(*(column.tolist() for column in columns)):
        (first, pos), (second, _) = words[a], words[b]
        yield pos, lexicon.labels[relation], first, second, None if broader == NEITHER else words[broader][0]

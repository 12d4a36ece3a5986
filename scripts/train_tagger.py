"""Train the tagger that ships in the package: python scripts/train_tagger.py ewt-train.conllu

The settings below were chosen on EWT's dev split. The same input always gives the same file.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numba
import numpy as np

from lexpair.annotate.features import EDGE, FORM, REACH, WORD, features_of
from lexpair.annotate.lemmas import MODEL, Inflected, Lemmatiser, inflection_of
from lexpair.annotate.perceptron import CONTEXT_ROWS, LABELS, OFFSETS, context_rows, decode, form_at, sum_votes
from lexpair.files import bundle
from lexpair.native.arrays import Array, offsets_of
from lexpair.native.strings import Strings
from lexpair.tokens.tagsets import treebank_class
from lexpair.words import OTHER, fold
from treebanks import Word, read_treebank

SEED = 0
RUNS = 10
"""Perceptrons trained on different shuffles, whose weights are averaged."""
EPOCHS = 12
MIN_FEATURE_COUNT = 2
DROPOUT = 0.15
"""How often a feature is hidden, so that the others learn to do without it."""
FORGETTING = 2.0
"""A word seen n times is treated as unknown with probability FORGETTING / (FORGETTING + n)."""
SCALE = 8
SMALLEST_WEIGHT = 2


@numba.njit
def learn(
    features: Array, gold: Array, sentences: Array, order: Array, weights: Array, context: Array,
    weight_sums: Array, context_sums: Array, time: int,
) -> None:  # fmt: skip
    """One pass over the sentences. The sums weight each update by its time, from which the average follows."""
    for sentence in order:
        time += 1
        first, size = sentences[sentence], sentences[sentence + 1] - sentences[sentence]
        own = np.concatenate((features[:1], features[first + 1 : first + 1 + size]))
        forms, labels = np.arange(1, size + 1), np.empty(size, np.uint8)
        votes = np.empty((size + 1, OFFSETS, LABELS), np.int32)
        sum_votes(own, weights, votes)
        decode(forms, np.array([0, size]), own, votes, context, labels)
        for at in range(size):
            if labels[at] == gold[first + at]:
                continue
            for label, change in ((np.int64(gold[first + at]), 1), (np.int64(labels[at]), -1)):
                for row in context_rows(own, forms, labels, at, 0, size):
                    context[row, label] += change
                    context_sums[row, label] += change * time
                for slot in range(len(REACH)):
                    for offset in range(2 - REACH[slot], 3 + REACH[slot]):
                        feature = own[form_at(forms, at + offset - 2, 0, size), slot]
                        if feature:
                            weights[feature, offset, label] += change
                            weight_sums[feature, offset, label] += change * time


def choose_labels(words: list[Word]) -> tuple[list[str], Array]:
    """The commonest pairs of UPOS and Penn tag. A rarer pair takes the nearest of them that has its class."""
    counts = Counter((word.upos, word.xpos) for word in words)
    kept = [tags for tags, _ in counts.most_common(LABELS)]

    def nearest(tags: tuple[str, str]) -> int:
        likeness = [
            (treebank_class(*other) == treebank_class(*tags), other[0] == tags[0], other[1] == tags[1])
            for other in kept
        ]
        return likeness.index(max(likeness))

    label = {tags: nearest(tags) for tags in counts}
    return ["\t".join(tags) for tags in kept], np.array([label[word.upos, word.xpos] for word in words], np.uint8)


def learn_lemmas(words: list[Word], rules: Lemmatiser) -> dict[str, Any]:
    seen: defaultdict[tuple[str, int, int], Counter[str]] = defaultdict(Counter)
    for word in words:
        if (pos := treebank_class(word.upos, word.xpos)) < OTHER:
            seen[fold(word.form), pos, inflection_of(word.xpos)][fold(word.lemma)] += 1
    keys = sorted(seen)
    forms, classes, inflected = map(np.array, zip(*keys))
    lemmas, counts = map(np.array, zip(*(seen[key].most_common(1)[0] for key in keys)))
    spelt = Strings.of(forms.tolist())
    # A lemma seen once that is not the form's own is mostly a corrected typo, which would misread the real word.
    trusted = (counts > 1) | ~rules.morphology.readings(spelt).is_listed | (inflected == Inflected.YES)
    kept = trusted & (lemmas != np.array(rules.lemmas(spelt, classes, inflected).to_list()))
    return {
        "lemma_words": forms[kept].tolist(),
        "lemma_classes": classes[kept],
        "lemma_inflected": inflected[kept],
        "lemmas": lemmas[kept].tolist(),
    }


def train(features: Array, gold: Array, sentences: Array, feature_count: int) -> list[Array]:
    random = np.random.default_rng(SEED)
    shapes = [(feature_count, OFFSETS, LABELS), (CONTEXT_ROWS, LABELS)]
    averages = [np.zeros(shape) for shape in shapes]
    rarity = FORGETTING / (FORGETTING + np.bincount(features[:, WORD])[features[:, WORD]])
    count = len(sentences) - 1
    for _ in range(RUNS):
        weights, sums = [np.zeros(shape, np.int32) for shape in shapes], [np.zeros(shape, np.int64) for shape in shapes]
        for epoch in range(EPOCHS):
            hidden = random.random(features.shape) < DROPOUT
            hidden[:, [WORD, FORM]] = (random.random(len(features)) < rarity)[:, None]
            hidden[0] = False
            order, time = random.permutation(count), epoch * count
            learn(np.where(hidden, 0, features), gold, sentences, order, weights[0], weights[1], sums[0], sums[1], time)
        for average, last, total in zip(averages, weights, sums):
            average += (last - total / (EPOCHS * count + 1)) / RUNS
    rounded = [np.rint(average * SCALE).clip(-127, 127).astype(np.int8) for average in averages]
    return [np.where(abs(table) < SMALLEST_WEIGHT, 0, table) for table in rounded]


def main(path: Path) -> None:
    sentences = [sentence.words for sentence in read_treebank(path)]
    words = [word for sentence in sentences for word in sentence]
    rules = Lemmatiser({})
    described = features_of(Strings.of([EDGE, *(word.form for word in words)]), rules.morphology)
    seen, places, counts = np.unique(described, return_inverse=True, return_counts=True)
    kept = (counts >= MIN_FEATURE_COUNT) | np.isin(seen, described[0])
    features = (np.cumsum(kept) * kept)[places].astype(np.int32)
    tags, gold = choose_labels(words)
    starts = offsets_of(np.array([len(words) for words in sentences]))
    weights, context = train(features, gold, starts, 1 + kept.sum())
    model = {"features": seen[kept], "weights": weights, "context": context, "tags": tags}
    MODEL.write_bytes(bundle.pack(model | learn_lemmas(words, rules), "zstd"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

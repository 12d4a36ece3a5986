"""Train the tagger that ships in the package. It needs the spacy extra and en_core_web_sm.

    python scripts/train_tagger.py ewt-train.conllu masc.jsonl standard-ebooks.jsonl

A treebank is small, so there are two rounds. A teacher, which also sees spaCy's analysis, learns from the treebank and
labels the raw texts. The tagger that ships then learns from both, without spaCy. The settings here and in `fitting.py`
were chosen on EWT's dev split and on a fifth of its train split.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
import xopen
from spacy.tokens import Doc

from fitting import Examples, fit, predict
from lexpair.annotate import sentences, tokens
from lexpair.annotate.features import ANALYSES, EDGE, REACH, SHAPE, WORD, features_of, is_also_adjective, with_slots
from lexpair.annotate.lemmas import FUNCTION_WORD, MODEL, Inflected, Lemmatiser, is_two_verbs, lemma_class
from lexpair.annotate.morphology import Morphology
from lexpair.annotate.tagger import LABELS
from lexpair.files import bundle
from lexpair.native.arrays import Array, offsets_of
from lexpair.native.interner import hashes
from lexpair.native.strings import Strings
from lexpair.tokens.tagsets import treebank_class
from lexpair.words import OTHER, VERB, fold
from treebanks import Word, read_treebank

RAW_TOKENS_A_FILE = 550_000
MAX_SENTENCE_TOKENS = 80
MIN_GOLD_COUNT, MIN_RAW_COUNT = 2, 8
"""A feature is kept if it occurs so often in the treebank, or so often in the raw texts."""
MIN_LEMMA_COUNT = 5
"""How often a lemma must be seen to overrule WordNet."""
LARGEST_WEIGHT, SMALLEST_WEIGHT = 127, 2


def raw_sentences(path: Path) -> list[list[str]]:
    """An even sample of a file's sentences, as tokens. Mail is left out, since some of it is in EWT's test split."""
    with xopen.xopen(path, threads=0) as file:
        texts = [row["text"] for row in map(json.loads, file) if row.get("genre") != "email"]
    chunks = [line.split(" ") for line in sentences.sentence_a_line(texts).lines()]
    found, firsts = tokens.split(Strings.of([chunk for line in chunks for chunk in line]))
    forms, bounds = found.to_list(), firsts[offsets_of(np.array(list(map(len, chunks))))]
    lines = [forms[start:end] for start, end in pairwise(bounds) if end - start <= MAX_SENTENCE_TOKENS]
    return lines[:: max(1, round(len(forms) / RAW_TOKENS_A_FILE))]


def spacy_opinions(lines: list[list[str]]) -> list[tuple[str, str, str, str]]:
    """For each token, spaCy's Penn tag, UPOS, relation and kind of name."""
    nlp = spacy.load("en_core_web_sm", exclude=["lemmatizer"])
    parsed = nlp.pipe((Doc(nlp.vocab, line) for line in lines), batch_size=128)
    return [(token.tag_, token.pos_, token.dep_, token.ent_type_ + token.ent_iob_) for doc in parsed for token in doc]


def teacher_features(opinions: list[tuple[str, str, str, str]], own: Array) -> tuple[Array, Array]:
    """spaCy's opinions, alone and joined with other features; and how far each of these reaches."""
    tag, upos, relation, name = (hashes(Strings.of([EDGE, *column])).view(np.int64) for column in zip(*opinions))
    word, shape = own[:, WORD], own[:, SHAPE]

    def joined(first: Array, second: Array) -> Array:
        return first * 3 + second  # not a sum, so that their order counts

    by_reach = {
        2: [tag],
        1: [upos, relation, joined(tag, np.roll(tag, 1)), joined(name, shape)],
        0: [joined(first, second) for first in (tag, upos, relation, name) for second in (word, own[:, ANALYSES])],
    }
    by_reach[0] += [joined(tag, second) for second in (shape, relation, name)]
    values = [value for values in by_reach.values() for value in values]
    return with_slots(values, first=len(REACH)), np.repeat(list(by_reach), list(map(len, by_reach.values())))


def with_adjectives(words: list[Word], morphology: Morphology) -> list[Word]:
    """The treebank calls "heated" in "a heated debate" a verb, but WordNet's pairs need the adjective."""
    is_adjective = is_also_adjective(morphology.analyse(Strings.of([fold(word.form) for word in words])))
    return [
        word._replace(lemma=word.form, upos="ADJ", xpos="JJ")
        if adjective and word.upos == "VERB" and word.relation == "amod"
        else word
        for word, adjective in zip(words, is_adjective)
    ]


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


def learn_lemmas(words: list[Word], rules: Lemmatiser) -> dict[str, Array | list[str]]:
    """The commonest lemma of each form in each class, where the rules give another."""
    seen: defaultdict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    analyses = rules.morphology.analyse(Strings.of([fold(word.form) for word in words]))
    for word, is_listed, is_ambiguous in zip(words, analyses.is_listed, is_two_verbs(analyses)):
        pos = lemma_class(word.upos, word.xpos)
        # A real word must not take the lemma of a typo ("leaned" for "learned"), nor "mins" another than that of "min".
        if is_listed and (word.is_typo or (word.is_abbreviation and word.xpos == "NNS")):
            continue
        if pos == FUNCTION_WORD:
            seen[fold(word.form), pos][word.lemma] += 1
        elif pos < OTHER and not (pos == VERB and is_ambiguous):
            seen[fold(word.form), pos][fold(word.lemma)] += 1
    keys = sorted(seen)
    forms, classes = map(np.array, zip(*keys))
    lemmas, counts = map(np.array, zip(*(seen[key].most_common(1)[0] for key in keys)))
    spelt = Strings.of(forms.tolist())
    by_rule = rules.lemmas(spelt, classes, np.full(len(keys), Inflected.UNSAID))
    is_trusted = (counts >= MIN_LEMMA_COUNT) | ~rules.morphology.analyse(spelt).is_listed
    kept = is_trusted & (lemmas != np.array(by_rule.to_list()))
    return {"lemma_words": forms[kept].tolist(), "lemma_classes": classes[kept], "lemmas": lemmas[kept].tolist()}


def common(features: Array, least: int) -> Array:
    seen, counts = np.unique(features, return_counts=True)
    return np.asarray(seen[counts >= least])


def numbered(features: Array, kept: Array) -> Array:
    """Each feature's place among the kept ones, counted from 1, or else 0."""
    places = kept.searchsorted(features)
    return np.where(kept.take(places, mode="clip") == features, places + 1, 0).astype(np.int32)


def as_bytes(tables: Sequence[Array]) -> list[Array]:
    scale = LARGEST_WEIGHT / max(abs(table).max() for table in tables)
    rounded = [np.rint(table * scale).astype(np.int8) for table in tables]
    return [np.where(abs(table) < SMALLEST_WEIGHT, 0, table) for table in rounded]


def main(treebank: Path, *raw_files: Path) -> None:
    rules, gold_lines = Lemmatiser(), [sentence.words for sentence in read_treebank(treebank)]
    words = with_adjectives([word for line in gold_lines for word in line], rules.morphology)
    lines = [[word.form for word in line] for line in gold_lines]
    lines += [line for path in raw_files for line in raw_sentences(path)]
    forms = Strings.of([EDGE, *(form for line in lines for form in line)])
    starts = offsets_of(np.array(list(map(len, lines))))
    gold, raw = np.split(np.arange(len(lines)), [len(gold_lines)])
    tags, gold_labels = choose_labels(words)
    labels = np.pad(gold_labels, (0, starts[-1] - len(words)))

    own = features_of(forms, rules.morphology)
    extra, extra_reach = teacher_features(spacy_opinions(lines), own)
    every = np.hstack([own, extra])
    kept = np.union1d(every[0], common(every[: 1 + len(words)], MIN_GOLD_COUNT))
    examples = Examples(numbered(every, kept), np.append(REACH, extra_reach), labels, starts)
    labels[len(words) :] = predict(examples, fit(examples, gold, raw[:0]), raw)[len(words) :]

    kept = np.union1d(np.intersect1d(kept, own), common(own[1 + len(words) :], MIN_RAW_COUNT))
    weights, context = as_bytes(fit(Examples(numbered(own, kept), REACH, labels, starts), gold, raw))
    model = {"features": kept, "weights": weights, "context": context, "tags": tags}
    MODEL.write_bytes(bundle.pack(model | learn_lemmas(words, rules), "zstd"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

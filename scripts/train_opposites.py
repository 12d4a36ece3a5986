"""Train and measure the ranking of opposites: python scripts/train_opposites.py FOLDER [--write]

FOLDER holds standard-ebooks, masc, oanc-part and openstax as *.jsonl.zst. The first two and the demo train the weights,
and the last two measure them. Nothing is drawn at random, so the same input always gives the same file.
"""

import argparse
import json
import tempfile
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import optimize

from lexpair import Workspace, demo
from lexpair.corpus import Corpus
from lexpair.lexicon import wordnet
from lexpair.opposites.candidates import candidates_of
from lexpair.opposites.model import WEIGHTS, OppositeCandidates, Words, features, probability
from lexpair.opposites.rows import CONVINCING, LEAST_SCORE
from lexpair.settings import Settings
from lexpair.words import word_key

MIN_FREQUENCY = 20
PENALTY = 1.0
"""On the squared weights of the standardised features."""
NOT_FEATURES = [
    "word",
    "half",
    "partner half",
    "is antonym",
    "has antonym",
    "affixed",
    "highest",
    "beyond chance",
    "by g2",
    "by and/or",
]


def antonyms() -> set[tuple[str, str]]:
    """In any sense, both ways round."""
    graph = wordnet.built_in().graph
    ends = zip(*graph.words_of(graph.antonyms(np.arange(len(graph.sense_word)))))
    return {(graph.words[a], graph.words[b]) for one, other in ends for a, b in ((one, other), (other, one))}


def examples(corpus: Corpus) -> tuple[pd.DataFrame, int]:
    """A row for each candidate of each frequent word, and how many frequent words have an antonym in WordNet."""
    view, known = corpus.index.view(Settings()), antonyms()
    spelt = view.index.vocabulary.spell(np.arange(len(view.frequency)))
    keys = [word_key(*word) for word in spelt]
    with_antonym = {first for first, _ in known}
    has_antonym, is_frequent = np.array([key in with_antonym for key in keys]), view.frequency >= MIN_FREQUENCY
    half = np.array([zlib.crc32(lemma.encode()) % 2 for lemma, _ in spelt])

    found = _all_candidates(corpus, np.flatnonzero(is_frequent))
    words = Words([lemma for lemma, _ in spelt], found)
    joined = np.bincount(found.word, found.joined, len(keys))
    labels = {
        "word": found.word,
        "half": half[found.word],
        "partner half": half[found.partner],
        "is antonym": [(keys[a], keys[b]) in known for a, b in zip(found.word.tolist(), found.partner.tolist())],
        "has antonym": has_antonym[found.word],
        "affixed": words.have_affix(found.word, found.partner),
        "highest": found.highest_score,
        "beyond chance": found.is_beyond_chance,
        "by g2": found.g2,
        # Dice among the sentences with "X and/or Y", as a word sketch ranks; G² breaks its many ties.
        "by and/or": 2 * found.joined / np.maximum(joined[found.word] + joined[found.partner], 1) + 1e-12 * found.g2,
    }
    return pd.DataFrame(features(found, words) | labels), int((is_frequent & has_antonym).sum())


def _all_candidates(corpus: Corpus, frequent: np.ndarray) -> OppositeCandidates:
    view = corpus.index.view(Settings())
    parts = [candidates_of(view, word) for word in frequent.tolist()]
    return OppositeCandidates(*map(np.concatenate, zip(*parts)))


def answerable(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of the words that have an antonym among their candidates."""
    return table[table.groupby("word")["is antonym"].transform("any")]


def fit(table: pd.DataFrame, names: list[str]) -> dict[str, float]:
    values, is_antonym = table[names].to_numpy(float), table["is antonym"].to_numpy()
    mean, spread = values.mean(axis=0), values.std(axis=0)
    design = np.column_stack([(values - mean) / spread, np.ones(len(values))])
    penalty = np.append(np.full(len(names), PENALTY), 0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = design @ weights
        error = 0.5 + 0.5 * np.tanh(odds / 2) - is_antonym
        value = np.logaddexp(0, odds).sum() - odds[is_antonym].sum() + penalty @ weights**2 / 2
        return value, design.T @ error + penalty * weights

    *slopes, intercept = optimize.minimize(loss, np.zeros(len(penalty)), jac=True, method="L-BFGS-B", tol=1e-13).x
    weights = dict(zip(names, slopes / spread)) | {"intercept": intercept - (slopes / spread) @ mean}
    return {name: round(float(weight), 3) for name, weight in weights.items()}


def held_out_scores(training: pd.DataFrame, test: pd.DataFrame, names: list[str]) -> pd.Series:
    """Each half of the words is ranked by a model that saw none of them, as a word or as a partner."""
    scores = pd.Series(0.0, test.index)
    for half in (0, 1):
        weights = fit(training[(training.half != half) & (training["partner half"] != half)], names)
        own = test[test.half == half]
        scores[own.index] = probability({name: own[name].to_numpy() for name in names}, weights)
    return scores.clip(upper=test.highest)


def ranks(test: pd.DataFrame, scores: pd.Series) -> pd.Series:
    """The place of each word's best antonym. A tie counts against it."""
    places = scores[test.index].groupby(test.word).rank(method="max", ascending=False)
    return places[test["is antonym"]].groupby(test.word).min()


def measure(training: pd.DataFrame, test: pd.DataFrame, with_antonym: int, names: list[str]) -> None:
    scores, asked = held_out_scores(training, test, names), answerable(test)
    unspelt = [name for name in names if not name.startswith("spelling")]
    rankings = {
        "G²": test["by g2"],
        "Dice in X and/or Y": test["by and/or"],
        "The regression without spelling": held_out_scores(training, test, unspelt),
        "The regression": scores,
    }
    print(f"| {asked.word.nunique():,} words | Antonym first | Among five |\n|---|--:|--:|")
    for title, ranking in rankings.items():
        places = ranks(asked, ranking)
        print(f"| {title} | {(places == 1).mean():.1%} | {(places <= 5).mean():.1%} |")
    first = ranks(asked, scores) == 1
    affixed = asked[asked["is antonym"]].groupby("word").affixed.any()
    convinces = (scores >= CONVINCING) & test["beyond chance"]
    convinced = convinces.groupby(test.word).any()
    has_antonym = test.groupby("word")["has antonym"].first()
    print(
        f"First for {first.sum() / with_antonym:.1%} of the {with_antonym:,} frequent words with an antonym in WordNet."
    )
    print(f"First for {first[affixed].mean():.1%} of the {affixed.sum()} words whose antonym has an affix,")
    print(f"and for {first[~affixed].mean():.1%} of the other {(~affixed).sum()}.")
    print(f"Convincing for {convinced[~has_antonym].mean():.1%} of the {(~has_antonym).sum():,} words without one.")
    shown = first | ((ranks(asked, scores) <= 5) & (scores[test["is antonym"]].groupby(test.word).max() >= LEAST_SCORE))
    print(f"Among the first five that are shown for {shown.mean():.1%}.")
    of_asked, of_all = (rows["is antonym"][convinces[rows.index]].mean() for rows in (asked, test))
    print(f"Of convincing rows, {of_asked:.1%} are antonyms if the word meets one, and {of_all:.1%} for all words.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true", help="Replace the weights that ship.")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Workspace(Path(scratch, "workspace"))
        demo.write_addresses(addresses := Path(scratch, "sotu.jsonl"))
        free, other = (
            [given.folder / f"{name}.jsonl.zst" for name in names]
            for names in (("standard-ebooks", "masc"), ("oanc-part", "openstax"))
        )
        training = answerable(examples(workspace.add_corpus("training", [addresses, *free]))[0])
        test, with_antonym = examples(workspace.add_corpus("test", other))
    names = [name for name in training if name not in NOT_FEATURES]
    measure(training, test, with_antonym, names)
    if given.write:
        WEIGHTS.write_text(json.dumps(fit(training, names), indent=2) + "\n")


if __name__ == "__main__":
    main()

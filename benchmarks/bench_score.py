"""`lexpair score` of a long list, against a `run` on the same corpus."""

import numpy as np
import pandas as pd

from bench_study import add_and_run
from corpora import Corpora
from lexpair import Workspace
from lexpair.corpus import Corpus
from measure import LEXPAIR, best_of, markdown

ROWS = 100_000
PHRASE_ROWS = 10_000
WORDS = 20_000


def random_list(words: pd.DataFrame) -> pd.DataFrame:
    """Pairs of any classes, the commoner words in more of them."""
    random = np.random.default_rng(0)
    words = words[words.word.str.isalpha()]
    first, second = (
        words.sample(ROWS, replace=True, weights=words.sentences**0.5, random_state=random, ignore_index=True)
        for _ in range(2)
    )
    return pd.DataFrame({"word1": first.word, "word2": second.word, "pos1": first.pos, "pos2": second.pos})


def phrase_list(corpus: Corpus) -> pd.DataFrame:
    """Pairs of phrases of two or three words, each from a place in the text, so that common ones are likely."""
    random, phrases = np.random.default_rng(0), []
    for sentence in corpus.examples("the", sample=3 * PHRASE_ROWS, limit=None)["data"]:
        words = sentence["text"].split()
        start = random.integers(len(words))
        run = words[start : start + random.integers(2, 4)]
        if len(run) > 1 and all(word.isalpha() for word in run):
            phrases.append(" ".join(run))
    return pd.DataFrame(random.choice(phrases, (PHRASE_ROWS, 2)), columns=["word1", "word2"])


def score(corpora: Corpora) -> str:
    add_and_run(corpora, "scored", corpora.repeated(corpora.tokens))
    corpus = Workspace(corpora.workspace).corpus("scored")
    table = random_list(pd.DataFrame(corpus.words("", WORDS)))
    lists = {
        f"{ROWS:,} rows with classes": table,
        "the same without classes": table[["word1", "word2"]],
        f"{PHRASE_ROWS:,} rows of phrases": phrase_list(corpus),
    }
    place, path = ("--workspace", corpora.workspace), corpora.folder / "rows.csv"
    runs = {"`run`": best_of(3, *LEXPAIR, "run", "scored", *place)}
    for name, rows in lists.items():
        rows.to_csv(path, index=False)
        command = ("score", "scored", path, "-o", corpora.folder / "scored.csv")
        runs[f"`score`, {name}"] = best_of(3, *LEXPAIR, *command, *place)
    corpora.drop("scored")
    lines = [[name, str(result), f"{result.seconds / runs['`run`'].seconds:.1f}×"] for name, result in runs.items()]
    return markdown([f"{corpora.tokens / 1e6:.0f}M tokens", "", "Time against `run`"], lines)

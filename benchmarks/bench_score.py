"""`lexpair score` of a long list, against a `run` on the same corpus."""

import numpy as np
import pandas as pd

from bench_study import add_and_run
from corpora import Corpora
from lexpair import Workspace
from measure import LEXPAIR, best_of, markdown

ROWS = 100_000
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


def score(corpora: Corpora) -> str:
    add_and_run(corpora, "scored", corpora.repeated(corpora.tokens))
    table = random_list(pd.DataFrame(Workspace(corpora.workspace).corpus("scored").words("", WORDS)))
    place, path = ("--workspace", corpora.workspace), corpora.folder / "rows.csv"
    runs = {"`run`": best_of(3, *LEXPAIR, "run", "scored", *place)}
    for name, rows in (("with classes", table), ("without classes", table[["word1", "word2"]])):
        rows.to_csv(path, index=False)
        command = ("score", "scored", path, "-o", corpora.folder / "scored.csv")
        runs[f"`score`, {name}"] = best_of(3, *LEXPAIR, *command, *place)
    corpora.drop("scored")
    lines = [[name, str(result), f"{result.seconds / runs['`run`'].seconds:.1f}×"] for name, result in runs.items()]
    return markdown([f"{ROWS:,} rows, {corpora.tokens / 1e6:.0f}M tokens", "", "Time against `run`"], lines)

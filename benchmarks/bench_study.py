"""From CoNLL-U files to a finished study."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from corpora import Corpora
from lexpair import Workspace
from lexpair.lexicon.keys import pair_words
from lexpair.lexicon.wordnet import built_in
from lexpair.settings import Settings
from lexpair.words import split_key
from measure import LEXPAIR, Run, markdown, run, warm

PEERS = {"polars": "Polars", "duckdb": "DuckDB", "python": "Python loop"}


def add_and_run(corpora: Corpora, name: str, path: Path, *options: str) -> tuple[Run, Run]:
    corpora.drop(name)
    warm(path)
    workspace = ("--workspace", corpora.workspace, *options)
    return run(*LEXPAIR, "add", name, path, *workspace), run(*LEXPAIR, "run", name, *workspace)


def against_peers(corpora: Corpora) -> str:
    related, listed = built_in().pairs(Settings()), corpora.folder / "pairs.csv"
    words = [split_key(word) for word in related.words]
    rows = [(words[a][1], words[a][0], words[b][0]) for a, b in zip(*pair_words(related.keys))]
    pairs = pd.DataFrame(rows, columns=["pos", "a", "b"]).rename_axis("pair")
    pairs.to_csv(listed)

    columns, sizes, totals = [], [], []
    for name, tokens in (("small", corpora.tokens // 10), ("large", corpora.tokens)):
        folder = corpora.repeated(tokens)
        adding, running = add_and_run(corpora, name, folder)
        whole, study = adding.then(running), Workspace(corpora.workspace).study(name)
        ours, peers = _counts(study.pairs(), pairs), {}
        for peer in list(PEERS)[: None if name == "small" else -1]:  # the plain loop would take minutes
            output = corpora.folder / f"{peer}.csv"
            peers[peer] = run(sys.executable, Path(__file__).with_name("peers.py"), peer, folder, listed, output)
            if not np.array_equal(pd.read_csv(output, index_col="pair").sort_index().reset_index(), ours):
                raise SystemExit(f"{peer} and lexpair disagree on the counts of {folder}.")
        files = [file for file in study.corpus.index.folder.folder.iterdir() if file.name != "words.arrow"]
        tokens = study.details["tokens"] or 0
        stored = sum(file.stat().st_size for file in files)
        sizes.append(f"{tokens / 1e6:.0f}M tokens")
        totals.append(whole.seconds)
        columns.append(
            {"lexpair `add`": str(adding), "lexpair `run`": str(running)}
            | {PEERS[peer]: str(result) for peer, result in peers.items()}
            | {
                f"**`add` + `run` against {PEERS[peer]}**": f"**{result.seconds / whole.seconds:.1f}×**"
                for peer, result in peers.items()
            }
            | {"**`run` alone against Polars**": f"**{peers['polars'].seconds / running.seconds:.1f}×**"}
            | {"Tokens a second, `add` + `run`": f"{tokens / whole.seconds / 1e6:.1f}M"}
            | {"Index, bytes a token, the word list aside": f"{stored / tokens:.2f}"}
        )
    table = [[label, *(column.get(label, "") for column in columns)] for label in columns[0]]
    return markdown(["", *sizes], [*table, ["Time, against a tenth of the text", "", f"{totals[1] / totals[0]:.1f}×"]])


def _counts(study: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    keyed = study.assign(a=study.w.where(study.w < study.v, study.v), b=study.v.where(study.w < study.v, study.w))
    found = pairs.reset_index().merge(keyed, on=["pos", "a", "b"])
    return found.assign(distances=(found.n * found.distance).round())[["pair", "n", "distances"]]


def scaling(corpora: Corpora) -> str:
    def measured(path: Path, *options: str) -> Run:
        return Run.then(*add_and_run(corpora, "scaling", path, *options))

    many, path = corpora.repeated(corpora.tokens), corpora.single(corpora.tokens)
    rounds = [
        [measured(files, "--workers", n) for files, n in ((many, "2"), (many, "1"), (path, "2"))] for _ in range(5)
    ]
    two, one, single = (sorted(runs)[len(runs) // 2] for runs in zip(*rounds))
    path.unlink()
    growing = measured(path := corpora.growing(corpora.tokens), "--workers", "2")
    shutil.rmtree(path)
    index = Workspace(corpora.workspace).corpus("scaling").index
    types = len(index.vocabulary.frequency)
    label = f"Growing vocabulary: {types / 1e6:.1f}M word types, {index.documents.size:,} documents"
    corpora.drop("scaling")
    runs = {
        "Many files, two workers": two,
        "Many files, one worker": one,
        "One file, two workers": single,
        label: growing,
    }
    rows = [[name, str(result), f"{result.seconds / two.seconds:.2f}×"] for name, result in runs.items()]
    return markdown([f"`add` + `run`, {corpora.tokens / 1e6:.0f}M tokens", "", "Time against the first row"], rows)


def repeats(corpora: Corpora) -> str:
    """On a corpus in which nearly every sentence repeats, and on one in which few do."""
    rows = []
    for label, path in (("Repeated text", corpora.repeated(corpora.tokens)), ("Few repeats", _all_different(corpora))):
        _, plain = add_and_run(corpora, "repeats", path)
        dropping = run(*LEXPAIR, "run", "repeats", "--set", "drop_repeats=true", "--workspace", corpora.workspace)
        details = Workspace(corpora.workspace).study("repeats").details
        dropped = details["repeats"] or 0
        share = f"{dropped / (dropped + details['sentences']):.0%}"
        rows.append([label, share, str(plain), str(dropping), f"{dropping.seconds / plain.seconds:.2f}×"])
    corpora.drop("repeats")
    shutil.rmtree(corpora.folder / "different")
    return markdown([f"{corpora.tokens / 1e6:.0f}M tokens", "Repeats", "`run`", "With `drop_repeats`", "Ratio"], rows)


def _all_different(corpora: Corpora) -> Path:
    """The repeated text, with the first form of each sentence marked by the number of its file."""
    folder = corpora.folder / "different"
    folder.mkdir(exist_ok=True)
    for number, file in enumerate(sorted(corpora.repeated(corpora.tokens).iterdir())):
        (folder / file.name).write_bytes(file.read_bytes().replace(b"\n1\t", b"\n1\t%d" % number))
    return folder


def pair_list(corpora: Corpora) -> str:
    """A million pairs of the corpus's 20,000 commonest words, the commoner words in more of them."""
    add_and_run(corpora, "listed", corpora.repeated(corpora.tokens // 4))
    workspace, random = Workspace(corpora.workspace), np.random.default_rng(0)
    words = pd.DataFrame(workspace.corpus("listed").words("", 20_000))
    words = words[words.word.str.isalpha()].assign(weight=lambda table: table.sentences**0.5)
    first = words.sample(2_800_000, replace=True, weights="weight", random_state=random).sort_values(
        "pos", kind="stable"
    )
    second = first.groupby("pos").word.transform(random.permutation)
    table = pd.DataFrame({"word1": first.word.to_numpy(), "word2": second.to_numpy(), "pos": first.pos.to_numpy()})
    table = table[table.word1 < table.word2].drop_duplicates()
    table = table.sample(min(len(table), 1_000_000), random_state=0)
    table.assign(relation=random.choice(["ANT", "SYN", "other"], len(table)), item=range(len(table))).to_csv(
        path := corpora.folder / "list.csv", index=False
    )
    place = ("--workspace", corpora.workspace)
    runs = {
        "`add-lexicon`": run(*LEXPAIR, "add-lexicon", "million", path, "--replace", *place),
        "`run`": run(*LEXPAIR, "run", "listed", "--set", "lexicon=million", *place),
        "`export` to CSV": run(*LEXPAIR, "export", "listed", "-o", corpora.folder / "export.csv", *place),
    }
    corpora.drop("listed")
    title = f"A list of {len(table):,} pairs, {corpora.tokens / 4e6:.0f}M tokens"
    return markdown([title, ""], [[name, str(result)] for name, result in runs.items()])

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
from measure import LEXPAIR, Run, markdown, median_run, ratio, run, warm

PEERS = {"polars": "Polars", "duckdb": "DuckDB", "python": "Python loop"}


def add_and_run(corpora: Corpora, name: str, path: Path, *options: str) -> tuple[Run, Run]:
    corpora.drop(name)
    warm(path)
    workspace = ("--workspace", corpora.workspace, *options)
    return run(*LEXPAIR, "add", name, path, *workspace), run(*LEXPAIR, "run", name, *workspace)


def growing(corpora: Corpora) -> Path:
    """It takes minutes to make, so it is kept."""
    folder = corpora.folder / "growing"
    return folder if folder.exists() else corpora.growing(corpora.tokens)


def against_peers(corpora: Corpora) -> str:
    related = built_in().pairs(Settings())
    words = [split_key(word) for word in related.words]
    rows = [(words[a][1], words[a][0], words[b][0]) for a, b in zip(*pair_words(related.keys))]
    pairs = pd.DataFrame(rows, columns=["pos", "a", "b"]).rename_axis("pair")
    pairs.to_csv(corpora.folder / "pairs.csv")

    small = _side_by_side(corpora, corpora.base[0].parent, pairs, rounds=5, others=["duckdb", "python"])
    large = _side_by_side(corpora, growing(corpora), pairs, rounds=5, others=["duckdb"])
    table = [[label, large.get(label, ""), small[label]] for label in small]
    return markdown(["", "Growing vocabulary", "Text that does not repeat"], table)


def _side_by_side(
    corpora: Corpora, folder: Path, pairs: pd.DataFrame, rounds: int, others: list[str]
) -> dict[str, str]:
    """lexpair and Polars take turns, and get their medians. The slower peers run once."""

    def run_peer(peer: str) -> Run:
        script, output = Path(__file__).with_name("peers.py"), corpora.folder / f"{peer}.csv"
        return run(sys.executable, script, peer, folder, corpora.folder / "pairs.csv", output)

    def in_one_process() -> Run:
        corpora.drop("compared")
        return run(*LEXPAIR, "add", "compared", folder, "--study", "--workspace", corpora.workspace)

    turns = [(*add_and_run(corpora, "compared", folder), in_one_process(), run_peer("polars")) for _ in range(rounds)]
    adding, running, at_once, polars = map(median_run, zip(*turns))
    peers = {"polars": polars} | {peer: run_peer(peer) for peer in others}
    whole, study = adding.then(running), Workspace(corpora.workspace).study("compared")
    ours = _counts(study.pairs(), pairs)
    for peer in peers:
        theirs = pd.read_csv(corpora.folder / f"{peer}.csv", index_col="pair").sort_index().reset_index()
        if not np.array_equal(theirs, ours):
            raise SystemExit(f"{peer} and lexpair disagree on the counts of {folder}.")

    index, tokens = study.corpus.index, study.details["tokens"] or 0
    stored = sum(file.stat().st_size for file in index.folder.folder.iterdir())
    column = {
        "Tokens": f"{tokens / 1e6:.0f}M",
        "Words, and documents": f"{len(index.vocabulary.frequency):,}; {index.documents.size:,}",
        "lexpair `add`": str(adding),
        "lexpair `run`": str(running),
        "lexpair `add --study`": str(at_once),
        **{PEERS[peer]: str(result) for peer, result in peers.items()},
        **{f"**`add --study` against {PEERS[peer]}**": f"**{ratio(own, at_once)}**" for peer, own in peers.items()},
        "`add` + `run` against Polars": ratio(polars, whole),
        "**`run` alone against Polars**": f"**{ratio(polars, running)}**",
        "Index, bytes a token": f"{stored / tokens:.2f}",
    }
    corpora.drop("compared")
    return column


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
    two, one, single = map(median_run, zip(*rounds))
    path.unlink()
    corpora.drop("scaling")
    runs = {"Many files, two workers": two, "Many files, one worker": one, "One file, two workers": single}
    rows = [[name, str(result), ratio(result, two)] for name, result in runs.items()]
    title = f"`add` + `run`, {corpora.tokens / 1e6:.0f}M tokens of repeated text"
    return markdown([title, "", "Time against the first row"], rows)


def repeats(corpora: Corpora) -> str:
    """On the growing corpus, in which many sentences repeat, and on one in which few do."""
    rows = []
    for label, path in (("Growing vocabulary", growing(corpora)), ("Few repeats", _all_different(corpora))):
        _, plain = add_and_run(corpora, "repeats", path)
        dropping = run(*LEXPAIR, "run", "repeats", "--set", "drop_repeats=true", "--workspace", corpora.workspace)
        details = Workspace(corpora.workspace).study("repeats").details
        dropped = details.get("repeats") or 0
        share = f"{dropped / (dropped + details['sentences']):.0%}"
        rows.append([label, share, str(plain), str(dropping), ratio(dropping, plain)])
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
        "`export` to Parquet": run(*LEXPAIR, "export", "listed", "-o", corpora.folder / "export.parquet", *place),
    }
    corpora.drop("listed")
    rows = [[name, str(result)] for name, result in runs.items()]
    rows.append(["CSV against Parquet", ratio(runs["`export` to CSV"], runs["`export` to Parquet"])])
    return markdown([f"A list of {len(table):,} pairs, {corpora.tokens / 4e6:.0f}M tokens", ""], rows)

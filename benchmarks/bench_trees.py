"""What dependency trees cost: a treebank against the same text with `_` in HEAD and DEPREL."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple, cast

import xopen

from bench_study import add_and_run
from corpora import Corpora
from lexpair import Workspace
from lexpair.ingest.rows import Report
from measure import Run, markdown, median_run, ratio

TOKENS = 100_000_000
COPIES_IN_A_FILE = 8
ROUNDS = 15


class _Cost(NamedTuple):
    adding: Run
    running: Run
    bytes_a_token: float


def _without_trees(conllu: bytes) -> bytes:
    return re.sub(rb"(?m)^(\d+\t(?:[^\t\n]*\t){5})[^\t\n]*\t[^\t\n]*", rb"\1_\t_", conllu)


def _repeated(folder: Path, conllu: bytes) -> Path:
    """About `TOKENS` tokens of the text, as hard links to one file."""
    folder.mkdir(parents=True)
    (first := folder / "00000.conllu").write_bytes(conllu * COPIES_IN_A_FILE)
    for number in range(1, round(TOKENS / COPIES_IN_A_FILE / len(re.findall(rb"(?m)^\d+\t", conllu)))):
        (folder / f"{number:05}.conllu").hardlink_to(first)
    return folder


def _measure(corpora: Corpora, path: Path) -> _Cost:
    adding, running = add_and_run(corpora, "trees", path)
    corpus = Workspace(corpora.workspace).corpus("trees")
    stored = sum(size for size, _ in corpus.index.folder.manifest["files"].values())
    return _Cost(adding, running, stored / cast(Report, corpus.info()["report"])["tokens"])


def _row(name: str, turns: list[tuple[Run, Run]]) -> list[str]:
    without, with_trees = map(median_run, zip(*turns))
    ratios = [second.seconds / first.seconds for first, second in turns]
    change = f"{ratio(with_trees, without)} ({min(ratios):.2f}–{max(ratios):.2f})"
    return [name, str(without), str(with_trees), change]


def trees(corpora: Corpora) -> str:
    with xopen.xopen(next(corpora.treebanks.glob("gum.conllu*")), "rb") as file:
        gum = file.read()
    folder = corpora.folder / "trees"
    shutil.rmtree(folder, ignore_errors=True)
    paths = [_repeated(folder / "without", _without_trees(gum)), _repeated(folder / "with", gum)]
    rounds = [[_measure(corpora, path) for path in paths] for _ in range(ROUNDS)]
    corpora.drop("trees")
    shutil.rmtree(folder)
    rows = [
        _row("`add`", [(without.adding, with_trees.adding) for without, with_trees in rounds]),
        _row("`run`", [(without.running, with_trees.running) for without, with_trees in rounds]),
    ]
    sizes = [cost.bytes_a_token for cost in rounds[0]]
    rows.append(["Index, bytes a token", *(f"{size:.2f}" for size in sizes), f"+{sizes[1] - sizes[0]:.2f}"])
    return markdown([f"{TOKENS / 1e6:.0f}M tokens", "Without trees", "With trees", "Change"], rows)

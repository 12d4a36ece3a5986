"""Corpora that are large or still growing: time a token at two sizes, one more batch, and a sample."""

import json
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import xopen

from corpora import Corpora
from lexpair import Workspace
from lexpair.formats.base import ReadOptions
from lexpair.ingest.blocks import blocks
from lexpair.ingest.planning import plan
from lexpair.parallel import Compute
from measure import LEXPAIR, Run, markdown, median_run, ratio, run, warm

SIZES = (0.35, 3.5)
"""As multiples of the large corpus, so 140M and 1.4B tokens by default."""
BATCH_SHARE, SAMPLE_SHARE = 0.01, 0.1
RAW_SIZE = 0.34
"""Of the raw text, as a multiple of the large corpus: ten copies of 14M tokens by default."""
ROUNDS = 3
NAME = "larger"


def _add(corpora: Corpora, *arguments: object) -> Run:
    return run(*LEXPAIR, "add", NAME, *arguments, "--workspace", corpora.workspace)


def _add_anew(corpora: Corpora, *arguments: object) -> Run:
    corpora.drop(NAME)  # so that deleting the last one is not timed
    return _add(corpora, *arguments)


def _tokens(corpora: Corpora) -> int:
    return Workspace(corpora.workspace).corpus(NAME).info()["tokens"] or 0


def _in_millions(tokens: int) -> str:
    return f"{tokens / 1e6:,.0f}M tokens"


def _write_packed(corpora: Corpora, folder: Path, tokens: int) -> None:
    """Add to the folder the files of the growing corpus that it lacks."""

    def write(file: tuple[str, Callable[[], bytes]]) -> None:
        name, text = file
        if not (path := folder / f"{name}.zst").exists():
            with xopen.xopen(path, "wb", compresslevel=1, threads=0) as packed:
                packed.write(text())

    first, *rest = corpora.growing_files(tokens)
    write(first)  # it makes the templates, which the threads then share
    with ThreadPoolExecutor(Compute().cores) as threads:
        list(threads.map(write, rest))


def growth(corpora: Corpora) -> str:
    """Both sizes are streamed from zstd, since 1.4B tokens are 52 GB as CoNLL-U. The smaller is the larger's start."""
    folder, columns = corpora.folder / "streamed", []
    try:
        folder.mkdir(exist_ok=True)
        for size, rounds in zip(SIZES, (ROUNDS, 1)):
            _write_packed(corpora, folder, int(size * corpora.tokens))
            warm(folder)
            study = (*LEXPAIR, "run", NAME, "--workspace", corpora.workspace)
            added, studied = zip(*((_add_anew(corpora, folder), run(*study)) for _ in range(rounds)))
            columns.append((_tokens(corpora), median_run(added), median_run(studied)))
    finally:
        shutil.rmtree(folder)
        corpora.drop(NAME)
    (few, *small), (many, *large) = columns
    small, large = [*small, small[0].then(small[1])], [*large, large[0].then(large[1])]
    rows = []
    for command, one, other in zip(("`add`", "`run`", "`add` + `run`"), small, large):
        before, after = 1e9 * one.seconds / few, 1e9 * other.seconds / many
        rows.append(
            [command, str(one), str(other), f"{before:.1f} ns", f"{after:.1f} ns", f"**{after / before:.2f}×**"]
        )
    sizes = [_in_millions(few), _in_millions(many)]
    return markdown(["Growing vocabulary, from zstd", *sizes, "A token, smaller", "A token, larger", "Ratio"], rows)


def append(corpora: Corpora) -> str:
    """Each batch is a new hundredth of the corpus, and follows the last."""
    folder, batches = corpora.folder / "appended", []
    try:
        (folder / "whole").mkdir(parents=True, exist_ok=True)
        files = corpora.growing_files(corpora.tokens)
        for name, text in files:
            (folder / "whole" / name).write_bytes(text())
        each = max(1, round(BATCH_SHARE * len(files)))
        later = corpora.growing_files(10 * corpora.tokens)[len(files) :]
        for number in range(ROUNDS):
            batches.append(folder / f"batch{number}")
            batches[-1].mkdir(exist_ok=True)
            for name, text in later[number * each : (number + 1) * each]:
                (batches[-1] / name).write_bytes(text())
        warm(folder / "whole")
        whole = median_run([_add_anew(corpora, folder / "whole") for _ in range(ROUNDS)])
        before = _tokens(corpora)
        appended = median_run([_add(corpora, batch, "--append") for batch in batches])
        added = (_tokens(corpora) - before) // ROUNDS
    finally:
        shutil.rmtree(folder)
        corpora.drop(NAME)
    rows = [
        [f"`add` of {_in_millions(before)}", str(whole), "1.00×"],
        [f"`--append` of {_in_millions(added)}", str(appended), f"**{ratio(appended, whole)}**"],
    ]
    return markdown(["Growing vocabulary", "", "Time against the whole"], rows)


def _write_copies(source: Path, folder: Path, copies: int) -> None:
    """Each copy of a text starts with its number, or a sample would take all the copies or none."""
    cuts = (cut for block in blocks(0, plan([source], ReadOptions())) for cut in block.cuts)
    texts = [text for cut in cuts for text in cut.layout.unpacked(cut.piece).content.texts]
    folder.mkdir(exist_ok=True)
    for copy in range(copies):
        with (folder / f"{copy:03}.jsonl").open("w", encoding="utf-8") as file:
            for number, text in enumerate(texts):
                row = {"id": f"d{copy}-{number}", "genre": f"g{number % 7}", "text": f"Copy {copy}.\n\n{text}"}
                file.write(json.dumps(row, ensure_ascii=False) + "\n")


def sample(corpora: Corpora) -> str:
    folder, choices = corpora.folder / "sampled", {"All": (), f"`--sample {SAMPLE_SHARE}`": ("--sample", SAMPLE_SHARE)}
    runs: dict[str, list[Run]] = {name: [] for name in choices}
    tokens = {}
    try:
        _write_copies(corpora.texts, folder, max(1, round(RAW_SIZE * corpora.tokens / corpora.base_tokens)))
        warm(folder)
        for _ in range(ROUNDS):
            for name, options in choices.items():
                runs[name].append(_add_anew(corpora, folder, *options))
                tokens[name] = _tokens(corpora)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        corpora.drop(NAME)
    medians = {name: median_run(own) for name, own in runs.items()}
    rows = [
        [name, _in_millions(tokens[name]), str(own), f"**{ratio(own, medians['All'])}**"]
        for name, own in medians.items()
    ]
    return markdown(["`add` of raw JSON Lines", "Read", "", "Time against all"], rows)
